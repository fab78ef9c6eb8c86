#pragma once

#include "json/json.hpp"

#include <string>
#include <string_view>

namespace mote::detail {

/// One change to a value, for `patchJson`.
struct JsonChange {
    const JsonOut& before; ///< What the text means, with its defaults spelled out.
    const JsonOut& after;  ///< What it is to mean, in the same form.
    const JsonOut* brief;  ///< `after` without its defaults, for what is new to the text; null if it is all defaults.
};

/// Rewrites only those parts of a valid JSON text in which the change makes a difference. Comments, order and layout
/// stay, and so does any key that neither side has.
[[nodiscard]] std::string patchJson(std::string_view text, const JsonChange& change);

} // namespace mote::detail
