#pragma once

#include "model/file_actions.hpp"
#include "model/transfers.hpp"
#include "widgets/focus.hpp"
#include "widgets/pictures.hpp"
#include "widgets/thumbnails.hpp"

namespace mote::editor {

/// What all the panels work with.
class Workbench {
public:
    /// What the pointer is carrying: cargo, or else a preset or a file.
    struct Drag {
        std::string label;
        std::optional<Cargo> cargo{};
        std::string nameOrPath{};
        std::size_t documentId = 0;
        std::optional<Place> from{}; ///< In that document.
    };

    Workbench(const Library& types, FileActions& actions)
        : library(types), files(actions), pictures(types), thumbnails(types) {}

    const Library& library;
    FileActions& files;
    Focus focus;
    Pictures pictures;
    Thumbnails thumbnails;
    std::optional<Drag> drag;

    [[nodiscard]] Document& document() const noexcept { return files.document(); }

    /// For what would pull the draft, or the selection, from under the widgets that are being shown.
    void later(FileActions::Action action) { m_later.push_back(std::move(action)); }
    /// Call it after the panels. An `Error` is told to the user.
    void runLater();
    /// These two happen later. A new selection gives the tree the focus.
    void select(const Place& place);
    void restructure(std::function<Place(Definition& root, const Place& selection)> change);

    /// As the text of an effect file. Both throw `Error`.
    void copy(Cargo cargo);
    [[nodiscard]] Cargo paste() const;

    /// Whether a drag begins now on the last widget.
    [[nodiscard]] bool beginsDrag() const;
    /// Into the shown document, later. Within one document it moves, unless `copies`.
    void drop(const Place& place, Drop where, bool copies);

private:
    std::vector<FileActions::Action> m_later;
    std::string m_copiedText;
    std::vector<Parameter> m_copiedScope; ///< Which the text cannot hold.
};

} // namespace mote::editor
