#pragma once

#include "mote/draw_list.hpp"
#include "shader_program.hpp"

#include <vector>

namespace mote::detail {

/// Sends a draw list's records to the active program, which has the attributes of instance_shaders.hpp.
class RecordDrawer {
public:
    /// The device has shaders, and outlives it.
    explicit RecordDrawer(const Device& device);
    RecordDrawer(const RecordDrawer&) = delete;
    RecordDrawer& operator=(const RecordDrawer&) = delete;
    ~RecordDrawer();

    /// `values` has one for each instance, or none. The device has instancing.
    void draw(ActiveProgram& program, Instances instances, std::span<const ParticleValues> values = {});
    /// `values` has one for each vertex, or none.
    void draw(std::span<const Vertex> vertices, std::span<const ParticleValues> values = {}) const;

private:
    void bindFrames(ActiveProgram& program, std::span<const Region> frames);
    /// Fills the buffer with these, one after the other, and lets it be the only source of vertices.
    void begin(std::initializer_list<std::span<const std::byte>> parts) const;
    /// Points attributes from `location` on to the vectors of `ParticleValues` from `vector` on. Returns the next
    /// location.
    [[nodiscard]] unsigned pointToValues(unsigned location, std::size_t vector, std::size_t offset) const;
    void enable(unsigned attributes) const;
    void end(unsigned attributes) const;

    const gl::Functions& m_gl;
    unsigned m_buffer = 0;
    unsigned m_frameTexture = 0;
    std::vector<Region> m_frameTable; ///< What the texture holds: whole rows.
    std::uint64_t m_frameContext = 0; ///< The context that filled it. Another need not see that yet.
};

} // namespace mote::detail
