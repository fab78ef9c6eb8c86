#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace mote {

/// One problem with an effect, and where it is. Empty members are unknown.
struct Diagnostic {
    enum class Severity : std::uint8_t { error, warning };

    std::string message{};
    std::string path{};    ///< For people: `explosion/smoke: Drag`.
    std::string pointer{}; ///< For tools, as a JSON pointer into the effect file: `/children/0/effectors/2/drag`.
    std::string file{};
    std::size_t line = 0; ///< From 1.
    Severity severity = Severity::error;

    /// `file:line: path: message`
    [[nodiscard]] std::string text() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// Bad data or a wrong call. `what()` has a line for each diagnostic.
class Error : public std::runtime_error {
public:
    explicit Error(std::string message);
    explicit Error(Diagnostic diagnostic);
    explicit Error(Diagnostics diagnostics);

    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return m_diagnostics; }

private:
    Diagnostics m_diagnostics;
};

} // namespace mote
