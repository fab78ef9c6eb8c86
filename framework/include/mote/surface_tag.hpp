#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace mote {

/// The name of a kind of surface, such as "metal". It holds the letters itself, so copying it allocates nothing.
class SurfaceTag {
public:
    static constexpr std::size_t longest = 23; ///< Bytes.

    constexpr SurfaceTag() = default;
    /// Throws `Error` for a name that is too long.
    constexpr SurfaceTag(std::string_view name) {
        if (name.size() > longest) {
            refuse(name);
        }
        std::copy(name.begin(), name.end(), m_letters.begin());
    }
    constexpr SurfaceTag(const char* name) : SurfaceTag(std::string_view{name}) {}
    SurfaceTag(const std::string& name) : SurfaceTag(std::string_view{name}) {}

    [[nodiscard]] constexpr std::string_view name() const noexcept { return m_letters.data(); }
    friend constexpr bool operator==(const SurfaceTag&, const SurfaceTag&) = default;

private:
    [[noreturn]] static void refuse(std::string_view name);

    std::array<char, longest + 1> m_letters{};
};

} // namespace mote
