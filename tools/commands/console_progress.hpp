#pragma once

#include "mote/detail/progress.hpp"

#include <chrono>
#include <functional>
#include <iosfwd>
#include <string_view>

namespace mote::tool {

/// Tells how far a long job is, and says nothing about a short one. A terminal gets one line that is rewritten and at
/// last erased; a log gets a line every ten seconds.
class ConsoleProgress final : public Progress {
public:
    using Clock = std::chrono::steady_clock;

    /// On standard error.
    ConsoleProgress();
    ConsoleProgress(std::ostream& stream, bool isTerminal, std::function<Clock::time_point()> now);
    ConsoleProgress(const ConsoleProgress&) = delete;
    ConsoleProgress& operator=(const ConsoleProgress&) = delete;
    ~ConsoleProgress() override;

    void report(std::string_view stage, double done) override;
    void warn(const std::string& message) override;
    /// Makes room for other output.
    void erase();

private:
    std::ostream& m_stream;
    bool m_isTerminal;
    std::function<Clock::time_point()> m_now;
    Clock::time_point m_due;
    std::size_t m_shown = 0; ///< Characters on the terminal's line.
};

} // namespace mote::tool
