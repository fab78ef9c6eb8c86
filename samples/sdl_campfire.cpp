// A campfire drawn with SDL, in a program that links no SFML. sdl_back_end.hpp does the drawing.
// With a number as its argument, it ends after that many frames.

#define SDL_MAIN_HANDLED
#include "sdl_back_end.hpp"

#include <mote/effect_file.hpp>
#include <mote/effectors.hpp>
#include <mote/manager.hpp>

#include <cstdlib>
#include <iostream>

namespace {

/// `mote::preset` is in Mote::Mote, which links SFML unless MOTE_WITH_SFML is off. So this fills a library of its own.
mote::Effect campfire() {
    mote::Library library;
    mote::addBuiltInTypes(library);
    mote::addBuiltInPresets(library);
    library.addReader(".mote", mote::readEffectFile);
    return library.preset("campfire");
}

void run(SDL_Renderer* renderer, long frames) {
    SdlBackEnd backEnd{renderer};
    mote::Manager effects;
    effects.play(campfire(), {.position = {400, 450}});
    for (Uint64 before = SDL_GetTicks64(); frames-- != 0 && !SDL_QuitRequested();) {
        const Uint64 now = SDL_GetTicks64();
        effects.update(std::chrono::milliseconds{now - before});
        before = now;

        SDL_SetRenderDrawColor(renderer, 12, 14, 22, 255);
        SDL_RenderClear(renderer);
        backEnd.draw(effects);
        SDL_RenderPresent(renderer);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
}

} // namespace

int main(int argc, char** argv) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(800, 600, 0, &window, &renderer) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    SDL_SetWindowTitle(window, "Mote with SDL");
    run(renderer, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
