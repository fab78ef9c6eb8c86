#pragma once

#include "mote/library.hpp"
#include "mote/manager.hpp"

#include <memory>

namespace mote {

/// Watches the files of effects and their textures, and brings what is running up to date as they are saved.
///
/// It starts no thread: it looks at the files twenty times a second, from the update of its manager or from `refresh`.
/// A change counts once two looks agree. `ParticleSystem::redefine` says what a running effect keeps. If a file does
/// not load, the last good version plays on.
class Reloader {
public:
    /// The library outlives it.
    explicit Reloader(const Library& library);
    /// For as long as it lives, the manager plays the latest version of any effect that it is given.
    Reloader(Manager& manager, const Library& library);
    Reloader(Reloader&&) noexcept;
    Reloader& operator=(Reloader&&) noexcept;
    ~Reloader();

    /// For a root that no manager plays: call it before each update.
    void refresh(ParticleSystem& system);
    /// The last good version of an effect, which is watched from now on, for as long as the game holds any version.
    [[nodiscard]] Effect latest(const Effect& effect);
    /// Takes a look now, whether one is due or not.
    void check();

    /// With the new version, and its warnings. Include <mote/signals.hpp> to connect.
    [[nodiscard]] Signal<const Effect&, const Diagnostics&>& onReloaded();
    /// Once for each bad version.
    /// While nothing is connected, errors go to `std::cerr`.
    [[nodiscard]] Signal<const Error&>& onError();

private:
    class Watcher;
    std::shared_ptr<Watcher> m_watcher;
};

} // namespace mote
