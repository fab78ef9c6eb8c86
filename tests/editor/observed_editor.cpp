// The editor, for tests that drive it with real input. For each line on its standard input it waits until all input has
// been shown, and then prints its landmarks, its longest frame since, and its draft, so that a test can find controls
// by name.

#include "editor_window.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/display.hpp"

#include <poll.h>

#include <algorithm>
#include <iostream>

namespace {

using namespace mote::editor;

bool isAsked() {
    pollfd input{.fd = 0, .events = POLLIN, .revents = 0};
    return poll(&input, 1, 0) > 0;
}

std::string oneLine(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

/// Seconds, since the last report.
struct LongestFrames {
    double any = 0;
    double ofAnEdit = 0;
};

void report(FileActions& files, LongestFrames longest) {
    for (const auto& [name, area, clip] : guiState().landmarks) {
        for (const mote::Vec2 point : {area.position, area.end(), clip.position, clip.end()}) {
            std::cout << point.x << ' ' << point.y << ' ';
        }
        std::cout << oneLine(name) << '\n';
    }
    std::cout << "longest " << longest.any << ' ' << longest.ofAnEdit << '\n';
    std::cout << oneLine(files.draftText().write(files.document().draft())) << '\n' << std::flush;
}

} // namespace

int main(int argc, char** argv) {
    FileActions files{mote::library(), argc > 1 ? argv[1] : "", {}, userFolder()};
    mote::tool::requireDisplay();
    EditorWindow window{mote::library(), files};
    int settledFrames = 0;
    LongestFrames longest;
    for (std::string line; !files.hasQuit();) {
        const bool wasAsked = isAsked();
        const std::uint64_t revision = files.document().revision();
        const Stopwatch frame;
        window.runFrame();
        longest.any = std::max(longest.any, frame.seconds());
        longest.ofAnEdit = std::max(longest.ofAnEdit, files.document().revision() != revision ? frame.seconds() : 0);
        // The second frame shows what the first has changed.
        settledFrames = wasAsked && window.isSettled() ? settledFrames + 1 : 0;
        if (settledFrames == 2) {
            if (!std::getline(std::cin, line)) {
                break;
            }
            report(files, std::exchange(longest, {}));
            settledFrames = 0;
        }
    }
}
