#include "model/cures.hpp"

#include "model/renaming.hpp"
#include "model/roles.hpp"
#include "model/scope.hpp"
#include "model/tree_edits.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors.hpp"

#include <algorithm>
#include <functional>

namespace mote::editor {
namespace {

struct Remedy {
    std::string label;
    std::function<void(Definition& system)> apply;
};

class RangeSorter final : public Fields {
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override {
        Range* range = part.as<Range>();
        for (std::size_t c = 0; range != nullptr && c < range->min.count; ++c) {
            if (range->min[c] > range->max[c]) {
                std::swap(range->min.values[c], range->max.values[c]);
            }
        }
        Fields::onPart(name, part, info);
    }
};

/// The changes to one system that are worth trying, the gentlest first.
class Remedies {
public:
    Remedies(const Definition& root, const Diagnostic& diagnostic)
        : m_place(placeOf(root, diagnostic.pointer)), m_system(systemAt(root, m_place)),
          m_scope(parametersAt(root, m_place)) {
        if (m_place.effector) {
            offerNames(*m_place.effector);
            diagnostic.severity == Diagnostic::Severity::warning ? offerFields(*m_place.effector)
                                                                 : offerCorrections(*m_place.effector);
            offerMoves(*m_place.effector);
        } else if (!m_place.isRoot() && diagnostic.pointer.ends_with("/name")) {
            const std::string name = unusedName(systemAt(root, m_place.owner()), m_system.name);
            offer("Call it " + name, [=](Definition& system) { system.name = name; });
        }
        offerEffectors();
        offerLooks();
        offerSettings();
    }

    std::vector<Remedy> list;

private:
    void offer(std::string label, std::function<void(Definition&)> apply) {
        list.push_back({std::move(label), std::move(apply)});
    }

    void offerNames(std::size_t index) {
        std::vector<std::string_view> known;
        std::ranges::transform(m_scope, std::back_inserter(known), &Parameter::name);
        for (const std::string& name : parametersUsedBy(m_system.effectors[index].effector)) {
            if (findNamed(m_scope, name) != nullptr) {
                continue;
            }
            if (const std::string meant{detail::nearest(name, known)}; !meant.empty()) {
                offer("Use " + meant, [=](Definition& system) {
                    changeParameterNames(system.effectors[index].effector,
                                         [&](std::string& each) { each = each == name ? meant : each; });
                });
            }
            for (std::size_t count = 1; count <= componentCount<Color>; ++count) {
                offer("Declare " + name, [=](Definition& system) { system.declare({name, onesOf(count)}); });
            }
        }
    }

    template <class T>
    void offerFor(std::size_t index, std::string label, void (*change)(T&)) {
        if (m_system.effectors[index].effector.as<T>() != nullptr) {
            offer(std::move(label), [=](Definition& system) { change(*system.effectors[index].effector.as<T>()); });
        }
    }

    /// For an effector that does nothing. These replace values, which the author of an error would want to keep.
    void offerFields(std::size_t index) {
        offerFor<Collide>(index, "Give it a floor", [](Collide& it) { it.colliders.planes.push_back({{0, 80}}); });
        offerFor<Burst>(index, "Emit 10", [](Burst& it) { it.count = 10; });
        offerFor<SubEmitter>(index, "Emit 5", [](SubEmitter& it) { it.count = 5; });
        offerFor<CycleEmitter>(index, "Emit 30 a second", [](CycleEmitter& it) { it.rate = 30; });
        offerFor<StreamEmitter>(index, "Emit at once", [](StreamEmitter& it) { it.immediate = true; });
        offerFor<StreamEmitter>(index, "Emit 30 a second", [](StreamEmitter& it) { it = {.rate = 30}; });
    }

    void offerCorrections(std::size_t index) {
        offer("Swap its ends", [=](Definition& system) {
            RangeSorter sorter;
            system.effectors[index].effector.describe(sorter);
        });
        offerFor<SubEmitter>(index, "Follow deaths", [](SubEmitter& it) { it.on.event = event::died; });
        offerFor<Trigger>(index, "Name the event", [](Trigger& it) { it.event = "triggered"; });
        offerFor<Pulse>(index, "Name the event", [](Pulse& it) { it.event = "pulse"; });
    }

    /// To the nearest places first.
    void offerMoves(std::size_t index) {
        constexpr std::size_t farthest = 12;
        for (std::size_t distance = 1; distance <= farthest; ++distance) {
            for (const std::size_t to : {index - distance, index + distance}) {
                if (to < m_system.effectors.size()) {
                    offer((to < index ? "Move it before " : "Move it after ") +
                              titleOf(m_system.effectors[to].effector),
                          [=](Definition& system) { reorder(system, {{}, index}, to); });
                }
            }
        }
    }

