#include "record_drawer.hpp"

#include "instance_shaders.hpp"

#include <algorithm>
#include <cstring>

namespace mote::detail {
namespace {

constexpr std::size_t vectorSize = 4 * sizeof(float);
static_assert(sizeof(ParticleValues) == 6 * vectorSize);

/// Room for the values that the last instance reads as its next, and ignores.
constexpr std::array<ParticleValues, 1> noValues{};

} // namespace

RecordDrawer::RecordDrawer(const Device& device) : m_gl(device.gl()) {
    const Device::Lock lock;
    m_gl.genBuffers(1, &m_buffer);
    m_gl.genTextures(1, &m_frameTexture);
}

RecordDrawer::~RecordDrawer() {
    const Device::Lock lock;
    m_gl.deleteTextures(1, &m_frameTexture);
    m_gl.deleteBuffers(1, &m_buffer);
}

void RecordDrawer::draw(ActiveProgram& program, Instances instances, std::span<const ParticleValues> values) {
    bindFrames(program, instances.frames);
    // The last instance reads the corners as its next, and ignores them.
    constexpr int stride = sizeof(SpriteInstance);
    static_assert(sizeof(shaders::corners) >= stride);
    begin({std::as_bytes(instances.sprites), std::as_bytes(std::span{shaders::corners}), std::as_bytes(values),
           std::as_bytes(std::span{noValues}.first(values.empty() ? 0 : 1))});
    unsigned count = 0;
    m_gl.vertexAttribPointer(count++, 2, gl::floats, 0, sizeof(Vec2), instances.sprites.size_bytes());
    for (const std::size_t first : {std::size_t{0}, sizeof(SpriteInstance)}) {
        m_gl.vertexAttribPointer(count++, 4, gl::floats, 0, stride, first + offsetof(SpriteInstance, center));
        m_gl.vertexAttribPointer(count++, 4, gl::unsignedByte, 1, stride, first + offsetof(SpriteInstance, color));
        m_gl.vertexAttribPointer(count++, 2, gl::unsignedShort, 0, stride, first + offsetof(SpriteInstance, turn));
    }
    if (!values.empty()) {
        const std::size_t first = instances.sprites.size_bytes() + sizeof(shaders::corners);
        count = pointToValues(pointToValues(count, 1, first), 2, first + sizeof(ParticleValues));
    }
    const auto advanceEach = [&](unsigned instanceCount) {
        for (unsigned location = 1; location < count; ++location) {
            m_gl.vertexAttribDivisor(location, instanceCount);
        }
    };
    enable(count);
    advanceEach(1);
    m_gl.drawArraysInstanced(gl::triangleStrip, 0, shaders::corners.size(), static_cast<int>(instances.sprites.size()));
    advanceEach(0);
    end(count);
}

void RecordDrawer::draw(std::span<const Vertex> vertices, std::span<const ParticleValues> values) const {
    begin({std::as_bytes(vertices), std::as_bytes(values)});
    unsigned count = 0;
    m_gl.vertexAttribPointer(count++, 2, gl::floats, 0, sizeof(Vertex), offsetof(Vertex, position));
    if (!values.empty()) {
        m_gl.vertexAttribPointer(count++, 4, gl::unsignedByte, 1, sizeof(Vertex), offsetof(Vertex, color));
        m_gl.vertexAttribPointer(count++, 2, gl::floats, 0, sizeof(Vertex), offsetof(Vertex, texCoords));
        count = pointToValues(count, 0, vertices.size_bytes());
    }
    enable(count);
    m_gl.drawArrays(gl::triangles, 0, static_cast<int>(vertices.size()));
    end(count);
}

void RecordDrawer::bindFrames(ActiveProgram& program, std::span<const Region> frames) {
    program.bind("frames", m_frameTexture);
    // The texture usually has them from the frame before.
    const std::uint64_t context = sf::Context::getActiveContextId();
    if (context != m_frameContext || frames.size() > m_frameTable.size() ||
        std::memcmp(frames.data(), m_frameTable.data(), frames.size_bytes()) != 0) {
        const std::size_t rows = (frames.size() + shaders::framesPerRow - 1) / shaders::framesPerRow;
        m_frameTable.resize(rows * shaders::framesPerRow);
        std::ranges::copy(frames, m_frameTable.begin());
        m_frameContext = context;
        m_gl.texParameteri(gl::texture2d, gl::textureMinFilter, gl::nearest);
        m_gl.texParameteri(gl::texture2d, gl::textureMagFilter, gl::nearest);
        m_gl.texImage2d(gl::texture2d, 0, gl::rgba32f, shaders::framesPerRow, static_cast<int>(rows), 0, gl::rgba,
                        gl::floats, m_frameTable.data());
    }
    constexpr auto across = static_cast<float>(shaders::framesPerRow);
    program.set("frameSpacing", Vec2{1 / across, across / static_cast<float>(m_frameTable.size())});
}

void RecordDrawer::begin(std::initializer_list<std::span<const std::byte>> parts) const {
    // SFML remembers its arrays, and some drivers keep them where they keep a shader's attributes.
    m_gl.pushClientAttrib(gl::clientVertexArrayBit);
    for (const unsigned array : {gl::vertexArray, gl::colorArray, gl::textureCoordArray}) {
        m_gl.disableClientState(array);
    }
    std::ptrdiff_t size = 0;
    for (const std::span<const std::byte> part : parts) {
        size += std::ssize(part);
    }
    m_gl.bindBuffer(gl::arrayBuffer, m_buffer);
    m_gl.bufferData(gl::arrayBuffer, size, nullptr, gl::streamDraw);
    std::ptrdiff_t offset = 0;
    for (const std::span<const std::byte> part : parts) {
        m_gl.bufferSubData(gl::arrayBuffer, offset, std::ssize(part), part.data());
        offset += std::ssize(part);
    }
}

unsigned RecordDrawer::pointToValues(unsigned location, std::size_t vector, std::size_t offset) const {
    for (; vector < sizeof(ParticleValues) / vectorSize; ++vector) {
        m_gl.vertexAttribPointer(location++, 4, gl::floats, 0, sizeof(ParticleValues), offset + vector * vectorSize);
    }
    return location;
}

void RecordDrawer::enable(unsigned attributes) const {
    for (unsigned location = 0; location < attributes; ++location) {
        m_gl.enableVertexAttribArray(location);
    }
}

void RecordDrawer::end(unsigned attributes) const {
    for (unsigned location = 0; location < attributes; ++location) {
        m_gl.disableVertexAttribArray(location);
    }
    m_gl.bindBuffer(gl::arrayBuffer, 0);
    m_gl.popClientAttrib();
}

} // namespace mote::detail
