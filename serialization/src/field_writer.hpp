#pragma once

#include "mote/fields.hpp"
#include "mote/library.hpp"
#include "json/json.hpp"

namespace mote::detail {

/// What all the writers of one file share.
struct WriteContext {
    const Library& library;
    std::filesystem::path file;                         ///< Empty for a packed effect.
    std::vector<std::shared_ptr<const Image>> images{}; ///< Embedded ones, to be saved beside the file.
    bool spellsDefaults = false;                        ///< Writes the members that are at their defaults too.
    bool isDraft = false;                               ///< Writes paths whole; see `DraftText`.

    /// From its pixels, so that it takes the place of no other file.
    [[nodiscard]] std::filesystem::path imageName(std::size_t index) const;
    /// A path as the file holds it.
    [[nodiscard]] std::string relative(const std::filesystem::path& path) const;
};

/// Turns a field list into a JSON object.
class FieldWriter final : public Fields {
public:
    /// The members that are required, or differ from those of `defaults`.
    [[nodiscard]] static JsonOut object(WriteContext& context, Visit members, Visit defaults);
    /// The members that differ from those of `before`, each whole.
    [[nodiscard]] static JsonOut changes(WriteContext& context, Visit members, Visit before);
    /// Every member.
    [[nodiscard]] static JsonOut whole(WriteContext& context, Visit members) {
        return write(context, members, nullptr);
    }
    /// One field's value, without what `defaults` has of it.
    [[nodiscard]] static JsonOut value(WriteContext& context, Visit field, Visit defaults);
    /// With its type. Throws `Error` if the library does not know that.
    [[nodiscard]] static JsonOut part(WriteContext& context, Part part);

private:
    FieldWriter(WriteContext& context, const JsonOut* defaults) : m_context(context), m_defaults(defaults) {}
    [[nodiscard]] static JsonOut write(WriteContext& context, Visit members, const JsonOut* defaults);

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
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override;
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override;

    [[nodiscard]] const JsonOut* defaultOf(std::string_view name) const;
    void put(std::string_view name, JsonOut value, const FieldInfo& info);

    WriteContext& m_context;
    const JsonOut* m_defaults; ///< Null to write everything.
    JsonOut m_json = JsonOut::object();
    bool m_isSingle = false;
};

} // namespace mote::detail