    template <class T>
    void offerToAdd(const T& effector) {
        if (hasEffector<T>(m_system)) {
            return;
        }
        const std::string label = std::string{"Add "} + T::name;
        offer(label, [=](Definition& system) { addEffector(system, {}, effector); });
        if (const std::optional<std::size_t> index = m_place.effector) {
            offer(label, [=](Definition& system) { reorder(system, addEffector(system, {}, effector), *index + 1); });
        }
    }

    void offerEffectors() {
        for (std::size_t index = 0; index < m_system.effectors.size(); ++index) {
            if (!m_system.effectors[index].enabled) {
                offer("Unmute " + titleOf(m_system.effectors[index].effector),
                      [=](Definition& system) { system.effectors[index].enabled = true; });
            }
        }
        offerToAdd(Motion{});
        offerToAdd(Spin{});
        offerToAdd(Trail{});
        offerToAdd(StartPosition{Disc{}});
        if (std::ranges::none_of(m_system.effectors, [](const Definition::Entry& entry) {
                return roleOf(entry.effector) == Role::emitter;
            })) {
            offerToAdd(StreamEmitter{30});
        }
    }

    void offerMaterial(const std::string& label, void (*change)(Material&)) {
        if (const auto* present = findNamed(m_scope, param::material.name)->value.as<Material>()) {
            Material material = *present;
            change(material);
            offer(label, [=](Definition& system) { system.set(param::material, material); });
        }
    }

    void offerLooks() {
        offerMaterial("Turn on erosion", [](Material& it) { it.erosion = it.erosion.value_or(Erosion{}); });
        offerMaterial("Turn on glow", [](Material& it) { it.glow = it.glow.value_or(Glow{}); });
        offerMaterial("Turn on the threshold", [](Material& it) { it.threshold = it.threshold.value_or(Threshold{}); });
        offerMaterial("Turn on distortion", [](Material& it) { it.distortion = it.distortion.value_or(Distortion{}); });
        offerMaterial("Turn on scrolling", [](Material& it) { it.scrolls = true; });
        offerMaterial("Give it a ramp", [](Material& it) { it.ramp.resize(std::max<std::size_t>(it.ramp.size(), 2)); });
        const Texture& texture = *findNamed(m_scope, param::texture.name)->value.as<Texture>();
        if (texture.empty() || texture.isBuiltIn()) {
            offer("Use the smoke sprite", [](Definition& system) { system.set(param::texture, {"mote:smoke"}); });
        } else {
            offer("Cut the image in four", [](Definition& system) { system.set(param::sheet, {{}, 2, 2}); });
        }
        offer("Give a Lifetime of 1 s", [](Definition& system) { system.set(param::lifetime, 1); });
    }

    void offerSettings() {
        if (m_system.settings.capacity) {
            offer("Let Mote size the pool", [](Definition& system) { system.settings.capacity.reset(); });
        }
        offer("Give it a capacity of 10000", [](Definition& system) { system.settings.capacity = 10'000; });
        offer("Give it a duration of 1 s", [](Definition& system) { system.settings.duration = 1.f; });
        offer("Make the position an offset", [](Definition& system) {
            addEffector(system, {}, StartPosition{.offset = std::exchange(system.settings.pose.position, {})});
        });
    }

    Place m_place;
    const Definition& m_system;
    std::vector<Parameter> m_scope;
};

std::optional<Cure> firstThatWorks(const Definition& draft, const Diagnostic& diagnostic,
                                   const std::vector<Remedy>& remedies) {
    const Place place = placeOf(draft, diagnostic.pointer);
    const Diagnostics before = diagnosticsOf(draft);
    const auto isNewError = [&](const Diagnostic& each) {
        return each.severity == Diagnostic::Severity::error && countLike(before, each) == 0;
    };
    for (const auto& [label, apply] : remedies) {
        Definition cured = draft;
        try {
            apply(systemAt(cured, place));
        } catch (const Error&) { // The draft has a parameter of that name with another type.
            continue;
        }
        const Diagnostics after = diagnosticsOf(cured);
        if (countLike(after, diagnostic) < countLike(before, diagnostic) && std::ranges::none_of(after, isNewError)) {
            return Cure{label, std::move(cured)};
        }
    }
    return std::nullopt;
}

} // namespace

Diagnostics diagnosticsOf(const Definition& draft) {
    try {
        return Effect{draft}.warnings();
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

std::ptrdiff_t countLike(const Diagnostics& diagnostics, const Diagnostic& wanted) {
    return std::ranges::count(diagnostics, wanted.message, &Diagnostic::message);
}

std::optional<Cure> findCure(const Definition& draft, const Diagnostic& diagnostic, bool mayRemove) {
    const Place place = placeOf(draft, diagnostic.pointer);
    std::vector<Remedy> remedies = Remedies{draft, diagnostic}.list;
    if (mayRemove && place.effector && diagnostic.severity == Diagnostic::Severity::warning) {
        remedies.push_back({"Remove it", [&](Definition& system) { remove(system, {{}, place.effector}); }});
    }
    return firstThatWorks(draft, diagnostic, remedies);
}

} // namespace mote::editor
