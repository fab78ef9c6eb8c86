#pragma once

#include "mote/numbers.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote::detail {

/// A formula as a tree. It knows no parameters or types yet.
struct Syntax {
    enum class Kind : std::uint8_t {
        constant,
        parameter,
        components, ///< Of its one operand, by the letters of `name`.
        call,       ///< Of a function or an operator. "?" is the conditional, and "[" a vector.
    };

    Kind kind = Kind::constant;
    std::size_t place = 0; ///< In the text, in bytes.
    std::string name{};
    Numbers value{};
    std::vector<Syntax> operands{};
};

/// What is wrong with a formula, and where.
struct FormulaProblem {
    std::size_t place;
    std::string message;

    /// To follow a field's name. It quotes the text at the place.
    [[nodiscard]] std::string describe(std::string_view text) const;
};

/// Throws `FormulaProblem`.
[[nodiscard]] Syntax parseFormula(std::string_view text);

} // namespace mote::detail
