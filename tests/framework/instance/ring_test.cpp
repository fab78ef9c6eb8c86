#include "support.hpp"

#include "instance/ring.hpp"

#include <rapidcheck/gtest.h>

#include <list>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Param<std::string> label{"Label"};

void emitNamed(ParticleSystem& system, const char* name, float lifetime) {
    system.emit(1, [&](const Newborn& newborn) {
        newborn.set(label, name);
        newborn.set(param::lifetime, lifetime);
    });
}

ParticleSystem pool(std::size_t capacity, Overflow overflow = Overflow::dropNewborn) {
    auto system = make({}, {.capacity = capacity, .overflow = overflow});
    system.addVarying(label, "new");
    system.addVarying(param::lifetime, 100);
    return system;
}

TEST(Ring, CapacityCountsTheLiving) {
    auto system = pool(4);
    emitNamed(system, "a", 4);
    emitNamed(system, "b", 1);
    emitNamed(system, "c", 1);
    emitNamed(system, "d", 8);
    run(system, 1.5);
    EXPECT_EQ(system.emit(5), 2);
    EXPECT_EQ(system.counts().dropped, 3);
    EXPECT_THAT(all(system, label), ElementsAre("a", "d", "new", "new"));
}

TEST_P(AtAnyFrameRate, AnImmortalParticleNeverStallsEmission) {
    auto system = make({StreamEmitter{50}, StartValue{param::lifetime, 1}}, {.capacity = 100});
    system.emit(1, [](const Newborn& newborn) { newborn.set(param::lifetime, immortal); });
    run(system, 60.01);
    EXPECT_EQ(living(system), 51);
    EXPECT_EQ(system.counts().dropped, 0);
    EXPECT_EQ(first(system).age(), 60.01f);
}

TEST(Ring, BirthOrderHoldsWhereverTheRingWraps) {
    auto system = pool(20);
    for (int round = 0; round < 200; ++round) {
        for (const char* name : {"A", "B", "C", "D"}) {
            emitNamed(system, name, *name == 'B' ? 0.5f : 2);
        }
        system.update(1.0);
        emitNamed(system, "E", 1.5f); // Outlives the round, so that the ring never empties and starts over.
        ASSERT_THAT(all(system, label), ElementsAre("A", "C", "D", "E"));
        system.update(1.0);
        emitNamed(system, "F", 0.75f);
        system.update(0.5);
    }
}

TEST(Ring, ChangingTheCapacityKeepsTheNewest) {
    auto system = make({StreamEmitter{50}}, {.capacity = 100});
    run(system, 1);
    const auto before = ids(system);
    system.setCapacity(200);
    EXPECT_EQ(ids(system), before);
    system.setCapacity(20);
    EXPECT_EQ(ids(system), std::vector(before.end() - 20, before.end()));
    EXPECT_EQ(system.counts().dropped, 30);
}

TEST(Ring, AFullPoolMayReplaceItsOldest) {
    auto system = pool(3, Overflow::replaceOldest);
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        emitNamed(system, name, 10);
    }
    EXPECT_THAT(all(system, label), ElementsAre("c", "d", "e"));
    EXPECT_EQ(system.counts().dropped, 2);
}

