#include "model/additions.hpp"

#include "model/cures.hpp"
#include "model/scope.hpp"
#include "model/tree_edits.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/effectors.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

/// Gives an effector, as its type makes it, values with which it can be seen to work.
void makeVisible(Effector& effector, Definition& system) {
    if (effector.as<Trail>() != nullptr) {
        system.set(param::style, Style::trail);
        if (!declares(system, param::band.name)) {
            system.set(param::band, {.head = Band::End::round});
        }
        for (Definition& child : system.children) { // They have no path to draw.
            if (!declares(child, param::style.name) && child.settings.inherit.value_or(true)) {
                child.set(param::style, Style::sprite);
            }
        }
    } else if (auto* start = effector.as<StartPosition>()) {
        start->shape = Disc{};
    } else if (auto* shattered = effector.as<Disintegrate>()) {
        const Texture star{.name = "mote:star", .folder = "."};
        shattered->image = star;
        shattered->image.image = std::make_shared<const Image>(builtInSpriteOf(star)->image());
        shattered->block = 4;
    }
}

} // namespace

Place addWorkingEffector(Definition& root, const Place& place, Effector effector) {
    constexpr int mostCures = 3;
    if (effector.as<SubEmitter>() != nullptr && place.system.empty()) { // A root has no parent to follow.
        return {addWorkingChild(root, place, newFollower("follower", event::died)).system, 0};
    }
    const Diagnostics before = diagnosticsOf(root);
    makeVisible(effector, systemAt(root, place));
    const Place added = addEffector(root, place, std::move(effector));
    const auto isAlike = [type = &systemAt(root, place).effectors[*added.effector].effector.type()](
                             const Definition::Entry& entry) { return entry.effector.type() == *type; };
    auto alikeBefore =
        std::ranges::count_if(std::span{systemAt(root, place).effectors}.first(*added.effector), isAlike);
    for (int round = 0; round < mostCures; ++round) {
        const Diagnostics now = diagnosticsOf(root);
        const auto fresh =
            std::ranges::find_if(now, [&](const Diagnostic& each) { return countLike(before, each) == 0; });
        std::optional<Cure> cure = fresh != now.end() ? findCure(root, *fresh, false) : std::nullopt;
        if (!cure) {
            break;
        }
        root = std::move(cure->cured);
    }
    const std::vector<Definition::Entry>& effectors = systemAt(root, place).effectors;
    const auto found =
        std::ranges::find_if(effectors, [&](const auto& entry) { return isAlike(entry) && alikeBefore-- == 0; });
    return {place.system, static_cast<std::size_t>(found - effectors.begin())};
}

Place addWorkingChild(Definition& root, const Place& place, Definition child) {
    Place added = addChild(root, place, std::move(child));
    if (isBand(*findNamed(parametersAt(root, added), param::style.name)->value.as<Style>())) {
        systemAt(root, added).set(param::style, Style::sprite);
    }
    return added;
}

void completeStyle(Definition& root, const Place& place) {
    const std::vector<Parameter> scope = parametersAt(root, place);
    const Style style = *findNamed(scope, param::style.name)->value.as<Style>();
    Definition& system = systemAt(root, place);
    if (style == Style::trail && !system.effectors.empty() && !hasEffector<Trail>(system)) {
        addEffector(root, place, Trail{});
    } else if (style == Style::beam && findNamed(scope, param::target.name)->value.numbers() == Numbers{Vec3{}}) {
        system.set(param::target, {200, 0});
    }
}

} // namespace mote::editor
