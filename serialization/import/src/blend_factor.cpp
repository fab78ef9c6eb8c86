#include "blend_factor.hpp"

#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

struct GlFactor {
    float number;
    std::string_view hex;
    std::string_view name; ///< As `plainFactorName` leaves it.
};

/// In the order of `Blend::Factor`, and then one that SFML lacks.
constexpr auto glFactors = std::to_array<GlFactor>({{0, "0x0", "zero"},
                                                    {1, "0x1", "one"},
                                                    {768, "0x300", "srccolor"},
                                                    {769, "0x301", "oneminussrccolor"},
                                                    {774, "0x306", "dstcolor"},
                                                    {775, "0x307", "oneminusdstcolor"},
                                                    {770, "0x302", "srcalpha"},
                                                    {771, "0x303", "oneminussrcalpha"},
                                                    {772, "0x304", "dstalpha"},
                                                    {773, "0x305", "oneminusdstalpha"},
                                                    {776, "0x308", "srcalphasaturate"}});

/// "GL_SRC_ALPHA", "SOURCE_ALPHA" and "sourceAlpha" all become "srcalpha".
std::string plainFactorName(std::string_view text) {
    std::string name = lowerCase(text);
    std::erase_if(name, [](char letter) { return letter == '_' || letter == ' '; });
    for (const auto& [word, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"context3dblendfactor.", ""}, {"gl", ""}, {"source", "src"}, {"destination", "dst"}, {"0x03", "0x3"}}) {
        if (const std::size_t at = name.find(word); at != std::string::npos) {
            name.replace(at, word.size(), plain);
        }
    }
    return name;
}

} // namespace

Blend::Factor readBlendFactor(Properties& file, const std::string& key, std::optional<std::string_view> fallback,
                              Diagnostics& warnings) {
    const std::string text = file.text(key, fallback);
    const std::optional<float> number = readNumber(text);
    const std::string name = plainFactorName(text);
    const auto index =
        std::ranges::find_if(glFactors,
                             [&](const GlFactor& factor) {
                                 return number == factor.number || name == factor.hex || name == factor.name;
                             }) -
        glFactors.begin();
    if (index == std::ssize(glFactors)) {
        file.fail(key, "must be an OpenGL blend factor (0, 1, 768 to 776, or a name such as SOURCE_ALPHA), not " +
                           quote(text));
    }
    if (index + 1 == std::ssize(glFactors)) {
        warnings.push_back(
            {.message = key + ": GL_SRC_ALPHA_SATURATE is drawn as GL_SRC_ALPHA", .line = file.lineOf(key)});
        return Blend::Factor::srcAlpha;
    }
    return static_cast<Blend::Factor>(index);
}

} // namespace mote::detail
