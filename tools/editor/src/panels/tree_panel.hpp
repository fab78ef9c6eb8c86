#pragma once

#include "model/cost_meter.hpp"
#include "model/preview.hpp"
#include "widgets/workbench.hpp"

#include <set>

namespace mote::editor {

/// The systems and their effectors, with the commands that change them.
class TreePanel {
public:
    TreePanel(Workbench& bench, const Preview& preview) : m_bench(bench), m_preview(preview) {}

    void show();

private:
    struct Row {
        Place place;
        std::string title;
        bool isHeard; ///< Neither it nor what it is in is muted.
    };

    // tree_panel.cpp
    void listRows(const Definition& system, const Place& place, bool isHeard);
    void showRow(const Row& row);
    void showFold(const Row& row);
    void showTitle(const Row& row, float width, bool showsSwitches);
    void showSwitches(const Row& row, bool areSeen);
    void showNameBox(const Row& row, float width);
    void followDrag(const Row& row, const Area& area);
    [[nodiscard]] std::string figuresOf(const Place& place) const;
    [[nodiscard]] std::string pathOf(const Place& place) const;

    // tree_commands.cpp
    void showMenu(const Place& place);
    void obeyFocus();
    void run(EditCommand command);
    void selectNeighbor(bool isBelow);

    Workbench& m_bench;
    const Preview& m_preview;
    CostMeter m_costs;

    std::vector<Row> m_rows;        ///< Of this frame.
    std::set<std::string> m_folded; ///< By the systems' paths.
    std::optional<Place> m_renamed;
    bool m_beginsRenaming = false;
    Place m_lastSelection;
    std::string m_query;
};

} // namespace mote::editor
