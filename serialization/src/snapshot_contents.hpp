#pragma once

#include "mote/detail/packed_effect.hpp"
#include "mote/detail/state_records.hpp"

#include <map>
#include <set>
#include <tuple>

namespace mote::detail {

struct SnapshotContents {
    struct SavedEffect {
        std::size_t definition = 0; ///< Among `definitions`.
        Origin origin;              ///< With an empty path if it came from no file.
        Records records;
    };

    bool isManager = false;
    std::vector<PackedEffect> definitions{};
    std::vector<PackedEffect> values{}; ///< As `packValue` makes them.
    std::vector<SavedEffect> effects{};
    SavedState state{};
};

/// Adds to a snapshot's contents what is not there yet. Each function returns the place of its argument or its equal.
class ContentsBuilder {
public:
    explicit ContentsBuilder(SnapshotContents& contents) : m_contents(contents) {}

    std::size_t addEffect(PackedEffect definition, const Origin& origin, Records records);
    std::size_t addValue(PackedEffect value) { return add(std::move(value), m_contents.values, m_values); }

private:
    using SharedImage = std::shared_ptr<const Image>;
    using Places = std::map<std::pair<std::string, std::vector<SharedImage>>, std::size_t>;

    struct ByPixels {
        bool operator()(const SharedImage& a, const SharedImage& b) const {
            return a != b && std::tie(a->width, a->height, a->pixels) < std::tie(b->width, b->height, b->pixels);
        }
    };

    std::size_t add(PackedEffect packed, std::vector<PackedEffect>& list, Places& places);

    SnapshotContents& m_contents;
    std::set<SharedImage, ByPixels> m_images;
    Places m_definitions;
    Places m_values;
    std::map<std::tuple<std::size_t, std::string, ImportOptions, std::uint64_t, Records>, std::size_t> m_effects;
};

} // namespace mote::detail
