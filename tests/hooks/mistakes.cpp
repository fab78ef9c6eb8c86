// Each macro brings in a mistake that must not compile.

#include "mote/batch.hpp"
#include "mote/particle_system.hpp"

struct Rise {
    static constexpr auto name = "Rise";

    mote::Writes<float> size = mote::param::size;

    void describe(mote::Fields& f) { f.internal("size", size); }
#if defined(MISSPELT)
    void initialize(mote::Batch& batch) const { batch[size] = 1; }
    void Update(mote::Batch& batch) const { batch[size] += batch.dt(); }
#elif defined(UNKNOWN)
    void tick(mote::Batch& batch) const { batch[size] += batch.dt(); }
#else
    void update(mote::Batch& batch) const { batch[size] += batch.dt(); }
#endif
};

void addRise(mote::ParticleSystem& system) {
    system.add(Rise{});
}
