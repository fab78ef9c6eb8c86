#include "definition/standard.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace mote {
namespace detail {
namespace {

using Role = StandardParameter::Role;

template <class T>
StandardParameter entry(Param<T> parameter, std::type_identity_t<T> value, const FieldInfo& info,
                        Role role = Role::plain) {
    return {parameter.name, ParamKey{parameter}.standardIndex, Value::of(std::move(value)), role, info};
}

template <class T>
StandardParameter yielding(Param<T> parameter, std::type_identity_t<T> value, std::string_view help,
                           std::string_view unit = {}) {
    StandardParameter standard = entry(parameter, std::move(value), {.unit = unit, .help = help});
    standard.givesWay = true;
    return standard;
}

} // namespace

std::span<const StandardParameter> standardParameters() {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    static const std::array table{
        entry(param::normalizedAge, 0, {.help = "Age over lifetime."}, Role::kept),
        entry(param::age, 0, {.unit = "s", .help = "Time since birth."}, Role::kept),
        entry(param::speed, 0, {.unit = "px/s", .help = "The length of the velocity."}, Role::kept),
        entry(param::time, 0, {.unit = "s", .help = "The system's time since its delay ran out."}, Role::kept),
        entry(param::progress, 0, {.help = "From 0 to 1 through the duration, or through each loop."}, Role::kept),
        entry(param::lifetime, 1,
              {.max = infinity,
               .unit = "s",
               .help = "A particle lives while its age is less; 0 or less is never drawn."}),
        entry(param::headStart, 0,
              {.min = 0,
               .max = limits::seconds,
               .unit = "s",
               .help = "A newborn starts this old, but at least a millisecond from its death."},
              Role::atBirth),
        entry(param::position, {}, {.unit = "px", .help = "The particle's centre."}),
        entry(param::velocity, {}, {.unit = "px/s", .help = "Applied by Motion."}),
        entry(param::acceleration, {}, {.unit = "px/s^2", .help = "Forces add to it."}, Role::accumulator),
        entry(param::damping, 0, {.min = 0, .unit = "1/s", .help = "Drags add to it."}, Role::accumulator),
        entry(param::speedScale, 1, {.help = "Multiplies the distance that Motion covers."}, Role::accumulator),
        entry(param::mass, 1, {.min = 1e-6f, .help = "Divides every force but gravity and a flock's."}),
        entry(param::angle, 0, {.unit = "degrees", .help = "Of the sprite, clockwise."}),
        entry(param::spin, 0, {.unit = "degrees/s", .help = "Applied by Spin."}),
        entry(param::spinScale, 1, {.help = "Multiplies the turn that Spin makes."}, Role::accumulator),
        entry(param::size, 8, {.unit = "px", .help = "The full width and height."}),
        entry(param::scale, {1, 1}, {.help = "Multiplies the size, for width and height apart; negative mirrors."}),
        entry(param::color, {}, {.help = "Straight colour, which multiplies the texture."}),
        entry(param::additive, 0, {.min = 0, .max = 1, .help = "Mixes normal blending (0) into additive (1)."}),
        entry(param::softness, 0.5f, {.min = 0, .max = 1, .help = "Of the built-in disc: 0 is crisp, 1 a glow."}),
        yielding(param::thickness, 0.2f, "Of the built-in ring and halo, as a share of its radius."),
        entry(param::frame, 0, {.min = 0, .help = "Of the sheet or the built-in sprite, rounded down."}),
        entry(param::streak, 0,
              {.min = 0, .unit = "s", .help = "The travel that widens a sprite facing its velocity."}),
        entry(param::tiling, 0, {.min = 0, .help = "Segments of a band for each repeat of the texture; 0 stretches."}),
        entry(param::pixelSnap, 0, {.min = 0, .unit = "px", .help = "Sprites are moved onto this grid; 0 for none."}),
        entry(param::axis, {}, {.help = "Up, for an oriented sprite; across, for a band."}),
        entry(param::normal, {},
              {.help = "Where an oriented sprite faces; with none, it turns about its axis to the viewer."}),
        entry(param::emissionRate, 10, {.min = 0, .unit = "1/s", .help = "For a StreamEmitter to take its rate from."}),
        yielding(param::target, {}, "Where beams end, in the emitter's coordinates.", "px"),
        entry(param::heading, {1, 0, 0}, {.help = "The direction that the start shape faces."}, Role::atBirth),
        entry(param::birthIndex, 0, {.help = "The particle's number in its burst or stream."}, Role::birthFrame),
        entry(param::handedness, 1, {.help = "-1 if the emitter was mirrored at birth."}, Role::birthFrame),
        entry(param::origin, {}, {.unit = "px", .help = "Where the emitter was at birth."}, Role::birthFrame),
        entry(param::axisX, {1, 0, 0}, {.help = "The emitter's x axis at birth."}, Role::birthFrame),
        entry(param::axisY, {0, 1, 0}, {.help = "The emitter's y axis at birth."}, Role::birthFrame),
        entry(param::texture, {},
              {.help = "A file, or a built-in sprite such as mote:star. With none, particles are discs."}),
        entry(param::sheet, {}, {.help = "Cuts the texture into frames."}),
        entry(param::blend, {}, {.help = "How particles combine with the picture."}),
        entry(param::sort, {}, {.help = "Which particles lie underneath."}),
        entry(param::style, {}, {.help = "Sprites or bands."}),
        yielding(param::band, {}, "The ends and the shape of ribbons, trails and beams."),
        entry(param::history, {}, {.help = "The path that a Trail records."}),
        yielding(param::material, {}, "What is done to the pixels: erosion, glow, distortion and more."),
        yielding(param::erosion, 0, "How much the material's erosion has eaten, from 0 to 1."),
        yielding(param::rampScale, 1, "Multiplies the grey that the material's ramp turns into a colour."),
        yielding(param::glow, 1, "The brightness of the material's glow."),
        yielding(param::distortion, 10, "How far the material's distortion shifts the picture.", "px"),
        yielding(param::threshold, 0.5f, "The alpha at which the material's threshold draws the outline."),
        yielding(param::scroll, {}, "Moves the texture of a material that scrolls; 1 is a whole frame."),
        yielding(param::maskScroll, {}, "Moves the material's masks and noise; 1 is one repeat."),
        yielding(param::shaderValues, {}, "Three numbers for the material's shader."),
    };
    return table;
}

const StandardParameter* findStandard(std::string_view name) {
    const auto table = standardParameters();
    const auto found = std::ranges::find(table, name, &StandardParameter::name);
    return found == table.end() ? nullptr : &*found;
}

const Value* standardValue(std::string_view name) {
    const StandardParameter* standard = findStandard(name);
    return standard != nullptr ? &standard->value : nullptr;
}

bool givesWay(std::string_view name) {
    const StandardParameter* standard = findStandard(name);
    return standard != nullptr && standard->givesWay;
}

} // namespace detail

std::vector<std::string_view> standardParameterNames() {
    std::vector<std::string_view> names;
    std::ranges::transform(detail::standardParameters(), std::back_inserter(names), &detail::StandardParameter::name);
    return names;
}

FieldInfo parameterInfo(std::string_view parameter) {
    const detail::StandardParameter* standard = detail::findStandard(parameter.substr(0, parameter.find('.')));
    return standard != nullptr ? standard->info : FieldInfo{};
}

} // namespace mote
