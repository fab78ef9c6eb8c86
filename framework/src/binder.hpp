#pragma once

#include "inspector.hpp"
#include "node.hpp"

#include <memory>
#include <vector>

namespace mote::detail {

/// A program for each system of the tree, parents first. They are good only if `problems` stays empty.
[[nodiscard]] std::vector<std::shared_ptr<Program>> bindTree(const Node& root, Diagnostics& problems);

/// One system while it is being bound; what the passes of the binder share.
struct Binder {
    /// A port or a named input, resolved.
    struct Use {
        Binding* binding;
        Selection selection;
        Access access;
        std::string field;
        bool birthOnly;

        /// The first and the end of those that it depends on or changes. Speed stands for the velocity.
        [[nodiscard]] std::pair<std::size_t, std::size_t> channels() const {
            if (selection.count > 0 && selection.first == slot::speed) {
                return {slot::velocity, slot::velocity + 3};
            }
            return {selection.first, selection.first + selection.count};
        }
    };

    /// What is known of each of `program.stages`.
    struct StageFacts {
        Inspector fields;
        std::vector<Use> uses;
        std::vector<std::pair<const Follows*, Selection>> inherits;
        std::optional<Plan> plan;
        bool enabled = true;
        bool isLook = false;
        bool hoisted = false;
        bool isMisplaced = false;
    };

    const Node& node;
    Binder* parent;
    std::string pointer;
    Diagnostics& problems;
    Program& program;
    std::vector<StageFacts> facts{};
    std::vector<bool> changingUniforms{}; ///< By channel: whether it changes within a step.

    /// The value that the system declares for a standard parameter, or inherits, or the default.
    [[nodiscard]] const Value& declaredValue(std::string_view name) const;
    void report(std::string message, const std::string& field) const;
    void report(std::size_t stage, std::string message, const std::string& field) const;
    void warn(std::string message, const std::string& field) const;
    void warn(std::size_t stage, std::string message) const;
};

/// Gives each channel its storage and each port its sources, and hoists what is uniform.
void layOut(Binder& binder);
/// Works out whether the system is exact, how long its particles live, and its capacity.
void analyse(Binder& binder);
/// Notes what is valid, but cannot be what its author meant.
void findWarnings(const Binder& binder);

} // namespace mote::detail
