#include "state/checksum.hpp"

#include "base/hash.hpp"

#include <array>
#include <bit>

namespace mote::detail {
namespace {

/// One to one in each argument, so no change of a single pair of words can cancel out.
constexpr std::uint64_t absorb(std::uint64_t hash, std::uint64_t value) {
    return std::rotl(hash + value * 0xbf58476d1ce4e5b9U, 29) * 0x9e3779b97f4a7c15U;
}

std::uint64_t pairAt(Words words, std::size_t index) {
    return words[index] | std::uint64_t{words[index + 1]} << 32U;
}

std::uint64_t hashOf(std::uint64_t seed, Words words) {
    constexpr std::size_t wordsPerRound = 8;
    std::uint64_t hash = absorb(seed, words.size());
    if (words.size() >= wordsPerRound) {
        // Four chains, whose multiplications overlap.
        std::array<std::uint64_t, 4> lanes{1, 2, 3, 4};
        for (; words.size() >= wordsPerRound; words = words.subspan(wordsPerRound)) {
            lanes = {absorb(lanes[0], pairAt(words, 0)), absorb(lanes[1], pairAt(words, 2)),
                     absorb(lanes[2], pairAt(words, 4)), absorb(lanes[3], pairAt(words, 6))};
        }
        for (const std::uint64_t lane : lanes) {
            hash = absorb(hash, lane);
        }
    }
    for (; words.size() >= 2; words = words.subspan(2)) {
        hash = absorb(hash, pairAt(words, 0));
    }
    return mix(words.empty() ? 0 : words.front(), hash);
}

} // namespace

void Checksum::add(const Records& records) {
    while (m_nameHashes.size() < m_names.all().size()) {
        m_nameHashes.push_back(mix(0, m_names.all()[m_nameHashes.size()]));
    }
    std::uint64_t sum = 0;
    forEachRecord(records, m_names,
                  [&](RecordNames::Id name, Words words) { sum += hashOf(m_nameHashes[name], words); });
    m_value = mix(m_value, sum);
}

} // namespace mote::detail
