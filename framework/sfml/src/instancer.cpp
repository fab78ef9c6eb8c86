#include "instancer.hpp"

#include "instance_shaders.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cstring>

namespace mote::detail {
namespace {

constexpr int frameUnit = 1;

std::string_view driverString(unsigned which) {
    const char* text = gl::Function<const char*(unsigned)>{"glGetString"}(which);
    return text != nullptr ? text : "";
}

bool hasVersion(float version) {
    return readNumber(driverString(gl::version).substr(0, 3)) >= version;
}

bool hasInstancingExtensions() {
    return std::ranges::all_of(std::array{"GL_ARB_instanced_arrays", "GL_ARB_draw_instanced", "GL_ARB_texture_float"},
                               [](const char* name) { return sf::Context::isExtensionAvailable(name); });
}

/// Goes by the names that Mesa's and Apple's software drivers give themselves.
bool isSoftwareDriver() {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software Ras", "Software Renderer"},
        [](const char* name) { return driverString(gl::renderer).find(name) != std::string_view::npos; });
}

} // namespace

Instancer::Instancer() {
    const TransientContextLock lock;
    const bool isInCore = hasVersion(3.3f);
    if (!isInCore && !(hasVersion(2.1f) && hasInstancingExtensions())) {
        return;
    }
    const gl::Functions& gl = m_gl.emplace(isInCore);
    m_isEmulated = isSoftwareDriver();
    m_program = gl.integer(gl::maxVertexTextureImageUnits) > 0 ? link() : 0;
    if (isAvailable()) {
        m_matrix = gl.getUniformLocation(m_program, "matrix");
        m_frames = gl.getUniformLocation(m_program, "frames");
        m_frameSpacing = gl.getUniformLocation(m_program, "frameSpacing");
        gl.genBuffers(1, &m_buffer);
        gl.genTextures(1, &m_frameTexture);
    }
}

Instancer::~Instancer() {
    if (isAvailable()) {
        const TransientContextLock lock;
        m_gl->deleteProgram(m_program);
        m_gl->deleteTextures(1, &m_frameTexture);
        m_gl->deleteBuffers(1, &m_buffer);
    }
}

unsigned Instancer::link() const {
    const gl::Functions& gl = *m_gl;
    const unsigned program = gl.createProgram();
    for (const auto& [kind, source] :
         {std::pair{gl::vertexShader, shaders::vertex}, {gl::fragmentShader, shaders::fragment}}) {
        const unsigned shader = gl.createShader(kind);
        gl.shaderSource(shader, 1, &source, nullptr);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
    }
    for (unsigned location = 0; location < shaders::attributes.size(); ++location) {
        gl.bindAttribLocation(program, location, shaders::attributes[location]);
    }
    gl.linkProgram(program);
    int isLinked = 0;
    gl.getProgramiv(program, gl::linkStatus, &isLinked);
    if (isLinked == 0) {
        gl.deleteProgram(program);
    }
    gl.flush(); // So that other contexts see it.
    return isLinked != 0 ? program : 0;
}

bool Instancer::canDrawTo(sf::RenderTarget& target) const {
    return isAvailable() && target.setActive(true) && m_gl->integer(gl::currentProgram) == 0;
}

/// Into the bound texture, unless that has them, as it does from one frame to the next.
void Instancer::uploadFrames(std::span<const Region> frames) {
    const gl::Functions& gl = *m_gl;
    const std::uint64_t context = sf::Context::getActiveContextId();
    if (context == m_frameContext && frames.size() <= m_frameTable.size() &&
        std::memcmp(frames.data(), m_frameTable.data(), frames.size_bytes()) == 0) {
        return;
    }
    const std::size_t rows = (frames.size() + shaders::framesPerRow - 1) / shaders::framesPerRow;
    m_frameTable.resize(rows * shaders::framesPerRow);
    std::ranges::copy(frames, m_frameTable.begin());
    m_frameContext = context;
    gl.texParameteri(gl::texture2d, gl::textureMinFilter, gl::nearest);
    gl.texParameteri(gl::texture2d, gl::textureMagFilter, gl::nearest);
    gl.texImage2d(gl::texture2d, 0, gl::rgba32f, shaders::framesPerRow, static_cast<int>(rows), 0, gl::rgba, gl::floats,
                  m_frameTable.data());
    gl.uniform1i(m_frames, frameUnit);
    gl.uniform2f(m_frameSpacing, 1.f / shaders::framesPerRow, 1 / static_cast<float>(rows));
}

