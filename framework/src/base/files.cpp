#include "mote/detail/files.hpp"

#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace mote::detail {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path, std::string message) {
    throw Error{Diagnostic{.message = std::move(message), .file = toUtf8(path)}};
}

std::string lastError() {
    return std::generic_category().message(errno);
}

/// Returns once the bytes are on the disk, so that a crash after a rename cannot leave an empty file.
bool writeDurably(const std::filesystem::path& path, std::string_view bytes) {
#ifdef _WIN32
    std::FILE* file = nullptr;
    _wfopen_s(&file, path.c_str(), L"wb");
    const auto sync = [&] { return _commit(_fileno(file)); };
#else
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const auto sync = [&] { return fsync(fileno(file)); };
#endif
    if (file == nullptr) {
        return false;
    }
    const bool isWritten = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) &&
                           std::fflush(file) == 0 && sync() == 0;
    return std::fclose(file) == 0 && isWritten;
}

/// Effects are made where letter case does not count, and shipped where it does.
std::filesystem::path inAnyLetterCase(const std::filesystem::path& path) {
    std::error_code error;
    if (!path.has_filename() || std::filesystem::exists(path, error)) {
        return path;
    }
    const std::filesystem::path folder = inAnyLetterCase(path.parent_path());
    std::filesystem::path found;
    for (std::filesystem::directory_iterator entry{folder.empty() ? "." : folder, error};
         entry != std::filesystem::end(entry); entry.increment(error)) {
        const std::filesystem::path name = entry->path().filename();
        if (equalsIgnoringCase(toUtf8(name), toUtf8(path.filename())) &&
            (found.empty() || name == path.filename() || (name < found && found != path.filename()))) {
            found = name;
        }
    }
    return found.empty() ? path : folder / found;
}

} // namespace

std::filesystem::path toPath(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string folderOf(const std::filesystem::path& file) {
    return file.has_parent_path() ? toUtf8(file.parent_path()) : ".";
}

std::filesystem::path pathFrom(std::string_view folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path joined = toPath(folder) / toPath(name);
    // What lies above a linked folder is not what its path suggests.
    std::error_code error;
    const bool misleads = name.find("..") != std::string::npos && std::filesystem::exists(joined, error) &&
                          !std::filesystem::equivalent(joined, joined.lexically_normal(), error);
    return misleads ? std::filesystem::canonical(joined, error) : inAnyLetterCase(joined.lexically_normal());
}

std::uint64_t fingerprintOf(std::string_view bytes) {
    std::uint64_t sum = 1;
    for (const char byte : bytes) {
        sum = byte == '\r' ? sum : (sum + static_cast<unsigned char>(byte) + 1) * 0x9e3779b97f4a7c15U ^ sum >> 31U;
    }
    return sum;
}

std::string readWholeFile(const std::filesystem::path& path, std::size_t limit) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        fail(path, "cannot be read: " + error.message());
    }
    if (size > limit) {
        throw Refusal{
            Diagnostic{.message = "has " + std::to_string(size) + " bytes; the limit is " + std::to_string(limit),
                       .file = toUtf8(path)}};
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream{path, std::ios::binary}.read(bytes.data(), static_cast<std::streamsize>(size))) {
        fail(path, "cannot be read: " + lastError());
    }
    return bytes;
}

void writeWholeFile(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code error;
    // Through a link, so that the link stays one.
    const std::filesystem::path target =
        std::filesystem::is_symlink(path, error) ? std::filesystem::weakly_canonical(path, error) : path;
    const std::filesystem::file_status former = std::filesystem::status(target, error);
    if (std::filesystem::exists(former) && !std::filesystem::is_regular_file(former)) {
        fail(path, "cannot be written: it is not a regular file");
    }
    // A rename would replace it all the same.
    if ((former.permissions() & std::filesystem::perms::owner_write) == std::filesystem::perms::none) {
        fail(path, "cannot be written: it is read-only");
    }
    const auto temporary = target.parent_path() / (".mote-" + std::to_string(std::random_device{}()) + ".tmp");
    std::string problem = writeDurably(temporary, bytes) ? "" : lastError();
    if (problem.empty()) {
        if (std::filesystem::exists(former)) {
            std::filesystem::permissions(temporary, former.permissions(), error);
        }
        std::filesystem::rename(temporary, target, error);
        problem = error ? error.message() : "";
    }
    if (!problem.empty()) {
        std::filesystem::remove(temporary, error);
        fail(path, "cannot be written: " + problem);
    }
}

} // namespace mote::detail
