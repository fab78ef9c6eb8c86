#include "sprite_queue.hpp"

#include "mote/detail/drawing.hpp"
#include "mote/detail/parallel.hpp"
#include "sprites.hpp"

#include <algorithm>
#include <utility>

namespace mote::detail {
namespace {

constexpr std::size_t spritesPerTask = 4096;
/// A pack is written once it has so many, while its columns are still in the nearest caches.
constexpr std::size_t spritesPerPack = 800;
static_assert(spritesPerPack + 512 <= mostPackedParticles);

} // namespace

void SpriteQueue::begin(Executor* executor) noexcept {
    m_executor = executor;
    m_members.clear();
    m_packs.clear();
    m_waiting.clear();
    m_taskEnds.clear();
    m_spritesInTask = 0;
}

void SpriteQueue::add(std::size_t look, const Particles& particles, bool lasts) {
    const bool isInstanced = m_looks[look].isInstanced();
    std::size_t& used = m_records.used(isInstanced);
    if (lasts && m_looks[look].setup.style != Style::oriented && canBePacked(particles)) {
        m_members.push_back({particles, used, 0});
        used += particles.size() * Records::perQuad(isInstanced);
        addToPack(look, particles);
        return;
    }
    for (std::size_t slice = 0, slices = particles.sliceCount(); slice < slices; ++slice) {
        Job job{look, m_members.size(), 1, 0, slice};
        m_members.push_back({particles, used, 0});
        if (lasts && m_executor != nullptr) {
            job.sprites = slices == 1 ? particles.size() : countLiving(storedSlice(particles, slice));
            submit(job);
        } else {
            job.sprites = run(job);
        }
        used += job.sprites * Records::perQuad(isInstanced);
    }
}

void SpriteQueue::addToPack(std::size_t look, const Particles& particles) {
    m_packs.resize(std::max(m_packs.size(), look + 1));
    Job& pack = m_packs[look];
    m_members.back().previous = pack.lastMember;
    pack = {look, m_members.size() - 1, pack.members + 1, pack.sprites + particles.size()};
    if (pack.members == mostPackedSystems || pack.sprites >= spritesPerPack) {
        submit(std::exchange(pack, {}));
    }
}

void SpriteQueue::submit(const Job& job) {
    if (m_executor == nullptr) {
        run(job);
        return;
    }
    m_waiting.push_back(job);
    if (m_spritesInTask += job.sprites; m_spritesInTask >= spritesPerTask) {
        m_taskEnds.push_back(m_waiting.size());
        m_spritesInTask = 0;
    }
}

void SpriteQueue::finish() {
    for (const Job& pack : m_packs) {
        if (pack.members > 0) {
            submit(pack);
        }
    }
    if (m_spritesInTask > 0) {
        m_taskEnds.push_back(m_waiting.size());
    }
    runInParallel(m_executor, m_taskEnds.size(), [this](std::size_t task) {
        for (std::size_t index = task == 0 ? 0 : m_taskEnds[task - 1]; index < m_taskEnds[task]; ++index) {
            run(m_waiting[index]);
        }
    });
}

std::size_t SpriteQueue::run(const Job& job) const {
    if (job.members > 1) {
        runPack(job);
        return job.sprites;
    }
    const Look& look = m_looks[job.look];
    const Member& member = m_members[job.lastMember];
    const DrawSetup setup = m_looks.setupOf(look, member.particles.appearance());
    std::size_t written = 0;
    member.particles.visitSlice(job.slice, [&](const Slice& slice) {
        written = writeSprites(setup, columnsOf(setup, slice), m_records.outputAt(look.isInstanced(), member.first));
    });
    return written;
}

void SpriteQueue::runPack(const Job& job) const {
    std::array<const Member*, mostPackedSystems> members{};
    std::array<const Particles*, mostPackedSystems> systems{};
    for (std::size_t index = job.members, member = job.lastMember; index-- > 0; member = m_members[member].previous) {
        members[index] = &m_members[member];
        systems[index] = &m_members[member].particles;
    }

    const Look& look = m_looks[job.look];
    visitPacked(std::span{systems}.first(job.members), [&](const Slice& slice) {
        DrawColumns columns = columnsOf(look.setup, slice);
        columns.normalizedAge = nullptr;
        // Systems that look alike and follow each other in the output are written in one go.
        for (std::size_t index = 0; index < job.members; columns.skip(columns.count)) {
            const std::size_t first = members[index]->first;
            const Appearance appearance = systems[index]->appearance();
            columns.count = 0;
            do {
                columns.count += systems[index++]->size();
            } while (index < job.members &&
                     members[index]->first == first + columns.count * Records::perQuad(look.isInstanced()) &&
                     systems[index]->appearance() == appearance);
            writeSprites(m_looks.setupOf(look, appearance), columns, m_records.outputAt(look.isInstanced(), first));
        }
    });
}

} // namespace mote::detail
