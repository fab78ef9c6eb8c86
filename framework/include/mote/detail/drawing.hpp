#pragma once

#include "mote/detail/spent_trail.hpp"
#include "mote/manager.hpp"

#include <span>

/// What building geometry needs of the framework, beside its public headers.
namespace mote::detail {

/// A slice as the pool stores it, for reading uniforms and ages. It lacks the results of cosmetic effectors, such as
/// the sizes and colours of curves, which `Particles::visitSlice` works out.
[[nodiscard]] Slice storedSlice(const Particles& particles, std::size_t index) noexcept;

/// The same as `Particle::id`.
[[nodiscard]] std::uint64_t idAt(const Slice& slice, std::size_t slot) noexcept;
[[nodiscard]] std::uint64_t seedOf(const Particles& particles) noexcept;

[[nodiscard]] Time clockOf(const Particles& particles) noexcept;
/// From the emitter's coordinates, in which `param::target` is, to those of the particles.
[[nodiscard]] Transform emitterFrameOf(const Particles& particles) noexcept;
[[nodiscard]] std::span<const SpentTrail> spentTrailsOf(const Particles& particles) noexcept;
/// Gives the strand of each ribbon that still grows, and where its next particle would start, in the particles'
/// coordinates.
void forEachRibbonHead(const Particles& particles, FunctionRef<void(float strand, Vec3 position)> visit);

/// Systems with the same key have one program, and the same texture, sheet, blend, sort, style, material and band.
[[nodiscard]] std::uint64_t lookKeyOf(const Particles& particles) noexcept;

/// What `visitPacked` takes at once.
inline constexpr std::size_t mostPackedSystems = 32;
inline constexpr std::size_t mostPackedParticles = 2048;

/// Whether the system is small, and its effectors can work on it together with others. It has at most 512 particles.
[[nodiscard]] bool canBePacked(const Particles& particles) noexcept;
/// Gives `visit` one slice with no holes: the particles of each system in turn, which all have one look key. Only the
/// numbers that make a sprite can be read from it.
void visitPacked(std::span<const Particles* const> systems, FunctionRef<void(const Slice&)> visit);

enum class Sight : std::uint8_t { inView, outOfView, unknown };

/// What the stored columns alone tell of whether any of a 2D system's particles is in view. `stretch` is the most that
/// the sheet multiplies a sprite's height by.
[[nodiscard]] Sight sightOf(const Particles& particles, const Bounds& view, float stretch);

/// Asks for the memory of the next few plays, while the first of `coming` is drawn.
void prefetchDrawing(std::span<const Manager::Entry> coming) noexcept;

} // namespace mote::detail
