#pragma once

#include "mote/manager.hpp"

#include <memory>

namespace mote {

/// The whole state of a system or a manager, in memory, for rollback. It has no format; for a save game, see
/// <mote/snapshot.hpp>. Once it has held the same effects, saving and restoring do not allocate.
///
/// Restoring undoes edits as well. It keeps the target's signals and what the game has provided, and forgets events
/// that have not been delivered. A play that has ended since comes back under its handle, with its signals.
class Checkpoint {
public:
    Checkpoint();
    Checkpoint(Checkpoint&&) noexcept;
    Checkpoint& operator=(Checkpoint&&) noexcept;
    ~Checkpoint();

    /// The system is a root.
    void save(const ParticleSystem& system);
    void save(const Manager& manager);

    /// Throws `Error` if the last thing saved was not of this kind.
    void restore(ParticleSystem& system) const;
    void restore(Manager& manager) const;

private:
    struct Contents;
    std::unique_ptr<Contents> m_contents;
};

} // namespace mote
