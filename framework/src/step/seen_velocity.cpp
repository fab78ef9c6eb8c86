// The members of BatchRunner that work out how particles are seen to move, which their velocity alone does not say.

#include "step/batch_runner.hpp"

namespace mote::detail {

void BatchRunner::measureOffsetVelocity() {
    constexpr Time moment{Time::period::den / 256};
    constexpr float seconds = 1.f / 256;
    const auto runOffsets = [&] {
        m_unbuilt = m_program.isRebuilt;
        for (const Program::Call& hook : m_program.offsetUpdates) {
            call(hook, &Model::update);
        }
    };
    const auto position = [&](std::size_t c) { return values(m_program.channels[standard::position + c].result); };

    runOffsets();
    const std::array velocity{scratch(), scratch(), scratch()};
    for (std::size_t c = 0; c < m_program.dimensions; ++c) {
        fill(velocity[c], position(c));
    }

    // A moment earlier; for those that were not born then, a moment later.
    float* const normalizedAge = m_columns[column::normalizedAge];
    float* const age = ageColumn();
    const RawColumn lifetime = base(standard::lifetime);
    const auto [shifts, otherNormalizedAge, otherAge] = std::array{scratch(), scratch(), scratch()};
    for (std::size_t slot = 0; slot < padded(size()); ++slot) {
        const float share = seconds / std::max(lifetime[slot], seconds);
        const float sense = normalizedAge[slot] < share || (age != nullptr && age[slot] < seconds) ? 1 : -1;
        shifts[slot] = sense * seconds;
        otherNormalizedAge[slot] = normalizedAge[slot] + sense * share;
        otherAge[slot] = age != nullptr ? age[slot] + shifts[slot] : 0;
    }
    const auto useAges = [&](float* normalized, float* inSeconds, Time lookBack) {
        m_batch.m_normalizedAge = m_columns[column::normalizedAge] = normalized;
        m_lookBack = lookBack;
        if (m_program.ageColumn) {
            m_columns[*m_program.ageColumn] = inSeconds;
        }
    };
    useAges(otherNormalizedAge, otherAge, moment);
    runOffsets();
    useAges(normalizedAge, age, {});

    for (std::size_t c = 0; c < m_program.dimensions; ++c) {
        const RawColumn other = position(c);
        for (std::size_t slot = 0; slot < padded(size()); ++slot) {
            velocity[c][slot] = (other[slot] - velocity[c][slot]) / shifts[slot];
        }
        m_offsetVelocity[c] = {velocity[c]};
    }
}

void BatchRunner::storeSeenVelocity() {
    const auto result = [&](std::size_t channel) { return values(m_program.channels[channel].result); };
    float* const* seen = &m_columns[*m_program.seenVelocity];
    const bool is3d = m_program.dimensions == 3;
    float* z = is3d ? seen[2] : scratch();
    if (!is3d) {
        fill(z, {});
    }
    updateSeenVelocity({seen[0], seen[1], z},
                       {result(standard::velocity), result(standard::velocity + 1),
                        is3d ? result(standard::velocity + 2) : RawColumn{}},
                       result(standard::speedScale), m_offsetVelocity, size());
}

} // namespace mote::detail
