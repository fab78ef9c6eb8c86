#include "panels/browser.hpp"

#include "mote/detail/files.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {

Browser::Browser(Workbench& bench)
    : m_bench(bench), m_shelf(bench.document().source().file.empty() ? Shelf::presets : Shelf::files) {
    m_folder.go(bench.files.folder());
}

void Browser::showTile(Tiles& tiles, const std::string& nameOrPath, bool isOpen, const std::string& help) {
    const IdScope id{nameOrPath};
    const std::string caption = detail::toUtf8(detail::toPath(nameOrPath).filename());
    FileActions& files = m_bench.files;
    if (tiles.tile(caption, isOpen, [&] { return m_bench.thumbnails.of(nameOrPath); }) && !m_bench.drag) {
        m_bench.later([&files, nameOrPath] { files.open(nameOrPath); });
    }
    tooltip(help + "\nClick to open it, or drag it into the tree.");
    if (m_bench.beginsDrag()) {
        m_bench.drag = {.label = caption, .nameOrPath = nameOrPath};
    }
    contextMenu([&] {
        if (menuItem("Open in a new tab")) {
            m_bench.later([&files, nameOrPath] { files.open(nameOrPath, true); });
        }
        if (menuItem("Add as a child of the selected system", nullptr, false, files.document().effect().has_value())) {
            m_bench.later([&files, nameOrPath] { files.addAsChild(nameOrPath); });
        }
    });
}

void Browser::showFile(Tiles& tiles, const std::filesystem::path& file) {
    const std::filesystem::path& shown = m_bench.document().source().file;
    const bool isOpen = shown.filename() == file.filename() && m_bench.files.folder() == file.parent_path();
    showTile(tiles, detail::toUtf8(file), isOpen, detail::toUtf8(file));
}

void Browser::show() {
    for (const auto& [label, shelf] :
         {std::pair{"Presets", Shelf::presets}, {"Files", Shelf::files}, {"Recent", Shelf::recent}}) {
        if (shelf != Shelf::presets) {
            besideIfRoom(buttonWidth(label));
        }
        m_shelf = button(label, {}, m_shelf == shelf) ? shelf : m_shelf;
    }
    if (m_shelf == Shelf::files) {
        const std::optional typed = m_folder.show(
            0, [this](const std::filesystem::path& file) { return m_bench.library.hasReaderFor(file); },
            [this](Tiles& tiles, const std::filesystem::path& file) { showFile(tiles, file); });
        if (typed) {
            m_bench.later([this, typed] { m_bench.files.open(detail::toUtf8(*typed)); });
        }
        return;
    }
    ImGui::BeginChild(m_shelf == Shelf::presets ? "presets" : "recent");
    Tiles tiles{76};
    if (m_shelf == Shelf::presets) {
        const Source& source = m_bench.document().source();
        for (const auto& [name, preset] : m_bench.library.presets()) {
            showTile(tiles, name, source.file.empty() && source.effect && source.effect->name() == name,
                     name + ": " + preset.description);
        }
    } else if (const std::vector<std::string>& recent = m_bench.files.preferences().recent; recent.empty()) {
        showHint("Files that you open or save will be here.");
    } else {
        std::ranges::for_each(recent, [&](const std::string& file) { showFile(tiles, detail::toPath(file)); });
    }
    ImGui::EndChild();
}

} // namespace mote::editor
