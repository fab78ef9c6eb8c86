#pragma once

#include "support.hpp"

#include <cstdlib>
#include <sys/wait.h>

namespace mote::test {

struct Result {
    int status;
    std::string out;
    std::string err;
};

class Program : public testing::Test {
protected:
    /// Runs `mote` in the temporary folder, after `prefix`.
    [[nodiscard]] Result mote(const std::string& arguments, const std::string& prefix = "") const {
        return shell(prefix + " '" MOTE_PROGRAM "' " + arguments);
    }

    [[nodiscard]] Result shell(const std::string& line) const {
        const std::string command = "cd '" + (m_folder / "").string() + "' && " + line + " >out 2>err";
        const int status = std::system(command.c_str()); // NOLINT(concurrency-mt-unsafe,bugprone-command-processor)
        return {WEXITSTATUS(status), m_folder.read("out"), m_folder.read("err")};
    }

    TemporaryFolder m_folder;
};

} // namespace mote::test
