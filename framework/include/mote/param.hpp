#pragma once

#include "mote/band.hpp"
#include "mote/detail/standard_indices.hpp"
#include "mote/look.hpp"
#include "mote/material.hpp"
#include "mote/value.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace mote {

namespace detail {
struct ParamKey;
} // namespace detail

/// A parameter's name and type. Like `std::string_view` it does not own the name; what it is passed to makes a copy.
///
/// A suffix picks components: "Velocity.y", "Position.xy", "Color.rgb".
template <class T>
class Param {
public:
    constexpr explicit Param(std::string_view text) : name(text) {}
    constexpr Param(std::string_view text, detail::StandardIndex index) : name(text), m_standard(index) {}

    /// A `Vec3` parameter serves as a `Vec2` one, through its x and y.
    template <std::same_as<Vec3> Wide>
        requires std::same_as<T, Vec2>
    constexpr Param(Param<Wide> wide) : name(wide.name), m_standard(wide.m_standard) {}

    std::string_view name;

private:
    template <class>
    friend class Param;
    friend struct detail::ParamKey;

    detail::StandardIndex m_standard;
};

/// The standard parameters. Every system has them without declaring them, and stores for each particle only those
/// that an effector writes. `parameterInfo` and docs/parameters.md give the meaning, the unit and the range of each.
namespace param {

// Kept by the system; read only.
inline constexpr Param<float> normalizedAge{"NormalizedAge", detail::standard::normalizedAge};
inline constexpr Param<float> age{"Age", detail::standard::age};
inline constexpr Param<float> speed{"Speed", detail::standard::speed};
inline constexpr Param<float> time{"Time", detail::standard::time};
inline constexpr Param<float> progress{"Progress", detail::standard::progress};

// Motion.
inline constexpr Param<float> lifetime{"Lifetime", detail::standard::lifetime};
inline constexpr Param<float> headStart{"HeadStart", detail::standard::headStart};
inline constexpr Param<Vec3> position{"Position", detail::standard::position};
inline constexpr Param<Vec3> velocity{"Velocity", detail::standard::velocity};
inline constexpr Param<Vec3> acceleration{"Acceleration", detail::standard::acceleration};
inline constexpr Param<float> damping{"Damping", detail::standard::damping};
inline constexpr Param<float> speedScale{"SpeedScale", detail::standard::speedScale};
inline constexpr Param<float> mass{"Mass", detail::standard::mass};
inline constexpr Param<float> angle{"Angle", detail::standard::angle};
inline constexpr Param<float> spin{"Spin", detail::standard::spin};
inline constexpr Param<float> spinScale{"SpinScale", detail::standard::spinScale};
inline constexpr Param<float> emissionRate{"EmissionRate", detail::standard::emissionRate};
inline constexpr Param<Vec3> target{"Target", detail::standard::target};

// Look.
inline constexpr Param<float> size{"Size", detail::standard::size};
inline constexpr Param<Vec2> scale{"Scale", detail::standard::scale};
inline constexpr Param<Color> color{"Color", detail::standard::color};
inline constexpr Param<float> alpha{"Color.a", {detail::standard::color, 3}};
inline constexpr Param<float> additive{"Additive", detail::standard::additive};
inline constexpr Param<float> softness{"Softness", detail::standard::softness};
inline constexpr Param<float> thickness{"Thickness", detail::standard::thickness};
inline constexpr Param<float> frame{"Frame", detail::standard::frame};
inline constexpr Param<float> streak{"Streak", detail::standard::streak};
inline constexpr Param<float> tiling{"Tiling", detail::standard::tiling};
inline constexpr Param<float> pixelSnap{"PixelSnap", detail::standard::pixelSnap};
inline constexpr Param<Vec3> axis{"Axis", detail::standard::axis};
inline constexpr Param<Vec3> normal{"Normal", detail::standard::normal};
inline constexpr Param<Texture> texture{"Texture", detail::standard::texture};
inline constexpr Param<Sheet> sheet{"Sheet", detail::standard::sheet};
inline constexpr Param<Blend> blend{"Blend", detail::standard::blend};
inline constexpr Param<Sort> sort{"Sort", detail::standard::sort};
inline constexpr Param<Style> style{"Style", detail::standard::style};
inline constexpr Param<Band> band{"Band", detail::standard::band};
inline constexpr Param<History> history{"History", detail::standard::history};

// The material, and the amounts of what it turns on.
inline constexpr Param<Material> material{"Material", detail::standard::material};
inline constexpr Param<float> erosion{"Erosion", detail::standard::erosion};
inline constexpr Param<float> rampScale{"RampScale", detail::standard::rampScale};
inline constexpr Param<float> glow{"Glow", detail::standard::glow};
inline constexpr Param<float> distortion{"Distortion", detail::standard::distortion};
inline constexpr Param<float> threshold{"Threshold", detail::standard::threshold};
inline constexpr Param<Vec2> scroll{"Scroll", detail::standard::scroll};
inline constexpr Param<Vec2> maskScroll{"MaskScroll", detail::standard::maskScroll};
inline constexpr Param<Vec3> shaderValues{"ShaderValues", detail::standard::shaderValues};

// The circumstances of a particle's birth.
inline constexpr Param<Vec3> heading{"Heading", detail::standard::heading};
inline constexpr Param<float> birthIndex{"BirthIndex", detail::standard::birthIndex};
inline constexpr Param<float> handedness{"Handedness", detail::standard::handedness};
inline constexpr Param<Vec3> origin{"Origin", detail::standard::origin};
inline constexpr Param<Vec3> axisX{"AxisX", detail::standard::axisX};
inline constexpr Param<Vec3> axisY{"AxisY", detail::standard::axisY};

} // namespace param

namespace detail {

/// A `Param` without its static type.
struct ParamKey {
    std::string_view name;
    std::uint8_t standardIndex;
    const std::type_info& type;
    std::size_t components;

    template <class T>
    ParamKey(Param<T> named)
        : name(named.name), standardIndex(named.m_standard.index), type(typeid(T)), components(componentCount<T>) {}
};

/// The default of the standard parameter of that name, or null.
[[nodiscard]] const Value* standardValue(std::string_view name);
/// Whether a standard parameter of that name came after release 0.1, so that a game may have its own of the name.
[[nodiscard]] bool givesWay(std::string_view name);

/// Who gave a parameter its value. Reloading keeps the values that the game gave.
struct ParameterProvenance {
    bool isOverride = false;  ///< The game, to a copy of an effect.
    bool wasOverride = false; ///< The game, to make that effect of a file's.
};

} // namespace detail

/// A parameter as a system declares it.
struct Parameter {
    enum class Kind : std::uint8_t {
        standard, ///< A standard parameter's value, which is a default for newborns if an effector writes it.
        uniform,  ///< One value for the system and its descendants.
        varying,  ///< One value for each particle, starting from `value`.
    };

    std::string name{};
    Value value{};
    Kind kind = Kind::uniform;
    detail::ParameterProvenance provenance{};
};

} // namespace mote
