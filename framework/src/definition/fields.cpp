#include "mote/fields.hpp"

#include "formula/code.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"

#include <algorithm>

namespace mote {

void Fields::onNumbers(std::string_view /*name*/, Numbers& /*value*/, bool /*resizable*/, const FieldInfo& /*info*/) {}
void Fields::onInteger(std::string_view /*name*/, std::int64_t& /*value*/, const FieldInfo& /*info*/) {}
void Fields::onFlag(std::string_view /*name*/, bool& /*value*/, const FieldInfo& /*info*/) {}
void Fields::onText(std::string_view /*name*/, std::string& /*value*/, const FieldInfo& /*info*/) {}
void Fields::onChoice(std::string_view /*name*/, std::size_t& /*index*/, std::span<const std::string_view> /*choices*/,
                      const FieldInfo& /*info*/) {}
void Fields::onState(std::string_view /*name*/, AnyState& /*state*/) {}
void Fields::onProblem(std::string_view /*name*/, std::string_view /*message*/) {}

void Fields::onGroup(std::string_view /*name*/, Visit members, const FieldInfo& /*info*/) {
    members(*this);
}

void Fields::onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& /*info*/) {
    for (std::size_t index = 0; index < sequence.size; ++index) {
        sequence.element(*this, name, index);
    }
}

void Fields::onTexture(std::string_view name, Texture& texture, const FieldInfo& info) {
    onGroup(name, [&](Fields& fields) { texture.describe(fields); }, info);
}

void Fields::onShader(std::string_view name, Shader& shader, const FieldInfo& info) {
    onGroup(name, [&](Fields& fields) { shader.describe(fields); }, info);
}

void Fields::onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info) {
    std::string text{surface.name()};
    onText(name, text, info);
    if (text.size() <= SurfaceTag::longest) {
        store(surface, SurfaceTag{text});
    }
}

void Fields::onPart(std::string_view name, Part& part, const FieldInfo& info) {
    if (part) {
        onGroup(name, [&](Fields& fields) { part.describe(fields); }, info);
    }
}

void Fields::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    if (input.distribution) {
        onPart(name, input.distribution, info);
    } else if (input.isConstant()) {
        onNumbers(name, input.constant, input.components == 0, info);
    }
}

void Fields::onPort(std::string_view name, AnyPort& port, const FieldInfo& info) {
    onText(name, port.parameter, info);
}

void Fields::onRaises(std::string_view name, Raises& event, const FieldInfo& info) {
    onText(name, event.event, info);
}

void Fields::onFollows(std::string_view name, Follows& event, const FieldInfo& info) {
    onText(name, event.event, info);
    (*this)("inherit", event.inherit, {.help = "Parameters that the newborns take from the parent's particle."});
}

bool AnyInput::isAlways(float value) const noexcept {
    return isConstant() &&
           std::ranges::all_of(std::span{constant.values}.first(constant.count), [&](float x) { return x == value; });
}

std::optional<Extent> AnyInput::extent() const {
    if (distribution) {
        return distribution.extent();
    }
    if (!formula.empty()) {
        return code ? code->extent : std::nullopt;
    }
    return isConstant() ? std::optional{Extent{constant, constant}} : std::nullopt;
}

void SurfaceTag::refuse(std::string_view name) {
    throw Error{"the surface " + detail::quote(name) + " has a name of over " + std::to_string(longest) + " bytes"};
}

} // namespace mote
