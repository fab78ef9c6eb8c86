#pragma once

#include "mote/function_ref.hpp"
#include "mote/limits.hpp"
#include "mote/ports.hpp"
#include "mote/surface_tag.hpp"

#include <any>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace mote {

/// What a field allows and means. The range holds for each component, and for all that a distribution can give.
struct FieldInfo {
    float min = -limits::magnitude;
    float max = limits::magnitude;
    std::string_view unit{};
    std::string_view help{};
    bool birthOnly = false;   ///< Says that `update` does not read this input or port, so it needs no storage.
    bool required = false;    ///< A file must give it, and so it is saved even at its default.
    bool needsPixels = false; ///< Of a `Texture`: loading reads its image in.
};

[[nodiscard]] std::vector<std::string_view> standardParameterNames();
/// The range, unit and help of a standard parameter; no limits but the usual ones for any other name.
[[nodiscard]] FieldInfo parameterInfo(std::string_view parameter);

/// Receives a struct's one list of fields, which drives validation, binding and files:
///
///     void describe(Fields& f) { f("drag", drag, {.min = 0, .unit = "1/s", .help = "..."}); }
///
/// A field is a number, bool, string, vector, colour, enum with `enumNames`, port, input, state, shape or distribution,
/// a struct with its own `describe`, or a `std::vector` or `std::optional` of one of these.
///
/// Tools derive from this class. Unless overridden, it walks into everything and does nothing.
class Fields {
public:
    using Visit = FunctionRef<void(Fields&)>;

    /// A `std::vector` or a `std::optional`.
    struct Sequence {
        std::size_t size;
        bool isOptional;
        FunctionRef<void(std::size_t)> resize; ///< Replaces the contents with default elements.
        FunctionRef<void(Fields&, std::string_view name, std::size_t index)> element;
        FunctionRef<void(Fields&, std::string_view name)> defaultElement;
        FunctionRef<void(std::size_t index)> duplicate; ///< Of a vector: the copy goes after the element.
        FunctionRef<void(std::size_t index)> erase;
        std::any container; ///< A pointer to the member, for tools that know its type.
    };

    virtual ~Fields() = default;

    template <class T>
    void operator()(std::string_view name, T& member, const FieldInfo& info = {});

    /// Lists a port or state that is part of how the effector works, and so is neither saved nor shown.
    template <class T>
    void internal(std::string_view name, T& member) {
        if (visitsInternals()) {
            (*this)(name, member);
        }
    }

    /// States a rule that a range cannot. `message` follows the field's name: "must not exceed max".
    void require(bool holds, std::string_view name, std::string_view message) {
        if (!holds) {
            onProblem(name, message);
        }
    }

protected:
    /// `resizable` says whether the member takes any numeric type.
    virtual void onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info);
    virtual void onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info);
    virtual void onFlag(std::string_view name, bool& value, const FieldInfo& info);
    virtual void onText(std::string_view name, std::string& value, const FieldInfo& info);
    virtual void onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                          const FieldInfo& info);
    virtual void onGroup(std::string_view name, Visit members, const FieldInfo& info);
    virtual void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info);
    virtual void onTexture(std::string_view name, Texture& texture, const FieldInfo& info);
    virtual void onShader(std::string_view name, Shader& shader, const FieldInfo& info);
    virtual void onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info);
    virtual void onPart(std::string_view name, Part& part, const FieldInfo& info);
    virtual void onInput(std::string_view name, AnyInput& input, const FieldInfo& info);
    virtual void onPort(std::string_view name, AnyPort& port, const FieldInfo& info);
    virtual void onRaises(std::string_view name, Raises& event, const FieldInfo& info);
    virtual void onFollows(std::string_view name, Follows& event, const FieldInfo& info);
    virtual void onState(std::string_view name, AnyState& state);
    virtual void onProblem(std::string_view name, std::string_view message);
    [[nodiscard]] virtual bool visitsInternals() const { return false; }

