#pragma once

#include "base/column_kernels.hpp"
#include "compile/symbols.hpp"
#include "mote/limits.hpp"
#include "mote/time.hpp"

#include <algorithm>
#include <bitset>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace mote::detail {

/// Columns below this index are the ring's. Those from it on exist only while a batch is worked on.
inline constexpr std::size_t firstScratchColumn = limits::columns;
inline constexpr std::size_t columnIndexCount = 2 * limits::columns;

inline constexpr double forever = std::numeric_limits<double>::infinity();

namespace eventIndex { // NOLINT(readability-identifier-naming)
enum : std::uint8_t { born, died };
}

/// One system's definition with every name resolved: what to store, and what to run. It depends on the ancestors but
/// not on the children. It never changes once made, and all the plays of an effect share it.
///
/// Each component of a numeric parameter is a channel. A channel has a *base*: a uniform or a column, which lasts from
/// step to step. If effectors modify it, it is also *rebuilt* from that base in each step: among the uniforms while
/// every contribution is uniform, and into a column of its own from the first one that is not.
struct Program {
    struct Channel {
        Source base;
        Source result; ///< After all the effectors.
        Source shown;  ///< The result, or with fixed steps its interpolation. The column before holds the last step's.
        std::optional<std::uint8_t> cosmetic{}; ///< Which of `cosmeticScratch` holds the result, if any.
    };

    struct Stage {
        Effector effector;     ///< With its ports bound.
        std::uint32_t id = 0;  ///< Lasts through edits.
        std::uint64_t key = 0; ///< Of its random numbers and ids; lasts when others are inserted.
        Hooks hooks;
        std::vector<std::pair<std::uint16_t, std::uint16_t>> uniformResults{}; ///< (column, channel), if hoisted.
    };

    /// An effector whose hook is to be called, and its `Stage::key`.
    struct Call {
        const Model* model;
        std::uint64_t key;
    };

    /// A column and what fills it.
    struct Fill {
        std::uint16_t column;
        Source from;
    };

    /// A channel or an object that comes from the ancestor `levels` up.
    struct Inherited {
        std::size_t levels;
        std::size_t from;
        std::size_t to;
        bool isObject;
        bool fromBase; ///< It takes the ancestor's base, not its rebuilt value.
    };

    /// A column of newborns that comes from a number carried by the parent's event.
    struct InheritedColumn {
        const Follows* follows;
        std::uint16_t column;
        std::size_t parentChannel;
    };

    /// With fixed steps: the columns of the ring that show a value between the last two steps.
    struct Interpolated {
        std::uint16_t now;
        std::uint16_t previous;
        std::uint16_t shown;
        bool isAngle;
    };

    struct StateWord {
        std::string key; ///< Finds it again after an edit.
        std::uint64_t initial;
        std::size_t stage;
        bool isInteger;
    };

    struct List {
        std::string key; ///< Finds it again after an edit.
        bool startsWithPoint;
    };

    /// What a sub-emitter needs to know of one of `events`.
    struct EventFacts {
        std::optional<Plan::BirthBound> bound{}; ///< How often the system raises it, if that is known.
        double perParticle = 0;
        bool isWithinStep = false; ///< It may come at an instant for which the columns are never worked out.
    };

    // What a step runs, with the disabled left out.
    std::vector<Call> resets, beginSteps, initializers, updates, endSteps;
    std::vector<std::size_t> hoisted; ///< Stages whose `update` runs once a step, on the uniforms.
    std::vector<Call> cosmetics;      ///< Updates whose results only drawing reads. They run then, not in each step.
    std::vector<Call> offsetUpdates;  ///< The updates that offset the position, as `Orbit` does, and those they read.
    std::vector<const Effector*> effectors;
    bool cosmeticsReadAge = false;
    bool readsClock = false;
    bool readsBirthFrame = false;
    bool updateAtBirth = false;
    bool sharesBatches = false;   ///< One batch may step the particles of several plays.
    bool sharesCosmetics = false; ///< One batch may run `cosmetics` for several plays with the same uniform objects.
    bool leavesNoTrace = false; ///< Once a particle is dead, nothing in the system shows that it lived, but the counts.
    bool hasInertia = false;    ///< A change of the velocity lasts, and moves the particle.
    bool isSparse = false;      ///< So few particles live at once that each would be missed.
    float neighborRadius = 0;   ///< The greatest `Plan::neighborRadius`.
    Time drainTime{};           ///< For how long a dead particle's trail is drawn.

