#include "mote/settings.hpp"

#include "mote/fields.hpp"

namespace mote {
namespace {

struct PoseFields {
    Pose& pose;

    void describe(Fields& f) const {
        f("position", pose.position, {.unit = "px", .help = "Relative to the parent."});
        f("rotation", pose.rotation, {.unit = "degrees", .help = "About z, clockwise."});
        Vec2 flat{pose.scale.x, pose.scale.y};
        f("scale", flat, {.help = "Along x and y; negative mirrors."});
        pose.scale = {flat.x, flat.y, pose.scale.z};
        f("depthScale", pose.scale.z, {.help = "Along z."});
        f("tilt", pose.tilt, {.unit = "degrees", .help = "About x, then about y."});
    }
};

struct BoundsFields : Bounds {
    void describe(Fields& f) {
        f("min", min, {.unit = "px", .help = "The least corner."});
        f("max", max, {.unit = "px", .help = "The greatest corner."});
        f.require(min.x <= max.x && min.y <= max.y && min.z <= max.z, "min", "must not exceed max");
    }
};

} // namespace

void Settings::describe(Fields& f) {
    constexpr float longest = limits::seconds;
    f("capacity", capacity,
      {.min = 1,
       .max = static_cast<float>(limits::capacity),
       .help = "Living particles; by default, what the emitters need."});
    f("overflow", overflow, {.help = "What a birth does to a full pool."});
    f("space", space, {.help = "Whether particles stay in the world or move with the emitter."});
    f("is3d", is3d, {.help = "Whether particles have a z, here and in the descendants."});
    f("delay", delay, {.min = 0, .max = longest, .unit = "s", .help = "Before the first emission."});
    f("duration", duration,
      {.min = 1e-6f, .max = longest, .unit = "s", .help = "Of emission; by default the parent's, or endless."});
    f("loop", loop, {.help = "Whether the duration repeats."});
    f.require(!loop || duration.has_value(), "loop", "needs a duration");
    f("timeScale", timeScale, {.min = 0, .max = limits::timeScale, .help = "Multiplies time, down the tree."});
    f("prewarm", prewarm, {.min = 0, .max = longest, .unit = "s", .help = "Starts as if it had run this long."});
    f("emitting", emitting, {.help = "Whether the timeline runs from the start."});
    f("maxStep", maxStep,
      {.min = 1e-4f, .max = longest, .unit = "s", .help = "The longest step of an inexact system."});
    f("fixedStep", fixedStep,
      {.min = 1e-4f, .max = 1000, .unit = "s", .help = "For a root: updates advance in whole steps of this length."});
    f("inherit", inherit,
      {.help = "Whether a child takes its ancestors' standard parameters; by default yes, unless it is from a file."});
    f("worldForceScale", worldForceScale,
      {.min = 0, .max = 1000, .help = "Multiplies the game's blasts, winds and whirls, down the tree."});
    f("followsQuality", followsQuality,
      {.help = "Whether a lower quality thins it, down the tree; by default yes, but for ribbons, beams and lone "
               "particles."});
    f("lightScale", lightScale,
      {.min = 0,
       .max = 1000,
       .help = "How much it counts towards the effect's light; by default, as far as it is additive or glows."});
    f("sortsAsOne", sortsAsOne,
      {.help = "For a root: whether, among a game's sprites, all of it goes by the emitter's y."});
    f("enabled", enabled, {.help = "A disabled system is frozen and not drawn."});
    f("drawOrder", drawOrder, {.min = -1e6f, .max = 1e6f, .help = "Within the effect, higher is on top."});
    f("salt", salt, {.help = "Varies the random numbers."});
    PoseFields poseFields{pose};
    f("pose", poseFields, {.help = "Where the system is."});
    f("tint", tint, {.help = "Multiplies the drawn colours, down the tree."});
    auto boundsFields = bounds ? std::optional{BoundsFields{*bounds}} : std::nullopt;
    f("bounds", boundsFields, {.help = "Stands for the particles' bounds, in the system's own coordinates."});
    bounds = boundsFields;
}

} // namespace mote
