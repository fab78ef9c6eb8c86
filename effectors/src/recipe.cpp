#include "mote/recipe.hpp"

#include "mote/effectors.hpp"

namespace mote {
namespace {

/// A constant needs no column.
template <class T>
void start(Definition& system, Param<T> parameter, const Input<T>& value, T otherwise) {
    if (!value.isConstant()) {
        system.add(StartValue{parameter, static_cast<const AnyInput&>(value)});
    } else if (value.constant != Numbers{otherwise}) {
        system.set(parameter, value.constant.template as<T>());
    }
}

void addEmission(Definition& system, const Recipe& recipe) {
    if (!recipe.burst.isAlways(0)) {
        system.add(Burst{recipe.burst});
    }
    if (!recipe.rate.isAlways(0)) {
        system.add(StreamEmitter{recipe.rate});
    }
    start(system, param::lifetime, recipe.lifetime, 1.f);
    if (recipe.shape.as<Point>() == nullptr) {
        system.add(StartPosition{recipe.shape});
    }
}

void addMotion(Definition& system, const Recipe& recipe) {
    const std::size_t before = system.effectors.size();
    if (!recipe.speed.isAlways(0)) {
        system.add(StartVelocity{recipe.speed, recipe.direction, recipe.spread});
    }
    if (!recipe.gravity.isAlways(0)) {
        system.add(Gravity{recipe.gravity});
    }
    if (!recipe.drag.isAlways(0)) {
        system.add(Drag{recipe.drag});
    }
    if (system.effectors.size() > before) {
        system.add(Motion{});
    }
    start(system, param::angle, recipe.angle, 0.f);
    if (!recipe.spin.isAlways(0)) {
        system.add(Spin{recipe.spin});
    }
}

void addLook(Definition& system, const Recipe& recipe) {
    start(system, param::size, recipe.size, 8.f);
    start(system, param::color, recipe.color, Color{});
    start(system, param::softness, {recipe.softness}, 0.5f);
    if (const auto& keys = recipe.sizeOverLife.keys; !keys.empty()) {
        system.add(keys[0].value.count == 1 ? Animate{param::size, recipe.sizeOverLife}
                                            : Animate{param::scale, recipe.sizeOverLife});
    }
    if (!recipe.colorOverLife.keys.empty()) {
        system.add(Animate{param::color, recipe.colorOverLife});
    }
    if (!recipe.alphaOverLife.keys.empty()) {
        system.add(Animate{param::alpha, recipe.alphaOverLife});
    }
    if (recipe.fadeIn != 0 || recipe.fadeOut != 0) {
        system.add(Fade{recipe.fadeIn, recipe.fadeOut, true});
    }
    if (recipe.faceVelocity) {
        system.set(param::style, Style::facingVelocity);
    }
    if (!recipe.texture.empty()) {
        system.set(param::texture, recipe.texture);
    }
    if (recipe.blend != Blend::normal) {
        system.set(param::blend, recipe.blend);
    }
}

} // namespace

ParticleSystem build(const Recipe& recipe) {
    Definition system{recipe.name, Settings{.capacity = recipe.capacity,
                                            .space = recipe.space,
                                            .duration = recipe.duration,
                                            .loop = recipe.loop,
                                            .prewarm = recipe.prewarm}};
    addEmission(system, recipe);
    addMotion(system, recipe);
    addLook(system, recipe);
    ParticleSystem built{std::move(system)};
    if (Diagnostics problems = built.validate(); !problems.empty()) {
        throw Error{std::move(problems)};
    }
    return built;
}

} // namespace mote
