#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace mote::detail {

/// Mote's strings are UTF-8 on every platform.
[[nodiscard]] std::filesystem::path toPath(std::string_view utf8);
[[nodiscard]] std::string toUtf8(const std::filesystem::path& path);

/// The folder that holds a file; "." if the path names none.
[[nodiscard]] std::string folderOf(const std::filesystem::path& file);

/// The file that `name` means from `folder`, with backslashes taken as slashes, and in the letter case that the disk
/// has.
[[nodiscard]] std::filesystem::path pathFrom(std::string_view folder, std::string name);

/// Of a file's bytes, whatever its line ends.
[[nodiscard]] std::uint64_t fingerprintOf(std::string_view bytes);

/// Throws `Error`, also for more than `limit` bytes.
[[nodiscard]] std::string readWholeFile(const std::filesystem::path& path, std::size_t limit);
/// Writes a temporary file and renames it, so that a failure leaves what was there. Throws `Error`, also for a
/// file that is read-only.
void writeWholeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace mote::detail
