#include "canvas.hpp"
#include "commands/commands.hpp"
#include "encoders.hpp"
#include "looping.hpp"
#include "mote/detail/display.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/framing.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/images.hpp"
#include "playback/playback.hpp"
#include "playback/progress.hpp"

#include <cmath>
#include <iostream>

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
sf::View viewOfAll(Player player, const Frames& frames, std::optional<float> scale, Progress& progress) {
    Framing framing;
    bool isEmpty = true;
    for (unsigned index = 0; index < frames.count; ++index) {
        progress.report("framing", static_cast<double>(index) / frames.count);
        player.runTo(frames.timeOf(index));
        framing.include(player.system());
        isEmpty = isEmpty && player.system().counts().living == 0;
    }
    if (isEmpty) {
        progress.erase();
        std::cerr << "warning: no particle is alive at that time, so the picture is empty\n";
    }
    constexpr float greatestZoom = 8;
    const sf::Vector2u pixels{frames.size.width, frames.size.height};
    const sf::View fitted = framing.view(pixels, greatestZoom);
    if (!scale) {
        return fitted;
    }
    // The effect's origin is put on a corner of a pixel, so that pixel art stays crisp.
    const sf::Vector2f half = sf::Vector2f{pixels} / 2.f;
    const sf::Vector2f corner = fitted.getCenter() * *scale - half;
    return {(sf::Vector2f{std::round(corner.x), std::round(corner.y)} + half) / *scale, sf::Vector2f{pixels} / *scale};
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

void printLayout(const Frames& frames, const sf::View& view) {
    const auto number = [](double value) { return detail::spell(static_cast<float>(value)); };
    const float scale = static_cast<float>(frames.size.width) / view.getSize().x;
    const sf::Vector2f origin = (view.getSize() / 2.f - view.getCenter()) * scale;
    std::cout << R"({"frames": )" << frames.count << R"(, "columns": )" << frames.columns << R"(, "rows": )"
              << frames.rows() << R"(, "frameSize": [)" << frames.size.width << ", " << frames.size.height
              << R"(], "fps": )" << number(frames.count / frames.duration) << R"(, "start": )" << number(frames.start)
              << R"(, "duration": )" << number(frames.duration) << R"(, "origin": [)" << number(origin.x) << ", "
              << number(origin.y) << R"(], "scale": )" << number(scale) << "}\n";
}

} // namespace

void render(const Playback& playback, const Picture& picture) {
    Player player{playback};
    player.refuseToOverwrite(picture.path);
    requireDisplay();
    requireFolderOf(picture.path);
    if (!player.system().settings().emitting) {
        player.system().start();
    }

    player.checkReach(playback.time.value_or(0));
    Progress progress;
    const Frames frames = planFrames(player, playback, picture, progress);
    player.checkReach(frames.start + frames.duration);
    player.runTo(frames.start, &progress);
    Frames played = frames;
    if (std::optional<Player> loop = picture.loops ? looped(player, frames.duration) : std::nullopt) {
        player = std::move(*loop);
        played.start = 0;
    }
    const sf::View view = viewOfAll(player.fork(), played, picture.scale, progress);

    Canvas canvas{frames.size, view, player.executor()};
    const bool isSheet = picture.kind == Picture::Kind::sheet;
    const std::string bytes = encode(picture, frames, [&](unsigned index) {
        progress.report("drawing", static_cast<double>(index) / frames.count);
        player.runTo(played.timeOf(index));
        if (!isSheet || picture.background) {
            return canvas.drawOpaque(player.system(), picture.background.value_or(Color{0, 0, 0}));
        }
        return picture.isPremultiplied ? canvas.drawPremultiplied(player.system())
                                       : canvas.drawStraight(player.system());
    });
    detail::writeWholeFile(detail::toPath(picture.path), bytes);
    progress.erase();
    if (isSheet) {
        printLayout(frames, view);
    }
}

} // namespace mote::tool
