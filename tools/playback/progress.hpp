#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <string_view>

namespace mote::tool {

/// Tells how far a long job is, and says nothing about a short one. A terminal gets one line that is rewritten and at
/// last erased; a log gets a line every ten seconds.
class Progress {
public:
    using Clock = std::chrono::steady_clock;

    /// On standard error.
    Progress();
    Progress(std::ostream& stream, bool isTerminal, std::function<Clock::time_point()> now);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `done` is from 0 to 1, of that stage.
    void report(std::string_view stage, double done);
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
