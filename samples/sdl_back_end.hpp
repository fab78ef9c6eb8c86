// A whole back end for SDL 2. Mote builds the triangles and finds the textures; this file only hands them to SDL.

#pragma once

#include <mote/draw_list.hpp>
#include <mote/error.hpp>
#include <mote/texture_cache.hpp>

#include <SDL.h>

#include <array>
#include <memory>
#include <vector>

class SdlBackEnd {
public:
    /// The renderer outlives it. SDL's software renderer will not do, since it has no custom blend modes.
    explicit SdlBackEnd(SDL_Renderer* renderer)
        : m_renderer(renderer), m_textures([renderer](const mote::Image& pixels, bool /*wantsMipmaps*/) {
              return upload(renderer, pixels);
          }) {}
    SdlBackEnd(const SdlBackEnd&) = delete;
    SdlBackEnd& operator=(const SdlBackEnd&) = delete;

    /// Draws a manager, a system or a sampled effect.
    void draw(const auto& effects) {
        m_textures.releaseReplaced();
        m_list.build(effects);
        for (const mote::DrawList::Run& run : m_list.runs()) {
            const void* texture = run.texture != nullptr ? run.texture : m_textures.atlas();
            drawTriangles(m_list.vertices().subspan(run.first, run.count), texture, run.blend);
        }
    }

private:
    /// What a handle of the texture cache points to.
    struct Uploaded {
        std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture{nullptr, SDL_DestroyTexture};
        mote::Vec2 size;
    };

    static void check(int result) {
        if (result != 0) {
            throw mote::Error{SDL_GetError()};
        }
    }

    static std::shared_ptr<const Uploaded> upload(SDL_Renderer* renderer, const mote::Image& image) {
        const auto width = static_cast<int>(image.width);
        const auto height = static_cast<int>(image.height);
        auto result = std::make_shared<Uploaded>();
        result->texture.reset(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
        result->size = {static_cast<float>(width), static_cast<float>(height)};
        check(SDL_UpdateTexture(result->texture.get(), nullptr, image.pixels.data(), 4 * width));
        check(SDL_SetTextureScaleMode(result->texture.get(), SDL_ScaleModeLinear));
        return result;
    }

    static SDL_BlendMode toSdl(mote::BlendMode mode) {
        const auto factor = [](mote::Blend::Factor which) {
            constexpr std::array factors{SDL_BLENDFACTOR_ZERO,      SDL_BLENDFACTOR_ONE,
                                         SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                         SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
                                         SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                         SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
            return factors[static_cast<std::size_t>(which)];
        };
        return SDL_ComposeCustomBlendMode(factor(mode.colorSource), factor(mode.colorDestination),
                                          SDL_BLENDOPERATION_ADD, factor(mode.alphaSource),
                                          factor(mode.alphaDestination), SDL_BLENDOPERATION_ADD);
    }

    void drawTriangles(std::span<const mote::Vertex> vertices, const void* handle, mote::BlendMode blend) {
        const auto& [texture, size] = *static_cast<const Uploaded*>(handle);
        m_vertices.clear();
        for (const auto& [position, color, pixel] : vertices) {
            // SDL wants texture coordinates from 0 to 1.
            m_vertices.push_back(
                {position, {color.r, color.g, color.b, color.a}, {pixel.x / size.x, pixel.y / size.y}});
        }
        check(SDL_SetTextureBlendMode(texture.get(), toSdl(blend)));
        check(SDL_RenderGeometry(m_renderer, texture.get(), m_vertices.data(), static_cast<int>(vertices.size()),
                                 nullptr, 0));
    }

    SDL_Renderer* m_renderer;
    mote::TextureCache m_textures;
    mote::DrawList m_list{m_textures};
    std::vector<SDL_Vertex> m_vertices;
};
