#pragma once

#include <cstddef>

/// Input past one of these is refused. Work past one of the per-step bounds is skipped and counted.
namespace mote::limits {

inline constexpr std::size_t capacity = 1U << 25;        ///< Particles, summed over an effect's systems.
inline constexpr std::size_t systems = 1024;             ///< In one effect.
inline constexpr std::size_t depth = 32;                 ///< Levels of child systems, or of files that use files.
inline constexpr std::size_t parameters = 1024;          ///< That one system sees, the standard and inherited ones too.
inline constexpr std::size_t effectors = 1024;           ///< In one system.
inline constexpr std::size_t columns = 256;              ///< Numbers that one particle carries.
inline constexpr std::size_t storage = 0xFFFF'FFFF;      ///< Bytes of particle storage in one effect.
inline constexpr std::size_t events = 32;                ///< Event names in one system.
inline constexpr std::size_t keys = 1024;                ///< In one curve.
inline constexpr std::size_t fileSize = 16U << 20;       ///< Bytes of an effect file, with the files that it uses.
inline constexpr std::size_t imageFileSize = 128U << 20; ///< Bytes of an image file, also once inflated.
inline constexpr std::size_t shaderSize = 1U << 16;      ///< Bytes of a material's shader.
inline constexpr std::size_t imagePixels = 1U << 25;     ///< Of an image, and of all that loading one effect decodes.
inline constexpr float timeScale = 1000;                 ///< Of one system, or of a manager.
inline constexpr std::size_t nesting = 128;              ///< Levels of brackets in an effect file.
inline constexpr float magnitude = 1e9f;                 ///< Of any number in an effect.
inline constexpr float seconds = 3e7f;                   ///< One step, or any span of time in an effect.
inline constexpr std::size_t birthsPerUpdate = 1U << 20; ///< In one system, or twice its capacity a sub-step.
inline constexpr std::size_t eventsPerStep = 1U << 18;   ///< Of one name in one system, or its capacity if more.
inline constexpr std::size_t pulsesPerStep = 1024;       ///< Of one `Pulse` for one particle.
inline constexpr std::size_t savedPlays = 1U << 20;      ///< At once, in a manager that a snapshot holds.
inline constexpr float turnover = 1000;                  ///< Births a second for each slot of a sub-emitter's pool.
inline constexpr std::size_t subSteps = 4096;            ///< Into which one update is cut.
inline constexpr std::size_t formulaSize = 1024;         ///< Bytes.
inline constexpr std::size_t formulaNesting = 32;        ///< Levels of brackets, signs and conditionals.
inline constexpr std::size_t worldForces = 256;          ///< At once, in one manager.
inline constexpr float keyMemory = 5; ///< Seconds for which a manager knows the key of a play that has ended.

} // namespace mote::limits
