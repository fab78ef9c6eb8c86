#include "window/gui.hpp"

#include "window/theme.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace mote::editor {
namespace {

using SfmlKey = sf::Keyboard::Key;

/// Those that ImGui's widgets use.
constexpr auto widgetKeys = std::to_array<std::pair<SfmlKey, ImGuiKey>>({{SfmlKey::Tab, ImGuiKey_Tab},
                                                                         {SfmlKey::Left, ImGuiKey_LeftArrow},
                                                                         {SfmlKey::Right, ImGuiKey_RightArrow},
                                                                         {SfmlKey::Up, ImGuiKey_UpArrow},
                                                                         {SfmlKey::Down, ImGuiKey_DownArrow},
                                                                         {SfmlKey::Home, ImGuiKey_Home},
                                                                         {SfmlKey::End, ImGuiKey_End},
                                                                         {SfmlKey::Delete, ImGuiKey_Delete},
                                                                         {SfmlKey::Backspace, ImGuiKey_Backspace},
                                                                         {SfmlKey::Enter, ImGuiKey_Enter},
                                                                         {SfmlKey::Escape, ImGuiKey_Escape},
                                                                         {SfmlKey::A, ImGuiKey_A},
                                                                         {SfmlKey::C, ImGuiKey_C},
                                                                         {SfmlKey::V, ImGuiKey_V},
                                                                         {SfmlKey::X, ImGuiKey_X},
                                                                         {SfmlKey::Y, ImGuiKey_Y},
                                                                         {SfmlKey::Z, ImGuiKey_Z}});

#if IMGUI_VERSION_NUM >= 18900

void sendKey(ImGuiKey key, bool isDown) {
    ImGui::GetIO().AddKeyEvent(key, isDown);
}

void sendModifiers(const WindowInput& input) {
    sendKey(ImGui::GetIO().ConfigMacOSXBehaviors ? ImGuiMod_Super : ImGuiMod_Ctrl, input.control);
    sendKey(ImGuiMod_Shift, input.shift);
    sendKey(ImGuiMod_Alt, input.alt);
}

#else

void sendKey(ImGuiKey key, bool isDown) {
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = isDown;
}

void sendModifiers(const WindowInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    (io.ConfigMacOSXBehaviors ? io.KeySuper : io.KeyCtrl) = input.control;
    io.KeyShift = input.shift;
    io.KeyAlt = input.alt;
}

#endif

const char* clipboardText(auto* /*context*/) {
    static std::string text;
    const auto utf8 = sf::Clipboard::getString().toUtf8();
    return text.assign(utf8.begin(), utf8.end()).c_str();
}

void setClipboardText(auto* /*context*/, const char* text) {
    const std::string_view utf8 = text;
    sf::Clipboard::setString(sf::String::fromUtf8(utf8.begin(), utf8.end()));
}

void connectClipboard() {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = clipboardText;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = setClipboardText;
#else
    ImGui::GetIO().GetClipboardTextFn = clipboardText;
    ImGui::GetIO().SetClipboardTextFn = setClipboardText;
#endif
}

sf::Vertex toVertex(const ImDrawVert& vertex, sf::Vector2f textureSize) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
    return {
        {vertex.pos.x, vertex.pos.y},
        {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
        {vertex.uv.x * textureSize.x, vertex.uv.y * textureSize.y}};
}

} // namespace

Gui::Gui(sf::RenderWindow& window) : m_window(window), m_formerContext(ImGui::GetCurrentContext()) {
    ImGui::SetCurrentContext(ImGui::CreateContext());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    connectClipboard();
    io.UserData = &m_state;
}

Gui::~Gui() {
    m_window.close(); // While its cursor is still there.
    ImGui::DestroyContext();
    ImGui::SetCurrentContext(m_formerContext);
}

void Gui::beginFrame(float seconds, float scale) {
    if (std::exchange(m_scale, scale) != scale) {
        applyTheme(scale);
    }
    m_state.fonts.update(std::round(theme::fontHeight * scale));
    m_state.landmarks.clear();
    m_state.pointerRest += seconds;
    pollInput(m_window, m_waiting);
    m_keyPress.reset();
    m_wasAskedToClose = false;
    m_framesToSettle = std::max(m_framesToSettle - 1, 0);
    for (; m_framesToSettle == 0 && !m_waiting.empty(); m_waiting.pop_front()) {
        m_framesToSettle = take(m_waiting.front());
    }
    const sf::Vector2f size{m_window.getSize()};
    ImGui::GetIO().DisplaySize = {size.x, size.y};
    ImGui::GetIO().DeltaTime = std::max(seconds, 1e-4f);
    ImGui::NewFrame();
    if (m_keyPress && m_keyPress->key == SfmlKey::Escape && ImGui::GetTopMostPopupModal() == nullptr &&
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::ClosePopupsExceptModals();
        m_keyPress.reset();
    }
}

