#include "snapshot_format.hpp"

#include "crc32.hpp"
#include "mote/snapshot.hpp"
#include "snapshot_body.hpp"
#include "snapshot_migration.hpp"

#include <bit>
#include <cstring>

namespace mote::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "MoteSnap";

struct Header {
    std::uint32_t version;
    std::uint32_t crc; ///< Of the body.
    std::uint64_t length;
};

constexpr std::size_t bodyOffset = magic.size() + sizeof(Header);

Header checkedHeader(std::string_view bytes) {
    if (!bytes.starts_with(magic) && (bytes.empty() || !magic.starts_with(bytes))) {
        throw Error{"this is not a Mote snapshot"};
    }
    if (bytes.size() < bodyOffset) {
        throw Error{"the snapshot is cut off"};
    }
    Header header{};
    std::memcpy(&header, bytes.data() + magic.size(), sizeof(header));
    if (header.version == 0 || header.version > snapshotVersion) {
        throw Error{"the snapshot has version " + std::to_string(header.version) + ", and this Mote reads up to " +
                    std::to_string(snapshotVersion)};
    }
    const std::string_view body = bytes.substr(bodyOffset);
    if (body.size() != header.length) {
        throw Error{std::string{body.size() < header.length ? "the snapshot is cut off"
                                                            : "the snapshot has bytes after its end"} +
                    "; was its file written and read in binary mode?"};
    }
    if (crc32Of(body) != header.crc) {
        throw Error{"the snapshot is damaged: its checksum does not match"};
    }
    return header;
}

/// The images come first, each once, and the texts refer to them.
void writeTexts(BodyWriter& out, const SnapshotContents& contents) {
    std::vector<const Image*> images;
    std::map<const Image*, std::size_t> places;
    for (const std::vector<PackedEffect>* texts : {&contents.definitions, &contents.values}) {
        for (const PackedEffect& packed : *texts) {
            for (const auto& image : packed.images) {
                if (places.try_emplace(image.get(), images.size()).second) {
                    images.push_back(image.get());
                }
            }
        }
    }
    out.list(images, [&](const Image* image) { out.image(*image); });
    for (const std::vector<PackedEffect>* texts : {&contents.definitions, &contents.values}) {
        out.list(*texts, [&](const PackedEffect& packed) {
            out.array(packed.text);
            out.list(packed.images, [&](const auto& image) { out.number(places.at(image.get())); });
        });
    }
}

void readTexts(BodyReader& in, SnapshotContents& contents) {
    std::vector<std::shared_ptr<const Image>> images;
    in.list([&] { images.push_back(in.image()); });
    for (std::vector<PackedEffect>* texts : {&contents.definitions, &contents.values}) {
        in.list([&] {
            PackedEffect& packed = texts->emplace_back();
            packed.text = in.array<std::string>();
            in.list([&] { packed.images.push_back(images[in.place(images.size(), "an image")]); });
        });
    }
}

void writeBody(std::string& bytes, const SnapshotContents& contents) {
    const SavedState& state = contents.state;
    BodyWriter out{bytes};
    out.number(contents.isManager ? 1 : 0);
    writeTexts(out, contents);
    out.list(state.names.all(), [&](const std::string& name) { out.array(name); });
    out.list(contents.effects, [&](const SnapshotContents::SavedEffect& effect) {
        out.number(effect.definition);
        out.origin(effect.origin);
        out.array(effect.records);
    });
    out.array(state.manager);

    std::size_t size = bytes.size() + sizeof(std::uint64_t);
    for (const SavedState::Play& play : state.plays) {
        size += 2 * sizeof(std::uint64_t) + Words{play.records}.size_bytes();
    }
    bytes.reserve(size);
    out.list(state.plays, [&](const SavedState::Play& play) {
        out.number(play.effect);
        out.array(play.records);
    });
}

SnapshotContents readBody(BodyReader& in) {
    SnapshotContents contents{in.number() != 0};
    SavedState& state = contents.state;
    readTexts(in, contents);
    in.list([&] {
        const std::size_t next = state.names.all().size();
        if (state.names.idOf(in.array<std::string>()) != next) {
            throw Error{"the snapshot is not valid: it lists the name of a record twice"};
        }
    });
    // The elements of a braced list are read in their order.
    in.list([&] {
        contents.effects.push_back(
            {in.place(contents.definitions.size(), "a definition"), in.origin(), in.array<Records>()});
    });
    state.manager = in.array<Records>();
    in.list([&] { state.plays.push_back({in.place(contents.effects.size(), "an effect"), in.array<Records>()}); });
    return contents;
}

} // namespace

std::string encodeSnapshot(const SnapshotContents& contents) {
    std::string bytes{magic};
    bytes.resize(bodyOffset);
    writeBody(bytes, contents);
    const std::string_view body = std::string_view{bytes}.substr(bodyOffset);
    const Header header{snapshotVersion, crc32Of(body), body.size()};
    std::memcpy(&bytes[magic.size()], &header, sizeof(header));
    return bytes;
}

SnapshotContents decodeSnapshot(std::string_view bytes) {
    const Header header = checkedHeader(bytes);
    BodyReader in{bytes.substr(bodyOffset)};
    SnapshotContents contents = header.version == 1 ? readVersion1(in) : readBody(in);
    BodyReader::require(in.isAtEnd() && (contents.isManager || contents.state.plays.size() == 1));
    return contents;
}

} // namespace mote::detail
