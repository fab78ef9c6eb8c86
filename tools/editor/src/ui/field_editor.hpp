#pragma once

#include "model/document.hpp"
#include "model/scope.hpp"
#include "ui/folder_list.hpp"

#include <set>

namespace mote::editor {

/// Turns any field list into rows of widgets, each followed by the document's problems with it.
/// It lasts for one frame, and serves the selected system or effector.
class FieldEditor final : public Fields {
public:
    /// `images` keeps its folder between frames, and starts in `folder`.
    FieldEditor(Document& document, const Library& library, FolderList& images, std::filesystem::path folder);

    /// `pointer` leads to the fields from the selection.
    void edit(Visit fields, const std::string& pointer = {});
    /// Adds a button to the next row, and runs `action` after the field if that is pressed.
    void withButton(const char* label, std::string_view help, FunctionRef<void()> field, FunctionRef<void()> action);
    /// Those of the selection that no row has shown.
    void showOtherProblems();

    [[nodiscard]] const std::vector<Parameter>& parameters() const noexcept { return m_parameters; }
    /// Whether a field has changed since the last call.
    [[nodiscard]] bool takeChange() noexcept { return std::exchange(m_isChanged, false); }

private:
    struct Button {
        const char* label;
        std::string_view help;
        bool* isPressed;
    };

    void onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) override;
    void onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) override;
    void onFlag(std::string_view name, bool& value, const FieldInfo& info) override;
    void onText(std::string_view name, std::string& value, const FieldInfo& info) override;
    void onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                  const FieldInfo& info) override;
    void onGroup(std::string_view name, Visit members, const FieldInfo& info) override;
    void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) override;
    void onTexture(std::string_view name, Texture& texture, const FieldInfo& info) override;
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override;
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override;
    void onPort(std::string_view name, AnyPort& port, const FieldInfo& info) override;
    void onFollows(std::string_view name, Follows& event, const FieldInfo& info) override;

    // field_rows.cpp
    /// A label, then `widget`, which has room left for so many buttons of its own, and returns whether it changed.
    void row(std::string_view name, const FieldInfo& info, FunctionRef<bool()> widget, int buttons = 0);
    void label(std::string_view name, const FieldInfo& info);
    /// A row that folds; returns whether it is open.
    bool foldingRow(std::string_view name, const FieldInfo& info, bool startsOpen, const std::string& summary = {});
    /// Indented, with the field's name added to the pointer.
    void within(std::string_view name, FunctionRef<void()> rows);
    void showProblems(std::string_view name);
    bool numbersWidget(Numbers& value, const FieldInfo& info) const;

    // field_lists.cpp
    void editOptional(std::string_view name, const Sequence& optional, const FieldInfo& info);
    void editList(std::string_view name, const Sequence& list, const FieldInfo& info);

    // field_inputs.cpp
    bool inputMenu(std::string_view name, AnyInput& input, const FieldInfo& info);
    bool pickType(Part& part);
    void editMembers(std::string_view name, Part& part, const FieldInfo& info);
    bool pickImage(Texture& texture);

    Document& m_document;
    const Library& m_library;
    FolderList& m_images;
    std::filesystem::path m_folder;
    std::vector<Parameter> m_parameters;
    bool m_is3d;

    std::string m_pointer;
    std::set<const Diagnostic*> m_shownProblems;
    bool m_isChanged = false;

    // For the next row.
    bool m_hasLabel = false;
    std::optional<Button> m_button;

    FieldInfo m_valueInfo{};           ///< What a distribution's or a curve's numbers stand for.
    std::optional<Numbers> m_newValue; ///< For the open fields beside a port that has just changed.
    bool m_hidesHandles = false;
};

} // namespace mote::editor
