#include "widgets/thumbnails.hpp"

#include "model/draw_budget.hpp"
#include "model/source.hpp"
#include "model/stopwatch.hpp"
#include "model/survey.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "widgets/pictures.hpp"
#include "window/theme.hpp"

#include <algorithm>

namespace mote::editor {

Thumbnails::Thumbnails(const Library& library) : m_library(library), m_renderer(library) {
    m_renderer.setWarningHandler([](const std::string&) {}); // Opening the effect shows them.
}

const sf::Texture* Thumbnails::of(const std::string& nameOrPath) {
    Entry& entry = m_entries[versionKeyOf(nameOrPath)];
    entry.nameOrPath = nameOrPath;
    entry.wantedAt = m_now;
    return entry.stage ? &entry.target.getTexture() : nullptr;
}

void Thumbnails::load(Entry& entry) const {
    constexpr std::size_t mostParticles = 10'000;
    const Source source = Source::open(m_library, entry.nameOrPath, {});
    const auto side = static_cast<unsigned>(scaled(112));
    if (!source.effect || !detail::create(entry.target, {side, side})) {
        throw Error{source.diagnostics};
    }
    entry.effect = withinCapacity(*source.effect, mostParticles);
    const Survey survey = surveyOf(*entry.effect, 1, {}, 0.01);
    entry.target.setSmooth(true);
    sf::View view = survey.framing.view({side, side}, 4);
    view.zoom(0.8f); // The last stragglers matter less than the middle.
    entry.target.setView(view);
    entry.stage.emplace(*entry.effect, 1, Vec3{}, 1.f).approach(survey.end ? *survey.end / 5 : 1.5, 0.005);
}

void Thumbnails::advance(Entry& entry) {
    constexpr double longestStep = 0.2;
    constexpr double greatestLoad = 5e5;
    if (!entry.stage) {
        load(entry);
    } else if (entry.stage->system().isFinished()) {
        entry.stage.emplace(*entry.effect, 1, Vec3{}, 1.f).update(0.03);
    } else {
        entry.stage->update(std::min(m_now - entry.playedAt, longestStep));
    }
    const ParticleSystem& system = entry.stage->system();
    const auto side = static_cast<float>(entry.target.getSize().x);
    const double load = drawLoadOf(system, side / entry.target.getView().getSize().x, side * side);
    entry.target.clear({12, 14, 22});
    load > greatestLoad ? m_renderer.draw(entry.target, thinnedCopyOf(system, greatestLoad / load))
                        : m_renderer.draw(entry.target, system);
    entry.target.display();
}

void Thumbnails::play(double seconds) {
    constexpr double share = 0.25; // Of the time.
    constexpr double mostAtOnce = 0.008;
    constexpr double kept = 10;
    std::vector<Entry*> wanted;
    std::erase_if(m_entries, [this](const auto& each) { return each.second.wantedAt < m_now - kept; });
    for (auto& [key, entry] : m_entries) {
        if (entry.wantedAt == m_now && !entry.hasFailed) {
            wanted.push_back(&entry);
        }
    }
    std::ranges::sort(wanted, {}, &Entry::playedAt);
    m_now += std::max(seconds, 1e-4);
    m_credit = std::min(m_credit + share * seconds, mostAtOnce);
    for (auto next = wanted.begin(); next != wanted.end() && m_credit > 0; ++next) {
        const Stopwatch watch;
        try {
            advance(**next);
        } catch (const Error&) {
            (*next)->hasFailed = true;
        }
        (*next)->playedAt = m_now;
        // Compiling a shader once should not hold the others up for long.
        m_credit -= std::min(watch.seconds(), 4 * mostAtOnce);
    }
}

} // namespace mote::editor
