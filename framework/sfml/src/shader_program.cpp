#include "shader_program.hpp"

#include "mote/detail/sfml_versions.hpp"

#include <utility>

namespace mote::detail {
namespace {

std::string logOf(unsigned object, const gl::Function<void(unsigned, int, int*, char*)>& getLog) {
    std::string log(1024, '\0');
    int length = 0;
    getLog(object, static_cast<int>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

} // namespace

ShaderProgram::ShaderProgram(const Device& device, const std::string& vertex, const std::string& fragment,
                             std::span<const char* const> attributes)
    : m_device(device) {
    const Device::Lock lock;
    const gl::Functions& gl = device.gl();
    m_program = gl.createProgram();
    for (const auto& [kind, source] :
         {std::pair{gl::vertexShader, vertex.c_str()}, {gl::fragmentShader, fragment.c_str()}}) {
        const unsigned shader = gl.createShader(kind);
        gl.shaderSource(shader, 1, &source, nullptr);
        gl.compileShader(shader);
        m_log += logOf(shader, gl.getShaderInfoLog);
        gl.attachShader(m_program, shader);
        gl.deleteShader(shader);
    }
    for (unsigned location = 0; location < attributes.size(); ++location) {
        gl.bindAttribLocation(m_program, location, attributes[location]);
    }
    gl.linkProgram(m_program);
    int isLinked = 0;
    gl.getProgramiv(m_program, gl::linkStatus, &isLinked);
    if (isLinked == 0) {
        m_log = m_log.empty() ? logOf(m_program, gl.getProgramInfoLog) : m_log;
        m_log.erase(m_log.find_last_not_of(" \r\n") + 1);
        gl.deleteProgram(std::exchange(m_program, 0));
    }
    gl.flush(); // So that other contexts see it.
}

ShaderProgram::~ShaderProgram() {
    const Device::Lock lock;
    m_device.gl().deleteProgram(m_program);
}

ActiveProgram::ActiveProgram(ShaderProgram& program, sf::RenderTarget& target, const sf::RenderStates& states)
    : m_program(program), m_gl(program.m_device.gl()) {
    // A triangle with no area makes SFML itself apply the view and the states, so that its cache of them stays true.
    const std::array<sf::Vertex, 3> nothing{};
    target.draw(nothing.data(), nothing.size(), sf::PrimitiveType::Triangles, states);

    m_wasUnbound = m_gl.integer(gl::textureBinding2d) == 0; // SFML lets go of a render texture's at once.
    if (m_wasUnbound) {
        bindInPixels(states.texture);
    }
    m_gl.useProgram(program.m_program);
    m_gl.uniformMatrix4fv(locationOf("matrix"), 1, 0, (target.getView().getTransform() * states.transform).getMatrix());
}

ActiveProgram::~ActiveProgram() {
    for (unsigned unit = m_units; unit > 0; --unit) {
        m_gl.activeTexture(gl::texture0 + unit);
        m_gl.bindTexture(gl::texture2d, m_otherTextures[unit - 1]);
    }
    m_gl.activeTexture(gl::texture0);
    m_gl.useProgram(0);
    if (m_wasUnbound) {
        bindInPixels(nullptr);
    }
}

void ActiveProgram::set(const char* name, std::span<const Color> values) {
    static_assert(sizeof(Color) == 4 * sizeof(float));
    m_gl.uniform4fv(locationOf(name), static_cast<int>(values.size()), &values.front().r);
}

void ActiveProgram::bind(const char* sampler, unsigned texture) {
    m_gl.activeTexture(gl::texture0 + m_units + 1);
    m_otherTextures.at(m_units++) = m_gl.integer(gl::textureBinding2d);
    m_gl.bindTexture(gl::texture2d, texture);
    m_gl.uniform1i(locationOf(sampler), static_cast<int>(m_units));
}

int ActiveProgram::locationOf(const char* name) {
    const auto [entry, isNew] = m_program.m_uniforms.try_emplace(name);
    if (isNew) {
        entry->second = m_gl.getUniformLocation(m_program.m_program, name);
    }
    return entry->second;
}

} // namespace mote::detail
