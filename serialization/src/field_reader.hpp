#pragma once

#include "mote/fields.hpp"
#include "mote/library.hpp"
#include "json/json.hpp"

namespace mote::detail {

/// What all the readers of one file share.
struct ReadContext {
    static constexpr std::size_t mostProblems = 100;

    const Library& library;
    std::string folder;
    const SourceFile* source = nullptr; ///< Null for a packed effect, which uses no other files.
    std::string path{};                 ///< Of the system or effector being read.
    std::span<const std::shared_ptr<const Image>> packedImages{};
    Diagnostics problems{};
    std::int64_t version = 1;            ///< Of the file.
    std::size_t systems = 0;             ///< Read so far.
    bool isDraft = false;                ///< A draft may be wrong, and is not checked. See `DraftText`.
    std::filesystem::path draftImages{}; ///< The folder of a draft's embedded images.

    /// Throws them all once there are too many to be of use.
    void report(std::string message, std::string pointer);
};

/// Fills a field list from a JSON object, or a single field from any JSON value. Keys match in any letter case.
class FieldReader final : public Fields {
public:
    /// For the members of an object.
    FieldReader(ReadContext& context, const JsonIn& object, std::string pointer);
    /// Reads `value` into one field, whatever its name.
    static void readOne(ReadContext& context, const JsonIn& value, std::string pointer, Visit field);

    /// The member of that name, which now counts as known; or null.
    const JsonIn* take(std::string_view name, const FieldInfo& info = {});
    /// The same, if it is of the kind that `matches`; anything else is reported.
    const JsonIn* take(std::string_view name, bool (JsonIn::*matches)() const noexcept, std::string_view kind,
                       const FieldInfo& info = {});
    /// Suggests the name for unknown members that are like it.
    void offer(std::string_view name) { m_known.emplace_back(name); }
    /// Makes `part` the type that the object names.
    bool readType(Part& part, std::string_view otherwise = {});
    /// For an object that changes what is there already.
    void waiveRequired() noexcept { m_isChange = true; }
    /// Reports the members that were not taken.
    void finish();

    [[nodiscard]] std::string pointerOf(std::string_view name) const;

private:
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
    void onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info) override;
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override;

    void report(std::string_view name, const std::string& message);

    ReadContext& m_context;
    const JsonIn& m_json;
    std::string m_pointer;
    bool m_isSingle = false;
    bool m_isChange = false;
    std::vector<std::string> m_known;
    std::vector<const JsonIn*> m_taken;
    std::vector<std::string> m_missing;
};

} // namespace mote::detail
