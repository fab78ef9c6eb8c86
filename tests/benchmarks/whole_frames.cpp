#include "battle.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/sfml_renderer.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <SFML/OpenGL.hpp>

#include <iostream>

namespace mote::bench {
namespace {

/// `update` updates the manager.
Row racePaths(const std::string& name, sf::RenderTexture& canvas, const Manager& manager, const Frame& update) {
    SfmlRenderer renderer;
    const auto frame = [&](bool instanced) {
        return [&, instanced] {
            const std::size_t living = update();
            canvas.clear();
            renderer.setInstanced(instanced);
            renderer.draw(canvas, manager);
            canvas.display();
            glFinish();
            return living;
        };
    };
    const std::vector<double> times = race(std::array<Frame, 2>{frame(true), frame(false)});
    return {"frames", name + ", instanced / triangles", times[0], std::nullopt, times[1]};
}

} // namespace

std::vector<Row> raceWholeFrames() {
    sf::RenderTexture canvas;
    if (!detail::create(canvas, {1920, 1080}) || !canvas.setActive(true)) {
        throw Error{"the graphics driver cannot draw 1920 x 1080 pixels"};
    }
    std::cout << "Drawn by " << glGetString(GL_RENDERER) << ".\n";

    Battle battle;
    std::vector rows{racePaths("battle", canvas, battle.manager, battle.frame(0))};
    canvas.setView({{0, 0}, {1920, 1080}});
    for (const auto& [name, count] : {std::pair{"100k", 100'000U}, {"1M", 1'000'000U}}) {
        Stages stages{Effect{test::fountain(count)}, 1};
        rows.push_back(racePaths(name, canvas, stages.manager, stages.frame(0)));
    }
    return rows;
}

} // namespace mote::bench
