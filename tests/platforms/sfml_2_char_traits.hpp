#pragma once

// SFML 2 keeps text in strings of unsigned integers, for which libc++ has had no traits since version 19.
// The suites that build on SFML 2 with a later libc++ include this first.

#include <algorithm>
#include <string>

template <class Unit>
struct UnsignedTraits : std::__char_traits_base<Unit, unsigned, ~0U> {
    static int compare(const Unit* a, const Unit* b, std::size_t count) {
        const auto [left, right] = std::mismatch(a, a + count, b);
        return left == a + count ? 0 : (*left < *right ? -1 : 1);
    }
    static std::size_t length(const Unit* text) {
        std::size_t count = 0;
        while (text[count] != 0) {
            ++count;
        }
        return count;
    }
    static const Unit* find(const Unit* text, std::size_t count, Unit unit) {
        const Unit* found = std::find(text, text + count, unit);
        return found == text + count ? nullptr : found;
    }
};

template <>
struct std::char_traits<unsigned char> : UnsignedTraits<unsigned char> {};
template <>
struct std::char_traits<unsigned short> : UnsignedTraits<unsigned short> {};
template <>
struct std::char_traits<unsigned> : UnsignedTraits<unsigned> {};
