#pragma once

#include "instance/instance.hpp"
#include "mote/function_ref.hpp"
#include "mote/newborn.hpp"
#include "mote/particles.hpp"
#include "step/workspace.hpp"

#include <hwy/base.h>

#include <bitset>

namespace mote::detail {

/// Takes one batch through a program's effectors. It holds columns of the workspace for as long as it lives.
class BatchRunner {
public:
    /// Works in place on a piece of the instance's ring.
    BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, Ring::Span span);
    /// Works on `count` slots in scratch memory and in the ring's spare cells. They hold anything; their padding is
    /// holes.
    BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, std::size_t count);
    /// Works on slots with the given id and no parameters of their own, for what is done once a step.
    BatchRunner(const Instance& instance, Workspace& workspace, std::uint64_t id, std::size_t count = 1);
    /// Only reads a piece of the ring, as the last update left it. It serves for `runCosmetics` alone.
    BatchRunner(const Instance& instance, Workspace& workspace, Ring::Span span);
    /// Works on copies of the drawn columns of the living, one system after the other. The systems have short rings,
    /// one program that shares its cosmetics, and the same uniform objects. It serves for `runCosmetics` and `values`.
    BatchRunner(std::span<const Segment> segments, Workspace& workspace);

    BatchRunner(const BatchRunner&) = delete;
    BatchRunner& operator=(const BatchRunner&) = delete;
    ~BatchRunner() { m_workspace.columnsInUse = m_columnsBefore; }

    /// Says that the slots belong to several systems, of which the batch was made for the first. They have one
    /// program, which shares batches, and nobody wants their events. Slots between the segments are holes.
    void share(std::span<const Segment> segments, bool haveSameUniforms) noexcept;
    /// A column that has `valueOf(segment)` in the slots of each, or a uniform if that is the same for all.
    template <class ValueOf>
    [[nodiscard]] RawColumn perSegment(const ValueOf& valueOf);

    [[nodiscard]] std::size_t size() const noexcept { return m_batch.m_size; }
    [[nodiscard]] float* const* columns() const noexcept { return m_columns.data(); }
    [[nodiscard]] float* scratch() { return m_workspace.takeColumn(); }
    [[nodiscard]] HWY_INLINE RawColumn values(Source source) {
        if (source.isRebuilt && m_unbuilt[source.index]) {
            source = m_program.rebuiltFrom[source.index];
        }
        if (source.kind == Source::Kind::column) {
            return {m_batch.m_columns[source.index]};
        }
        if (source.kind != Source::Kind::uniform) {
            return {};
        }
        return m_batch.m_uniforms != nullptr ? RawColumn{nullptr, m_batch.m_uniforms[source.index]}
                                             : uniformBySlot(source.index);
    }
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
    /// The same in place, for one segment that starts on a whole vector.
    std::size_t age(const Segment& segment);

    /// `recordsBirths` makes it raise "born" for each of the living, as the effectors leave it.
    void update(RawColumn dt, bool recordsBirths = false);
    /// Rebuilds what is drawn, without moving anything. An effector that throws is left out: the game may be about to
    /// provide what it lacks, and otherwise the next update reports it.
    void refresh();
    /// Returns the columns of `Program::cosmeticScratch`, filled.
    std::array<const float*, mostCosmeticColumns> runCosmetics();
    /// Runs the effectors that work on uniforms alone, and writes their results to the rebuilt uniforms of each slot.
    void runHoisted(std::span<float* const> rebuilt);
    /// The first slot's value of a distribution or a formula.
    [[nodiscard]] Numbers draw(const AnyInput& input);

    void kill(std::size_t slot, const std::optional<Occurrence>& last = {});
    /// After `update`: logs the events, and turns the killed into holes. Returns how many those are.
    std::size_t finish();

