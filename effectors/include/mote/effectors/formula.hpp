#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/ports.hpp"

#include <string>

namespace mote {

/// The formula gives the parameter's type, or one number for all its components. See docs/formulas.md.
///
///     Formula{param::alpha, "0.6 + 0.4 * noise(10 * Age, 99 * random())", Combine::multiply}   // Flickers.
///     Formula{param::acceleration, "-4 * (Position - Origin)", Combine::add}                   // A spring.
struct Formula {
    static constexpr auto name = "Formula";
    static constexpr auto help = "Works a parameter out from any others, in each step.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Formula;

    Modifies<Numbers> parameter{};
    std::string formula = "1";
    Combine mode = Combine::set;

    AnyInput value{};
    Vec2 allowed{}; ///< The least and the greatest that the parameter takes.

    void describe(Fields& f);
    void prepare();
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

} // namespace mote
