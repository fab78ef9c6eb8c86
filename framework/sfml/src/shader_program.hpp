#pragma once

#include "device.hpp"
#include "mote/vector.hpp"

#include <SFML/Graphics/RenderStates.hpp>

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace mote::detail {

/// A linked vertex and fragment shader. Unlike `sf::Shader` it takes attributes, and tells why it did not compile.
class ShaderProgram {
public:
    /// `attributes` are by location. The device has shaders, and outlives it.
    ShaderProgram(const Device& device, const std::string& vertex, const std::string& fragment,
                  std::span<const char* const> attributes);
    ShaderProgram(const ShaderProgram&) = delete;
    ShaderProgram& operator=(const ShaderProgram&) = delete;
    ~ShaderProgram();

    [[nodiscard]] bool isLinked() const noexcept { return m_program != 0; }
    /// What the driver has said against it.
    [[nodiscard]] const std::string& log() const noexcept { return m_log; }

private:
    friend class ActiveProgram;

    const Device& m_device;
    unsigned m_program = 0;
    std::string m_log;
    std::map<std::string_view, int> m_uniforms; ///< Locations, by names that are literals.
};

/// While it lives, draw calls go to the target through a program, with the states' texture and blend mode. It then
/// leaves OpenGL as SFML believes it to be. The program's `matrix` leads from the vertices into clip space.
class ActiveProgram {
public:
    /// The states have no shader.
    ActiveProgram(ShaderProgram& program, sf::RenderTarget& target, const sf::RenderStates& states);
    ActiveProgram(const ActiveProgram&) = delete;
    ActiveProgram& operator=(const ActiveProgram&) = delete;
    ~ActiveProgram();

    /// Each name is a literal. A uniform that the program does not use is passed over.
    void set(const char* name, float value) { m_gl.uniform1f(locationOf(name), value); }
    void set(const char* name, Vec2 value) { m_gl.uniform2f(locationOf(name), value.x, value.y); }
    void set(const char* name, const Color& value) { set(name, {&value, 1}); }
    void set(const char* name, std::span<const Color> values);
    /// Gives a sampler a texture unit of its own, which stays the active one.
    void bind(const char* sampler, unsigned texture);

private:
    [[nodiscard]] int locationOf(const char* name);

    ShaderProgram& m_program;
    const gl::Functions& m_gl;
    bool m_wasUnbound = false;
    std::array<unsigned, 5> m_otherTextures{}; ///< What the units from 1 on had.
    unsigned m_units = 0;
};

} // namespace mote::detail
