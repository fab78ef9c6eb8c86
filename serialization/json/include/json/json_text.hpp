#pragma once

#include "mote/detail/checks.hpp"
#include "mote/function_ref.hpp"
#include "mote/library.hpp"
#include "json/json.hpp"

#include <string_view>

/// Between text and JSON values.
namespace mote::detail {

/// Allows comments and trailing commas. Throws `Error`, with the line, for bad syntax, a repeated key, or nesting past
/// the limit. With `repeats`, a repeated key is a warning there instead, and its last value counts, as in JavaScript.
[[nodiscard]] JsonIn parseJson(std::string_view text, Diagnostics* repeats = nullptr);

/// Runs the reader of a JSON document. Each of its errors and warnings that names no other file gets the line of its
/// pointer, or of the nearest thing around it that the text has.
[[nodiscard]] Effect withLines(const SourceFile& source, FunctionRef<Effect()> read);

/// One line for whatever fits on one, so that a diff shows an effector at a time.
[[nodiscard]] std::string formatJson(const JsonOut& value);
/// The same for a value `depth` levels into a text, which starts at `column`. A negative depth keeps it on one line.
[[nodiscard]] std::string formatJson(const JsonOut& value, int depth, std::size_t column);

} // namespace mote::detail
