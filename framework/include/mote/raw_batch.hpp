#pragma once

#include "mote/function_ref.hpp"
#include "mote/ports.hpp"
#include "mote/pose.hpp"
#include "mote/raw_column.hpp"
#include "mote/surface_tag.hpp"
#include "mote/time.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace mote {

class Neighbors;

namespace detail {
class BatchRunner;
} // namespace detail

/// Something that happened to a particle during its step, in the system's own coordinates.
struct Occurrence {
    float after = 0; ///< Seconds into the particle's step.
    Vec3 position{};
    Vec3 velocity{};
    Vec3 normal{};
    std::uint32_t serial = 0; ///< Tells it from the particle's other events of the name, the same at any frame rate.
    SurfaceTag surface{};
};

/// How much the pose enlarges a system in world space. An effector multiplies its own lengths, speeds and accelerations
/// by it, so that a scaled effect keeps its shape. In local space it is 1, since the pose applies when drawing.
struct Magnification {
    float overall = 1;
    Vec3 alongAxes{1, 1, 1}; ///< Those of the world, for what has a direction in it, such as gravity.

    friend constexpr bool operator==(const Magnification&, const Magnification&) = default;
};

/// Contiguous particles, as plain columns: what vector code wants. `Batch` is the same with Eigen arrays.
///
/// Some slots may be holes, whose values mean nothing and may be overwritten freely. Pointers last until the hook
/// returns.
///
/// The particles are one system's, unless the part shares batches: a type `T` that has `using SharesBatches = T;` may
/// get those of several plays at once, so that even a uniform or `dt` may differ between slots.
class RawBatch {
public:
    /// For overwriting a column in one pass: read `from`, and fill all of `to`. They may be the same memory.
    struct Change {
        RawColumn from;
        float* to = nullptr;
    };

    RawBatch(const RawBatch&) = delete;
    RawBatch& operator=(const RawBatch&) = delete;
    ~RawBatch() = default;

    /// Slots, holes included.
    [[nodiscard]] std::size_t size() const noexcept { return m_size; }
    /// 2 or 3. In 2D every z reads as 0, and what is written to it is dropped.
    [[nodiscard]] std::size_t dimensions() const noexcept { return m_dimensions; }
    /// Seconds: the step's length for old particles, and each one's own share of it for the newborn and the dying.
    [[nodiscard]] RawColumn dt() const noexcept { return m_dt; }
    /// That of the slot's system. The slot matters only to a part that shares batches.
    [[nodiscard]] const Magnification& magnification(std::size_t slot = 0) const noexcept;
    /// From the emitter's present coordinates, in which `param::target` is, to those of the slot's particles.
    [[nodiscard]] Transform emitterFrame(std::size_t slot = 0) const noexcept;
    /// The system's particles as the step began, for an effector that has set `Plan::neighborRadius`.
    /// Include <mote/neighbors.hpp>.
    [[nodiscard]] const Neighbors& neighbors() const noexcept;
    /// For a part that shares batches: works out one number for each system in the batch, and gives it to all of
    /// that system's slots. `valueAt` gets one of those slots.
    [[nodiscard]] RawColumn perSystem(FunctionRef<float(std::size_t slot)> valueAt);
    /// Whether these particles were born in this step.
    [[nodiscard]] bool areNewborn() const noexcept { return m_areNewborn; }
    /// `param::time` and `param::age` to the tick, for what repeats after days. The effector must read that parameter.
    [[nodiscard]] Time exactTime(std::size_t slot) const noexcept;
    [[nodiscard]] Time exactAge(std::size_t slot) const noexcept;
    /// The system's enabled effectors in order, for those that must act together.
    [[nodiscard]] std::span<const Effector* const> effectors() const noexcept;
    /// As the last hook with a `Step` left it.
    [[nodiscard]] std::span<const float> list(const ListState& state) const;

