#pragma once

#include "gdx_file.hpp"
#include "picture_finder.hpp"

namespace mote::detail::gdx {

/// Gives the systems of one effect their images.
class Sprites {
public:
    explicit Sprites(const SourceFile& source) : m_finder(source, PictureFinder::Reach::subfolders) {}

    /// Call it once the system has its sizes. Throws `Error` past a limit.
    void addTo(Definition& system, const Emitter& emitter);

private:
    [[nodiscard]] Picture straightened(const Picture& premultiplied);

    PictureFinder m_finder;
    std::map<std::shared_ptr<const Image>, std::shared_ptr<const Image>> m_straightened;
    std::size_t m_packedPixels = 0;
};

} // namespace mote::detail::gdx
