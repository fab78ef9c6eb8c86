#include "embedded_image.hpp"

#include "mote/detail/refusal.hpp"
#include "mote/limits.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <zlib.h>

#include <memory>

namespace mote::detail {
namespace {

std::string fromBase64(std::string text) {
    using namespace boost::archive::iterators;
    using Decoder = transform_width<binary_from_base64<std::string::const_iterator>, 8, 6>;
    std::erase_if(text, [](char letter) { return letter == '=' || (letter > 0 && letter <= ' '); });
    const std::size_t length = text.size() * 3 / 4;
    text.append(3 - (text.size() + 3) % 4, 'A'); // The decoder takes whole groups.
    try {
        return std::string(Decoder{text.cbegin()}, Decoder{text.cend()}).substr(0, length);
    } catch (const dataflow_exception&) {
        throw Error{"is not base64"};
    }
}

} // namespace

std::string unpackImage(std::string base64) {
    std::string packed = fromBase64(std::move(base64));
    if (!packed.starts_with("\x1f\x8b") && !packed.starts_with('x')) {
        return packed;
    }
    constexpr int gzipOrZlib = MAX_WBITS + 32;
    constexpr uInt chunk = 1U << 16U;
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    int status = inflateInit2(&stream, gzipOrZlib);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending{&stream, inflateEnd};
    std::string bytes;
    while (status == Z_OK && stream.total_out <= limits::imageFileSize) {
        bytes.resize(stream.total_out + chunk);
        stream.next_out = reinterpret_cast<Bytef*>(&bytes[stream.total_out]);
        stream.avail_out = chunk;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    if (stream.total_out > limits::imageFileSize) {
        throw Refusal{"inflates past the limit of " + std::to_string(limits::imageFileSize) + " bytes"};
    }
    if (status != Z_STREAM_END) {
        throw Error{"is damaged or cut off: it does not inflate"};
    }
    bytes.resize(stream.total_out);
    return bytes;
}

} // namespace mote::detail
