#pragma once

#include "looks.hpp"
#include "records.hpp"

#include <vector>

namespace mote::detail {

/// Gives unsorted sprites their places in draw order, and writes them later: small systems of one look together, and
/// on the executor's threads if there is one.
class SpriteQueue {
public:
    SpriteQueue(const Looks& looks, Records& records) noexcept : m_looks(looks), m_records(records) {}

    void begin(Executor* executor) noexcept;
    /// The records have room for the particles. Unless those last until `finish`, they are written at once.
    void add(std::size_t look, const Particles& particles, bool lasts);
    void finish();

private:
    /// A system, and where its sprites go.
    struct Member {
        Particles particles;
        std::size_t first;    ///< An index into the instances or the vertices.
        std::size_t previous; ///< The member before it in its job.
    };

    /// One slice of a system, or several systems to be packed.
    struct Job {
        std::size_t look = 0;
        std::size_t lastMember = 0;
        std::size_t members = 0;
        std::size_t sprites = 0;
        std::size_t slice = 0;
    };

    void addToPack(std::size_t look, const Particles& particles);
    /// Runs it, or leaves it for the executor.
    void submit(const Job& job);
    /// Returns how many sprites it wrote.
    std::size_t run(const Job& job) const;
    void runPack(const Job& job) const;

    const Looks& m_looks;
    Records& m_records;
    Executor* m_executor = nullptr;
    std::vector<Member> m_members;
    std::vector<Job> m_packs; ///< By look: the one that is being filled.
    std::vector<Job> m_waiting;
    std::vector<std::size_t> m_taskEnds; ///< Indices into `m_waiting`.
    std::size_t m_spritesInTask = 0;
};

} // namespace mote::detail
