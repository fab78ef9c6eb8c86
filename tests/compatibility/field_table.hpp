#pragma once

#include "mote/library.hpp"

#include <iosfwd>
#include <map>
#include <set>
#include <string>

namespace mote::test {

/// What a file may say of one field, and what it means by saying nothing.
struct FieldRule {
    std::string fallback; ///< The default, or "required".
    float min = 0;
    float max = 0;
    std::set<std::string> choices{};
};

/// By path: "effector/Drag/drag".
using FieldTable = std::map<std::string, FieldRule>;

/// Of the library's types, the settings and the standard parameters.
[[nodiscard]] FieldTable fieldsOf(const Library& library);

/// "shape/Box"
[[nodiscard]] std::string pathOf(const Part& type);

/// A line for each field.
void writeFields(std::ostream& out, const FieldTable& table);
[[nodiscard]] FieldTable readFields(std::istream& in);

} // namespace mote::test
