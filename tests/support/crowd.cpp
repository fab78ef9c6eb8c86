#include "crowd.hpp"

#include "mote/signals.hpp"
#include "support.hpp"

#include <list>

namespace mote::test {
namespace {

/// One play, twice.
struct Twins {
    Handle inCrowd;
    Manager own;
    Handle alone;
};

PlayOptions randomOptions(Dice& dice) {
    return {.position = {dice.between(-50, 50), dice.between(-50, 50)},
            .rotation = dice.oneIn(3) ? dice.between(0, 360) : 0,
            .scale = dice.oneIn(3) ? dice.between(0.5f, 2) : 1,
            .seed = dice.below(1000),
            .keep = true};
}

/// The same dice give the same act.
void actAtRandom(ParticleSystem& system, Dice dice) {
    ParticleSystem& part =
        system.childCount() > 0 && dice.oneIn(2) ? system.childAt(dice.below(system.childCount())) : system;
    switch (dice.below(12)) {
    case 0:
        part.setTimeScale(dice.pick(std::array{0.f, 0.5f, 1.f, 3.f}));
        break;
    case 1:
        part.setPaused(!part.isPaused());
        break;
    case 2:
        dice.oneIn(2) ? part.stop() : part.start();
        break;
    case 3:
        part.set(param::acceleration, Vec3{dice.between(-99, 99), 0});
        break;
    case 4:
        part.set(param::size, dice.between(1, 20));
        break;
    case 5:
        part.emit(dice.below(4));
        break;
    case 6:
        part.on(event::died).connect([](std::span<const Event>) {});
        break;
    default:
        system.setPosition({dice.between(-50, 50), dice.between(-50, 50)});
    }
}

} // namespace

testing::AssertionResult playsAsIfAlone(const Effect& effect, Dice& dice, Executor* executor) {
    const auto ground = std::make_shared<Colliders>(Colliders{.planes = {{.point = {0, 20}}}});
    Manager crowd{1, executor};
    crowd.provide("ground", ground);
    std::list<Twins> all;
    for (int frame = 0; frame < 24; ++frame) {
        for (std::size_t count = frame == 0 ? 6 : dice.below(3) / 2; count > 0; --count) {
            const PlayOptions options = randomOptions(dice);
            Twins& twins = all.emplace_back();
            twins.inCrowd = crowd.play(effect, options);
            twins.own.provide("ground", ground);
            twins.alone = twins.own.play(effect, options);
        }
        if (dice.oneIn(12)) {
            crowd.kill(all.front().inCrowd);
            all.pop_front();
        }
        const double dt = dice.oneIn(10) ? 0.2 : dice.between(0.01f, 0.05f);
        for (Twins& twins : all) {
            if (const Dice act{dice.below(1'000'000)}; dice.oneIn(4)) {
                actAtRandom(*crowd.find(twins.inCrowd), act);
                actAtRandom(*twins.own.find(twins.alone), act);
            }
            twins.own.update(dt);
        }
        crowd.update(dt);
        for (Twins& twins : all) {
            if (crowd.find(twins.inCrowd)->checksum() != twins.own.find(twins.alone)->checksum()) {
                return testing::AssertionFailure() << effect.name() << " differs in frame " << frame;
            }
        }
    }
    return testing::AssertionSuccess();
}

} // namespace mote::test
