#pragma once

#include "mote/batch.hpp"

#include <string>
#include <tuple>
#include <utility>

namespace mote {

/// An effector from a function, which gets the batch and then the arrays of each port. It cannot be saved.
///
///     system.add(Lambda{[](Batch& b, auto position) { b.kill(position.y > 600); }, Reads<Vec2>{param::position}});
template <class Function, class... Ports>
class Lambda {
public:
    static constexpr auto name = "Lambda";

    explicit Lambda(Function function, Ports... ports)
        : m_function(std::move(function)), m_ports(std::move(ports)...) {}

    void describe(Fields& f) {
        int index = 0;
        std::apply([&](Ports&... port) { (f(std::to_string(index++), port), ...); }, m_ports);
    }

    void update(Batch& batch) const {
        std::apply([&](const Ports&... port) { m_function(batch, batch[port]...); }, m_ports);
    }

private:
    Function m_function;
    std::tuple<Ports...> m_ports;
};

} // namespace mote
