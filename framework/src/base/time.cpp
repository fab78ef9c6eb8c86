#include "mote/time.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"
#include "mote/limits.hpp"

#include <cmath>

namespace mote {
namespace {

void checkDuration(double seconds) {
    if (std::isnan(seconds) || seconds < 0 || seconds > limits::seconds) {
        throw Error{"a step must be from 0 to " + detail::spell(limits::seconds) + " s, not " +
                    detail::spell(static_cast<float>(seconds))};
    }
}

} // namespace

Duration::Duration(double seconds) {
    checkDuration(seconds);
    m_time = fromSeconds(seconds);
}

Duration::Duration(Time time) : m_time(time) {
    checkDuration(toSeconds(time));
}

Time fromSeconds(double seconds) {
    if (std::isnan(seconds) || std::abs(seconds) > std::chrono::seconds{std::chrono::years{100}}.count()) {
        throw Error{"a time must be finite and within 100 years, not " + detail::spell(static_cast<float>(seconds)) +
                    " s"};
    }
    return Time{std::llround(seconds * Time::period::den)};
}

Time authoredTime(float seconds) {
    // A float holds any decimal of up to six digits, so try those, coarsest first.
    for (std::int64_t power = 1; power < 10'000'000'000; power *= 10) {
        const auto unit = static_cast<double>(power);
        if (!(std::abs(seconds) * unit < 1e6)) {
            break;
        }
        if (const double decimal = std::round(seconds * unit) / unit; static_cast<float>(decimal) == seconds) {
            return fromSeconds(decimal);
        }
    }
    return fromSeconds(seconds);
}

} // namespace mote
