#include "edits.hpp"

#include "mote/fields.hpp"

namespace mote::test {
namespace {

/// Scales some of the numbers that it is shown.
class Tweaker final : public Fields {
public:
    explicit Tweaker(Dice& dice) : m_dice(dice) {}

private:
    void onNumbers(std::string_view /*name*/, Numbers& value, bool /*resizable*/, const FieldInfo& /*info*/) override {
        const float factor = m_dice.oneIn(4) ? m_dice.pick(std::array{0.f, 0.5f, 2.f, -1.f}) : 1;
        for (float& component : value.values) {
            component *= factor;
        }
    }
    void onFlag(std::string_view /*name*/, bool& value, const FieldInfo& /*info*/) override {
        value = value != m_dice.oneIn(8);
    }
    void onChoice(std::string_view /*name*/, std::size_t& index, std::span<const std::string_view> choices,
                  const FieldInfo& /*info*/) override {
        index = m_dice.oneIn(4) ? m_dice.below(choices.size()) : index;
    }

    Dice& m_dice;
};

ParticleSystem& anySystem(ParticleSystem& root, Dice& dice) {
    const std::size_t index = dice.below(root.childCount() + 1);
    return index < root.childCount() ? anySystem(root.childAt(index), dice) : root;
}

void editEffector(ParticleSystem& system, Dice& dice) {
    const std::size_t index = dice.below(system.effectorCount());
    Effector effector = system.effector(index);
    Tweaker tweaker{dice};
    effector.describe(tweaker);
    switch (dice.below(5)) {
    case 0:
        return system.remove(index);
    case 1:
        return system.setEffectorEnabled(index, !system.isEffectorEnabled(index));
    case 2:
        return system.insert(index, std::move(effector));
    default:
        return system.replace(index, std::move(effector));
    }
}

void insertAnyEffector(ParticleSystem& system, const Library& library, Dice& dice) {
    if (const Part& type = dice.pick(library.types()); type.kind() == Part::Kind::effector) {
        Effector effector;
        static_cast<Part&>(effector) = type;
        system.insert(dice.below(system.effectorCount() + 1), std::move(effector));
    }
}

void editSettings(ParticleSystem& system, Dice& dice) {
    Settings settings = system.settings();
    Tweaker tweaker{dice};
    settings.describe(tweaker);
    system.configure(settings);
}

} // namespace

Pose anyPose(Dice& dice) {
    return {{dice.between(-500, 500), dice.between(-500, 500)},
            dice.between(-720, 720),
            {dice.pick(std::array{1.f, 1.f, 2.f, -1.f, 0.f}), 1}};
}

void driveAtRandom(ParticleSystem& root, Dice& dice) {
    switch (dice.below(10)) {
    case 0:
        return root.stop();
    case 1:
        return root.start();
    case 2:
        return root.restart();
    case 3:
        return root.clear();
    case 4:
        return root.setPaused(!root.isPaused());
    case 5:
        return root.seek(dice.between(0, 2));
    case 6:
        return root.teleportTo(anyPose(dice));
    case 7:
        anySystem(root, dice).emit(dice.below(50));
        return;
    default:
        return root.moveTo(anyPose(dice));
    }
}

void editAtRandom(ParticleSystem& root, const Library& library, Dice& dice) {
    ParticleSystem& system = anySystem(root, dice);
    switch (dice.below(9)) {
    case 0:
        return editSettings(system, dice);
    case 1:
        return system.setCapacity(1 + dice.below(200));
    case 2:
        return system.set(dice.pick(std::array{param::lifetime, param::size, param::mass}), dice.between(0, 3));
    case 3:
        root.addChild(system.clone());
        return;
    case 4:
        if (system.childCount() > 0) {
            system.removeChild(std::string{system.childAt(0).name()});
        }
        return;
    case 5:
        return insertAnyEffector(system, library, dice);
    default:
        if (system.effectorCount() > 0) {
            editEffector(system, dice);
        }
    }
}

std::string retyped(std::string text, Dice& dice) {
    const std::size_t place = dice.below(text.size());
    if (dice.oneIn(8)) {
        text.resize(place);
    } else if (const std::size_t digit = text.find_first_of("0123456789", place); digit != std::string::npos) {
        text[digit] = static_cast<char>('0' + dice.below(10));
    }
    return text;
}

} // namespace mote::test
