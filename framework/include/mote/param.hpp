#pragma once

#include "mote/detail/slots.hpp"
#include "mote/look.hpp"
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
    constexpr Param(std::string_view text, detail::Slot slot) : name(text), m_slot(slot) {}

    /// A `Vec3` parameter serves as a `Vec2` one, through its x and y.
    template <std::same_as<Vec3> Wide>
        requires std::same_as<T, Vec2>
    constexpr Param(Param<Wide> wide) : name(wide.name), m_slot(wide.m_slot) {}

    std::string_view name;

private:
    template <class>
    friend class Param;
    friend struct detail::ParamKey;

    detail::Slot m_slot;
};

/// The standard parameters. Every system has them without declaring them, and stores for each particle only those
/// that an effector writes. docs/parameters.md lists their defaults.
namespace param {

// Kept by the system; read only.
inline constexpr Param<float> normalizedAge{"NormalizedAge", detail::slot::normalizedAge}; ///< Age over lifetime.
inline constexpr Param<float> age{"Age", detail::slot::age};                               ///< Seconds.
inline constexpr Param<float> speed{"Speed", detail::slot::speed};          ///< The length of the velocity.
inline constexpr Param<float> time{"Time", detail::slot::time};             ///< Seconds since the delay ran out.
inline constexpr Param<float> progress{"Progress", detail::slot::progress}; ///< 0..1 through the duration.

// Motion.
inline constexpr Param<float> lifetime{"Lifetime", detail::slot::lifetime};    ///< Seconds; may be infinite.
inline constexpr Param<float> headStart{"HeadStart", detail::slot::headStart}; ///< Seconds: the age of a newborn.
inline constexpr Param<Vec3> position{"Position", detail::slot::position};
inline constexpr Param<Vec3> velocity{"Velocity", detail::slot::velocity};
inline constexpr Param<Vec3> acceleration{"Acceleration", detail::slot::acceleration};
inline constexpr Param<float> damping{"Damping", detail::slot::damping};          ///< Per second.
inline constexpr Param<float> speedScale{"SpeedScale", detail::slot::speedScale}; ///< Multiplies the way covered.
inline constexpr Param<float> mass{"Mass", detail::slot::mass};
inline constexpr Param<float> angle{"Angle", detail::slot::angle};                      ///< Degrees.
inline constexpr Param<float> spin{"Spin", detail::slot::spin};                         ///< Degrees a second.
inline constexpr Param<float> spinScale{"SpinScale", detail::slot::spinScale};          ///< Multiplies the turn made.
inline constexpr Param<float> emissionRate{"EmissionRate", detail::slot::emissionRate}; ///< For an emitter to read.

// Look.
inline constexpr Param<float> size{"Size", detail::slot::size};   ///< Pixels across.
inline constexpr Param<Vec2> scale{"Scale", detail::slot::scale}; ///< Multiplies the size, for width and height.
inline constexpr Param<Color> color{"Color", detail::slot::color};
inline constexpr Param<float> alpha{"Color.a", {detail::slot::color, 3}};
inline constexpr Param<float> additive{"Additive", detail::slot::additive}; ///< Mixes normal (0) into additive (1).
inline constexpr Param<float> softness{"Softness", detail::slot::softness}; ///< Of the disc: 0 crisp, 1 a glow.
inline constexpr Param<float> frame{"Frame", detail::slot::frame};          ///< Of the sheet; rounded down.
inline constexpr Param<float> streak{"Streak", detail::slot::streak}; ///< Seconds of travel that widen a facing sprite.
inline constexpr Param<float> tiling{"Tiling", detail::slot::tiling}; ///< Band segments for each repeat; 0 stretches.
inline constexpr Param<float> pixelSnap{"PixelSnap", detail::slot::pixelSnap}; ///< The grid for corners; 0 for none.
inline constexpr Param<Vec3> axis{"Axis", detail::slot::axis}; ///< Up, for an oriented sprite; across, for a band.
inline constexpr Param<Vec3> normal{"Normal", detail::slot::normal}; ///< Where an oriented sprite faces.
inline constexpr Param<Texture> texture{"Texture", detail::slot::texture};
inline constexpr Param<Sheet> sheet{"Sheet", detail::slot::sheet};
inline constexpr Param<Blend> blend{"Blend", detail::slot::blend};
inline constexpr Param<Sort> sort{"Sort", detail::slot::sort};
inline constexpr Param<Style> style{"Style", detail::slot::style};
inline constexpr Param<History> history{"History", detail::slot::history};

// The circumstances of a particle's birth.
inline constexpr Param<Vec3> heading{"Heading", detail::slot::heading}; ///< The way that the start shape faces.
inline constexpr Param<float> birthIndex{"BirthIndex", detail::slot::birthIndex}; ///< In its burst or stream.
inline constexpr Param<float> handedness{"Handedness", detail::slot::handedness}; ///< -1 if mirrored, else 1.
inline constexpr Param<Vec3> origin{"Origin", detail::slot::origin};              ///< Where the emitter was.
inline constexpr Param<Vec3> axisX{"AxisX", detail::slot::axisX};                 ///< The emitter's x axis.
inline constexpr Param<Vec3> axisY{"AxisY", detail::slot::axisY};

} // namespace param

namespace detail {

/// A `Param` without its static type.
struct ParamKey {
    std::string_view name;
    std::uint8_t slot;
    const std::type_info& type;
    std::size_t components;

    template <class T>
    ParamKey(Param<T> named)
        : name(named.name), slot(named.m_slot.index), type(typeid(T)), components(componentCount<T>) {}
};

/// The default of the standard parameter of that name, or null.
[[nodiscard]] const Value* standardValue(std::string_view name);

struct Provenance {
    bool isOverride = false; ///< Given to a running copy of an effect.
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
    detail::Provenance provenance{};
};

} // namespace mote
