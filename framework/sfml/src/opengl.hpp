#pragma once

#include <SFML/Window/Context.hpp>

#include <cstddef>

#ifdef _WIN32
#define MOTE_GL_CALL __stdcall
#else
#define MOTE_GL_CALL
#endif

/// The little of OpenGL 3.3 that instancing needs, loaded through SFML so that there is no other library to link.
namespace mote::detail::gl {

enum : unsigned { // NOLINT(performance-enum-size): they are passed as they are.
    triangleStrip = 0x0005,
    unsignedByte = 0x1401,
    unsignedShort = 0x1403,
    floats = 0x1406,
    version = 0x1F02,
    textureBinding2d = 0x8069,
    texture0 = 0x84C0,
    vertexArrayBinding = 0x85B5,
    rgba32f = 0x8814,
    arrayBuffer = 0x8892,
    arrayBufferBinding = 0x8894,
    streamDraw = 0x88E0,
    fragmentShader = 0x8B30,
    vertexShader = 0x8B31,
    linkStatus = 0x8B82,
    currentProgram = 0x8B8D,
    textureBuffer = 0x8C2A,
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

/// Make it with a context active. All but `getString` may be missing below version 3.3.
struct Functions {
    Function<const char*(unsigned)> getString = "glGetString";
    Function<void(unsigned, int*)> getIntegerv = "glGetIntegerv";

    Function<unsigned(unsigned)> createShader = "glCreateShader";
    Function<void(unsigned, int, const char* const*, const int*)> shaderSource = "glShaderSource";
    Function<void(unsigned)> compileShader = "glCompileShader";
    Function<void(unsigned, unsigned)> attachShader = "glAttachShader";
    Function<void(unsigned)> deleteShader = "glDeleteShader";
    Function<unsigned()> createProgram = "glCreateProgram";
    Function<void(unsigned)> linkProgram = "glLinkProgram";
    Function<void(unsigned, unsigned, int*)> getProgramiv = "glGetProgramiv";
    Function<void(unsigned)> useProgram = "glUseProgram";
    Function<void(unsigned)> deleteProgram = "glDeleteProgram";
    Function<int(unsigned, const char*)> getUniformLocation = "glGetUniformLocation";
    Function<void(int, int)> uniform1i = "glUniform1i";
    Function<void(int, int, unsigned char, const float*)> uniformMatrix4fv = "glUniformMatrix4fv";

    Function<void(int, unsigned*)> genBuffers = "glGenBuffers";
    Function<void(unsigned, unsigned)> bindBuffer = "glBindBuffer";
    Function<void(unsigned, std::ptrdiff_t, const void*, unsigned)> bufferData = "glBufferData";
    Function<void(int, const unsigned*)> deleteBuffers = "glDeleteBuffers";
    Function<void(int, unsigned*)> genTextures = "glGenTextures";
    Function<void(unsigned)> activeTexture = "glActiveTexture";
    Function<void(unsigned, unsigned)> bindTexture = "glBindTexture";
    Function<void(unsigned, unsigned, unsigned)> texBuffer = "glTexBuffer";
    Function<void(int, const unsigned*)> deleteTextures = "glDeleteTextures";

    Function<void(int, unsigned*)> genVertexArrays = "glGenVertexArrays";
    Function<void(unsigned)> bindVertexArray = "glBindVertexArray";
    Function<void(int, const unsigned*)> deleteVertexArrays = "glDeleteVertexArrays";
    Function<void(unsigned)> enableVertexAttribArray = "glEnableVertexAttribArray";
    /// The last is an offset into the buffer, which OpenGL passes as a pointer.
    Function<void(unsigned, int, unsigned, unsigned char, int, std::size_t)> vertexAttribPointer =
        "glVertexAttribPointer";
    Function<void(unsigned, unsigned)> vertexAttribDivisor = "glVertexAttribDivisor";
    Function<void(unsigned, int, int, int)> drawArraysInstanced = "glDrawArraysInstanced";

    [[nodiscard]] unsigned binding(unsigned which) const {
        int name = 0;
        getIntegerv(which, &name);
        return static_cast<unsigned>(name);
    }
};

} // namespace mote::detail::gl
