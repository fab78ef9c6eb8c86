#pragma once

#include "mote/detail/provenance.hpp"
#include "mote/effect.hpp"
#include "mote/param.hpp"
#include "mote/part.hpp"
#include "mote/settings.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// What an effect is made of, as a plain value: what a file holds, and what the editor edits. Nothing runs, and it may
/// be invalid until an `Effect` is made of it.
///
///     Definition sparks{.name = "sparks", .effectors = {Burst{40}, StartVelocity{200}, Motion{}}};
///     sparks.set(param::size, 3);
///     const Effect effect{sparks};
struct Definition {
    /// An effector in its place in the list.
    struct Entry {
        template <std::convertible_to<Effector> T>
        Entry(T&& given, bool isEnabled = true) : effector(std::forward<T>(given)), enabled(isEnabled) {}

        Effector effector;
        bool enabled;
        detail::EffectorProvenance provenance; ///< Mote's own, for reloading.
    };

    std::string name = "effect"; ///< Not empty, without a slash, and unlike the names of its siblings.
    Settings settings{};
    std::vector<Parameter> parameters{};
    std::vector<Entry> effectors{}; ///< They run in this order.
    std::vector<Definition> children{};
    /// The effect of another file, which this was copied from. It is then saved as that file's name and what differs.
    std::optional<Effect> base{};
    detail::SystemProvenance provenance{}; ///< Mote's own, for reloading.

    /// Appends an effector.
    void add(Effector effector) { effectors.emplace_back(std::move(effector)); }

    /// Adds a parameter, or replaces the one of that name.
    void declare(Parameter parameter);
    template <class T>
    void addUniform(Param<T> parameter, std::type_identity_t<T> value = {}) {
        declare({std::string{parameter.name}, Value::of(std::move(value)), Parameter::Kind::uniform});
    }
    template <class T>
    void addVarying(Param<T> parameter, std::type_identity_t<T> startValue = {}) {
        declare({std::string{parameter.name}, Value::of(std::move(startValue)), Parameter::Kind::varying});
    }

    /// Gives a value to a parameter that is standard or is declared here. Throws `Error` for any other name or type.
    /// The range is checked when an `Effect` is made.
    template <class T>
    void set(Param<T> parameter, std::type_identity_t<T> value) {
        set(parameter.name, Value::of(std::move(value)));
    }
    void set(std::string_view parameter, const Value& value);
    /// Takes the game's `sf::Texture`, which must outlive every play and so cannot be a temporary.
    template <detail::SfmlTexture T>
        requires std::is_lvalue_reference_v<T>
    void set(Param<Texture> parameter, T&& texture) {
        set(parameter, Texture::from(texture));
    }

    /// The direct child of that name, or null.
    [[nodiscard]] Definition* findChild(std::string_view childName) noexcept;
    [[nodiscard]] const Definition* findChild(std::string_view childName) const noexcept;
};

/// Calls `visit` for a definition and each of its descendants, parents first.
template <class DefinitionOrConst, class Visit>
void forEachSystem(DefinitionOrConst& root, const Visit& visit) {
    visit(root);
    for (DefinitionOrConst& child : root.children) {
        forEachSystem(child, visit);
    }
}

} // namespace mote
