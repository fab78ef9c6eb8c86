#pragma once

#include "atlas.hpp"
#include "mote/library.hpp"
#include "sprite_set.hpp"

#include <map>
#include <optional>

namespace mote::detail {

/// Finds the images that an imported file names, and says why where it cannot.
class PictureFinder {
public:
    enum class Reach : std::uint8_t {
        ownFolder,
        subfolders, ///< Those right inside it too, and the atlases in all of them.
    };

    struct Named {
        std::string name;
        std::optional<Picture> picture;
    };

    PictureFinder(const SourceFile& source, Reach reach) : m_source(source), m_reach(reach) {}

    /// Looks where the options say, at the name as a path, and then for its last part in any letter case.
    [[nodiscard]] std::optional<Picture> find(const std::string& name);
    /// Notes the cause, after `subject`, if loading throws. Only a refusal is thrown on.
    [[nodiscard]] std::optional<Picture> attempt(const std::string& subject, FunctionRef<Picture()> load);

    /// Takes the options' texture for what is missing, or if there is nothing. Warns if that leaves a gap.
    [[nodiscard]] SpriteSet gather(std::vector<Named> frames, std::size_t line);
    [[nodiscard]] SpriteSet gatherNamed(std::span<const std::string> names, std::size_t line);

private:
    [[nodiscard]] std::optional<Picture> search(const std::string& name);
    [[nodiscard]] std::optional<Picture> searchNearby(const std::string& name);
    [[nodiscard]] std::optional<Picture> fromFile(const std::filesystem::path& file);
    [[nodiscard]] std::optional<Atlas> openNearbyAtlas(const std::filesystem::path& file);
    [[nodiscard]] std::optional<Picture> fromAtlas(const std::filesystem::path& file, const std::string& name);

    const SourceFile& m_source;
    Reach m_reach;
    std::map<std::string, std::optional<Picture>> m_found;
    std::optional<std::vector<std::filesystem::path>> m_nearby;
    std::map<std::filesystem::path, std::optional<Atlas>> m_atlases; ///< Unset for a file that is none.
    std::string m_cause;                                             ///< Of the last failure but a missing file.
    std::size_t m_atlasPixels = 0;
};

} // namespace mote::detail
