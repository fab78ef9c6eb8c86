#pragma once

#include "mote/function_ref.hpp"
#include "mote/param.hpp"
#include "mote/pose.hpp"
#include "mote/raw_column.hpp"

#include <array>
#include <cstdint>
#include <iterator>

namespace mote {

namespace detail {
class BatchRunner;
struct Instance;
struct ParticlesAccess;

/// The columns that cosmetic effectors can fill: those from the angle to the frame.
inline constexpr std::size_t mostCosmeticColumns = standard::frame - standard::angle + 1;
} // namespace detail

/// A particle as it appears in the world, with its system's pose and tint applied.
struct Sprite {
    Vec3 position{};
    Vec3 center{};   ///< Of the quad, which trails the position if it is a streak.
    Vec2 size{};     ///< Negative where mirrored.
    float angle = 0; ///< Degrees.
    Color color{};
};

/// What turns a system's columns into sprites.
struct Appearance {
    Transform transform{}; ///< For positions and velocities.
    Vec2 scale{1, 1};      ///< Multiplies width and height.
    float angleFactor = 1; ///< 1 or -1.
    float angleOffset = 0; ///< Degrees, added after the factor.
    Color tint{};

    friend constexpr bool operator==(const Appearance&, const Appearance&) = default;
};

/// Contiguous slots of a system, as columns in its own coordinates. Some may be holes.
/// It is a view that lasts for the call of `Particles::visitSlice`.
class Slice {
public:
    [[nodiscard]] std::size_t size() const noexcept { return m_size; }
    [[nodiscard]] bool alive(std::size_t slot) const noexcept { return m_normalizedAge[slot] < 1; }

    /// Throws `Error` for a missing name or another type, and for those that do not outlast a step's batch: the age
    /// and speed, and forces that differ between particles.
    template <Numeric T>
    [[nodiscard]] RawColumn read(Param<T> parameter, std::size_t component = 0) const {
        return numbers(parameter, component);
    }

    template <class T>
        requires(!Numeric<T>)
    [[nodiscard]] ObjectColumn<const T> read(Param<T> parameter) const {
        const auto [data, isUniform] = objects(parameter);
        return {static_cast<const T*>(data), isUniform};
    }

    /// The velocity that a sprite of `Style::facingVelocity` is seen to have, with `SpeedScale` and offsets such as
    /// `Orbit`'s. At rest it is next to nothing, and keeps its last direction.
    [[nodiscard]] RawColumn seenVelocity(std::size_t component) const;

    /// For ribbons: particles with equal `strand` form one band, in which `link` counts the births.
    struct Strands {
        RawColumn strand;
        RawColumn link;
    };
    [[nodiscard]] Strands strands() const;

private:
    friend class Particle;
    friend class Particles;
    friend struct detail::ParticlesAccess;

    Slice() = default;
    [[nodiscard]] RawColumn numbers(const detail::ParamKey& key, std::size_t component) const;
    [[nodiscard]] std::pair<const void*, bool> objects(const detail::ParamKey& key) const;

    const detail::Instance* m_instance = nullptr;
    const float* m_normalizedAge = nullptr;
    const float* const* m_cosmetics = nullptr; ///< The columns that cosmetic effectors have filled.
    detail::BatchRunner* m_packed = nullptr;   ///< If set, it holds the columns instead of the ring.
    std::size_t m_first = 0;
    std::size_t m_size = 0;
};

/// One living particle. It is a view that lasts until the system next changes.
class Particle {
public:
    Particle(const Slice& slice, std::size_t slot) noexcept;

    /// The same at any frame rate, and below 2^53.
    [[nodiscard]] std::uint64_t id() const noexcept;
    /// Seconds.
    [[nodiscard]] float age() const noexcept;
    [[nodiscard]] Sprite sprite() const;

    /// A uniform or a varying alike, in the system's own coordinates.
    template <class T>
    [[nodiscard]] T get(Param<T> parameter) const {
        if constexpr (Numeric<T>) {
            return numbers(parameter).template as<T>();
        } else {
            return m_slice.read(parameter)[m_slot];
        }
    }

private:
    [[nodiscard]] Numbers numbers(const detail::ParamKey& key) const;
    [[nodiscard]] float fixedColumn(std::size_t column) const noexcept;

    Slice m_slice;
    std::size_t m_slot;
    std::array<float, detail::mostCosmeticColumns> m_cosmetics{}; ///< Its own, which outlast the slice's columns.
};

/// A system's living particles, oldest first. It is a view that lasts until the system next changes.
class Particles {
public:
    class Iterator {
    public:
        using value_type = Particle;            // NOLINT(readability-identifier-naming)
        using difference_type = std::ptrdiff_t; // NOLINT(readability-identifier-naming)

        [[nodiscard]] Particle operator*() const noexcept;
        Iterator& operator++();
        void operator++(int) { ++*this; }
        [[nodiscard]] bool operator==(std::default_sentinel_t /*end*/) const noexcept { return m_slice.size() == 0; }

    private:
        friend class Particles;
        static constexpr std::size_t blockSize = 64;

        explicit Iterator(const detail::Instance& instance);
        void skipHoles();
        void loadNextBlock();

        Slice m_slice; ///< A block of at most `blockSize` slots.
        std::size_t m_slot = 0;
        std::size_t m_sliceIndex = 0;
        std::size_t m_slotsLoaded = 0; ///< Of that slice.
        std::array<std::array<float, blockSize>, detail::mostCosmeticColumns> m_cosmetics{};
    };

    [[nodiscard]] Iterator begin() const { return Iterator{*m_instance}; }
    [[nodiscard]] static std::default_sentinel_t end() noexcept { return {}; }
    [[nodiscard]] std::size_t size() const noexcept;
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

    /// The same particles as columns, for renderers. Sizes and colours that follow curves are worked out for the call.
    /// A slice past the last is empty.
    [[nodiscard]] std::size_t sliceCount() const noexcept;
    void visitSlice(std::size_t index, FunctionRef<void(const Slice&)> visit) const;
    [[nodiscard]] Appearance appearance() const;

private:
    friend struct detail::ParticlesAccess;

    explicit Particles(const detail::Instance& instance) noexcept : m_instance(&instance) {}

    const detail::Instance* m_instance;
};

} // namespace mote
