#include "commands/console_progress.hpp"

#include <iostream>
#include <string>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace mote::tool {
namespace {

constexpr std::chrono::seconds terminalSilence{1};
constexpr std::chrono::milliseconds terminalInterval{100};
constexpr std::chrono::seconds logInterval{10};

bool errorsGoToATerminal() {
#ifdef _WIN32
    return _isatty(2) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

} // namespace

ConsoleProgress::ConsoleProgress() : ConsoleProgress(std::cerr, errorsGoToATerminal(), Clock::now) {}

ConsoleProgress::ConsoleProgress(std::ostream& stream, bool isTerminal, std::function<Clock::time_point()> now)
    : m_stream(stream), m_isTerminal(isTerminal), m_now(std::move(now)),
      m_due(m_now() + (isTerminal ? terminalSilence : logInterval)) {}

ConsoleProgress::~ConsoleProgress() {
    erase();
}

void ConsoleProgress::report(std::string_view stage, double done) {
    const Clock::time_point now = m_now();
    if (now < m_due) {
        return;
    }
    const std::string line = std::string{stage} + ": " + std::to_string(static_cast<int>(100 * done)) + '%';
    if (m_isTerminal) {
        erase();
        m_stream << line << std::flush;
        m_shown = line.size();
        m_due = now + terminalInterval;
    } else {
        m_stream << line << '\n';
        m_due = now + logInterval;
    }
}

void ConsoleProgress::warn(const std::string& message) {
    erase();
    m_stream << "warning: " << message << '\n';
}

void ConsoleProgress::erase() {
    if (m_shown > 0) {
        m_stream << '\r' + std::string(std::exchange(m_shown, 0), ' ') + '\r';
    }
}

} // namespace mote::tool