int Gui::take(const WindowInput& input) {
    constexpr int framesOfAPopup = 3; // To open, to be measured, and to be hovered.
    ImGuiIO& io = ImGui::GetIO();
    switch (input.kind) {
    case WindowInput::Kind::close:
        m_wasAskedToClose = true;
        return 1;
    case WindowInput::Kind::blur: // Their releases will go to another window.
        for (const auto& [key, widgetKey] : widgetKeys) {
            sendKey(widgetKey, false);
        }
        sendModifiers(input);
        return 0;
    case WindowInput::Kind::pointer:
        m_state.pointerRest = 0;
        io.MousePos = {static_cast<float>(input.pointer.x), static_cast<float>(input.pointer.y)};
        return m_waiting.size() > 1 && m_waiting[1].kind == WindowInput::Kind::button ? 1 : 0;
    case WindowInput::Kind::button:
        if (input.button < ImGuiMouseButton_COUNT) {
            io.MouseDown[input.button] = input.isDown;
        }
        return input.isDown ? 1 : framesOfAPopup;
    case WindowInput::Kind::wheel:
        io.MouseWheel += input.wheel;
        return 0;
    case WindowInput::Kind::text:
        io.AddInputCharacter(input.character);
        return 0;
    case WindowInput::Kind::key:
        break;
    }
    sendModifiers(input);
    const auto found = std::ranges::find(widgetKeys, input.key, &std::pair<SfmlKey, ImGuiKey>::first);
    if (found != widgetKeys.end()) {
        sendKey(found->second, input.isDown);
    }
    m_keyPress = input.isDown ? std::optional{input} : std::nullopt;
    if (!input.isDown &&
        (input.key == SfmlKey::LControl || input.key == SfmlKey::Enter || input.key == SfmlKey::Escape)) {
        return 2 * framesOfAPopup; // One dialog may close, and another open.
    }
    return input.isDown || found != widgetKeys.end() ? 1 : 0;
}

void Gui::endTyping() {
    ImGui::ClearActiveID();
}

void Gui::dropFrame() {
    ImGui::EndFrame();
}

void Gui::showCursor(int kind) {
    if (std::exchange(m_cursorKind, kind) == kind) {
        return;
    }
    using Type = sf::Cursor::Type;
    const Type type = kind == ImGuiMouseCursor_TextInput  ? Type::Text
                      : kind == ImGuiMouseCursor_ResizeEW ? Type::SizeHorizontal
                      : kind == ImGuiMouseCursor_ResizeNS ? Type::SizeVertical
                                                          : Type::Arrow;
    if (std::unique_ptr<sf::Cursor> cursor = systemCursor(type)) {
        m_window.setMouseCursor(*cursor);
        m_cursor = std::move(cursor);
    }
}

void Gui::draw() {
    ImGui::Render();
    showCursor(ImGui::GetMouseCursor());
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const sf::Vector2f corner{std::floor(clip.x), std::floor(clip.y)};
            const sf::Vector2f size = sf::Vector2f{std::floor(clip.z), std::floor(clip.w)} - corner;
            if (size.x <= 0 || size.y <= 0 || command.ElemCount == 0) {
                continue;
            }
            const sf::Texture* texture = textureOf(command.GetTexID());
            const sf::Vector2f textureSize{texture->getSize()};
            m_vertices.clear();
            for (const ImDrawIdx vertex : std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
                m_vertices.push_back(toVertex(list.VtxBuffer.Data[command.VtxOffset + vertex], textureSize));
            }
            setViewport(m_window, {corner + size / 2.f, size}, corner, size);
            m_window.draw(m_vertices.data(), m_vertices.size(), sf::PrimitiveType::Triangles, texture);
        }
    }
}

void setViewport(sf::RenderTarget& window, sf::View world, sf::Vector2f position, sf::Vector2f size) {
    const sf::Vector2f whole{window.getSize()};
    const auto share = [&](sf::Vector2f pixels) { return sf::Vector2f{pixels.x / whole.x, pixels.y / whole.y}; };
    world.setViewport({share(position), share(size)});
    window.setView(world);
}

} // namespace mote::editor
