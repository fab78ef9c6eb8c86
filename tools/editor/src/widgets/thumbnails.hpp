#pragma once

#include "model/stage.hpp"
#include "mote/library.hpp"
#include "mote/sfml_renderer.hpp"

#include <SFML/Graphics/RenderTexture.hpp>

#include <map>

namespace mote::editor {

/// Small moving pictures of presets and effect files. Only those in sight play, in turn, and they take a small share
/// of the time however many and however heavy they are.
class Thumbnails {
public:
    explicit Thumbnails(const Library& library);

    /// Null until it has been drawn, and if it does not load.
    [[nodiscard]] const sf::Texture* of(const std::string& nameOrPath);
    /// Plays and draws those that have been asked for since the last call. `seconds` is the frame's real time.
    void play(double seconds);

private:
    struct Entry {
        std::string nameOrPath;
        std::optional<Effect> effect;
        std::optional<Stage> stage;
        sf::RenderTexture target;
        bool hasFailed = false;
        double wantedAt = 0; ///< By `m_now`, as is the next.
        double playedAt = -1;
    };

    void load(Entry& entry) const;
    void advance(Entry& entry);

    const Library& m_library;
    SfmlRenderer m_renderer;
    std::map<std::string, Entry> m_entries;
    double m_now = 0;
    double m_credit = 0; ///< Real seconds that may be spent.
};

} // namespace mote::editor
