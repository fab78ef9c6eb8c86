#include "mote/detail/assets.hpp"

#include "mote/param.hpp"

namespace mote::detail {
namespace {

template <class MaterialOrConst, class Visit>
void forEachMask(MaterialOrConst& material, const Visit& visit) {
    if (material.mask) {
        visit(material.mask->texture);
    }
    if (material.erosion) {
        visit(material.erosion->mask.texture);
    }
}

} // namespace

void forEachTexture(const Value& value, FunctionRef<void(const Texture&)> visit) {
    if (const auto* texture = value.as<Texture>()) {
        visit(*texture);
    } else if (const auto* material = value.as<Material>()) {
        forEachMask(*material, visit);
    }
}

Value withTextures(const Value& value, FunctionRef<void(Texture&)> change) {
    if (const auto* original = value.as<Texture>()) {
        Texture texture = *original;
        change(texture);
        return Value::of(std::move(texture));
    }
    if (const auto* original = value.as<Material>()) {
        Material material = *original;
        forEachMask(material, change);
        return Value::of(std::move(material));
    }
    return value;
}

std::vector<std::string_view> amountsOf(const Material& material) {
    const bool hasNoise = material.distortion && material.distortion->direction == Distortion::Direction::noise;
    std::vector<std::string_view> names;
    for (const auto& [name, isOn] : {std::pair{param::scroll.name, material.scrolls},
                                     {param::maskScroll.name, material.mask || material.erosion || hasNoise},
                                     {param::rampScale.name, !material.ramp.empty()},
                                     {param::erosion.name, material.erosion.has_value()},
                                     {param::shaderValues.name, !material.shader.empty()},
                                     {param::distortion.name, material.distortion.has_value()},
                                     {param::threshold.name, material.threshold.has_value()},
                                     {param::glow.name, material.glow.has_value()}}) {
        if (isOn) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace mote::detail
