#pragma once

#include "mote/vector.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <typeinfo>
#include <vector>

namespace mote {

class Fields;

/// Straight-alpha RGBA, 8 bits a channel, top row first.
struct Image {
    unsigned width = 0;
    unsigned height = 0;
    std::vector<std::uint8_t> pixels{};
};

namespace detail {

/// An `sf::Texture` or a subclass, recognised by its members so that no header of SFML is needed here.
template <class T>
concept SfmlTexture = requires(const T& texture) {
    texture.getSize();
    texture.getNativeHandle();
};

/// Converts `object` to the class that declares the member, so that a subclass of `sf::Texture` counts as one.
template <class Member, class Base>
constexpr const Base* declaringBase(Member Base::* /*member*/, const std::type_identity_t<Base>* object) {
    return object;
}

} // namespace detail

/// Points to a texture object that the game owns, of whatever type its renderer draws with.
class NativeTexture {
public:
    NativeTexture() = default;
    template <class T>
    explicit NativeTexture(const T* texture) noexcept : m_object(texture), m_type(&typeid(const T*)) {}

    [[nodiscard]] explicit operator bool() const noexcept { return m_object != nullptr; }
    /// The object if it is a `T`, or null.
    template <class T>
    [[nodiscard]] const T* as() const noexcept {
        return m_object != nullptr && *m_type == typeid(const T*) ? static_cast<const T*>(m_object) : nullptr;
    }

private:
    const void* m_object = nullptr;
    const std::type_info* m_type = nullptr;
};

/// Says which texture to draw with: one of the game's, or else embedded pixels, or else a name that the renderer
/// looks up. With none of them, particles are drawn as discs.
struct Texture {
    std::string name{};                   ///< A file's path, a built-in sprite, or what the game's resolver knows.
    Vec2 size{};                          ///< Pixels, if known. Lets `keepAspect` work where no texture is loaded.
    std::string folder{};                 ///< UTF-8. What a relative `name` starts from. Set by loading, never saved.
    std::shared_ptr<const Image> image{}; ///< Embedded pixels, used instead of a file.
    std::uint64_t revision = 0; ///< A renderer resolves the texture again when it meets a higher one. Never saved.
    Vec2 fileSize{};            ///< Pixels, where loading has looked at the file for `keepAspect`. Never saved.
    NativeTexture native{}; ///< Never saved: a file gets `name` in its place, and saving without one throws `Error`.

    /// Draws with the game's own `sf::Texture`, which must outlive every effect that uses it.
    template <detail::SfmlTexture T>
    [[nodiscard]] static Texture from(const T& texture) {
        return {.size = Vec2::from(texture.getSize()),
                .native = NativeTexture{detail::declaringBase(&T::getNativeHandle, &texture)}};
    }
    /// A temporary would be gone before it is drawn.
    template <detail::SfmlTexture T>
    static Texture from(const T&& texture) = delete;

    /// Whether it has no name, no image and no native texture, and so stands for discs.
    [[nodiscard]] bool empty() const noexcept { return name.empty() && !image && !native; }
    /// Whether it names one of Mote's own sprites, such as "mote:star"; see <mote/built_in_sprites.hpp>.
    [[nodiscard]] bool isBuiltIn() const noexcept;
    /// Whether its name stands for a file, or for something that the game's resolver knows.
    [[nodiscard]] bool namesFile() const noexcept { return !image && !name.empty() && !isBuiltIn(); }
    /// Pixels: of the image, or else `size`, or else `fileSize`.
    [[nodiscard]] Vec2 knownSize() const;
    /// `name` from `folder`, with backslashes taken as slashes.
    [[nodiscard]] std::string path() const;
    void describe(Fields& f);
};

/// A part of a texture, in pixels from its top left corner.
struct Region {
    Vec2 position{};
    Vec2 size{};

    void describe(Fields& f);
    friend bool operator==(const Region&, const Region&) = default;
};

/// Cuts a texture into frames, counted from 0 along the rows. `param::frame` picks one.
struct Sheet {
    std::vector<Region> regions{}; ///< Each is cut into `columns` by `rows`. None means the whole texture.
    int columns = 1;
    int rows = 1;
    bool keepAspect = false; ///< Size is the width, and the height follows the frame's shape.

    [[nodiscard]] std::size_t frameCount() const;
    [[nodiscard]] Region frame(std::size_t index, Vec2 textureSize) const;
    void describe(Fields& f);
};

} // namespace mote
