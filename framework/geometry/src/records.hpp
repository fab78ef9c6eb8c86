#pragma once

#include "grow_to.hpp"
#include "mote/detail/column_allocator.hpp"
#include "sprite_output.hpp"

#include <vector>

namespace mote::detail {

/// The vertices and the instances of a draw list. Their memory only grows, and moves when it does.
class Records {
public:
    void clear() noexcept { m_verticesUsed = m_instancesUsed = 0; }

    /// How many instances, or vertices, count.
    [[nodiscard]] std::size_t& used(bool instances) noexcept { return instances ? m_instancesUsed : m_verticesUsed; }
    [[nodiscard]] static std::size_t perQuad(bool instances) noexcept { return instances ? 1 : verticesPerQuad; }

    /// Makes room for so many quads after those that count.
    void reserve(bool instances, std::size_t quads) {
        const std::size_t size = used(instances) + quads * perQuad(instances) + 1;
        instances ? growTo(m_instances, size) : growTo(m_vertices, size);
    }

    [[nodiscard]] SpriteOutput outputAt(bool instances, std::size_t first) noexcept {
        return instances ? SpriteOutput{&m_instances[first], SpriteRecord::instance}
                         : SpriteOutput{&m_vertices[first], SpriteRecord::quad};
    }

    [[nodiscard]] std::span<const Vertex> vertices() const noexcept { return {m_vertices.data(), m_verticesUsed}; }
    [[nodiscard]] std::span<const SpriteInstance> instances() const noexcept {
        return {m_instances.data(), m_instancesUsed};
    }

private:
    std::vector<Vertex, ColumnAllocator<Vertex>> m_vertices;
    std::size_t m_verticesUsed = 0;
    std::vector<SpriteInstance, ColumnAllocator<SpriteInstance>> m_instances;
    std::size_t m_instancesUsed = 0;
};

} // namespace mote::detail
