#include "mote/detail/render.hpp"

#include "commands/commands.hpp"
#include "commands/console_progress.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/spelling.hpp"

#include <iostream>

namespace mote::tool {
namespace {

void printLayout(const Rendering& rendering) {
    const auto number = [](double value) { return detail::spell(static_cast<float>(value)); };
    const auto& [frames, origin, scale] = rendering;
    std::cout << R"({"frames": )" << frames.count << R"(, "columns": )" << frames.columns << R"(, "rows": )"
              << frames.rows() << R"(, "frameSize": [)" << frames.size.width << ", " << frames.size.height
              << R"(], "fps": )" << number(frames.count / frames.duration) << R"(, "start": )" << number(frames.start)
              << R"(, "duration": )" << number(frames.duration) << R"(, "origin": [)" << number(origin.x) << ", "
              << number(origin.y) << R"(], "scale": )" << number(scale) << "}\n";
}

} // namespace

void render(const Playback& playback, Picture picture) {
    const Effect effect = openEffect(playback.effect, playback.import);
    Player player = playerOf(effect, playback);
    refuseToOverwrite(effect, picture.path);
    picture.start = playback.time;
    picture.fps = playback.fps;
    ConsoleProgress progress;
    const Rendering rendering = renderPicture(std::move(player), picture, library(), progress);
    progress.erase();
    if (picture.kind == Picture::Kind::sheet) {
        printLayout(rendering);
    }
}

} // namespace mote::tool
