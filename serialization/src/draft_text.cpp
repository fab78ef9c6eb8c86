#include "mote/detail/draft_text.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effect_file.hpp"
#include "system_json.hpp"
#include "json/json_text.hpp"

namespace mote::detail {
namespace {

JsonOut jsonOfPiece(WriteContext& context, const DraftText::Piece& piece) {
    if (const auto* system = std::get_if<Definition>(&piece)) {
        return writeRoot(context, *system);
    }
    if (const auto* effectors = std::get_if<std::vector<Definition::Entry>>(&piece)) {
        const JsonOut list = writeRoot(context, {.effectors = *effectors}).at("effectors");
        return list.size() == 1 ? list.front() : list;
    }
    std::vector<Key> keys = std::get<std::vector<Key>>(piece);
    std::vector<Key> none;
    return FieldWriter::value(context, [&](Fields& f) { f("keys", keys); }, [&](Fields& f) { f("keys", none); });
}

/// Lines that are cut from a list may be several, and may end in a comma.
JsonIn listIn(std::string_view text) {
    JsonIn list = parseJson('[' + std::string{withoutByteOrderMark(text)} + "\n]");
    return list.size() == 1 && list.front().is_array() ? list.front() : list;
}

} // namespace

std::string DraftText::write(const Piece& piece) const {
    WriteContext context{.library = library, .file = imageFolder / "image.mote", .isDraft = true};
    std::string text = formatJson(jsonOfPiece(context, piece));
    for (std::size_t index = 0; index < context.images.size(); ++index) {
        std::error_code ignored;
        if (const std::filesystem::path file = imageFolder / context.imageName(index); !exists(file, ignored)) {
            create_directories(imageFolder, ignored);
            writeWholeFile(file, library.encodePng ? library.encodePng(*context.images[index])
                                                   : throw Error{"the library has no encodePng for an embedded image"});
        }
    }
    return text;
}

DraftText::Piece DraftText::read(std::string_view text, const std::filesystem::path& folder) const {
    if (text.size() > limits::fileSize) {
        throw Error{"the text has more than " + std::to_string(limits::fileSize) + " bytes"};
    }
    const JsonIn list = listIn(text);
    if (list.empty() || !list.front().is_object()) {
        throw Error{"the text is not a system, an effector or a curve"};
    }
    ReadContext context{.library = library, .folder = toUtf8(folder), .isDraft = true, .draftImages = imageFolder};
    if (list.front().contains("at")) {
        std::vector<Key> keys;
        FieldReader::readOne(context, list, "", [&](Fields& f) { f("keys", keys); });
        return context.problems.empty() ? keys : throw Error{context.problems};
    }
    const bool areEffectors = list.front().contains("type");
    JsonIn file = areEffectors ? JsonIn{{"effectors", list}} : list.front();
    file.emplace("mote", effectFileVersion);
    Definition system = readRoot(context, file, "pasted");
    return areEffectors ? Piece{std::move(system.effectors)} : Piece{std::move(system)};
}

std::string writeFields(Fields::Visit fields, const Library& library) {
    WriteContext context{library, {}};
    return formatJson(FieldWriter::whole(context, fields));
}

void readFields(std::string_view text, Fields::Visit fields, const Library& library) {
    const JsonIn json = parseJson(text);
    if (!json.is_object()) {
        throw Error{"is not a JSON object"};
    }
    ReadContext context{.library = library, .folder = ""};
    FieldReader reader{context, json, ""};
    fields(reader);
}

} // namespace mote::detail
