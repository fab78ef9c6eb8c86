#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/effectors.hpp"
#include "targets.hpp"

#include <fstream>
#include <stdexcept>

namespace mote::fuzz {
namespace {

/// Beside the fuzzer's findings. Saving needs a real folder.
const std::filesystem::path& savedFile() {
    static const std::filesystem::path file = [] {
        std::filesystem::create_directory("saving");
        return std::filesystem::absolute("saving/input.mote");
    }();
    return file;
}

Definition meaningOf(std::string_view text) {
    Diagnostics warnings;
    return imaginaryLibrary().loadFromMemory(text, savedFile(), {}, &warnings).definition();
}

/// The file's text afterwards. An empty `former` is as good as no file.
std::string afterSaving(const Definition& definition, std::string_view former) {
    std::ofstream{savedFile(), std::ios::binary} << former;
    saveEffect(definition, savedFile(), imaginaryLibrary());
    return detail::readWholeFile(savedFile(), limits::fileSize);
}

/// Each bit of `which` turns one kind of edit on.
// NOLINTNEXTLINE(misc-no-recursion): the depth of an effect is limited.
void edit(Definition& system, std::size_t which) {
    const auto isOn = [&](unsigned bit) { return (which >> bit & 1U) != 0; };
    if (isOn(0) && !system.effectors.empty()) {
        system.effectors.erase(system.effectors.begin() + static_cast<std::ptrdiff_t>(which % system.effectors.size()));
    }
    if (isOn(1)) {
        system.effectors.emplace(system.effectors.begin(), Animate{param::size, {1, 2, 0}});
    }
    if (isOn(2)) {
        system.set(param::color, Color{0.5f, 0.25f, 1});
        system.settings.delay = system.settings.delay > 0 ? 0 : 0.5f;
    }
    if (isOn(3)) {
        std::ranges::reverse(system.children);
    }
    if (isOn(4) && !system.children.empty()) {
        system.children.pop_back();
    }
    for (Definition& child : system.children) {
        edit(child, which / 2);
    }
    if (isOn(5)) {
        system.children.push_back({.name = "added", .effectors = {Burst{2}}});
    }
}

} // namespace

void saveOver(std::string_view text) {
    Definition definition{.effectors = {Burst{3}, Motion{}}};
    try {
        definition = meaningOf(text);
    } catch (const Error&) {
        definition.name = "mended"; // Saving over a broken file keeps its comments too.
    }
    std::string fresh;
    try {
        edit(definition, text.size());
        fresh = afterSaving(definition, "");
    } catch (const Error&) {
        return; // The edits made it invalid.
    }
    const auto spelledOut = [](const std::string& saved) {
        return detail::pack(meaningOf(saved), imaginaryLibrary()).text;
    };
    const std::string patched = afterSaving(definition, text);
    if (spelledOut(patched) != spelledOut(fresh)) {
        throw std::logic_error{"saving over the text gave\n" + patched + "\nwhich does not mean\n" + fresh};
    }
}

} // namespace mote::fuzz
