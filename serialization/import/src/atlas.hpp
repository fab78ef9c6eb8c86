#pragma once

#include "config.hpp"
#include "mote/library.hpp"

#include <map>

namespace mote::detail {

/// The JSON that TexturePacker and its like write for PixiJS, with its frames in an object or in a list.
class Atlas {
public:
    /// Null for a file that is no atlas, or cannot be read.
    [[nodiscard]] static std::unique_ptr<Atlas> recognize(const Library& library, const std::filesystem::path& file);
    /// Throws `Error` instead.
    [[nodiscard]] static std::unique_ptr<Atlas> open(const SourceFile& source, const std::filesystem::path& file);

    Atlas(std::filesystem::path file, JsonIn json);
    Atlas(const Atlas&) = delete;
    Atlas& operator=(const Atlas&) = delete;
    ~Atlas() = default;

    /// In any letter case; null if there is none.
    [[nodiscard]] const Config* find(std::string_view name) const;
    /// The frame as it was before it was trimmed and turned. Throws `Error`.
    [[nodiscard]] Image cut(const SourceFile& source, const Config& frame);

private:
    std::filesystem::path m_file;
    JsonIn m_json;
    std::map<std::string, Config> m_frames;
    std::shared_ptr<const Image> m_page;
};

} // namespace mote::detail
