#pragma once

#include "field_reader.hpp"
#include "field_writer.hpp"

/// A whole effect file as JSON. Neither direction checks that the definition compiles.
namespace mote::detail {

[[nodiscard]] JsonOut writeRoot(WriteContext& context, const Definition& system);
/// `name` is the root's if the file gives none. Throws `Error`.
[[nodiscard]] Definition readRoot(ReadContext& context, const JsonIn& json, const std::string& name);

} // namespace mote::detail
