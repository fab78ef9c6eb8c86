#pragma once

#include "mote/event.hpp"

#include <boost/signals2/signal.hpp>

#include <exception>
#include <span>

/// Include this to connect to a system's or a manager's signals. Listeners run after the step, on the thread that
/// called `update`, and may play, stop or destroy effects.
namespace mote {

namespace detail {

/// Calls every listener even if one throws, and then throws the first exception.
struct CallEveryListener {
    using result_type = void; // NOLINT(readability-identifier-naming): Signals2 asks for this name.

    template <class Iterator>
    void operator()(Iterator listener, Iterator end) const {
        std::exception_ptr failure;
        for (; listener != end; ++listener) {
            try {
                *listener;
            } catch (const boost::signals2::expired_slot&) {
                continue;
            } catch (...) {
                failure = failure ? failure : std::current_exception();
            }
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
};

} // namespace detail

template <class... Args>
class Signal : public boost::signals2::signal<void(Args...), detail::CallEveryListener> {};

} // namespace mote
