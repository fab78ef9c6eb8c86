#include "playback.hpp"

#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/tbb_executor.hpp"
#include "progress.hpp"
#include "stand_ins.hpp"

#include <iostream>

namespace mote::tool {
namespace {

constexpr double mostSteps = 1e7;

void report(const Diagnostics& warnings) {
    for (const Diagnostic& warning : warnings) {
        std::cerr << warning.text() << '\n';
    }
}

} // namespace

Effect openEffect(const std::string& nameOrPath, const ImportOptions& options) {
    if (namesPreset(nameOrPath)) {
        return preset(nameOrPath);
    }
    Diagnostics warnings;
    Effect effect = loadEffect(detail::toPath(nameOrPath), options, &warnings);
    report(warnings);
    return effect;
}

Player::Player(const Playback& playback)
    : m_system(openEffect(playback.effect, playback.import), playback.seed), m_fps(playback.fps.value_or(60)) {
    report(provideEmptyLevels(m_system));
    if (playback.threads > 1) {
#ifdef MOTE_WITH_TBB
        m_executor = std::make_shared<TbbExecutor>(playback.threads);
#else
        std::cerr << "warning: this build has no oneTBB, so it runs on one thread\n";
#endif
    }
}

Player::Player(ParticleSystem system, std::shared_ptr<Executor> executor, double fps)
    : m_system(std::move(system)), m_executor(std::move(executor)), m_fps(fps) {}

Player Player::fork(std::optional<double> fps) const {
    return {m_system.clone(), m_executor, fps.value_or(m_fps)};
}

void Player::resume(const std::string& file) {
    const std::string bytes = detail::readWholeFile(detail::toPath(file), limits::storage);
    const std::string name = m_system.name();
    try {
        report(loadSnapshot(m_system, bytes));
    } catch (const Error& error) {
        throw Error{Diagnostic{.message = error.what(), .file = file}};
    }
    if (m_system.name() != name) {
        throw Error{Diagnostic{.message = "is a snapshot of " + detail::quote(m_system.name()) + ", not of " +
                                          detail::quote(name),
                               .file = file}};
    }
}

void Player::checkReach(double seconds) const {
    if (seconds * m_fps > mostSteps) {
        throw Error{"that is more than " + detail::spell(mostSteps) + " steps; lower --fps or --time"};
    }
}

void Player::runTo(double seconds, Progress* progress) {
    checkReach(seconds);
    const Time end = fromSeconds(seconds);
    Time now = m_system.age();
    if (now > end) {
        throw Error{"the snapshot is from " + detail::spell(static_cast<float>(toSeconds(now))) +
                    " s, which is after --time"};
    }
    for (auto frame = static_cast<std::int64_t>(toSeconds(now) * m_fps) + 1; now < end; ++frame) {
        const Time next = std::max(now, fromSeconds(std::min(seconds, static_cast<double>(frame) / m_fps)));
        m_system.update(next - std::exchange(now, next), executor());
        if (progress != nullptr) {
            progress->report("running", toSeconds(now) / seconds);
        }
    }
}

} // namespace mote::tool
