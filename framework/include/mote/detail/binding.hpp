#pragma once

#include <array>
#include <cstdint>

/// What binding a system writes into the members of its effectors.
namespace mote::detail {

struct FormulaCode;

/// Where one component is found, once bound.
struct Source {
    enum class Kind : std::uint8_t { unbound, constant, uniform, column, drawn, formula, speed };
    Kind kind = Kind::unbound;
    std::uint16_t index = 0;
    bool isRebuilt = false; ///< A column that holds nothing until an effector modifies it.
};

struct Binding {
    std::array<Source, 4> from{};
    std::array<Source, 4> to{};
    std::uint8_t count = 0; ///< Components.
    std::uint64_t key = 0;  ///< Of a distribution's or a formula's random numbers.
};

struct StateBinding {
    std::uint64_t initial = 0;
    bool isInteger = false;
    bool isList = false;
    bool startsWithPoint = false;
    std::uint16_t index = UINT16_MAX;
};

struct EventBinding {
    std::uint8_t index = 0;
};

} // namespace mote::detail
