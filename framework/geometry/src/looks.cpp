#include "looks.hpp"

#include "mote/detail/drawing.hpp"
#include "sprite_atlas.hpp"

#include <algorithm>
#include <utility>

namespace mote::detail {
namespace {

constexpr std::size_t mostInstancedFrames = BandJoint::noLink - BandJoint::firstLink;

/// How much smaller to read a sheet's frames: one texel along each axis on which a neighbour could bleed in.
Vec2 trimOf(const Sheet& sheet, const TextureInfo& textureInfo) {
    const auto along = [&](int cells, float Vec2::* axis) {
        const bool isCut = cells > 1 || std::ranges::any_of(sheet.regions, [&](const Region& region) {
                               return region.size.*axis != textureInfo.size.*axis;
                           });
        return textureInfo.smooth && isCut ? 1.f : 0.f;
    };
    return {along(sheet.columns, &Vec2::x), along(sheet.rows, &Vec2::y)};
}

} // namespace

Looks::Looks(std::function<TextureInfo(const Texture&)> findTexture)
    : m_findTexture(std::move(findTexture)), m_frames(atlasFrames()), m_atlasFrameCount(m_frames.size()) {}

void Looks::begin(const DrawList::Options& options) {
    m_options = &options;
    m_cameraView.reset();
    m_looks.clear();
    m_frames.resize(m_atlasFrameCount);
    m_sheets.clear();
}

std::size_t Looks::find(const ParticleSystem& system, const Particles& particles, bool lasts) {
    if (!lasts) {
        m_looks.push_back(make(system));
        return m_looks.size() - 1;
    }
    constexpr std::size_t ways = 4;
    const std::uint64_t key = lookKeyOf(particles);
    const std::span<std::uint32_t> bucket = std::span{m_recent}.subspan(key % (m_recent.size() / ways) * ways, ways);
    for (const std::uint32_t index : bucket) {
        if (index < m_looks.size() && m_looks[index].key == key) {
            return index;
        }
    }
    std::shift_right(bucket.begin(), bucket.end(), 1);
    bucket.front() = static_cast<std::uint32_t>(m_looks.size());
    m_looks.push_back(make(system));
    m_looks.back().key = key;
    return bucket.front();
}

DrawSetup Looks::setupOf(const Look& look, const Appearance& appearance) const {
    DrawSetup setup = look.setup;
    setup.appearance = appearance;
    if (setup.camera != nullptr) {
        setup.appearance.transform = *m_cameraView * appearance.transform;
    }
    setup.frames = frames().subspan(setup.firstFrame, setup.frames.size());
    return setup;
}

void Looks::applyMaterial(const Material& material, TextureInfo& textureInfo, Look& look) const {
    if (material.isPlain()) {
        return;
    }
    if (!m_options->acceptsMaterial || !m_options->acceptsMaterial(material)) {
        look.isLeftOut = material.distortion.has_value();
        return;
    }
    look.run.shading = {.material = &material,
                        .isBand = look.setup.isBand(),
                        .textureIsPremultiplied = std::exchange(textureInfo.premultiplied, true)};
    textureInfo.smooth &= !material.nearest;
    look.setup.tolerance = 0; // The values may change anywhere along a band.
}

Look Looks::make(const ParticleSystem& system) {
    const Slice uniforms = storedSlice(system.particles(), 0);
    const Texture& texture = uniforms.read(param::texture)[0];
    const BuiltInSprite* sprite = builtInSpriteOf(texture);
    const bool isInAtlas = sprite != nullptr && sprite->kind != BuiltInSprite::Kind::tile;
    TextureInfo textureInfo = m_findTexture && !texture.empty() && !isInAtlas ? m_findTexture(texture) : TextureInfo{};

    Look look{
        .setup = {.style = uniforms.read(param::style)[0],
                  .band = &uniforms.read(param::band)[0],
                  .tolerance = m_options->tolerance > 0 ? m_options->tolerance : 0,
                  .cornerTolerance = m_options->tolerance > 0 ? m_options->tolerance : DrawSetup{}.cornerTolerance},
        .run = {.texture = textureInfo.handle},
        .sort = uniforms.read(param::sort)[0]};
    DrawSetup& setup = look.setup;
    applyMaterial(uniforms.read(param::material)[0], textureInfo, look);
    look.run.blend = applyBlend(uniforms.read(param::blend)[0], textureInfo.premultiplied, setup);
    look.run.shading.premultiplyColor = setup.premultiplyColor;
    if (system.is3d()) {
        setup.camera = &m_options->camera;
        m_cameraView = m_cameraView ? m_cameraView : m_options->camera.view();
    }
    std::size_t frameCount = discCount;
    if (isInAtlas) {
        setup.framesBy = sprite->kind == BuiltInSprite::Kind::ring ? FramesBy::thickness : FramesBy::frame;
        setup.firstFrame = firstFrameOf(*sprite);
        frameCount = sprite->frames;
    } else if (textureInfo.handle != nullptr) {
        const Sheet& sheet = uniforms.read(param::sheet)[0];
        setup.framesBy = FramesBy::frame;
        setup.keepAspect = sheet.keepAspect;
        setup.trim = trimOf(sheet, textureInfo);
        setup.firstFrame = addFrames(sheet, textureInfo.size, setup.trim);
        frameCount = sheet.frameCount();
    }
    setup.frames = frames().subspan(setup.firstFrame, frameCount);
    for (const Region& frame : setup.frames.first(setup.keepAspect ? frameCount : 0)) {
        look.stretch = std::max(look.stretch, std::abs(setup.aspectOf(frame)));
    }
    if (setup.style != Style::oriented && setup.firstFrame + frameCount <= mostInstancedFrames) {
        look.run.primitive = m_options->primitive;
    }
    return look;
}

std::size_t Looks::addFrames(const Sheet& sheet, Vec2 size, Vec2 trim) {
    constexpr std::size_t recent = 32;
    for (const SheetFrames& known : std::span{m_sheets}.last(std::min(m_sheets.size(), recent))) {
        if (known.sheet == &sheet && known.size == size && known.trim == trim) {
            return known.first;
        }
    }
    const std::size_t first = m_frames.size();
    for (std::size_t frame = 0; frame < sheet.frameCount(); ++frame) {
        const Region whole = sheet.frame(frame, size);
        m_frames.push_back({{whole.position.x + trim.x / 2, whole.position.y + trim.y / 2},
                            {whole.size.x - trim.x, whole.size.y - trim.y}});
    }
    return m_sheets.emplace_back(&sheet, size, trim, first).first;
}

} // namespace mote::detail
