#include "picture_finder.hpp"

#include "embedded_image.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostNearbyEntries = 4096;
constexpr std::size_t mostNames = 1024;

std::string extensionOf(const fs::path& file) {
    return lowerCase(toUtf8(file.extension()));
}

std::string lastPart(const std::string& name) {
    const std::string path = name.substr(0, name.find('?')); // It may be a URL.
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string withoutExtension(const std::string& name) {
    const std::size_t dot = name.find_last_of("./\\");
    return dot != std::string::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

std::string subjectOf(const fs::path& atlas) {
    return "the atlas " + quote(toUtf8(atlas.filename())) + ": ";
}

/// By the names that libGDX's packers give.
bool isNamedAsTextAtlas(const fs::path& file) {
    const std::string name = lowerCase(toUtf8(file.filename()));
    return name.ends_with(".atlas") || name.ends_with(".pack") || name.ends_with(".atlas.txt");
}

/// Whether the `textures` option names an atlas, and not a folder.
bool isGivenAtlas(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ||
           (!fs::is_directory(path, ignored) && (extensionOf(path) == ".json" || isNamedAsTextAtlas(path)));
}

/// The game asked for it, so failing is an error.
Atlas openGivenAtlas(const SourceFile& source, const fs::path& file) {
    try {
        return (extensionOf(file) == ".json" ? readJsonAtlas : readGdxAtlas)(source.readFile(file), file);
    } catch (const Error& error) {
        Diagnostic problem = error.diagnostics().front();
        problem.file = toUtf8(file);
        throw Error{problem};
    }
}

std::string absenceOf(const std::string& name, const ImportOptions& options) {
    if (name.empty()) {
        return "the file names no texture";
    }
    if (!isUtf8(name)) {
        return "the texture's name is not UTF-8";
    }
    return quote(name) + " is not found" +
           (options.textures.empty() ? "" : ", in " + quote(options.textures) + " either");
}

/// The files in a folder, and then those in the folders right inside it, each in order of name.
void listFiles(const fs::path& folder, bool withSubfolders, std::vector<fs::path>& files, std::size_t& budget) {
    std::vector<fs::path> folders;
    const auto first = std::ssize(files);
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::end(entry) && budget > 0;
         entry.increment(error), --budget) {
        std::error_code ignored;
        (entry->is_directory(ignored) ? folders : files).push_back(entry->path().lexically_normal());
    }
    std::sort(files.begin() + first, files.end());
    std::ranges::sort(folders);
    for (const fs::path& inner : withSubfolders ? std::span{folders} : std::span<fs::path>{}) {
        listFiles(inner, false, files, budget);
    }
}

} // namespace

std::optional<Picture> PictureFinder::attempt(const std::string& subject, FunctionRef<Picture()> load) {
    try {
        return load();
    } catch (const Refusal& refusal) {
        throw Refusal{subject + refusal.diagnostics().front().message};
    } catch (const Error& error) {
        if (const std::string& cause = error.diagnostics().front().message; !cause.starts_with("cannot be read")) {
            m_cause = subject + cause;
        }
        return std::nullopt;
    }
}

std::optional<Picture> PictureFinder::fromFile(const fs::path& file) {
    return attempt(quote(toUtf8(file.filename())) + ' ', [&] {
        // It is embedded if a renderer could not read it, or an effect file could not name it.
        const bool isNamed = isUtf8(toUtf8(file)) && !extensionOf(file).starts_with(".tif");
        return Picture{m_source.loadImage(file), isNamed ? file : fs::path{}};
    });
}

std::optional<Atlas> PictureFinder::openNearbyAtlas(const fs::path& file) {
    std::optional<Atlas> atlas;
    if (isNamedAsTextAtlas(file)) {
        static_cast<void>(attempt(subjectOf(file), [&] {
            atlas = readGdxAtlas(m_source.library.readFile(file, limits::fileSize), file);
            return Picture{};
        }));
        return atlas;
    }
    try {
        const std::string text = m_source.library.readFile(file, limits::fileSize);
        if (lowerCase(text).find(R"("frames")") != std::string::npos) {
            atlas = readJsonAtlas(text, file);
        }
    } catch (const Error&) {
        return std::nullopt; // Most JSON files are something else.
    }
    return atlas;
}

