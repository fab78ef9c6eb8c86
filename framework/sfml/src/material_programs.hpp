#pragma once

#include "mote/draw_list.hpp"
#include "shader_program.hpp"

#include <functional>
#include <memory>

namespace mote::detail {

/// The variants of the materials' shader. Each is compiled when it is first asked for.
class MaterialPrograms {
public:
    /// Gives a shader's GLSL, or throws `Error`.
    using ReadShader = std::function<std::string(const Shader&)>;

    /// The device has shaders, and outlives it.
    MaterialPrograms(const Device& device, ReadShader readShader)
        : m_device(device), m_readShader(std::move(readShader)) {}

    /// Null if it cannot be had. The first such answer also sets `problem`.
    [[nodiscard]] ShaderProgram* find(const Material& material, Primitive primitive, std::string& problem);
    /// So that shaders are read again.
    void clear() noexcept { m_programs.clear(); }

private:
    const Device& m_device;
    ReadShader m_readShader;
    /// By the macros, and then the game's shader. Null for those that failed.
    std::map<std::string, std::unique_ptr<ShaderProgram>, std::less<>> m_programs;
    std::string m_key; ///< Kept for its memory.
};

} // namespace mote::detail
