#include "mote/detail/player.hpp"

#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::tool {

Player::Player(ParticleSystem system, double fps, std::shared_ptr<Executor> executor)
    : m_system(std::move(system)), m_fps(fps), m_executor(std::move(executor)) {}

Player Player::fork(std::optional<double> fps) const {
    return Player{m_system.clone(), fps.value_or(m_fps), m_executor};
}

void Player::checkReach(double seconds) const {
    constexpr double mostSteps = 1e7;
    if (seconds * m_fps > mostSteps) {
        throw Error{"that is more than " + detail::spell(mostSteps) + " steps; lower the frame rate or the time"};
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
