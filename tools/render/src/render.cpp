#include "mote/detail/render.hpp"

#include "canvas.hpp"
#include "encoders.hpp"
#include "looping.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/display.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/framing.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace mote::tool {
namespace {

/// Before the work, which may be long.
void requireFolderOf(const std::string& file) {
    const std::string folder = detail::folderOf(detail::toPath(file));
    if (std::error_code error; !std::filesystem::is_directory(detail::toPath(folder), error)) {
        throw Error{
            Diagnostic{.message = "cannot be written: there is no folder " + detail::quote(folder), .file = file}};
    }
}

/// One view that holds every frame, so that the effect does not jump about.
sf::View viewOfAll(Player player, const Frames& frames, Progress& progress) {
    Framing framing;
    bool isEmpty = true;
    for (unsigned index = 0; index < frames.count; ++index) {
        progress.report("framing", static_cast<double>(index) / frames.count);
        player.runTo(frames.timeOf(index));
        framing.include(player.system());
        isEmpty = isEmpty && player.system().counts().living == 0;
    }
    if (isEmpty) {
        progress.warn("no particle is alive at that time, so the picture is empty");
    }
    constexpr float greatestZoom = 8;
    return framing.view({frames.size.width, frames.size.height}, greatestZoom);
}

/// The effect's origin is put on a corner of a pixel, so that pixel art stays crisp.
sf::View viewAtScale(sf::Vector2f center, Picture::Size size, float scale) {
    const sf::Vector2f pixels{sf::Vector2u{size.width, size.height}};
    const sf::Vector2f corner = center * scale - pixels / 2.f;
    return {(sf::Vector2f{std::round(corner.x), std::round(corner.y)} + pixels / 2.f) / scale, pixels / scale};
}

std::string encode(const Picture& picture, const Frames& frames, const FrameSource& draw) {
    switch (picture.kind) {
    case Picture::Kind::gif:
        return encodeGif(frames, draw);
    case Picture::Kind::webp:
        return encodeWebp(frames, draw, picture.quality);
    case Picture::Kind::sheet:
        return encodeSheet(frames, draw);
    default:
        return encodePng(draw(0));
    }
}

} // namespace

void refuseToOverwrite(const Effect& effect, const std::string& output) {
    const auto refuse = [&](const std::string& input) {
        if (std::error_code error;
            std::filesystem::equivalent(detail::toPath(input), detail::pathFrom("", output), error)) {
            throw Error{Diagnostic{.message = "is one of the effect's own files; write to another", .file = output}};
        }
    };
    if (const detail::Origin* origin = detail::originOf(effect)) {
        std::ranges::for_each(std::views::keys(origin->files), refuse);
    }
    forEachSystem(effect.definition(), [&](const Definition& system) {
        for (const Parameter& parameter : system.parameters) {
            detail::forEachTexture(parameter.value, [&](const Texture& texture) { refuse(texture.path()); });
        }
    });
}

Rendering renderPicture(Player player, const Picture& picture, const Library& library, Progress& progress) {
    requireDisplay();
    requireFolderOf(picture.path);
    if (!player.system().settings().emitting) {
        player.system().start();
    }

    player.checkReach(picture.start.value_or(0));
    const Frames frames = planFrames(player, picture, progress);
    player.checkReach(frames.start + frames.duration);
    player.runTo(frames.start, &progress);
    Frames played = frames;
    if (std::optional<Player> loop = picture.loops ? looped(player, frames.duration) : std::nullopt) {
        player = std::move(*loop);
        played.start = 0;
    }
    sf::View view = picture.center ? sf::View{*picture.center, {}} : viewOfAll(player.fork(), played, progress);
    if (picture.scale) {
        view = viewAtScale(view.getCenter(), frames.size, *picture.scale);
    }

    Canvas canvas{frames.size, view, library, player.executor()};
    const bool isClear = picture.isClear || (picture.kind == Picture::Kind::sheet && !picture.background);
    const std::string bytes = encode(picture, frames, [&](unsigned index) {
        progress.report("drawing", static_cast<double>(index) / frames.count);
        player.runTo(played.timeOf(index));
        if (!isClear) {
            return canvas.drawOpaque(player.system(), picture.background.value_or(Color{0, 0, 0}));
        }
        return picture.isPremultiplied ? canvas.drawPremultiplied(player.system())
                                       : canvas.drawStraight(player.system());
    });
    detail::writeWholeFile(detail::toPath(picture.path), bytes);
    const float scale = static_cast<float>(frames.size.width) / view.getSize().x;
    return {frames, (view.getSize() / 2.f - view.getCenter()) * scale, scale};
}

} // namespace mote::tool