private:
    /// Members are written only when changed, so that threads may read one effect at once.
    template <class T>
    static void store(T& member, const T& value) {
        if (!(member == value)) {
            member = value;
        }
    }

    template <class Element, class Container>
    void sequence(std::string_view name, Container& container, const FieldInfo& info);
};

template <class T>
void Fields::operator()(std::string_view name, T& member, const FieldInfo& info) {
    if constexpr (std::same_as<T, Numbers>) {
        onNumbers(name, member, true, info);
    } else if constexpr (Numeric<T>) {
        Numbers numbers = member;
        onNumbers(name, numbers, false, info);
        store(member, numbers.as<T>());
    } else if constexpr (std::same_as<T, bool>) {
        onFlag(name, member, info);
    } else if constexpr (std::integral<T>) {
        auto wide = static_cast<std::int64_t>(member);
        FieldInfo fitting = info;
        fitting.min = std::is_unsigned_v<T> && info.min < 0 ? 0 : info.min;
        onInteger(name, wide, fitting);
        store(member, static_cast<T>(wide));
    } else if constexpr (std::same_as<T, std::string>) {
        onText(name, member, info);
    } else if constexpr (std::is_enum_v<T>) {
        static constexpr auto choices = enumNames(T{});
        auto index = static_cast<std::size_t>(member);
        onChoice(name, index, choices, info);
        store(member, static_cast<T>(index));
    } else if constexpr (std::derived_from<T, Part>) {
        onPart(name, member, info);
    } else if constexpr (std::derived_from<T, AnyInput>) {
        onInput(name, member, info);
    } else if constexpr (std::derived_from<T, AnyPort>) {
        onPort(name, member, info);
    } else if constexpr (std::derived_from<T, AnyState>) {
        onState(name, member);
    } else if constexpr (std::same_as<T, Raises>) {
        onRaises(name, member, info);
    } else if constexpr (std::same_as<T, Follows>) {
        onFollows(name, member, info);
    } else if constexpr (std::same_as<T, Texture>) {
        onTexture(name, member, info);
    } else if constexpr (std::same_as<T, Shader>) {
        onShader(name, member, info);
    } else if constexpr (std::same_as<T, SurfaceTag>) {
        onSurface(name, member, info);
    } else if constexpr (requires { member.describe(*this); }) {
        onGroup(name, [&](Fields& fields) { member.describe(fields); }, info);
    } else {
        sequence<typename T::value_type>(name, member, info);
    }
}

template <class Element, class Container>
void Fields::sequence(std::string_view name, Container& container, const FieldInfo& info) {
    const auto defaultElement = [&](Fields& fields, std::string_view elementName) {
        Element element{};
        fields(elementName, element, info);
    };
    if constexpr (std::same_as<Container, std::optional<Element>>) {
        const auto resize = [&](std::size_t size) { container = size > 0 ? Container{Element{}} : Container{}; };
        const auto element = [&](Fields& fields, std::string_view elementName, std::size_t) {
            if (container) {
                fields(elementName, *container, info);
            }
        };
        const auto keep = [](std::size_t) {};
        const auto erase = [&](std::size_t) { container.reset(); };
        onSequence(name, {container ? 1U : 0U, true, resize, element, defaultElement, keep, erase, &container}, info);
    } else {
        const auto resize = [&](std::size_t size) { container.assign(size, Element{}); };
        const auto element = [&](Fields& fields, std::string_view elementName, std::size_t index) {
            fields(elementName, container[index], info);
        };
        const auto at = [&](std::size_t index) { return container.begin() + static_cast<std::ptrdiff_t>(index); };
        const auto duplicate = [&](std::size_t index) { container.insert(at(index), container[index]); };
        const auto erase = [&](std::size_t index) { container.erase(at(index)); };
        onSequence(name, {container.size(), false, resize, element, defaultElement, duplicate, erase, &container},
                   info);
    }
}

} // namespace mote
