#include "play/system_pool.hpp"

#include "definition/effect_access.hpp"
#include "play/copying.hpp"

namespace mote::detail {

void SystemPool::Bucket::lend(const Effect& lent) noexcept {
    if (inUse++ == 0) {
        effect = lent;
    }
}

void SystemPool::Bucket::receive() noexcept {
    if (--inUse == 0) {
        effect.reset();
    }
}

SystemPool::Bucket& SystemPool::bucketOf(const Effect& effect) {
    const std::shared_ptr<const CompiledEffect>& compiled = EffectAccess::compiled(effect);
    auto found = m_buckets.find(compiled.get());
    if (found == m_buckets.end() || found->second.identity.expired()) {
        if (m_buckets.size() >= m_nextSweep) {
            // Effects that the game has let go of can never be played again.
            std::erase_if(m_buckets, [](const auto& entry) { return entry.second.identity.expired(); });
            m_nextSweep = m_buckets.size() + m_buckets.size() / 16;
        }
        found = m_buckets.insert_or_assign(compiled.get(), Bucket{compiled, m_bucketsMade++ << 32U}).first;
    }
    Bucket& bucket = found->second;
    if (const std::size_t all = bucket.idle.size() + bucket.inUse; bucket.idle.capacity() <= all) {
        bucket.idle.reserve(2 * all + 2);
    }
    return bucket;
}

SystemPool::Loan SystemPool::take(const Effect& effect, std::uint64_t seed, std::uint64_t variant) {
    Bucket& bucket = bucketOf(effect);
    const bool isNew = bucket.idle.empty();
    if (isNew) {
        systemOf(bucket.idle.emplace_back(SystemAccess::makeBlank())).seat = bucket.nextSeat++;
    }
    std::unique_ptr<ParticleSystem> face = std::move(bucket.idle.back());
    bucket.idle.pop_back();
    System& system = systemOf(face);
    const auto found = bucket.variants.find(variant);
    instantiate(system, found != bucket.variants.end() ? found->second : effect, seed);
    system.source = effect;
    // A ring that replaces another, as after an edit, gets no seat: it would be far from its play's neighbours.
    std::size_t index = 0;
    forEachInstance(system.instance, [&](Instance& instance) {
        bucket.pages.resize(std::max(bucket.pages.size(), index + 1));
        instance.ring.allocate(isNew ? &bucket.pages[index] : nullptr);
        ++index;
    });
    bucket.lend(effect);
    return {std::move(face), &bucket};
}

void SystemPool::redefine(Loan& loan, const Effect& effect) {
    loan.system->redefine(effect);
    loan.bucket->idle.clear();
    move(loan, effect);
}

void SystemPool::move(Loan& loan, const Effect& effect) {
    Bucket& bucket = bucketOf(effect);
    bucket.lend(effect);
    std::exchange(loan.bucket, &bucket)->receive();
}

void SystemPool::giveBack(Loan loan) noexcept {
    // Listeners may hold on to things that the game expects to be released now, and an effect would keep its own
    // bucket.
    forEachInTree(systemOf(loan.system), [](System& system) {
        system.instance.mailbox = system.savedMailbox = nullptr;
        system.source.reset();
        system.definition.reset();
    });
    loan.bucket->receive();
    loan.bucket->idle.push_back(std::move(loan.system));
}

void SystemPool::trim() {
    std::erase_if(m_buckets, [](const auto& entry) { return entry.second.inUse == 0; });
    for (auto& [compiled, bucket] : m_buckets) {
        bucket.idle.clear();
    }
}

} // namespace mote::detail