TEST(Ring, AVastBurstIsDroppedAtOnce) {
    const auto system = make({Burst{1e9f}}, {.capacity = 10});
    EXPECT_EQ(living(system), 10);
    EXPECT_EQ(system.counts().dropped, 1'000'000'000 - 10);
}

TEST_P(AtAnyFrameRate, TheDefaultCapacityIsJustEnough) {
    ParticleSystem system;
    system.add(StreamEmitter{100});
    system.add(Burst{.count = 7, .cycles = 0, .interval = 0.5f});
    system.add(StartValue{param::lifetime, Range{1.9f, 2}});
    system.addChild(ParticleSystem{"child"}).add(SubEmitter{.count = 3});
    EXPECT_EQ(system.capacity(), 201 + 35);
    run(system, 10);
    EXPECT_EQ(system.counts().dropped, 0);
}

TEST(Ring, ACapacityThatCannotBeKnownMustBeGiven) {
    ParticleSystem system{"sparks"};

    system.add(StreamEmitter{param::emissionRate});
    EXPECT_THAT(errorOf([&] { system.update(0.1); }),
                AllOf(HasSubstr("sparks: StreamEmitter"), HasSubstr("give the system a capacity")));
    EXPECT_THAT(errorOf([&] { system.setCapacity(4'000'000'000); }),
                HasSubstr("capacity must be at most 33554432, not 4000000000"));
}

/// A ring with one float column and one object column, beside a plain list.
class RingAndModel {
public:
    explicit RingAndModel(std::size_t capacity) : m_ring(capacity, serial + 1, {Value::of(0)}) { m_ring.allocate(); }

    void add(std::size_t wanted, std::minstd_rand& random) {
        const std::size_t count = std::min({wanted, m_ring.spareCells().count, m_ring.capacity() - m_ring.living()});
        std::vector<float> ages(detail::padded(count), detail::hole);
        std::vector<float> serials(ages.size());
        const std::size_t before = m_model.size();
        for (std::size_t slot = 0; slot < count; ++slot) {
            if (wanted % 2 == 0 || random() % 4 != 0) {
                ages[slot] = 0;
                serials[slot] = static_cast<float>(m_model.emplace_back(++m_born));
                *static_cast<int*>(m_ring.objects(0).at(m_ring.spareCells().first + slot)) = m_born;
            }
        }
        std::array<float*, serial + 1> columns{};
        columns.fill(serials.data());
        columns[detail::column::normalizedAge] = ages.data();
        m_ring.append(columns.data(), count, m_model.size() - before);
    }

    void killSome(std::size_t percent, std::minstd_rand& random) {
        std::size_t deaths = 0;
        auto twin = m_model.begin();
        for (const std::size_t slot : livingSlots()) {
            if (random() % 100 < percent) {
                m_ring.column(detail::column::normalizedAge)[slot] = detail::hole;
                twin = m_model.erase(twin);
                ++deaths;
            } else {
                ++twin;
            }
        }
        m_ring.removeDead(deaths);
    }

    void killOldest(std::size_t count) {
        m_ring.killOldest(count);
        m_model.erase(m_model.begin(),
                      std::next(m_model.begin(), std::ssize(m_model) < std::ptrdiff_t(count) ? std::ssize(m_model)
                                                                                             : std::ptrdiff_t(count)));
    }

    [[nodiscard]] bool agree() const {
        return m_ring.living() == m_model.size() &&
               std::ranges::equal(livingSlots(), m_model, [&](std::size_t slot, int expected) {
                   return m_ring.column(serial)[slot] == static_cast<float>(expected) &&
                          *static_cast<const int*>(m_ring.objects(0).at(slot)) == expected;
               });
    }

private:
    static constexpr std::size_t serial = detail::column::fixedCount;

    [[nodiscard]] std::vector<std::size_t> livingSlots() const {
        std::vector<std::size_t> slots;
        for (std::size_t index = 0; index < m_ring.batchCount(); ++index) {
            const auto [start, count] = m_ring.batch(index);
            for (std::size_t slot = start; slot < start + count; ++slot) {
                if (m_ring.column(detail::column::normalizedAge)[slot] < detail::hole) {
                    slots.push_back(slot);
                }
            }
        }
        return slots;
    }

    detail::Ring m_ring;
    std::list<int> m_model;
    int m_born = 0;
};

RC_GTEST_PROP(Ring, BehavesAsAPlainList, (const std::vector<std::uint32_t>& actions)) {
    const auto capacity = *rc::gen::element<std::size_t>(1, 15, 16, 17, 100, 700, 5000);
    RingAndModel pair{capacity};
    for (const std::uint32_t action : actions) {
        std::minstd_rand random{action};
        random.discard(2);
        const std::size_t kind = random() % 6;
        if (kind < 3) {
            pair.add(random() % (capacity + 1), random);
        } else if (kind < 5) {
            pair.killSome(random() % (kind == 3 ? 10 : 101), random);
        } else {
            pair.killOldest(random() % (capacity / 3 + 2));
        }
        RC_ASSERT(pair.agree());
    }
}

} // namespace
} // namespace mote::test