    [[nodiscard]] RawColumn read(const AnyInput& input, std::size_t component = 0) {
        return input.binding.from[component].kind == Kind::constant ? RawColumn{nullptr, input.constant[component]}
                                                                    : read(input.binding, component, &input);
    }
    [[nodiscard]] RawColumn read(const AnyPort& port, std::size_t component = 0) {
        return read(port.binding, component, nullptr);
    }
    /// The column, holding the present values.
    [[nodiscard]] float* write(const AnyPort& port, std::size_t component = 0) {
        const detail::Source& target = port.binding.to[component];
        return isPlainColumn(target) ? m_writable[target.index] : build(port, component);
    }
    [[nodiscard]] Change change(const AnyPort& port, std::size_t component = 0);
    /// False where a port that `Sets` names a uniform, or the z of a 2D system.
    [[nodiscard]] static bool isVarying(const AnyPort& port, std::size_t component = 0) noexcept {
        return port.binding.to[component].kind == Kind::column;
    }

    template <class T, Access Use>
        requires(!Numeric<T>)
    [[nodiscard]] auto objects(const Port<T, Use>& port) {
        const bool isUniform = port.binding.from[0].kind == Kind::uniform;
        if constexpr (Use == Access::read) {
            return ObjectColumn<const T>{static_cast<const T*>(readObjects(port)), isUniform};
        } else {
            return ObjectColumn<T>{static_cast<T*>(writeObjects(port)), isUniform};
        }
    }

    /// Evenly in [0, 1), and a pure function of the seed, the particle, the effector and `key`.
    [[nodiscard]] float* random(std::uint32_t key);
    /// A column to work in, holding anything.
    [[nodiscard]] float* scratch();

    [[nodiscard]] bool alive(std::size_t slot) const noexcept { return m_normalizedAge[slot] < 1; }
    /// Below 1 in the slots that are alive.
    [[nodiscard]] const float* normalizedAge() const noexcept { return m_normalizedAge; }
    [[nodiscard]] std::uint64_t id(std::size_t slot) const noexcept;

    /// Ends a particle in `update`: at the end of its step, or where and when `last` says. The earliest end
    /// counts, and events later than it are dropped. It becomes a hole once the remaining effectors have run.
    void kill(std::size_t slot, const std::optional<Occurrence>& last = {});
    /// Whether anyone would hear of `record`.
    [[nodiscard]] bool isHeard(const Raises& event) const noexcept;
    void record(const Raises& event, std::size_t slot, const Occurrence& occurrence);

    /// What the game gave to `provide` under this name. Throws `Error` if it gave no `T`.
    template <class T>
    [[nodiscard]] const T& provided(std::string_view name) const {
        return **providedValue(name, typeid(std::shared_ptr<const T>)).template as<std::shared_ptr<const T>>();
    }

private:
    friend class detail::BatchRunner;
    using Kind = detail::Source::Kind;

    explicit RawBatch(detail::BatchRunner& runner) : m_runner(runner) {}
    [[nodiscard]] static bool isPlainColumn(const detail::Source& source) noexcept {
        return source.kind == Kind::column && !source.isRebuilt;
    }
    /// Small systems spend much of their time here, so the usual cases need no call.
    [[nodiscard]] RawColumn read(const detail::Binding& binding, std::size_t component, const AnyInput* input) {
        const detail::Source& source = binding.from[component];
        if (source.kind == Kind::uniform && m_uniforms != nullptr) {
            return {nullptr, m_uniforms[source.index]};
        }
        return isPlainColumn(source) ? RawColumn{m_columns[source.index]} : workOut(binding, component, input);
    }
    [[nodiscard]] RawColumn workOut(const detail::Binding& binding, std::size_t component, const AnyInput* input);
    [[nodiscard]] float* build(const AnyPort& port, std::size_t component);
    [[nodiscard]] const void* readObjects(const AnyPort& port) const;
    [[nodiscard]] void* writeObjects(const AnyPort& port);
    [[nodiscard]] const Value& providedValue(std::string_view name, const std::type_info& type) const;

    detail::BatchRunner& m_runner;
    std::size_t m_size = 0;
    std::size_t m_dimensions = 2;
    RawColumn m_dt;
    const float* m_normalizedAge = nullptr;
    const float* const* m_columns = nullptr;
    float* const* m_writable = nullptr; ///< `m_columns`, or only its scratch ones if the system is just being read.
    const float* m_uniforms = nullptr;  ///< Null while they may differ between slots.
    bool m_areNewborn = false;
};

} // namespace mote
