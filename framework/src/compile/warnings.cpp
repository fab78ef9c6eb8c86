// Finds set-ups that are valid, but that nothing can come of.

#include "compile/compilation.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

class WarningFinder {
public:
    WarningFinder(const Compilation& compilation, std::uint32_t followedEvents, Diagnostics& warnings)
        : m_compilation(compilation), m_program(compilation.program), m_followedEvents(followedEvents),
          m_warnings(warnings) {
        for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
            if (compilation.facts[stage].enabled) {
                m_stages.push_back(stage);
            }
        }
    }

    void run() const {
        for (const std::size_t stage : m_stages) {
            if (const std::string& own = m_compilation.facts[stage].plan->warning; !own.empty()) {
                warn(stage, own);
            }
            for (const Compilation::Use& use : m_compilation.facts[stage].uses) {
                checkUse(stage, use);
            }
        }
        checkMotion();
        checkTrail();
        checkPool();
        checkPlace();
        checkEmitter();
    }

private:
    void warn(std::string message, const std::string& field) const {
        m_warnings.emplace_back(m_compilation.about(std::move(message), field)).severity =
            Diagnostic::Severity::warning;
    }
    void warn(std::size_t stage, std::string message) const {
        m_warnings.emplace_back(m_compilation.about(stage, std::move(message), "")).severity =
            Diagnostic::Severity::warning;
    }

    [[nodiscard]] bool uses(std::size_t stage, std::size_t channel, Access access) const {
        return std::ranges::any_of(m_compilation.facts[stage].uses, [&](const Compilation::Use& use) {
            const auto [first, end] = use.channels();
            return use.access == access && channel >= first && channel < end;
        });
    }

    /// The first stage from `from` on that uses the channel so.
    [[nodiscard]] std::optional<std::size_t> findUser(std::size_t channel, Access access, std::size_t from = 0) const {
        const auto found = std::ranges::find_if(
            m_stages, [&](std::size_t stage) { return stage >= from && uses(stage, channel, access); });
        return found != m_stages.end() ? std::optional{*found} : std::nullopt;
    }

    void checkUse(std::size_t stage, const Compilation::Use& use) const {
        const std::size_t first = use.selection.first;
        checkAmount(stage, use);
        if (use.selection.count == 0) {
            checkSheet(stage, use);
        } else if (use.access == Access::modify) {
            checkModification(stage, use);
        } else if (use.access == Access::read && first == standard::normalizedAge &&
                   std::isinf(m_program.shortestLife)) {
            warn(
                stage,
                "runs over a life that never ends, and so never moves on; give a finite Lifetime, or count in seconds");
        } else if (use.access == Access::before && first == standard::position && isStill()) {
            warn(stage, "follows particles that nothing moves; add Motion before it");
        }
    }

    /// A parameter that the game has declared may be its own, for other effectors to read.
    void checkAmount(std::size_t stage, const Compilation::Use& use) const {
        const Symbol& symbol = *use.selection.symbol;
        const bool isAmount =
            symbol.count() > 0 && ((symbol.first >= standard::erosion && symbol.first < standard::frame) ||
                                   symbol.first == standard::threshold);
        if (!isAmount || use.access == Access::read || m_compilation.scope.declaresOwn(symbol.name) ||
            !m_compilation.definition.children.empty()) {
            return;
        }
        const auto* material = m_compilation.scope.declaredValue(param::material.name).as<Material>();
        if (material == nullptr || std::ranges::count(amountsOf(*material), symbol.name) == 0) {
            warn(stage, "changes " + quote(symbol.name) + ", which shows only if the Material turns that on");
        }
    }

    /// Whether a mover is missing, and not just muted, for an effector that changes the path.
    [[nodiscard]] bool isStill() const {
        const auto moves = [&](const Compilation::StageFacts& facts) {
            const auto has = [&](Access access) {
                return std::ranges::any_of(facts.uses, [&](const Compilation::Use& use) {
                    return use.access == access && use.selection.count > 0 && use.selection.first == standard::position;
                });
            };
            return has(Access::write) && !has(Access::before);
        };
        return std::ranges::none_of(m_compilation.facts, moves) && findUser(standard::position, Access::write);
    }

    void checkSheet(std::size_t stage, const Compilation::Use& use) const {
        const Sheet& sheet = *m_compilation.scope.declaredValue(param::sheet.name).as<Sheet>();
        const BuiltInSprite* sprite =
            builtInSpriteOf(*m_compilation.scope.declaredValue(param::texture.name).as<Texture>());
        if (use.selection.first == standard::sheet && uses(stage, standard::frame, Access::modify) &&
            (sprite != nullptr ? sprite->frames : sheet.frameCount()) == 1) {
            warn(stage, "has only one frame to play; give the system a Sheet with columns and rows");
        }
    }

    void checkModification(std::size_t stage, const Compilation::Use& use) const {
        const std::string name = quote(use.selection.symbol->name);
        const auto [first, end] = use.channels();
        const std::optional<std::size_t> overwriter = m_program.overwrittenBy[first];
        const std::optional<std::size_t> nextReader = findUser(first, Access::read, stage + 1);
        const bool isOverwritten = overwriter > stage && uses(*overwriter, first, Access::modify) &&
                                   m_program.overwrittenBy[end - 1] == overwriter &&
                                   !(nextReader && nextReader <= overwriter);
        if (isOverwritten) {
            warn(stage, "does nothing, because " + m_compilation.nameOf(*overwriter) + " then sets " + name +
                            "; move it after that");
            return;
        }
        // Nothing is drawn from these, so only a later reader shows the change.
        const bool isOnlyRead = first == standard::mass || use.selection.symbol->standard == nullptr;
        const std::optional<std::size_t> reader = findUser(first, Access::read);
        if (isOnlyRead && !nextReader && reader && reader < stage && !m_compilation.facts[stage].hoisted &&
            m_program.stages[*reader].hooks.update) {
            warn(stage,
                 "changes " + name + " after " + m_compilation.nameOf(*reader) + " has read it; move it before that");
        }
    }

    void checkMotion() const {
        const std::optional<std::size_t> launcher = findUser(standard::velocity, Access::start);
        if (launcher && !findUser(standard::velocity, Access::write) && !findUser(standard::velocity, Access::read) &&
            m_compilation.style() != Style::facingVelocity && m_followedEvents == 0) {
            warn(*launcher, "gives a velocity that nothing applies; add Motion, or enable it");
        }
        std::optional<std::size_t> mover;
        for (const std::size_t stage : m_stages) {
            if (!uses(stage, standard::position, Access::write) || !uses(stage, standard::acceleration, Access::read)) {
                continue;
            }
            if (mover) {
                warn(stage, "moves the particles a second time in each step; remove it, or the earlier " +
                                m_compilation.nameOf(*mover));
            }
            mover = stage;
        }
    }

    void checkTrail() const {
        if (m_compilation.style() == Style::trail && !m_program.objectColumn(standard::history) &&
            m_program.capacity > 0) {
            warn("the style \"trail\" draws nothing without a path; add a Trail", "parameters/Style");
        }
    }

    /// Effectors that raise events of their own, such as `Collide`, may end lives early.
    [[nodiscard]] bool mayDieEarly() const { return m_program.events.size() > 2; }

    void checkPool() const {
        if (std::isinf(m_program.shortestLife) && !mayDieEarly() && (m_followedEvents >> eventIndex::died & 1U) != 0) {
            warn("a child waits for deaths that never come; give a finite Lifetime", "parameters/Lifetime");
        }
        if (!m_program.births) {
            return;
        }
        if (m_program.longestLife <= 0 && m_compilation.definition.children.empty()) {
            warn("its particles die as they are born; give a Lifetime above 0", "parameters/Lifetime");
        }
        // Bounds are upper ones, and a cap may be meant, so only a pool that is far too small counts.
        const Plan::BirthBound& births = *m_program.births;
        const double steady = births.perSecond > 0 ? births.perSecond * m_program.shortestLife : 0;
        const double needed = std::min(births.total.value_or(forever), births.atOnce + steady);
        if (std::isfinite(needed) && needed > 4 * static_cast<double>(m_program.capacity) &&
            !m_program.followsParent() && !mayDieEarly() &&
            m_compilation.definition.settings.overflow == Overflow::dropNewborn) {
            warn("most births are dropped: the emitters need about " + spell(static_cast<float>(std::floor(needed))) +
                     " particles; raise the capacity, or leave it out",
                 "capacity");
        }
    }

    void checkEmitter() const {
        if (m_compilation.definition.children.empty() && !m_compilation.definition.settings.capacity &&
            std::ranges::none_of(m_program.stages, [](const Program::Stage& stage) { return stage.hooks.beginStep; })) {
            warn("has no emitter; add a Burst or a StreamEmitter, or give a capacity if the game is to emit",
                 "effectors");
        }
    }

    void checkPlace() const {
        const Definition& system = m_compilation.definition;
        if (m_program.followsParent() && !m_program.lastBirth && system.children.empty() &&
            system.settings.space == Space::world && system.settings.pose.position != Vec3{}) {
            warn("a sub-emitter's newborns start at their events, whatever its position; give a StartPosition "
                 "an offset instead",
                 "pose");
        }
    }

    const Compilation& m_compilation;
    const Program& m_program;
    std::uint32_t m_followedEvents;
    Diagnostics& m_warnings;
    std::vector<std::size_t> m_stages; ///< The enabled ones.
};

} // namespace

void findWarnings(const Compilation& compilation, std::uint32_t followedEvents, Diagnostics& warnings) {
    WarningFinder{compilation, followedEvents, warnings}.run();
}

} // namespace mote::detail