std::optional<Picture> PictureFinder::fromAtlas(const fs::path& file, const std::string& name) {
    const auto [entry, isNew] = m_atlases.try_emplace(file);
    std::optional<Atlas>& atlas = entry->second;
    if (isNew) {
        atlas = file == toPath(m_source.options.textures) ? openGivenAtlas(m_source, file) : openNearbyAtlas(file);
    }
    const std::string last = lastPart(name);
    const std::vector<std::string> keys{name, withoutExtension(name), last, withoutExtension(last)};
    const auto key = std::ranges::find_if(keys, [&](const std::string& each) { return atlas && atlas->has(each); });
    if (key == keys.end()) {
        return std::nullopt;
    }
    return attempt(subjectOf(file), [&] {
        Image frame = atlas->cut(m_source, *key);
        if (m_atlasPixels += frame.pixels.size() / 4; m_atlasPixels > limits::imagePixels) {
            throw Refusal{"its frames pass the limit of " + std::to_string(limits::imagePixels) + " pixels"};
        }
        return Picture{std::make_shared<const Image>(std::move(frame))};
    });
}

std::optional<Picture> PictureFinder::find(const std::string& name) {
    const auto [entry, isNew] = m_found.try_emplace(name);
    if (m_found.size() > mostNames) {
        throw Refusal{"names more than " + std::to_string(mostNames) + " images"};
    }
    return isNew && !lastPart(name).empty() ? entry->second = search(name) : entry->second;
}

std::optional<Picture> PictureFinder::search(const std::string& name) {
    if (name.starts_with("data:")) {
        return attempt("the embedded image ",
                       [&] { return Picture{m_source.decodeImage(unpackImage(name.substr(name.find(',') + 1)))}; });
    }
    const std::string& given = m_source.options.textures;
    const bool isAtlas = isGivenAtlas(toPath(given));
    std::optional<Picture> picture = isAtlas ? fromAtlas(toPath(given), name) : std::nullopt;
    for (const std::string& folder : {isAtlas ? "" : given, folderOf(m_source.path)}) {
        // An absolute path is of the author's machine.
        if (!picture && !folder.empty() && m_reach == Reach::subfolders && isUtf8(name) &&
            pathFrom("", name).is_relative()) {
            picture = fromFile(pathFrom(folder, name));
        }
        if (!picture && !folder.empty() && isUtf8(lastPart(name))) {
            picture = fromFile(pathFrom(folder, lastPart(name)));
        }
    }
    return picture ? picture : searchNearby(name);
}

std::optional<Picture> PictureFinder::searchNearby(const std::string& name) {
    if (!m_nearby) {
        std::size_t budget = mostNearbyEntries;
        listFiles(toPath(m_source.options.textures), false, m_nearby.emplace(), budget);
        listFiles(toPath(folderOf(m_source.path)), m_reach == Reach::subfolders, *m_nearby, budget);
    }
    std::optional<Picture> picture;
    const std::string wanted = lastPart(name);
    for (const fs::path& file : *m_nearby) {
        const std::string candidate = toUtf8(file.filename());
        if (!picture && (equalsIgnoringCase(candidate, wanted) || equalsIgnoringCase(candidate, wanted + ".png"))) {
            picture = fromFile(file);
        }
    }
    for (const fs::path& file : *m_nearby) {
        if (!picture && m_reach == Reach::subfolders && (extensionOf(file) == ".json" || isNamedAsTextAtlas(file))) {
            picture = fromAtlas(file, name);
        }
    }
    return picture;
}

SpriteSet PictureFinder::gather(std::vector<Named> frames, std::size_t line) {
    frames.resize(std::max<std::size_t>(frames.size(), 1));
    SpriteSet sprites;
    for (auto& [name, picture] : frames) {
        if (const std::string& fallback = m_source.options.texture; !picture && !fallback.empty()) {
            static_cast<void>(m_source.loadImage(toPath(fallback))); // The game asked for it, so failing is an error.
            picture = fromFile(toPath(fallback));
        }
        if (picture) {
            sprites.frames.push_back(std::move(*picture));
            continue;
        }
        const std::string wanted = name.starts_with("data:") ? "" : lastPart(name);
        m_source.warnings.push_back(
            {.message = "particles will be discs: " +
                        (m_cause.empty() ? absenceOf(wanted, m_source.options) : std::exchange(m_cause, {})) +
                        "; the texture option gives an image",
             .line = line});
        return {{}, {isUtf8(wanted) ? wanted : "", {}, folderOf(m_source.path)}};
    }
    return sprites;
}

SpriteSet PictureFinder::gatherNamed(std::span<const std::string> names, std::size_t line) {
    std::vector<Named> frames;
    std::ranges::transform(names, std::back_inserter(frames),
                           [&](const std::string& name) { return Named{name, find(name)}; });
    return gather(std::move(frames), line);
}

} // namespace mote::detail
