#include "program/command_line.hpp"

#include "commands/commands.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"
#include "mote/limits.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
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

bool hasExtension(const std::string& path, const std::string& extension) {
    return mote::detail::lowerCase(path).ends_with(extension);
}

CLI::Validator endsIn(const std::string& extension) {
    return {[=](const std::string& path) { return hasExtension(path, extension) ? "" : "must end in " + extension; },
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
    command.add_option("--textures", options.textures, "A folder or an atlas with an imported file's images");
}

CLI::Option* addPlayback(CLI::App& command, Playback& playback, const char* timeHelp) {
    command.add_option("effect", playback.effect, effectHelp)->required();
    command.add_option("--fps", playback.fps, "Steps a second; 60 by default")->check(within(1e-7f, 1e6f));
    command.add_option("--seed", playback.seed, "For the random numbers")
        ->capture_default_str()
        ->check(within(0, 0x1p64f));
    command.add_option("--threads", playback.threads, "The result is the same with any")
        ->capture_default_str()
        ->check(within(1, 1024));
    addImportOptions(command, playback.import);
    return command.add_option("--time", playback.time, timeHelp)->check(within(0, mote::limits::seconds));
}

Picture::Size readSize(const std::string& text) {
    std::smatch parts;
    if (text.size() <= 9 && std::regex_match(text, parts, std::regex{"([1-9][0-9]{0,3})[xX]([1-9][0-9]{0,3})"})) {
        const Picture::Size size{static_cast<unsigned>(std::stoul(parts[1])),
                                 static_cast<unsigned>(std::stoul(parts[2]))};
        if (std::max(size.width, size.height) <= 8192) {
            return size;
        }
    }
    throw CLI::ValidationError{"--size", "must be like 800x600, each from 1 to 8192"};
}

mote::Color readColor(const std::string& text) {
    // A shell takes an unquoted # for a comment, so it may be left out.
    const std::string spelled = text.starts_with('#') ? text : '#' + text;
    if (const auto color = spelled.size() == 7 ? mote::detail::readSpelledNumbers(spelled) : std::nullopt) {
        return color->as<mote::Color>();
    }
    throw CLI::ValidationError{"--background", "must be like '#87ceeb'"};
}

/// Refuses the options that mean nothing for that kind of picture.
Picture::Kind kindAskedFor(const CLI::App& render, const std::string& path) {
    using enum Picture::Kind;
    const auto has = [&](const char* option) { return render.count(option) > 0; };
    const auto allow = [&](const char* option, bool isAllowed, const char* otherwise) {
        if (has(option) && !isAllowed) {
            throw CLI::ValidationError{option, otherwise};
        }
    };
    const bool isPng = hasExtension(path, ".png");
    if (!isPng && !hasExtension(path, ".gif") && !hasExtension(path, ".webp")) {
        throw CLI::ValidationError{"--output", "must end in .png, .gif or .webp"};
    }
    const Picture::Kind animation = hasExtension(path, ".gif") ? gif : webp;
    const Picture::Kind png = has("--sheet") ? sheet : still;
    const Picture::Kind kind = isPng ? png : animation;
    allow("--sheet", isPng, "needs a .png output");
    allow("--columns", kind == sheet, "needs --sheet");
    allow("--premultiplied", kind == sheet, "needs --sheet");
    allow("--premultiplied", !has("--background"), "is for a clear background, so it cannot go with --background");
    allow("--quality", kind == webp, "needs a .webp output");
    for (const char* option : {"--duration", "--frames", "--loop"}) {
        allow(option, kind != still, "needs --sheet, or a .gif or .webp output");
    }
    allow("--frames", !has("--duration") || !has("--fps"), "follows from --duration and --fps; give two of the three");
    return kind;
}

void addRender(CLI::App& app, Playback& playback, Picture& picture) {
    CLI::App& render = *app.add_subcommand("render", "Draw an effect as a picture, an animation or a sprite sheet");
    addPlayback(render, playback,
                "Seconds from the start, of the picture or the first frame; by default, a good moment");
    render.get_option("--fps")->description("Steps a second, 60 by default; if given, frames a second too");
    render.add_option("-o,--output", picture.path, "A .png, or an animated .gif or .webp")->required();
    render.add_option_function<std::string>(
        "--size", [&](const std::string& text) { picture.size = readSize(text); },
        "WxH of a frame; by default 800x600 for a picture, 480x360 for an animation, 128x128 in a sheet");
    render.add_option_function<std::string>(
        "--background", [&](const std::string& text) { picture.background = readColor(text); },
        "#rrggbb; by default black, or clear in a sheet");
    render.add_option("--scale", picture.scale, "The picture's pixels for each of the effect's; by default it fits")
        ->check(within(0.001f, 1000));
    render.add_flag("--loop", picture.loops, "Make the last frame of an endless effect lead into the first");
    render.add_option("--duration", picture.duration, "Seconds; by default to the end, or 3 of an endless effect")
        ->check(within(0.001f, Picture::longestDuration));
    render.add_option("--frames", picture.frames, "How many, spread over the duration")
        ->check(within(1, Picture::mostFrames));
    render.add_flag("--sheet")->description("Write the frames as one transparent .png, and print its layout as JSON");
    render.add_option("--columns", picture.columns, "Of the sheet; by default it is near to square")
        ->check(within(1, Picture::mostFrames));
    render.add_flag("--premultiplied", picture.isPremultiplied,
                    "Give the sheet premultiplied alpha, in which added light is exact");
    render.add_option("--quality", picture.quality, "Of a .webp, from 0 to 100, which is lossless")
        ->capture_default_str()
        ->check(within(0, 100));
    render.callback([&] {
        picture.kind = kindAskedFor(render, picture.path);
        mote::tool::render(playback, picture);
    });
}

int run(std::vector<std::string> arguments) {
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
    bool isStrict = false;
    check.add_flag("--strict", isStrict, "Fail on warnings too");
    check.callback([&] { status = mote::tool::check(effects, playback.import, isStrict) ? 0 : badInput; });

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
    dump.add_option("--quality", dumpOptions.quality, "The share of births that take place, from 0 to 1")
        ->check(within(0, 1));
    dump.add_flag("--sampled", dumpOptions.sampled, "Work the particles out from the time, with no stepping")
        ->excludes(save, resume);
    dump.callback([&] { mote::tool::dump(playback, dumpOptions); });

    addRender(app, playback, picture);

    CLI::App& view = *app.add_subcommand("view", "Open an effect in the editor");
    view.add_option("effect", playback.effect, effectHelp)->capture_default_str();
    addImportOptions(view, playback.import);
    view.callback([&] { mote::tool::view(playback); });

    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back.
        app.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongCall;
    }
    if (!std::cout.flush()) {
        throw mote::Error{"the output cannot be written"};
    }
    return status;
}

} // namespace

int mote::tool::runCommandLine(std::vector<std::string> arguments) {
    try {
        std::ios::sync_with_stdio(false);
        return run(std::move(arguments));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return badInput;
    }
}
