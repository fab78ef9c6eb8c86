#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/fields.hpp"
#include "mote/library.hpp"

#include <variant>

namespace mote::detail {

/// Parts of effects as an effect file spells them, for the editor's clipboard and its copies of unsaved work.
/// They need not be valid. Paths are written whole, so the text means the same in any folder.
struct DraftText {
    /// A system is a whole file. Effectors and a curve's keys are as in the lists that hold them.
    using Piece = std::variant<Definition, std::vector<Definition::Entry>, std::vector<Key>>;

    const Library& library;
    std::filesystem::path imageFolder; ///< Where embedded images are kept as files, since text cannot hold them.

    /// Throws `Error`.
    [[nodiscard]] std::string write(const Piece& piece) const;
    /// Relative paths start from `folder`. Throws `Error` for text that is none of the three.
    [[nodiscard]] Piece read(std::string_view text, const std::filesystem::path& folder) const;
};

/// A field list as a JSON object, with all its members.
[[nodiscard]] std::string writeFields(Fields::Visit fields, const Library& library);
/// Fills in the fields that the text has, and passes over members that are unknown or wrong. Throws `Error` if it is
/// no JSON object.
void readFields(std::string_view text, Fields::Visit fields, const Library& library);

} // namespace mote::detail