void Instancer::drawQuads(std::span<const SpriteInstance> instances) const {
    const gl::Functions& gl = *m_gl;
    // SFML remembers its arrays, and some drivers keep them where they keep a shader's attributes.
    gl.pushClientAttrib(gl::clientVertexArrayBit);
    for (const unsigned array : {gl::vertexArray, gl::colorArray, gl::textureCoordArray}) {
        gl.disableClientState(array);
    }

    // The buffer holds the instances, and then the corners, which the last instance reads as its next and ignores.
    constexpr int stride = sizeof(SpriteInstance);
    static_assert(sizeof(shaders::corners) >= stride);
    const auto bytes = static_cast<std::ptrdiff_t>(instances.size_bytes());
    constexpr std::ptrdiff_t cornerBytes = sizeof(shaders::corners);
    gl.bindBuffer(gl::arrayBuffer, m_buffer);
    gl.bufferData(gl::arrayBuffer, bytes + cornerBytes, nullptr, gl::streamDraw);
    gl.bufferSubData(gl::arrayBuffer, 0, bytes, instances.data());
    gl.bufferSubData(gl::arrayBuffer, bytes, cornerBytes, shaders::corners.data());
    unsigned location = 0;
    gl.vertexAttribPointer(location++, 2, gl::floats, 0, sizeof(Vec2), instances.size_bytes());
    for (const std::size_t first : {std::size_t{0}, sizeof(SpriteInstance)}) {
        gl.vertexAttribPointer(location++, 4, gl::floats, 0, stride, first + offsetof(SpriteInstance, center));
        gl.vertexAttribPointer(location++, 4, gl::unsignedByte, 1, stride, first + offsetof(SpriteInstance, color));
        gl.vertexAttribPointer(location++, 2, gl::unsignedShort, 0, stride, first + offsetof(SpriteInstance, turn));
    }
    for (location = 0; location < shaders::attributes.size(); ++location) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, location > 0 ? 1 : 0);
    }
    gl.drawArraysInstanced(gl::triangleStrip, 0, shaders::corners.size(), static_cast<int>(instances.size()));

    for (location = 0; location < shaders::attributes.size(); ++location) {
        gl.vertexAttribDivisor(location, 0);
        gl.disableVertexAttribArray(location);
    }
    gl.bindBuffer(gl::arrayBuffer, 0);
    gl.popClientAttrib();
}

void Instancer::draw(sf::RenderTarget& target, std::span<const SpriteInstance> instances,
                     std::span<const Region> frames, const sf::RenderStates& states) {
    // A triangle with no area makes SFML itself apply the view and the states, so that its cache of them stays true.
    const std::array<sf::Vertex, 3> nothing{};
    target.draw(nothing.data(), nothing.size(), sf::PrimitiveType::Triangles, states);

    const gl::Functions& gl = *m_gl;
    const bool isUnbound = gl.integer(gl::textureBinding2d) == 0; // SFML lets go of a render texture's at once.
    if (isUnbound) {
        bindInPixels(states.texture);
    }
    gl.useProgram(m_program);
    gl.uniformMatrix4fv(m_matrix, 1, 0, (target.getView().getTransform() * states.transform).getMatrix());
    gl.activeTexture(gl::texture0 + frameUnit);
    const unsigned otherTexture = gl.integer(gl::textureBinding2d);
    gl.bindTexture(gl::texture2d, m_frameTexture);
    uploadFrames(frames);

    drawQuads(instances);

    gl.bindTexture(gl::texture2d, otherTexture);
    gl.activeTexture(gl::texture0);
    gl.useProgram(0);
    if (isUnbound) {
        bindInPixels(nullptr);
    }
}

} // namespace mote::detail
