#include "device.hpp"

#include "mote/detail/spelling.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include <algorithm>
#include <array>

namespace mote::detail {
namespace {

std::string_view driverString(unsigned which) {
    const char* text = gl::Function<const char*(unsigned)>{"glGetString"}(which);
    return text != nullptr ? text : "";
}

bool hasVersion(float version) {
    return readNumber(driverString(gl::version).substr(0, 3)) >= version;
}

/// Goes by the names that Mesa's and Apple's software drivers give themselves.
bool isSoftwareDriver() {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software Ras", "Software Renderer"},
        [](const char* name) { return driverString(gl::renderer).find(name) != std::string_view::npos; });
}

} // namespace

Device::Device() {
    const Lock lock;
    if (!hasVersion(2.1f)) {
        return;
    }
    const bool isInCore = hasVersion(3.3f);
    m_gl.emplace(isInCore);
    m_hasFloatTextures = isInCore || sf::Context::isExtensionAvailable("GL_ARB_texture_float");
    m_hasInstancing = m_hasFloatTextures && m_gl->integer(gl::maxVertexTextureImageUnits) > 0 &&
                      (isInCore || (sf::Context::isExtensionAvailable("GL_ARB_instanced_arrays") &&
                                    sf::Context::isExtensionAvailable("GL_ARB_draw_instanced")));
    m_isEmulated = isSoftwareDriver();
}

bool Device::canShade(sf::RenderTarget& target) const {
    return hasShaders() && target.setActive(true) && m_gl->integer(gl::currentProgram) == 0;
}

} // namespace mote::detail
