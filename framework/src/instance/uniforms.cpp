#include "instance/uniforms.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace mote::detail {

void Uniforms::load(const Program& program) {
    numbers.resize(2 * program.initialNumbers.size());
    std::ranges::copy(program.initialNumbers, rebuilt());
    std::ranges::copy(program.initialNumbers, base());
    objects = program.initialObjects;
    hashObjects();
    likeness = 0;
    isChanged = true;
    written.clear();
    for (const std::size_t channel : program.writtenUniforms) {
        written.push_back({channel, program.initialNumbers[channel]});
    }
}

void Uniforms::set(const Symbol& symbol, const Value& value, bool holds) {
    if (!value.isNumeric()) {
        setObject(symbol.first, value);
    }
    for (std::size_t c = 0; c < symbol.count(); ++c) {
        base()[symbol.first + c] = value.numbers()[c];
        if (Written* channel = findWritten(symbol.first + c)) {
            *channel = {channel->channel, value.numbers()[c], holds};
        }
    }
    isChanged = true;
}

void Uniforms::setObject(std::size_t index, const Value& value) {
    objects[index] = value;
    hashObjects();
    isChanged = true;
}

void Uniforms::hashObjects() noexcept {
    objectsKey = 0;
    for (const Value& object : objects) {
        objectsKey = mix(objectsKey, std::bit_cast<std::uintptr_t>(boxOf(object)));
    }
}

bool Uniforms::compareWith(Uniforms& other) noexcept {
    if (std::memcmp(rebuilt(), other.rebuilt(), numbers.size() / 2 * sizeof(float)) != 0) {
        return false;
    }
    static std::atomic<std::uint64_t> lastLikeness = 0;
    const std::uint64_t known = other.likeness != 0 ? other.likeness : likeness;
    likeness = other.likeness = known != 0 ? known : ++lastLikeness;
    return true;
}

Uniforms::Written* Uniforms::findWritten(std::size_t channel) noexcept {
    const auto found = std::ranges::find(written, channel, &Written::channel);
    return found != written.end() ? &*found : nullptr;
}

void Uniforms::rewind() noexcept {
    for (const Written& each : written) {
        base()[each.channel] = each.declared;
    }
    isChanged = true;
}

} // namespace mote::detail
