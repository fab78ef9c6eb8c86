#include "instancer.hpp"

#include "mote/detail/sfml_versions.hpp"
#include "mote/detail/spelling.hpp"

namespace mote::detail {
namespace {

// SFML sets the texture matrix to take pixels, and to turn a render texture's the right offset up.
constexpr const char* vertexSource = R"(#version 330 compatibility
layout(location = 0) in vec4 centerAndHalfSize;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 turnAndFrame;
uniform mat4 matrix;
uniform samplerBuffer frames;
out vec4 tint;
out vec2 texCoords;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = (2.0 * corner - 1.0) * centerAndHalfSize.zw;
    // Whole quarter turns are exact, which sin and cos need not be.
    int turn = int(turnAndFrame.x);
    offset = (turn & 0x4000) != 0 ? vec2(-offset.y, offset.x) : offset;
    offset = (turn & 0x8000) != 0 ? -offset : offset;
    float angle = float(turn & 0x3fff) * (6.28318531 / 65536.0);
    offset = angle > 0.0 ? cos(angle) * offset + sin(angle) * vec2(-offset.y, offset.x) : offset;
    gl_Position = matrix * vec4(centerAndHalfSize.xy + offset, 0.0, 1.0);
    vec4 frame = texelFetch(frames, int(turnAndFrame.y));
    texCoords = (gl_TextureMatrix[0] * vec4(frame.xy + corner * frame.zw, 0.0, 1.0)).xy;
    tint = color;
})";

constexpr const char* fragmentSource = R"(#version 330 compatibility
uniform sampler2D image;
in vec4 tint;
in vec2 texCoords;
void main() {
    gl_FragColor = tint * texture(image, texCoords);
})";

constexpr int frameUnit = 1;

} // namespace

Instancer::Instancer() {
    const TransientContextLock lock;
    const gl::Functions& gl = m_gl.emplace();
    const char* version = gl.getString(gl::version);
    if (version == nullptr || readNumber(std::string_view{version}.substr(0, 3)) < 3.3f) {
        return;
    }
    m_program = link();
    if (isAvailable()) {
        m_matrix = gl.getUniformLocation(m_program, "matrix");
        m_frames = gl.getUniformLocation(m_program, "frames");
        gl.genBuffers(1, &m_instanceBuffer);
        gl.genBuffers(1, &m_frameBuffer);
        gl.genTextures(1, &m_frameTexture);
    }
}

Instancer::~Instancer() {
    if (isAvailable()) {
        const TransientContextLock lock;
        m_gl->deleteProgram(m_program);
        m_gl->deleteTextures(1, &m_frameTexture);
        m_gl->deleteBuffers(1, &m_frameBuffer);
        m_gl->deleteBuffers(1, &m_instanceBuffer);
    }
}

unsigned Instancer::link() const {
    const gl::Functions& gl = *m_gl;
    const unsigned program = gl.createProgram();
    for (const auto& [kind, source] :
         {std::pair{gl::vertexShader, vertexSource}, {gl::fragmentShader, fragmentSource}}) {
        const unsigned shader = gl.createShader(kind);
        gl.shaderSource(shader, 1, &source, nullptr);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    int isLinked = 0;
    gl.getProgramiv(program, gl::linkStatus, &isLinked);
    if (isLinked == 0) {
        gl.deleteProgram(program);
    }
    return isLinked != 0 ? program : 0;
}

void Instancer::bindFrames(std::span<const Region> frames) const {
    const gl::Functions& gl = *m_gl;
    gl.bindBuffer(gl::arrayBuffer, m_frameBuffer);
    gl.bufferData(gl::arrayBuffer, static_cast<std::ptrdiff_t>(frames.size_bytes()), frames.data(), gl::streamDraw);
    gl.activeTexture(gl::texture0 + frameUnit);
    gl.bindTexture(gl::textureBuffer, m_frameTexture);
    gl.texBuffer(gl::textureBuffer, gl::rgba32f, m_frameBuffer);
    gl.uniform1i(m_frames, frameUnit);
}

void Instancer::bindInstances(std::span<const SpriteInstance> instances) const {
    const gl::Functions& gl = *m_gl;
    constexpr int stride = sizeof(SpriteInstance);
    gl.bindBuffer(gl::arrayBuffer, m_instanceBuffer);
    gl.bufferData(gl::arrayBuffer, static_cast<std::ptrdiff_t>(instances.size_bytes()), instances.data(),
                  gl::streamDraw);
    gl.vertexAttribPointer(0, 4, gl::floats, 0, stride, offsetof(SpriteInstance, center));
    gl.vertexAttribPointer(1, 4, gl::unsignedByte, 1, stride, offsetof(SpriteInstance, color));
    gl.vertexAttribPointer(2, 2, gl::unsignedShort, 0, stride, offsetof(SpriteInstance, turn));
    for (const unsigned attribute : {0U, 1U, 2U}) {
        gl.enableVertexAttribArray(attribute);
        gl.vertexAttribDivisor(attribute, 1);
    }
}

void Instancer::draw(sf::RenderTarget& target, std::span<const SpriteInstance> instances,
                     std::span<const Region> frames, const sf::RenderStates& states) {
    if (!target.setActive(true)) {
        return;
    }
    // A triangle with no area makes SFML itself apply the view and the states, so that its cache of them stays true.
    const std::array<sf::Vertex, 3> nothing{};
    target.draw(nothing.data(), nothing.size(), sf::PrimitiveType::Triangles, states);

    const gl::Functions& gl = *m_gl;
    const unsigned program = gl.binding(gl::currentProgram);
    const unsigned buffer = gl.binding(gl::arrayBufferBinding);
    const unsigned vertexArray = gl.binding(gl::vertexArrayBinding);
    const bool isUnbound = gl.binding(gl::textureBinding2d) == 0; // SFML lets go of a render texture's at once.
    if (isUnbound) {
        bindInPixels(states.texture);
    }

    unsigned ownArray = 0; // Contexts do not share these.
    gl.genVertexArrays(1, &ownArray);
    gl.bindVertexArray(ownArray);
    gl.useProgram(m_program);
    gl.uniformMatrix4fv(m_matrix, 1, 0, (target.getView().getTransform() * states.transform).getMatrix());
    bindFrames(frames);
    bindInstances(instances);
    gl.drawArraysInstanced(gl::triangleStrip, 0, 4, static_cast<int>(instances.size()));

    gl.bindTexture(gl::textureBuffer, 0);
    gl.activeTexture(gl::texture0);
    gl.bindBuffer(gl::arrayBuffer, buffer);
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    gl.deleteVertexArrays(1, &ownArray);
    if (isUnbound) {
        bindInPixels(nullptr);
    }
}

} // namespace mote::detail
