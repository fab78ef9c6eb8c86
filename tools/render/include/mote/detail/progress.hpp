#pragma once

#include <string>
#include <string_view>

namespace mote::tool {

/// Hears how a long job goes. It may throw, to end the job.
class Progress {
public:
    virtual ~Progress() = default;

    /// `done` is from 0 to 1, of that stage.
    virtual void report(std::string_view stage, double done) = 0;
    virtual void warn(const std::string& message) = 0;
};

} // namespace mote::tool
