#pragma once

#include "dice.hpp"
#include "mote/checkpoint.hpp"
#include "mote/draw_list.hpp"
#include "mote/reloader.hpp"

#include <map>
#include <string>

namespace mote::test {

/// Uses one manager at random, with effect files that it keeps in memory. The same seed gives the same game.
/// Throws `Error` when an update fails, a value is not finite, or a saved state does not come back the same.
class RandomGame {
public:
    explicit RandomGame(std::uint64_t seed);

    void runFor(Time length);
    /// As a game does between levels. Pools otherwise keep room for the largest play so far.
    void freePools();
    /// Ends all that can end, and frees what is kept for reuse.
    void rest();

    /// How often each thing has happened.
    [[nodiscard]] const std::map<std::string, std::uint64_t>& tally() const noexcept { return m_tally; }

private:
    struct File {
        std::string original;
        std::string text;
    };

    void addFiles();
    void playEndless();
    void step(Time dt);
    void act();
    void play();
    void addForce();
    /// All but the endless.
    [[nodiscard]] std::vector<Handle> passingPlays() const;
    void touch(Handle handle);
    void edit(Handle handle);
    void adjustManager();
    void rewrite(File& file, std::string text);
    void saveAndLoad();
    void rollBack();
    void checkFinite();
    void draw();

    Dice m_dice;
    std::map<std::string, File> m_files;
    Library m_library;
    Manager m_manager;
    Reloader m_reloader{m_manager, m_library};
    Checkpoint m_checkpoint;
    Sampler m_sampler;
    DrawList m_drawList;
    std::map<std::string, Effect> m_effects;
    std::array<Handle, 2> m_endless;
    std::map<std::string, std::uint64_t> m_tally;
};

} // namespace mote::test
