#pragma once

#include "compile/scope.hpp"
#include "mote/definition.hpp"

/// From definitions to programs. Compiling changes nothing, and runs no hook but `prepare` and `plan`.
namespace mote::detail {

/// Where a subtree is in its tree. As it comes, the subtree is the whole tree.
struct Location {
    const Scope* parent = nullptr;
    std::string pointer{}; ///< As in `Diagnostic::pointer`.
};

/// Compiles a subtree that has passed `validate`. The programs are good only if it adds nothing to `problems`.
/// Unless `warnings` is null it adds to those too, but not for what comes from another file, which has reported its
/// own.
[[nodiscard]] ProgramTree compile(const Definition& definition, const Location& location, Diagnostics& problems,
                                  Diagnostics* warnings = nullptr);

/// Compiles a whole tree, and checks its storage against the limits. Throws `Error` with every problem.
[[nodiscard]] ProgramTree compileRoot(const Definition& root, Diagnostics* warnings = nullptr);

/// What the pools of some programs take together.
struct Storage {
    std::uint64_t particles = 0;
    std::uint64_t bytes = 0;

    void add(const Program& program);
    void add(const ProgramTree& tree);
    /// Reports it if that is more than one effect may have.
    void check(const std::string& path, Diagnostics& problems) const;
};

} // namespace mote::detail
