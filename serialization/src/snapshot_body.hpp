#pragma once

#include "mote/detail/origin.hpp"
#include "mote/texture.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>

#include <streambuf>

/// The pieces that a snapshot's body is made of. Only fixed-width numbers and arrays of them go through Boost, with no
/// header: those are the same in every version of it, and nothing in them is trusted before it is checked.
namespace mote::detail {

/// Appends to the caller's string.
class BodyWriter : private std::streambuf {
public:
    explicit BodyWriter(std::string& bytes) : m_bytes(bytes) {}

    void number(std::uint64_t value) { m_archive << value; }

    template <class Array>
    void array(const Array& values) {
        number(values.size());
        m_archive.save_binary(values.data(), values.size() * sizeof(values[0]));
    }

    template <class List, class WriteItem>
    void list(const List& items, const WriteItem& writeItem) {
        number(items.size());
        for (const auto& item : items) {
            writeItem(item);
        }
    }

    void image(const Image& image) {
        number(image.width);
        number(image.height);
        array(image.pixels);
    }

    void origin(const Origin& origin) {
        array(origin.path);
        number(origin.options.yAxis ? 1 + static_cast<std::uint64_t>(*origin.options.yAxis) : 0);
        array(origin.options.texture);
        array(origin.options.textures);
        number(origin.fingerprint);
    }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        m_bytes.append(bytes, static_cast<std::size_t>(count));
        return count;
    }

    std::string& m_bytes;
    boost::archive::binary_oarchive m_archive{static_cast<std::streambuf&>(*this), boost::archive::no_header};
};

/// Reads the caller's bytes in place. Throws `Error` for a count that they cannot hold.
class BodyReader : private std::streambuf {
public:
    explicit BodyReader(std::string_view body) : m_rest(body) {}

    static void require(bool holds) {
        if (!holds) {
            throw Error{"the snapshot is not valid: a count in it does not fit its length"};
        }
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        require(m_rest.size() >= sizeof(value));
        m_archive >> value;
        return value;
    }

    /// A place in a list of `size` things.
    std::size_t place(std::size_t size, const char* thing) {
        const std::uint64_t value = number();
        if (value >= size) {
            throw Error{std::string{"the snapshot is not valid: it refers to "} + thing + " that it does not hold"};
        }
        return static_cast<std::size_t>(value);
    }

    template <class Array>
    Array array() {
        const std::uint64_t count = number();
        require(count <= m_rest.size() / sizeof(typename Array::value_type));
        Array values(static_cast<std::size_t>(count), 0);
        m_archive.load_binary(values.data(), values.size() * sizeof(values[0]));
        return values;
    }

    /// Each item takes at least a number, so a wrong count ends with the bytes.
    template <class ReadItem>
    void list(const ReadItem& readItem) {
        for (std::uint64_t count = number(); count > 0; --count) {
            readItem();
        }
    }

    std::shared_ptr<const Image> image() {
        const std::uint64_t width = number();
        const std::uint64_t height = number();
        auto pixels = array<std::vector<std::uint8_t>>();
        require(width <= UINT16_MAX && height <= UINT16_MAX && pixels.size() == 4 * width * height);
        return std::make_shared<const Image>(static_cast<unsigned>(width), static_cast<unsigned>(height),
                                             std::move(pixels));
    }

    Origin origin() {
        Origin origin{array<std::string>()};
        if (const std::uint64_t yAxis = number(); yAxis > 0) {
            origin.options.yAxis = yAxis == 1 ? YAxis::down : YAxis::up;
        }
        origin.options.texture = array<std::string>();
        origin.options.textures = array<std::string>();
        origin.fingerprint = number();
        return origin;
    }

    [[nodiscard]] bool isAtEnd() const noexcept { return m_rest.empty(); }

private:
    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        const std::size_t copied = count > 0 ? m_rest.copy(bytes, static_cast<std::size_t>(count)) : 0;
        m_rest.remove_prefix(copied);
        return static_cast<std::streamsize>(copied);
    }

    std::string_view m_rest;
    boost::archive::binary_iarchive m_archive{static_cast<std::streambuf&>(*this), boost::archive::no_header};
};

} // namespace mote::detail
