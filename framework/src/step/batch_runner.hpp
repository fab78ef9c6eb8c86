#pragma once

#include "instance/instance.hpp"
#include "mote/function_ref.hpp"
#include "mote/newborn.hpp"
#include "mote/particles.hpp"
#include "step/workspace.hpp"

#include <hwy/base.h>

#include <bitset>

namespace mote::detail {

/// What the batches of one system's step share.
struct StepFrame {
    const Instance& instance;
    Time start{};
    Time end{};
    std::uint32_t wantedEvents = 0; ///< A bit for each that a listener or a sub-emitter would hear of.
    bool standsStill = false;       ///< Effectors get a dt of 0.

    [[nodiscard]] bool wants(std::size_t event) const noexcept { return (wantedEvents >> event & 1U) != 0; }
};

/// Takes one batch through a system's effectors. It holds columns of the workspace for as long as it lives.
class BatchRunner {
public:
    /// Works in place on a piece of the instance's ring.
    BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, Ring::Span span);
    /// Works on `count` slots in scratch memory and in the ring's spare cells. They hold anything; their padding is
    /// holes.
    BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, std::size_t count);
    /// Works on one slot with the given id and no parameters of its own, for what is done once a step.
    BatchRunner(const Instance& instance, Workspace& workspace, std::uint64_t id);
    /// Only reads a piece of the ring, as the last update left it. It serves for `runCosmetics` alone.
    BatchRunner(const Instance& instance, Workspace& workspace, Ring::Span span);

    BatchRunner(const BatchRunner&) = delete;
    BatchRunner& operator=(const BatchRunner&) = delete;
    ~BatchRunner() { m_workspace.columnsInUse = m_columnsBefore; }

    [[nodiscard]] std::size_t size() const noexcept { return m_batch.m_size; }
    [[nodiscard]] float* const* columns() const noexcept { return m_columns.data(); }
    [[nodiscard]] float* scratch() { return m_workspace.takeColumn(); }
    /// The column of a channel's base, or null if that is uniform.
    [[nodiscard]] float* baseColumn(std::size_t channel) const noexcept;
    [[nodiscard]] RawColumn base(std::size_t channel) { return values(m_program.channels[channel].base); }
    /// The column that effectors read the age from, or null if none does.
    [[nodiscard]] float* ageColumn() const noexcept;

    /// Gives every varying its start value, and draws the stored distributions; the ids are in place.
    void fillDefaults();
    /// Marks the batch as newborn. If uniforms have changed within the step, returns a column for each of
    /// `Program::birthUniforms`, which the caller fills; they stand for the uniforms until `initialize` has run.
    std::span<float* const> beginBirths();
    void initialize();
    /// Lets the game fill in the newborns, numbered from `firstIndex`.
    void offer(FunctionRef<void(const Newborn&)> fill, std::size_t firstIndex);
    /// Works out the normalized ages at the end of the step, and the ages unless `age` is null. Returns the deaths.
    std::size_t age(float* normalizedAge, float* age);

    /// `recordsBirths` makes it raise "born" for each of the living, as the effectors leave it.
    void update(RawColumn dt, bool recordsBirths = false);
    /// Rebuilds what is drawn, without moving anything. An effector that throws is left out: the game may be about to
    /// provide what it lacks, and otherwise the next update reports it.
    void refresh();
    /// Returns the columns of `Program::cosmeticScratch`, filled.
    std::array<const float*, mostCosmeticColumns> runCosmetics();
    /// Runs the effectors that work on uniforms alone, and writes their results to `rebuilt`.
    void runHoisted(float* rebuilt);
    [[nodiscard]] Numbers draw(const AnyInput& input);

    void kill(std::size_t slot, const std::optional<Occurrence>& last = {});
    /// After `update`: logs the events, and turns the killed into holes. Returns how many those are.
    std::size_t finish();

private:
    friend class mote::RawBatch;
    friend class mote::Newborn;

    BatchRunner(const StepFrame& frame, Workspace& workspace, Ring* ring, Ring::Span cells);
    void takeColumns(std::span<const std::uint16_t> indices);
    void call(const Program::Call& hook, void (Model::*function)(RawBatch&) const);
    void beginUpdate(RawColumn dt);
    /// Fills a rebuilt column, unless an effector already has.
    const float* build(std::uint16_t column);
    void endUpdate();
    void rememberPrevious();
    /// Before an update. Works out how fast offsets such as `Orbit`'s move, by running them a moment apart.
    void measureOffsetVelocity();
    /// After an update.
    void storeSeenVelocity();
    [[nodiscard]] RawColumn valuesAtBirth(std::uint16_t channel) const noexcept;
    void sample(const AnyInput& input, const Samples& samples);
    void log(const Workspace::Pending& pending);

    [[nodiscard]] HWY_INLINE RawColumn values(Source source) const noexcept {
        if (source.isRebuilt && m_unbuilt[source.index]) {
            source = m_program.rebuiltFrom[source.index];
        }
        if (source.kind == Source::Kind::column) {
            return {m_batch.m_columns[source.index]};
        }
        if (m_batch.m_readsAtBirth && source.kind == Source::Kind::uniform) [[unlikely]] {
            return valuesAtBirth(source.index);
        }
        return {nullptr, source.kind == Source::Kind::uniform ? m_instance.uniforms.rebuilt()[source.index] : 0};
    }
    void fill(float* to, RawColumn from) const;
    [[nodiscard]] Vec3 vectorAt(std::size_t channel, std::size_t slot) const;
    [[nodiscard]] bool isKilled(std::size_t slot) const noexcept { return m_kills > 0 && (*m_killed)[slot]; }

    StepFrame m_frame;
    const Instance& m_instance;
    Ring* m_ring; ///< Null if the batch does not write it.
    const Program& m_program;
    Workspace& m_workspace;
    std::size_t m_columnsBefore;
    std::size_t m_firstObject;
    RawBatch m_batch{*this};
    std::uint64_t m_key = 0; ///< Of the effector or distribution that is running.
    const AnyInput* m_drawnInput = nullptr;
    Samples m_drawnSamples{};
    std::array<RawColumn, 3> m_offsetVelocity{};
    std::bitset<columnIndexCount> m_unbuilt;
    bool m_isNew = false; ///< Filled, and not updated yet.
    std::size_t m_kills = 0;
    std::optional<std::bitset<Ring::batchSize>> m_killed;
    std::array<float*, columnIndexCount> m_columns; ///< Only those that the batch has, and may write, are set.
    std::array<const float*, columnIndexCount> m_readOnlyColumns; ///< Set only in a batch that just reads the ring.
};

} // namespace mote::detail
