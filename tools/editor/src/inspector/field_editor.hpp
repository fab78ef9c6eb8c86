#pragma once

#include "inspector/image_picker.hpp"
#include "model/scope.hpp"
#include "widgets/icons.hpp"

#include <set>

namespace mote::editor {

/// Turns any field list into rows of widgets, each followed by the document's problems with it.
/// It lasts for one frame, and serves the selected system or effector.
class FieldEditor final : public Fields {
public:
    /// How the next row differs from the usual.
    struct NextRow {
        std::optional<Icon> button{}; ///< At its end.
        std::string_view buttonHelp{};
        bool isQuiet = false;
        std::optional<std::string> summary{}; ///< Of a group, which then starts folded.
    };

    FieldEditor(Workbench& bench, ImagePicker& images);

    /// `pointer` leads to the fields from the selection.
    void edit(Visit fields, const std::string& pointer = {});
    /// Those of the fields whose names are, or are not, in the list.
    void editSome(Visit fields, std::span<const std::string_view> names, bool areListed);
    /// Shows one field. Returns whether its button was pressed.
    bool editAs(const NextRow& next, FunctionRef<void()> field);
    /// A label, then `widget`, which has room left for so many buttons of its own, and returns whether it changed.
    void row(std::string_view name, const FieldInfo& info, FunctionRef<bool()> widget, int buttons = 0);
    /// Those of the selection that no row has shown.
    void showOtherProblems();

    [[nodiscard]] const std::vector<Parameter>& parameters() const noexcept { return m_parameters; }
    /// Whether a field has changed since the last call.
    [[nodiscard]] bool takeChange() noexcept { return std::exchange(m_isChanged, false); }

private:
    struct Filter {
        std::string pointer;
        std::span<const std::string_view> names;
        bool areListed;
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
    void onShader(std::string_view name, Shader& shader, const FieldInfo& info) override;
    void onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info) override;
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override;
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override;
    void onPort(std::string_view name, AnyPort& port, const FieldInfo& info) override;
    void onRaises(std::string_view name, Raises& event, const FieldInfo& info) override;
    void onFollows(std::string_view name, Follows& event, const FieldInfo& info) override;

    // field_rows.cpp
    [[nodiscard]] bool isHidden(std::string_view name) const;
    /// The field's names from the selection down, as "shape.radius".
    [[nodiscard]] std::string pathOf(std::string_view name) const;
    void label(std::string_view name, const FieldInfo& info, bool isQuiet);
    void showButton(std::string_view name, const NextRow& next);
    /// A row that folds; returns whether it is open.
    bool foldingRow(std::string_view name, const FieldInfo& info, bool startsOpen, const std::string& summary = {});
    /// Indented, with the field's name added to the pointer.
    void within(std::string_view name, FunctionRef<void()> rows);
    void showProblems(std::string_view name);
    bool numbersWidget(Numbers& value, const FieldInfo& info) const;

    // field_lists.cpp
    void editOptional(std::string_view name, const Sequence& optional, const FieldInfo& info);
    void editList(std::string_view name, const Sequence& list, const FieldInfo& info);
    void editKeys(std::string_view name, const Sequence& sequence, std::vector<Key>& keys);

    // field_inputs.cpp
    bool inputMenu(std::string_view name, AnyInput& input, const FieldInfo& info);
    bool pickType(Part& part);
    void editMembers(std::string_view name, Part& part, const FieldInfo& info);
    void editFormula(std::string_view name, std::string& formula);

    // field_names.cpp
    bool pickInherited(Follows& event);

    Workbench& m_bench;
    Document& m_document;
    ImagePicker& m_images;
    std::vector<Parameter> m_parameters;
    bool m_is3d;

    std::string m_pointer;
    std::set<const Diagnostic*> m_shownProblems;
    bool m_isChanged = false;
    std::optional<Filter> m_filter;

    NextRow m_next;
    bool m_hasLabel = false;         ///< The next row goes on from the last.
    bool* m_buttonPressed = nullptr; ///< Of the next row.

    FieldInfo m_valueInfo{};           ///< What a distribution's or a curve's numbers stand for.
    std::optional<Numbers> m_newValue; ///< For the open fields beside a port that has just changed.
    bool m_hidesHandles = false;
};

} // namespace mote::editor
