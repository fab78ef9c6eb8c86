#pragma once

#include "compile/scope.hpp"
#include "definition/field_survey.hpp"
#include "mote/definition.hpp"

#include <memory>
#include <vector>

namespace mote::detail {

/// One system while it is being compiled: what the passes share.
struct Compilation {
    /// A port or a named input, resolved.
    struct Use {
        Binding* binding;
        Selection selection;
        Access access;
        std::string field;
        bool birthOnly;
        bool isInFormula = false;

        /// The first and the end of the channels that it depends on or changes. Speed stands for the velocity.
        [[nodiscard]] std::pair<std::size_t, std::size_t> channels() const {
            if (selection.count > 0 && selection.first == standard::speed) {
                return {standard::velocity, standard::velocity + 3};
            }
            return {selection.first, selection.first + selection.count};
        }
        /// Whether any of those channels is marked.
        [[nodiscard]] bool touches(const std::vector<bool>& marks) const {
            const auto [first, end] = channels();
            return std::any_of(marks.begin() + static_cast<std::ptrdiff_t>(first),
                               marks.begin() + static_cast<std::ptrdiff_t>(end), std::identity{});
        }
        void mark(std::vector<bool>& marks) const {
            const auto [first, end] = channels();
            std::fill_n(marks.begin() + static_cast<std::ptrdiff_t>(first), end - first, true);
        }
    };

    /// What is known of one of `program.stages`.
    struct StageFacts {
        FieldSurvey fields;
        std::vector<Use> uses;
        std::vector<std::pair<const Follows*, Selection>> inherits;
        std::optional<Plan> plan;
        bool enabled = true;
        bool isCosmetic = false;
        bool hoisted = false;
    };

    const Definition& definition;
    Scope scope;
    Program& program;
    Diagnostics& problems;
    std::vector<StageFacts> facts{};

    [[nodiscard]] const Program* parentProgram() const {
        return scope.parent != nullptr ? &scope.parent->program : nullptr;
    }
    [[nodiscard]] Style style() const { return *scope.declaredValue(param::style.name).as<Style>(); }
    [[nodiscard]] std::string nameOf(std::size_t stage) const {
        return std::string{program.stages[stage].effector.name()};
    }

    /// A diagnostic about a field of the system, or of one of its effectors.
    [[nodiscard]] Diagnostic about(std::string message, const std::string& field) const {
        return {std::move(message), program.path, scope.pointer + '/' + field};
    }
    [[nodiscard]] Diagnostic about(std::size_t stage, std::string message, const std::string& member) const {
        return {std::move(message), program.path + ": " + nameOf(stage),
                scope.pointer + "/effectors/" + std::to_string(stage) + member};
    }
    void report(std::string message, const std::string& field) const {
        problems.push_back(about(std::move(message), field));
    }
    void report(std::size_t stage, std::string message, const std::string& field) const {
        problems.push_back(about(stage, std::move(message), '/' + field));
    }
};

// The passes, in their order. Each runs only if the ones before it have reported nothing.

/// Copies the effectors into the program, and resolves the names of parameters and events that they use.
void bindNames(Compilation& compilation);
/// A part of that, for an input that has a formula. Returns whether the formula is valid.
bool bindFormula(Compilation& compilation, std::size_t stage, const FieldSurvey::FoundInput& input);
/// Calls the `plan` hooks.
void planEffectors(Compilation& compilation);
/// Marks the effectors whose results only drawing reads.
void findCosmetics(Compilation& compilation);
/// Gives each channel its storage and each port its sources, and hoists what is uniform.
void layOut(Compilation& compilation);
/// Reports effectors that are in the wrong order, or that read what they cannot.
void checkOrder(const Compilation& compilation);
/// Works out whether the system is exact, how long its particles live, and its capacity.
void analyse(Compilation& compilation);
/// Works out whether the system's particles are independent enough for its plays to share batches.
void findSharing(Compilation& compilation);
/// Works out what drawing reads, and how large it can make a sprite.
void surveyDrawing(Compilation& compilation);
/// Adds a warning for what is valid, but cannot be what its author meant. `followedEvents` has a bit for each event
/// that a child follows.
void findWarnings(const Compilation& compilation, std::uint32_t followedEvents, Diagnostics& warnings);

} // namespace mote::detail
