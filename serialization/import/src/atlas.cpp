#include "atlas.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"
#include "sprite_set.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Where in its page the frame's pixel at x, y lies.
std::pair<std::size_t, std::size_t> placeInPage(const Atlas::Frame& frame, std::size_t x, std::size_t y) {
    if (frame.turn == Atlas::Turn::none) {
        return {frame.left + x, frame.top + y};
    }
    return frame.turn == Atlas::Turn::clockwise ? std::pair{frame.left + frame.height - 1 - y, frame.top + x}
                                                : std::pair{frame.left + y, frame.top + frame.width - 1 - x};
}

} // namespace

void Atlas::add(const std::string& name, Frame frame) {
    if (m_frames.contains(name)) {
        return;
    }
    m_byLowerCase.try_emplace(lowerCase(name), name);
    if (const std::size_t slash = name.rfind('/'); slash != std::string::npos) {
        const auto [entry, isNew] = m_byLastPart.try_emplace(lowerCase(name.substr(slash + 1)), frame);
        if (!isNew) {
            entry->second.problem =
                "several folders have " + quote(entry->first) + "; write its whole name, as in " + quote(name);
        }
    }
    m_frames.emplace(name, std::move(frame));
}

const Atlas::Frame* Atlas::find(const std::string& name) const {
    if (const auto exact = m_frames.find(name); exact != m_frames.end()) {
        return &exact->second;
    }
    if (const auto alike = m_byLowerCase.find(lowerCase(name)); alike != m_byLowerCase.end()) {
        return &m_frames.at(alike->second);
    }
    const auto inFolder = m_byLastPart.find(lowerCase(name));
    return inFolder != m_byLastPart.end() ? &inFolder->second : nullptr;
}

std::shared_ptr<const Image> Atlas::loadPage(const SourceFile& source, std::size_t page) {
    if (!std::exchange(m_isUsed, true)) {
        static_cast<void>(source.readFile(m_file)); // Only now is it one of the effect's files.
        std::ranges::copy(warnings, std::back_inserter(source.warnings));
    }
    const std::string& name = pages.at(page);
    if (!isUtf8(name)) {
        throw Error{"the name of its image is not UTF-8"};
    }
    try {
        return source.loadImage(pathFrom(folderOf(m_file), name));
    } catch (const Refusal&) {
        throw;
    } catch (const Error& error) {
        throw Error{std::string{"its image: "} + error.what()};
    }
}

Image Atlas::cut(const SourceFile& source, const std::string& name) {
    const Frame& frame = *find(name);
    if (!frame.problem.empty()) {
        throw Error{frame.problem};
    }
    const std::shared_ptr<const Image> page = loadPage(source, frame.page);
    const bool isTurned = frame.turn != Turn::none;
    if (frame.width == 0 || frame.height == 0 || frame.left + (isTurned ? frame.height : frame.width) > page->width ||
        frame.top + (isTurned ? frame.width : frame.height) > page->height) {
        throw Error{quote(name) + " must lie inside the image, and not be empty"};
    }
    Image whole = clearImage(std::max(frame.marginLeft + frame.width, frame.wholeWidth),
                             std::max(frame.marginTop + frame.height, frame.wholeHeight));
    for (std::size_t y = 0; y < frame.height; ++y) {
        for (std::size_t x = 0; x < frame.width; ++x) {
            const auto [column, row] = placeInPage(frame, x, y);
            std::copy_n(&page->pixels[4 * (row * page->width + column)], 4,
                        &whole.pixels[4 * ((frame.marginTop + y) * whole.width + frame.marginLeft + x)]);
        }
    }
    return whole;
}

} // namespace mote::detail
