#include "commands/console_progress.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace mote::test {
namespace {

/// What is written of a job that reports at even intervals.
std::string progressOf(int reports, std::chrono::milliseconds interval, bool isTerminal) {
    std::ostringstream stream;
    tool::ConsoleProgress::Clock::time_point now;
    {
        tool::ConsoleProgress progress{stream, isTerminal, [&] { return now; }};
        for (int report = 0; report < reports; ++report, now += interval) {
            progress.report("drawing", static_cast<double>(report) / reports);
        }
    }
    return stream.str();
}

TEST(Progress, SaysNothingOfAShortJob) {
    EXPECT_EQ(progressOf(9, std::chrono::milliseconds{100}, true), "");
    EXPECT_EQ(progressOf(9, std::chrono::seconds{1}, false), "");
}

TEST(Progress, RewritesOneLineOfATerminalAndLeavesItBlank) {
    const std::string blank = '\r' + std::string(12, ' ') + '\r';
    EXPECT_EQ(progressOf(4, std::chrono::milliseconds{500}, true), "drawing: 50%" + blank + "drawing: 75%" + blank);
}

TEST(Progress, GivesALogALineEveryTenSeconds) {
    EXPECT_EQ(progressOf(40, std::chrono::seconds{1}, false), "drawing: 25%\ndrawing: 50%\ndrawing: 75%\n");
}

} // namespace
} // namespace mote::test
