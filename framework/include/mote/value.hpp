#pragma once

#include "mote/detail/box.hpp"
#include "mote/vector.hpp"

#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <typeinfo>

namespace mote {

/// How many float columns store a `T`. Other types are stored whole.
template <class T>
inline constexpr std::size_t componentCount = 0;
template <>
inline constexpr std::size_t componentCount<float> = 1;
template <>
inline constexpr std::size_t componentCount<Vec2> = 2;
template <>
inline constexpr std::size_t componentCount<Vec3> = 3;
template <>
inline constexpr std::size_t componentCount<Color> = 4;

template <class T>
concept Numeric = componentCount<T> > 0;

/// A float, a `Vec2`, a `Vec3` or a `Color`, told apart by `count`.
struct Numbers {
    std::array<float, 4> values{};
    std::size_t count = 1;

    constexpr Numbers() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr Numbers(Number x) : values{static_cast<float>(x)} {}
    constexpr Numbers(Vec2 v) : values{v.x, v.y}, count(2) {}
    constexpr Numbers(Vec3 v) : values{v.x, v.y, v.z}, count(3) {}
    constexpr Numbers(Color c) : values{c.r, c.g, c.b, c.a}, count(4) {}

    [[nodiscard]] constexpr float operator[](std::size_t component) const { return values[component]; }

    template <Numeric T>
    [[nodiscard]] constexpr T as() const {
        return [this]<std::size_t... c>(std::index_sequence<c...>) {
            return T{values[c]...};
        }(std::make_index_sequence<componentCount<T>>{});
    }

    friend constexpr bool operator==(const Numbers&, const Numbers&) = default;
};

/// One value of any copyable type. Copies of a `Value` share it, and it never changes.
class Value {
public:
    Value() = default;
    Value(Numbers numbers) : m_numbers(numbers) {}

    template <std::copyable T>
    [[nodiscard]] static Value of(T value) {
        Value result;
        if constexpr (Numeric<T>) {
            result.m_numbers = value;
        } else {
            result.m_box = std::make_shared<const detail::BoxOf<T>>(std::move(value));
        }
        return result;
    }

    [[nodiscard]] bool isNumeric() const noexcept { return m_box == nullptr; }
    [[nodiscard]] const Numbers& numbers() const noexcept { return m_numbers; }
    [[nodiscard]] const std::type_info& type() const noexcept;

    /// The value if it is a `T`, or null.
    template <class T>
        requires(!Numeric<T>)
    [[nodiscard]] const T* get() const noexcept {
        return m_box && m_box->type() == typeid(T) ? static_cast<const T*>(m_box->get()) : nullptr;
    }

    /// Internal.
    [[nodiscard]] const detail::AnyBox* box() const noexcept { return m_box.get(); }

private:
    Numbers m_numbers;
    std::shared_ptr<const detail::AnyBox> m_box;
};

namespace detail {

/// For messages: "number", "Vec2", "Texture".
[[nodiscard]] std::string typeName(const std::type_info& type);
[[nodiscard]] const std::type_info& numericType(std::size_t components);
[[nodiscard]] std::string numericTypeName(std::size_t components);

/// Whether a value with `given` components can stand where `wanted` are: the same, or a `Vec2` for a `Vec3`.
[[nodiscard]] constexpr bool widensTo(std::size_t given, std::size_t wanted) {
    return given == wanted || (given == 2 && wanted == 3);
}

} // namespace detail
} // namespace mote
