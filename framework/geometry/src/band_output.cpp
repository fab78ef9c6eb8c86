#include "band_output.hpp"

#include "quads.hpp"

#include <cstring>

namespace mote::detail {
namespace {

static_assert(sizeof(BandJoint) == sizeof(SpriteInstance) &&
                  offsetof(BandJoint, link) == offsetof(SpriteInstance, frame),
              "joints lie among the sprites");

std::uint32_t colorBits(const BandJoint& joint) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &joint.color, sizeof(bits));
    return bits;
}

std::size_t writeJoints(const Strip& band, std::size_t link, SpriteInstance* instances) {
    for (std::size_t index = 0; index < band.count; ++index) {
        const BandJoint& joint = band.joints[index * band.stride];
        std::memcpy(static_cast<void*>(instances + index), &joint, sizeof(joint));
        instances[index].frame = static_cast<std::uint16_t>(joint.link | link); // `noLink` has every bit set.
    }
    return band.count;
}

std::size_t writeSegments(const Strip& band, Region frame, Vertex* vertices) {
    const float top = frame.position.y;
    const float bottom = top + frame.size.y;
    const float texelsPerStep = frame.size.x / BandJoint::wholeFrame;
    Vertex* next = vertices;
    for (std::size_t index = 0; index + 1 < band.count; ++index) {
        const BandJoint& a = band.joints[index * band.stride];
        const BandJoint& b = band.joints[(index + 1) * band.stride];
        if (a.link != BandJoint::noLink) {
            const float left = frame.position.x + texelsPerStep * static_cast<float>(a.along);
            const float right = frame.position.x + texelsPerStep * static_cast<float>(a.alongAtEnd(b));
            next = writeQuad({{{a.center - a.offset, colorBits(a), {left, top}},
                               {b.center - b.offset, colorBits(b), {right, top}},
                               {b.center + b.offset, colorBits(b), {right, bottom}},
                               {a.center + a.offset, colorBits(a), {left, bottom}}}},
                             next);
        }
    }
    return static_cast<std::size_t>(next - vertices);
}

/// In the order in which `writeQuad` writes a segment's corners.
void addSourcesOfSegments(const Strip& band, std::span<const RecordSource> ofJoints,
                          std::vector<RecordSource>& sources) {
    for (std::size_t index = 0; index + 1 < band.count; ++index) {
        if (band.joints[index].link != BandJoint::noLink) {
            const auto [a, b] = std::pair{ofJoints[index], ofJoints[index + 1]};
            sources.insert(sources.end(), {a, b, b, a, b, a});
        }
    }
}

} // namespace

void BandOutput::add(const DrawSetup& setup, const Strip& strip) {
    if (strip.count == 0) {
        return;
    }
    const bool isPlain = !strip.hasCorners && sources == nullptr && setup.band->head == Band::End::flat &&
                         setup.band->tail == Band::End::flat;
    const Strip shaped = isPlain ? strip : shaper.shape(setup, strip, sources != nullptr);
    records.reserve(asInstances, shaped.count);
    std::size_t& used = records.used(asInstances);
    void* first = records.outputAt(asInstances, used).records;
    used += asInstances ? writeJoints(shaped, BandJoint::firstLink + setup.firstFrame + shaped.frame,
                                      static_cast<SpriteInstance*>(first))
                        : writeSegments(shaped, setup.frames[shaped.frame], static_cast<Vertex*>(first));
    if (sources != nullptr && asInstances) {
        std::ranges::copy(shaper.sources(), std::back_inserter(*sources));
    } else if (sources != nullptr) {
        addSourcesOfSegments(shaped, shaper.sources(), *sources);
    }
}

} // namespace mote::detail
