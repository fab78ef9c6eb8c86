// FieldEditor's fields that name something: parameters, events, surfaces, images and shaders.

#include "inspector/field_editor.hpp"
#include "model/renaming.hpp"
#include "mote/detail/files.hpp"
#include "widgets/parameter_menus.hpp"
#include "widgets/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace mote::editor {

void FieldEditor::onPort(std::string_view name, AnyPort& port, const FieldInfo& info) {
    std::size_t components = 0;
    for (std::size_t count = 1; count <= componentCount<Color>; ++count) {
        components = port.type != nullptr && *port.type == Value{onesOf(count)}.type() ? count : components;
    }
    if (port.type != nullptr && components == 0) {
        onText(name, port.parameter, info);
        return;
    }
    const auto menu = [&] {
        const std::optional<Subject> subject = pickSubject(m_parameters, components, port.access);
        if (subject) {
            port.parameter = subject->name;
            m_newValue = port.type == nullptr ? std::optional{neutralValue(port, *subject)} : std::nullopt;
        }
        return subject.has_value();
    };
    row(name, info, [&] { return dropDown(port.parameter, menu); });
    showProblems(name);
}

void FieldEditor::onRaises(std::string_view name, Raises& event, const FieldInfo& info) {
    row(name, info, [&] {
        const std::optional<std::string> typed = nameBox(event.event);
        if (typed && !typed->empty()) {
            const std::string before = std::exchange(event.event, *typed);
            followRenamedEvent(systemAt(m_document.draft(), m_document.selection()), before, *typed);
        }
        return typed && !typed->empty();
    });
    showProblems(name);
}

bool FieldEditor::pickInherited(Follows& event) {
    const Place& selection = m_document.selection();
    bool isChanged = false;
    for (const Parameter& parameter : inheritableAt(m_document.draft(), selection, event.inherit)) {
        if (bool isTaken = std::ranges::count(event.inherit, parameter.name) > 0; checkbox(parameter.name, isTaken)) {
            isTaken ? void(event.inherit.push_back(parameter.name)) : void(std::erase(event.inherit, parameter.name));
            if (Definition& system = systemAt(m_document.draft(), selection);
                isTaken && parameter.kind == Parameter::Kind::varying && !declares(system, parameter.name)) {
                system.declare(parameter);
            }
            isChanged = true;
        }
    }
    return isChanged;
}

void FieldEditor::onFollows(std::string_view name, Follows& event, const FieldInfo& info) {
    const Place system{m_document.selection().system};
    const auto events = [&] {
        const std::string before = event.event;
        if (system.isRoot()) {
            showText("Only a child has a parent to follow.", theme::quiet);
            return false;
        }
        for (const std::string& each : eventsOf(systemAt(m_document.draft(), system.owner()))) {
            event.event = listItem(each, each == before) ? each : event.event;
        }
        return event.event != before;
    };
    row(name, info, [&] { return dropDown(event.event, events); });
    showProblems(name);

    std::string inherited;
    for (const std::string& each : event.inherit) {
        inherited += (inherited.empty() ? "" : ", ") + each;
    }
    row("inherit", {.help = "Parameters, such as Color, that newborns take from the particle."}, [&] {
        bool isChanged = false;
        dropDown(inherited.empty() ? "nothing" : inherited, [&] {
            isChanged = pickInherited(event);
            return false; // It stays open, for the next.
        });
        return isChanged;
    });
    showProblems("inherit");
}

void FieldEditor::onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info) {
    const auto widget = [&] {
        std::string text{surface.name()};
        bool isChanged = textBox(text, "any name");
        ImGui::SameLine();
        popup("surfaces", iconButton(Icon::unfolded, "The surfaces that this effect names"), [&] {
            const std::set<std::string> known = surfacesOf(m_document.draft());
            for (const std::string& each : known) {
                if (listItem(each)) {
                    text = each;
                    isChanged = true;
                }
            }
            if (known.empty()) {
                showText("It names none yet.", theme::quiet);
            }
        });
        isChanged &= text.size() <= SurfaceTag::longest;
        surface = isChanged ? SurfaceTag{text} : surface;
        return isChanged;
    };
    row(name, info, widget, 1);
    showProblems(name);
}

void FieldEditor::onTexture(std::string_view name, Texture& texture, const FieldInfo& info) {
    std::string whyNotLoaded;
    const auto widget = [&] {
        const bool isChanged = m_images.pick(texture);
        try {
            if (info.needsPixels && !texture.image && !texture.name.empty()) {
                texture.image = m_bench.library.loadImage(texture);
                return true;
            }
        } catch (const Error& error) {
            whyNotLoaded = error.what();
        }
        return isChanged;
    };
    row(name, info, widget);
    if (!whyNotLoaded.empty()) {
        showWrapped(whyNotLoaded, theme::error);
    }
    showProblems(name);
}

void FieldEditor::onShader(std::string_view name, Shader& shader, const FieldInfo& info) {
    row(name, info, [&] {
        const std::optional<std::string> typed = nameBox(shader.name, "a GLSL file");
        if (typed) {
            shader = {*typed, shader.source,
                      shader.folder.empty() ? detail::toUtf8(m_bench.files.folder()) : shader.folder};
        }
        return typed.has_value();
    });
    if (!shader.source.empty()) {
        m_isChanged |= ImGui::InputTextMultiline("##source", &shader.source, {widthBeforeButtons(0), scaled(140)});
    }
    showProblems(name);
}

} // namespace mote::editor
