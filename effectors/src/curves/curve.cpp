#include "mote/effectors/curve.hpp"

#include "mote/fields.hpp"

#include <algorithm>

namespace mote {
namespace {

float evenlySpaced(std::size_t index, std::size_t count) {
    return static_cast<float>(index) / static_cast<float>(std::max<std::size_t>(count, 2) - 1);
}

} // namespace

void Key::describe(Fields& f) {
    f("at", at, {.help = "Where on the curve.", .required = true});
    f("value", value, {.help = "A number, vector or colour.", .required = true});
    f("ease", ease, {.help = "Towards the next key."});
    f("handle1", handle1, {.min = -100, .max = 100, .help = "The first control point of a bezier."});
    f("handle2", handle2, {.min = -100, .max = 100, .help = "The second."});
    f.require(handle1.x >= 0 && handle1.x <= 1, "handle1", "must have an x from 0 to 1");
    f.require(handle2.x >= 0 && handle2.x <= 1, "handle2", "must have an x from 0 to 1");
}

Curve::Curve(std::initializer_list<Numbers> values) {
    for (const Numbers& value : values) {
        keys.push_back({evenlySpaced(keys.size(), values.size()), value});
    }
}

Curve Curve::bake(FunctionRef<Numbers(float)> function, std::size_t count) {
    Curve curve;
    for (std::size_t index = 0; index < count; ++index) {
        const float at = evenlySpaced(index, count);
        curve.keys.push_back({at, function(at)});
    }
    return curve;
}

} // namespace mote
