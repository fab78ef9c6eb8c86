#pragma once

#include <SFML/Window/Context.hpp>

#include <cstddef>

#ifdef _WIN32
#define MOTE_GL_CALL __stdcall
#else
#define MOTE_GL_CALL
#endif

/// The little of OpenGL that instancing and materials need, loaded through SFML so that there is no other library to
/// link.
namespace mote::detail::gl {

enum : unsigned { // NOLINT(performance-enum-size): they are passed as they are.
    clientVertexArrayBit = 0x0002,
    triangles = 0x0004,
    triangleStrip = 0x0005,
    texture2d = 0x0DE1,
    unsignedByte = 0x1401,
    unsignedShort = 0x1403,
    floats = 0x1406,
    rgba = 0x1908,
    renderer = 0x1F01,
    version = 0x1F02,
    nearest = 0x2600,
    textureMagFilter = 0x2800,
    textureMinFilter = 0x2801,
    textureBinding2d = 0x8069,
    vertexArray = 0x8074,
    colorArray = 0x8076,
    textureCoordArray = 0x8078,
    sampleBuffers = 0x80A8,
    texture0 = 0x84C0,
    rgba32f = 0x8814,
    rgba16f = 0x881A,
    arrayBuffer = 0x8892,
    streamDraw = 0x88E0,
    fragmentShader = 0x8B30,
    vertexShader = 0x8B31,
    maxVertexTextureImageUnits = 0x8B4C,
    linkStatus = 0x8B82,
    currentProgram = 0x8B8D,
    srgb8Alpha8 = 0x8C43,
    framebufferBinding = 0x8CA6,
    readFramebuffer = 0x8CA8,
    colorAttachment0 = 0x8CE0,
    framebufferSrgb = 0x8DB9,
};

template <class Signature>
class Function;

template <class Result, class... Args>
class Function<Result(Args...)> {
public:
    Function(const char* name) : m_pointer(reinterpret_cast<Pointer>(sf::Context::getFunction(name))) {}
    Result operator()(Args... args) const { return m_pointer(args...); }

private:
    using Pointer = Result(MOTE_GL_CALL*)(Args...);
    Pointer m_pointer;
};

/// Make it with a context active that has OpenGL 2.1. Call those of instancing and framebuffers only where they exist.
struct Functions {
    /// Before version 3.3, instancing has the names of its extensions.
    explicit Functions(bool isInCore)
        : vertexAttribDivisor(isInCore ? "glVertexAttribDivisor" : "glVertexAttribDivisorARB"),
          drawArraysInstanced(isInCore ? "glDrawArraysInstanced" : "glDrawArraysInstancedARB") {}

    Function<void()> flush = "glFlush";
    Function<void(unsigned, int*)> getIntegerv = "glGetIntegerv";
    Function<unsigned char(unsigned)> isEnabled = "glIsEnabled";

    Function<unsigned(unsigned)> createShader = "glCreateShader";
    Function<void(unsigned, int, const char* const*, const int*)> shaderSource = "glShaderSource";
    Function<void(unsigned)> compileShader = "glCompileShader";
    Function<void(unsigned, int, int*, char*)> getShaderInfoLog = "glGetShaderInfoLog";
    Function<void(unsigned, unsigned)> attachShader = "glAttachShader";
    Function<void(unsigned)> deleteShader = "glDeleteShader";
    Function<unsigned()> createProgram = "glCreateProgram";
    Function<void(unsigned, unsigned, const char*)> bindAttribLocation = "glBindAttribLocation";
    Function<void(unsigned)> linkProgram = "glLinkProgram";
    Function<void(unsigned, unsigned, int*)> getProgramiv = "glGetProgramiv";
    Function<void(unsigned, int, int*, char*)> getProgramInfoLog = "glGetProgramInfoLog";
    Function<void(unsigned)> useProgram = "glUseProgram";
    Function<void(unsigned)> deleteProgram = "glDeleteProgram";
    Function<int(unsigned, const char*)> getUniformLocation = "glGetUniformLocation";
    Function<void(int, int)> uniform1i = "glUniform1i";
    Function<void(int, float)> uniform1f = "glUniform1f";
    Function<void(int, float, float)> uniform2f = "glUniform2f";
    Function<void(int, int, const float*)> uniform4fv = "glUniform4fv";
    Function<void(int, int, unsigned char, const float*)> uniformMatrix4fv = "glUniformMatrix4fv";

    Function<void(int, unsigned*)> genBuffers = "glGenBuffers";
    Function<void(unsigned, unsigned)> bindBuffer = "glBindBuffer";
    Function<void(unsigned, std::ptrdiff_t, const void*, unsigned)> bufferData = "glBufferData";
    Function<void(unsigned, std::ptrdiff_t, std::ptrdiff_t, const void*)> bufferSubData = "glBufferSubData";
    Function<void(int, const unsigned*)> deleteBuffers = "glDeleteBuffers";
    Function<void(int, unsigned*)> genTextures = "glGenTextures";
    Function<void(unsigned)> activeTexture = "glActiveTexture";
    Function<void(unsigned, unsigned)> bindTexture = "glBindTexture";
    Function<void(unsigned, unsigned, int)> texParameteri = "glTexParameteri";
    Function<void(unsigned, int, int, int, int, int, unsigned, unsigned, const void*)> texImage2d = "glTexImage2D";
    Function<void(int, const unsigned*)> deleteTextures = "glDeleteTextures";
    Function<void(unsigned, int, int, int, int, int, int, int)> copyTexSubImage2d = "glCopyTexSubImage2D";

    // SFML needs these extensions for a multisampled render texture.
    Function<void(int, unsigned*)> genFramebuffers = "glGenFramebuffersEXT";
    Function<void(unsigned, unsigned)> bindFramebuffer = "glBindFramebufferEXT";
    Function<void(unsigned, unsigned, unsigned, unsigned, int)> framebufferTexture2d = "glFramebufferTexture2DEXT";
    Function<void(int, const unsigned*)> deleteFramebuffers = "glDeleteFramebuffersEXT";

    Function<void(unsigned)> pushClientAttrib = "glPushClientAttrib";
    Function<void()> popClientAttrib = "glPopClientAttrib";
    Function<void(unsigned)> disableClientState = "glDisableClientState";
    Function<void(unsigned)> disableVertexAttribArray = "glDisableVertexAttribArray";
    Function<void(unsigned)> enableVertexAttribArray = "glEnableVertexAttribArray";
    /// The last is an offset into the buffer, which OpenGL passes as a pointer.
    Function<void(unsigned, int, unsigned, unsigned char, int, std::size_t)> vertexAttribPointer =
        "glVertexAttribPointer";
    Function<void(unsigned, int, int)> drawArrays = "glDrawArrays";
    Function<void(unsigned, unsigned)> vertexAttribDivisor;
    Function<void(unsigned, int, int, int)> drawArraysInstanced;

    [[nodiscard]] unsigned integer(unsigned which) const {
        int value = 0;
        getIntegerv(which, &value);
        return static_cast<unsigned>(value);
    }
};

} // namespace mote::detail::gl
