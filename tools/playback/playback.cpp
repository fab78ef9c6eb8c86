#include "playback/playback.hpp"

#include "mote/default_library.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/reloading.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/stand_ins.hpp"
#include "mote/tbb_executor.hpp"
#include "playback/progress.hpp"

#include <algorithm>
#include <iostream>
#include <ranges>

namespace mote::tool {
namespace {

constexpr double mostSteps = 1e7;

void refuseTextures(const ParticleSystem& system, FunctionRef<void(const std::string&)> refuse) {
    for (const Parameter& parameter : system.parameters()) {
        detail::forEachTexture(parameter.value, [&](const Texture& texture) { refuse(texture.path()); });
    }
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        refuseTextures(system.childAt(index), refuse);
    }
}

} // namespace

Effect openEffect(const std::string& nameOrPath, const ImportOptions& options) {
    return namesPreset(nameOrPath) ? preset(nameOrPath) : loadEffect(detail::toPath(nameOrPath), options);
}

void Player::refuseToOverwrite(const std::string& output) const {
    const auto refuse = [&](const std::string& input) {
        if (std::error_code error;
            std::filesystem::equivalent(detail::toPath(input), detail::pathFrom("", output), error)) {
            throw Error{Diagnostic{.message = "is one of the effect's own files; write to another", .file = output}};
        }
    };
    if (const detail::Origin* origin = detail::originOf(*detail::effectOf(m_system))) {
        std::ranges::for_each(std::views::keys(origin->files), refuse);
    }
    refuseTextures(m_system, refuse);
}

Player::Player(const Playback& playback)
    : m_system(openEffect(playback.effect, playback.import), playback.seed), m_fps(playback.fps.value_or(60)) {
    library().report(provideEmptyLevels(m_system));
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
        loadSnapshot(m_system, bytes);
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