private:
    friend class mote::RawBatch;
    friend class mote::Newborn;

    /// The values of an input that is not stored.
    struct WorkedOut {
        const AnyInput* input;
        std::array<const float*, 4> columns; ///< Null where it is uniform.
        std::array<float, 4> uniforms;
    };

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
    /// Two columns from two floats for each segment, for values that are seldom the same in two systems.
    template <class PairOf>
    [[nodiscard]] std::pair<RawColumn, RawColumn> pairPerSegment(const PairOf& pairOf);
    [[nodiscard]] const Segment& segmentOf(std::size_t slot) const noexcept;
    /// A uniform while those may differ between slots.
    [[nodiscard]] RawColumn uniformBySlot(std::uint16_t channel);
    /// The slots from a segment's first up to the next segment, or to the end of the padding.
    void fillFrom(const Segment& segment, float* column, float value) const noexcept;
    void sample(const AnyInput& input, const Samples& samples);
    /// Of a distribution or a formula. Each is worked out once for all its components.
    [[nodiscard]] RawColumn workOut(const AnyInput& input, std::size_t component);
    [[nodiscard]] std::array<RawColumn, 4> evaluate(const AnyInput& input);
    void feelWorldForces(RawColumn dt);
    void log(const Workspace::Pending& pending);
    void keepTrail(std::size_t slot, const Event& death, Time birth);
    void pack(std::span<const std::uint16_t> columns) const;
    /// Comes before any use of the ids, which a batch of copies takes only if they are asked for.
    void requireIds() noexcept;
    void ageForCosmetics();

    void fill(float* to, RawColumn from) const;
    [[nodiscard]] Vec3 vectorAt(std::size_t channel, std::size_t slot);
    [[nodiscard]] bool isKilled(std::size_t slot) const noexcept { return m_kills > 0 && (*m_killed)[slot]; }

    StepFrame m_frame;
    const Instance& m_instance;
    Ring* m_ring; ///< Null if the batch does not write it.
    const Program& m_program;
    Workspace& m_workspace;
    std::size_t m_columnsBefore;
    std::size_t m_firstObject;
    RawBatch m_batch{*this};
    Segment m_whole;
    std::span<const Segment> m_segments{&m_whole, 1};
    const Segment* m_lastSegment = &m_whole; ///< The likeliest to be asked about.
    const float* m_commonUniforms;           ///< Null if the systems differ in any.
    bool m_readsAtBirth = false;             ///< Uniforms that change within the step read as they were at each birth.
    Time m_lookBack{};                       ///< From the end of the step to the instant that effectors are run for.
    std::uint64_t m_key = 0;                 ///< Of the effector or distribution that is running.
    std::array<WorkedOut, 4> m_workedOut;    ///< The running effector's latest, in turn.
    std::size_t m_workedOutCount = 0;
    std::array<RawColumn, 3> m_offsetVelocity{};
    std::bitset<columnIndexCount> m_unbuilt;
    bool m_isNew = false; ///< Filled, and not updated yet.
    bool m_lacksIds = false;
    std::size_t m_kills = 0;
    std::optional<std::bitset<Ring::batchSize>> m_killed;
    std::array<float*, columnIndexCount> m_columns; ///< Only those that the batch has, and may write, are set.
    std::array<const float*, columnIndexCount> m_readOnlyColumns; ///< Set only in a batch that just reads the ring.
};

template <class ValueOf>
RawColumn BatchRunner::perSegment(const ValueOf& valueOf) {
    const float first = valueOf(m_segments.front());
    float* column = nullptr;
    for (const Segment& segment : m_segments.subspan(1)) {
        const float value = valueOf(segment);
        if (column == nullptr && std::bit_cast<std::uint32_t>(value) != std::bit_cast<std::uint32_t>(first)) {
            column = scratch();
            std::fill_n(column, segment.first, first);
        }
        if (column != nullptr) {
            fillFrom(segment, column, value);
        }
    }
    return {column, first};
}

template <class PairOf>
std::pair<RawColumn, RawColumn> BatchRunner::pairPerSegment(const PairOf& pairOf) {
    if (m_segments.size() == 1) {
        const auto [first, second] = pairOf(m_segments.front());
        return {{nullptr, first}, {nullptr, second}};
    }
    float* firsts = scratch();
    float* seconds = scratch();
    // All are worked out before any is stored, so that the processor can overlap them.
    std::array<std::array<float, 2>, mostTogether> pairs;
    for (std::size_t index = 0; index < m_segments.size(); ++index) {
        const auto [first, second] = pairOf(m_segments[index]);
        pairs[index] = {first, second};
    }
    for (std::size_t index = 0; index < m_segments.size(); ++index) {
        fillFrom(m_segments[index], firsts, pairs[index][0]);
        fillFrom(m_segments[index], seconds, pairs[index][1]);
    }
    return {{firsts}, {seconds}};
}

inline void BatchRunner::fillFrom(const Segment& segment, float* column, float value) const noexcept {
    // Whole vectors, which may run on into the next segment, or into the room that a scratch column has at its end.
    constexpr std::size_t width = 4;
    const std::size_t end = &segment == &m_segments.back() ? padded(size()) : (&segment + 1)->first;
    for (std::size_t slot = segment.first; slot < end; slot += width) {
        std::fill_n(column + slot, width, value);
    }
}

} // namespace mote::detail
