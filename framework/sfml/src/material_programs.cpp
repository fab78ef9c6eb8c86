#include "material_programs.hpp"

#include "instance_shaders.hpp"
#include "material_shaders.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"
#include "mote/limits.hpp"

#include <vector>

namespace mote::detail {
namespace {

void appendMacros(const Material& material, std::string& text) {
    const auto define = [&](bool isOn, const char* name, std::size_t value = 1) {
        if (isOn) {
            text.append("#define ").append(name).append(" ").append(std::to_string(value)).append("\n");
        }
    };
    define(material.nearest, "NEAREST");
    define(material.blendsFrames, "BLENDS_FRAMES");
    define(material.scrolls, "SCROLLS");
    define(material.mask.has_value(), "MASK");
    define(!material.ramp.empty(), "RAMP", material.ramp.size());
    define(material.steppedRamp, "STEPPED_RAMP");
    define(material.pixelSize > 0, "CUTS");
    define(material.erosion.has_value(), "EROSION");
    define(!material.shader.empty(), "SHADER");
    define(material.distortion.has_value(), "DISTORTION",
           static_cast<std::size_t>(material.distortion.value_or(Distortion{}).direction));
}

/// The text as it follows Mote's own, with its lines numbered from 1.
std::string asContinuation(std::string_view glsl) {
    if (glsl.size() > limits::shaderSize) {
        throw Error{"it is longer than " + std::to_string(limits::shaderSize) + " bytes"};
    }
    return "#line 0\n" + std::string{withoutByteOrderMark(glsl)} + '\n';
}

std::unique_ptr<ShaderProgram> compile(const Device& device, const Material& material, Primitive primitive,
                                       std::string_view gamesOwn) {
    std::string head = shaders::version;
    appendMacros(material, head);
    head += shaders::materialVaryings;
    const std::string fragment = head + shaders::materialFragment + asContinuation(gamesOwn);
    std::vector<const char*> attributes(shaders::attributes.begin(), shaders::attributes.end());
    attributes.insert(attributes.end(), shaders::materialInstanceAttributes.begin(),
                      shaders::materialInstanceAttributes.end());
    auto program = primitive == Primitive::instances
                       ? std::make_unique<ShaderProgram>(device, head + shaders::expansion + shaders::materialInstances,
                                                         fragment, attributes)
                       : std::make_unique<ShaderProgram>(device, head + shaders::materialTriangles, fragment,
                                                         shaders::materialTriangleAttributes);
    if (!program->isLinked()) {
        throw Error{"it does not compile: " + program->log()};
    }
    return program;
}

} // namespace

ShaderProgram* MaterialPrograms::find(const Material& material, Primitive primitive, std::string& problem) {
    const Shader& shader = material.shader;
    const std::string& known = shader.source.empty() ? shader.loaded : shader.source;
    m_key = primitive == Primitive::instances ? "instances\n" : "triangles\n";
    appendMacros(material, m_key);
    m_key.append(shader.folder).append("\n").append(shader.name).append("\n").append(known);
    if (const auto found = m_programs.find(m_key); found != m_programs.end()) {
        return found->second.get();
    }
    std::unique_ptr<ShaderProgram>& program = m_programs[m_key];
    try {
        program =
            compile(m_device, material, primitive, known.empty() && !shader.empty() ? m_readShader(shader) : known);
    } catch (const Error& error) {
        problem = (shader.empty() ? "the built-in shader" : "the shader " + quote(shader.name)) + ": " + error.what();
    }
    return program.get();
}

} // namespace mote::detail
