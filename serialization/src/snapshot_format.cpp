#include "snapshot_format.hpp"

#include "mote/snapshot.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/crc.hpp>

#include <bit>
#include <cstring>
#include <sstream>

// Only fixed-width numbers and arrays of them go through Boost, with no header: those are the same in every version of
// it, and nothing in them is trusted before it is checked.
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

std::uint32_t crcOf(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

class BodyWriter {
public:
    void number(std::uint64_t value) { m_archive << value; }

    template <class Array>
    void array(const Array& values) {
        number(values.size());
        m_archive.save_binary(values.data(), values.size() * sizeof(values[0]));
    }

    void records(const Records& all) {
        number(all.size());
        for (const auto& [name, words] : all) {
            array(name);
            array(words);
        }
    }

    [[nodiscard]] std::string bytes() const { return m_buffer.str(); }

private:
    std::stringbuf m_buffer;
    boost::archive::binary_oarchive m_archive{m_buffer, boost::archive::no_header};
};

class BodyReader {
public:
    explicit BodyReader(std::string_view body) : m_left(body.size()), m_buffer(std::string{body}) {}

    static void require(bool holds) {
        if (!holds) {
            throw Error{"the snapshot is not valid: a count in it does not fit its length"};
        }
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        take(1, sizeof(value));
        m_archive >> value;
        return value;
    }

    template <class Array>
    Array array() {
        const std::uint64_t count = number();
        take(count, sizeof(typename Array::value_type));
        Array values(static_cast<std::size_t>(count), 0);
        m_archive.load_binary(values.data(), values.size() * sizeof(values[0]));
        return values;
    }

    Records records() {
        Records all;
        for (std::uint64_t count = number(); count > 0; --count) {
            auto name = array<std::string>();
            all.emplace(std::move(name), array<std::vector<std::uint32_t>>());
        }
        return all;
    }

    [[nodiscard]] bool isAtEnd() const noexcept { return m_left == 0; }

private:
    void take(std::uint64_t count, std::size_t size) {
        require(count <= m_left / size);
        m_left -= count * size;
    }

    std::uint64_t m_left;
    std::stringbuf m_buffer;
    boost::archive::binary_iarchive m_archive{m_buffer, boost::archive::no_header};
};

std::string_view checkedBody(std::string_view bytes) {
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
        throw Error{body.size() < header.length ? "the snapshot is cut off" : "the snapshot has bytes after its end"};
    }
    if (crcOf(body) != header.crc) {
        throw Error{"the snapshot is damaged: its checksum does not match"};
    }
    return body;
}

std::shared_ptr<const Image> readImage(BodyReader& in) {
    const std::uint64_t width = in.number();
    const std::uint64_t height = in.number();
    auto pixels = in.array<std::vector<std::uint8_t>>();
    BodyReader::require(width <= UINT16_MAX && height <= UINT16_MAX && pixels.size() == 4 * width * height);
    return std::make_shared<const Image>(static_cast<unsigned>(width), static_cast<unsigned>(height),
                                         std::move(pixels));
}

} // namespace

std::string encodeSnapshot(const SnapshotContents& contents) {
    BodyWriter out;
    out.number(contents.isManager ? 1 : 0);
    out.records(contents.records);
    out.number(contents.systems.size());
    for (const SnapshotContents::System& system : contents.systems) {
        out.array(system.definition.text);
        out.number(system.definition.images.size());
        for (const auto& image : system.definition.images) {
            out.number(image->width);
            out.number(image->height);
            out.array(image->pixels);
        }
        out.array(system.origin.path);
        const ImportOptions& options = system.origin.options;
        out.number(options.yAxis ? 1 + static_cast<std::uint64_t>(*options.yAxis) : 0);
        out.array(options.texture);
        out.array(options.textures);
        out.number(system.origin.fingerprint);
        out.records(system.records);
    }
    const std::string body = out.bytes();
    const auto header =
        std::bit_cast<std::array<char, sizeof(Header)>>(Header{snapshotVersion, crcOf(body), body.size()});
    return std::string{magic}.append(header.data(), header.size()) + body;
}

SnapshotContents decodeSnapshot(std::string_view bytes) {
    BodyReader in{checkedBody(bytes)};
    SnapshotContents contents;
    contents.isManager = in.number() != 0;
    contents.records = in.records();
    for (std::uint64_t count = in.number(); count > 0; --count) {
        SnapshotContents::System& system = contents.systems.emplace_back();
        system.definition.text = in.array<std::string>();
        for (std::uint64_t images = in.number(); images > 0; --images) {
            system.definition.images.push_back(readImage(in));
        }
        system.origin.path = in.array<std::string>();
        ImportOptions& options = system.origin.options;
        if (const std::uint64_t yAxis = in.number(); yAxis > 0) {
            options.yAxis = yAxis == 1 ? YAxis::down : YAxis::up;
        }
        options.texture = in.array<std::string>();
        options.textures = in.array<std::string>();
        system.origin.fingerprint = in.number();
        system.records = in.records();
    }
    BodyReader::require(in.isAtEnd() && (contents.isManager || contents.systems.size() == 1));
    return contents;
}

} // namespace mote::detail