    // What a batch holds.
    std::size_t dimensions = 2;
    std::vector<std::string> storedColumns; ///< Keys that find them again after an edit.
    std::size_t scratchColumnCount = 0;
    std::vector<std::uint16_t> updateScratch, birthScratch, hoistedScratch; ///< The scratch columns each kind needs.
    std::vector<std::uint16_t> cosmeticScratch;                             ///< Those that the cosmetic updates fill.
    std::vector<Fill> defaults;                                             ///< For newborns.
    /// These columns are filled when first modified in a batch; until then, reading one reads what would fill it.
    std::bitset<columnIndexCount> isRebuilt;
    std::array<Source, columnIndexCount> rebuiltFrom{};
    std::vector<std::uint16_t> storedRebuilt;
    std::vector<Fill> copiesBefore;     ///< Filled before the first update, for `Before` ports.
    std::vector<const AnyInput*> drawn; ///< Distributions that an `update` reads, so that they are stored.
    std::vector<Interpolated> interpolated;
    std::optional<std::uint16_t> ageColumn;
    std::optional<std::uint16_t> seenVelocity; ///< The first of a column for each dimension; see `Slice::seenVelocity`.
    std::optional<std::uint16_t> strand;       ///< Its column, with the link's next; see `Slice::strands`.
    std::vector<std::uint16_t> birthUniforms;  ///< Channels that newborns read, and that change within a step.
    std::vector<std::uint16_t> drawnColumns;   ///< The stored ones that `cosmetics` and sprites read, but ids.
    std::vector<std::size_t> objectColumns;    ///< Which objects are varying.
    /// What `cosmetics` can make of the size, and of the two components of the scale. Unset if that is not known.
    std::optional<std::array<Growth, 3>> spriteGrowth;

    std::vector<Channel> channels;
    std::vector<std::size_t> writtenUniforms; ///< The channels whose base is a uniform that effectors write.
    std::vector<bool> changingUniforms;       ///< By channel: whether it is a uniform that changes within a step.
    /// By channel: the stage that replaces its declared value, so that declaring it has no effect.
    std::vector<std::optional<std::size_t>> overwrittenBy;
    std::vector<Inherited> inherited;
    std::vector<StateWord> state;
    std::vector<List> lists;
    std::vector<std::string> provisions; ///< What the game must provide.

    std::vector<std::string> events{event::born, event::died};
    std::vector<EventFacts> eventFacts;
    std::vector<bool> changingColumns; ///< By channel: whether it is a column that changes within a step.
    std::uint32_t parentEvents = 0;    ///< A bit for each of the parent's events that it follows.
    std::vector<InheritedColumn> inheritedColumns;

    std::size_t capacity = 0;
    std::size_t bytesPerParticle = 0;
    bool capacityIsDerived = false;
    std::optional<Plan::BirthBound> births; ///< Of all emitters together, if known.
    double shortestLife = 0;                ///< Seconds.
    double longestLife = forever;
    bool lifetimeIsLive = false; ///< No effector sets it, so the uniform's present value bounds it instead.
    std::optional<Time> duration;
    bool loop = false;
    Time fixedStep{}; ///< The root's, or 0.
    bool exact = true;
    std::optional<double> lastBirth;          ///< Seconds; unset if no emitter follows the timeline.
    std::vector<std::string> againstSampling; ///< Why it has no closed form.

    std::string name;
    std::string path; ///< For errors: the names from the root down.
    Symbols symbols;
    std::vector<float> initialNumbers; ///< By channel: the declared value or the default.
    std::vector<Value> initialObjects;
    std::vector<Stage> stages;

    [[nodiscard]] bool writesUniform(std::size_t channel) const {
        return std::ranges::binary_search(writtenUniforms, channel);
    }
    [[nodiscard]] bool followsParent() const noexcept { return parentEvents != 0; }
    [[nodiscard]] std::optional<std::size_t> objectColumn(std::size_t object) const {
        const auto found = std::ranges::find(objectColumns, object);
        return found == objectColumns.end() ? std::nullopt
                                            : std::optional{static_cast<std::size_t>(found - objectColumns.begin())};
    }
};

/// The programs of a system and its descendants, in the shape of their definition.
struct ProgramTree {
    std::shared_ptr<const Program> program;
    std::vector<ProgramTree> children{};
};

/// Visits parents before their children.
template <class Visit>
void forEachProgram(const ProgramTree& tree, const Visit& visit) {
    visit(*tree.program);
    for (const ProgramTree& child : tree.children) {
        forEachProgram(child, visit);
    }
}

} // namespace mote::detail
