#include "model/export_settings.hpp"

#include "model/stage.hpp"
#include "mote/detail/files.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {

tool::Picture::Size ExportSettings::frameSize() const {
    constexpr float longestSide = 8192;
    const auto pixels = [&](float length) {
        return static_cast<unsigned>(std::clamp(std::round(length * scale), 1.f, longestSide));
    };
    return {pixels(extent.x), pixels(extent.y)};
}

unsigned ExportSettings::frameCount() const {
    const float count = std::clamp(std::round(duration * fps), 1.f, float{tool::Picture::mostFrames});
    return isAnimated() ? static_cast<unsigned>(count) : 1;
}

std::string ExportSettings::extension() const {
    return kind == tool::Picture::Kind::gif ? ".gif" : kind == tool::Picture::Kind::webp ? ".webp" : ".png";
}

tool::Rendering exportEffect(const Effect& effect, const ExportSettings& settings, const std::filesystem::path& file,
                             std::uint64_t seed, Vec3 offset, double time, const Library& library,
                             tool::Progress& progress) {
    const bool isClear = settings.isClear && settings.canBeClear();
    const tool::Picture picture{
        .path = detail::toUtf8(file),
        .kind = settings.kind,
        .size = settings.frameSize(),
        .start = settings.isAnimated() ? settings.start : time,
        .duration = settings.duration,
        .frames = settings.frameCount(),
        .columns = settings.columns >= 1 ? std::optional{static_cast<unsigned>(settings.columns)} : std::nullopt,
        .isPremultiplied = settings.isPremultiplied && settings.kind == tool::Picture::Kind::sheet,
        .background = isClear ? std::nullopt : std::optional{settings.background},
        .scale = settings.scale,
        .center = settings.corner + settings.extent * 0.5f,
        .isClear = isClear,
        .loops = settings.loops && settings.isAnimated(),
    };
    tool::refuseToOverwrite(effect, picture.path);
    ParticleSystem system{effect, seed};
    prepareToPlay(system, offset);
    return tool::renderPicture(tool::Player{std::move(system)}, picture, library, progress);
}

} // namespace mote::editor
