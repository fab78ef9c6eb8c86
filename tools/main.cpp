#include "commands.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"
#include "mote/limits.hpp"

#include <CLI/CLI.hpp>

#include <iostream>
#include <regex>

namespace {

using mote::tool::Picture;
using mote::tool::Playback;

constexpr int badInput = 1;
constexpr int wrongCall = 2;
constexpr const char* effectHelp = "A preset's name, a .mote file or a file in an imported format";

/// Unlike CLI::Range, this refuses NaN.
CLI::Validator within(float least, float greatest) {
    const std::string range = "from " + mote::detail::spell(least) + " to " + mote::detail::spell(greatest);
    return {[=](const std::string& text) {
                const auto number = mote::detail::readNumber(text);
                return number && *number >= least && *number <= greatest ? "" : "must be a number " + range;
            },
            ""};
}

CLI::Validator endsIn(const std::string& extension) {
    return {[=](const std::string& path) {
                return mote::detail::lowerCase(path).ends_with(extension) ? "" : "must end in " + extension;
            },
            ""};
}

void addImportOptions(CLI::App& command, mote::ImportOptions& options) {
    command
        .add_option_function<std::string>(
            "--y-axis",
            [&](const std::string& way) { options.yAxis = way == "up" ? mote::YAxis::up : mote::YAxis::down; },
            "Where an imported file's y points; by default, as is usual for its format")
        ->check(CLI::IsMember({"up", "down"}));
    command.add_option("--texture", options.texture, "The image for an imported file that names none");
    command.add_option("--textures", options.textures, "A folder or a JSON atlas with an imported file's images");
}

CLI::Option* addPlayback(CLI::App& command, Playback& playback, const char* timeHelp) {
    command.add_option("effect", playback.effect, effectHelp)->required();
    command.add_option("--fps", playback.fps, "Steps a second")->capture_default_str()->check(within(1e-7f, 1e6f));
    command.add_option("--seed", playback.seed, "For the random numbers")
        ->capture_default_str()
        ->check(within(0, 0x1p64f));
    command.add_option("--threads", playback.threads, "The result is the same with any")
        ->capture_default_str()
        ->check(within(1, 1024));
    addImportOptions(command, playback.import);
    return command.add_option_function<double>(
                      "--time", [&](double time) { playback.time = time; }, timeHelp)
        ->check(within(0, mote::limits::seconds));
}

void readSize(const std::string& text, Picture& picture) {
    std::smatch parts;
    if (text.size() <= 9 && std::regex_match(text, parts, std::regex{"([1-9][0-9]{0,3})[xX]([1-9][0-9]{0,3})"})) {
        picture.width = static_cast<unsigned>(std::stoul(parts[1]));
        picture.height = static_cast<unsigned>(std::stoul(parts[2]));
        if (std::max(picture.width, picture.height) <= 8192) {
            return;
        }
    }
    throw CLI::ValidationError{"--size", "must be like 800x600, each from 1 to 8192"};
}

int run(int argc, char** argv) {
    CLI::App app{"Checks, converts, plays and draws particle effects.", "mote"};
    app.set_version_flag("--version", MOTE_VERSION);
    app.require_subcommand(1);
    Playback playback;
    Picture picture;
    std::vector<std::string> effects;
    std::string output;
    int status = 0;

    app.add_subcommand("list", "List the presets")->callback(mote::tool::list);
    app.add_subcommand("schema", "Print a JSON Schema of effect files, for text editors")->callback(mote::tool::schema);

    CLI::App& check = *app.add_subcommand("check", "Report every problem of some effects");
    check.add_option("effects", effects, effectHelp)->required();
    addImportOptions(check, playback.import);
    check.callback([&] { status = mote::tool::check(effects, playback.import) ? 0 : badInput; });

    CLI::App& convert = *app.add_subcommand("convert", "Write any effect as an effect file");
    convert.add_option("effect", playback.effect, effectHelp)->required();
    convert.add_option("output", output, "The .mote file to write")->required()->check(endsIn(".mote"));
    addImportOptions(convert, playback.import);
    convert.callback([&] { mote::tool::convert(playback.effect, playback.import, output); });

    CLI::App& dump = *app.add_subcommand("dump", "Print the living particles at a time, as CSV");
    addPlayback(dump, playback, "Seconds from the start")->required();
    mote::tool::DumpOptions dumpOptions;
    CLI::Option* save = dump.add_option("--save", dumpOptions.save, "Write a snapshot at that time");
    CLI::Option* resume = dump.add_option("--resume", dumpOptions.resume,
                                          "Start from a snapshot; the time still counts from the effect's start");
    dump.add_flag("--sampled", dumpOptions.sampled, "Work the particles out from the time, with no stepping")
        ->excludes(save, resume);
    dump.callback([&] { mote::tool::dump(playback, dumpOptions); });

    CLI::App& render = *app.add_subcommand("render", "Draw an effect at a time, on black, framed to fit");
    addPlayback(render, playback, "Seconds from the start; by default, the fullest moment of the first five");
    render.add_option("-o,--output", picture.path, "The .png file to write")->required()->check(endsIn(".png"));
    render.add_option_function<std::string>(
        "--size", [&](const std::string& text) { readSize(text, picture); }, "WxH in pixels; 800x600 by default");
    render.callback([&] { mote::tool::render(playback, picture); });

    CLI::App& view = *app.add_subcommand("view", "Play an effect in a window, until Escape");
    view.add_option("effect", playback.effect, effectHelp)->capture_default_str();
    addImportOptions(view, playback.import);
    view.callback([&] { mote::tool::view(playback); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongCall;
    }
    if (!std::cout.flush()) {
        throw mote::Error{"the output cannot be written"};
    }
    return status;
}

} // namespace

int main(int argc, char** argv) {
    try {
        std::ios::sync_with_stdio(false);
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return badInput;
    }
}
