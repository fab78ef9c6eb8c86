#include "mote/detail/sfml_versions.hpp"
#include "mote/sfml_renderer.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <SFML/OpenGL.hpp>

#include <iostream>

namespace mote::bench {

std::vector<Row> raceWholeFrames() {
    sf::RenderTexture canvas;
    if (!detail::create(canvas, {1920, 1080}) || !canvas.setActive(true)) {
        throw Error{"the graphics driver cannot draw 1920 x 1080 pixels"};
    }
    canvas.setView({{0, 0}, {1920, 1080}});
    std::cout << "Drawn by " << glGetString(GL_RENDERER) << ".\n";

    std::vector<Row> rows;
    for (const auto& [name, count] : {std::pair{"100k", 100'000U}, {"1M", 1'000'000U}}) {
        Stages stages{Effect{test::fountain(count)}, 1};
        SfmlRenderer renderer;
        const auto frame = [&](bool instanced) {
            return [&, instanced, update = stages.frame(0)] {
                const std::size_t living = update();
                canvas.clear();
                renderer.setInstanced(instanced);
                renderer.draw(canvas, stages.manager);
                canvas.display();
                glFinish();
                return living;
            };
        };
        const std::vector<double> times = race(std::array<Frame, 2>{frame(true), frame(false)});
        rows.push_back({"frames", name + std::string{", instanced / triangles"}, times[0], std::nullopt, times[1]});
    }
    return rows;
}

} // namespace mote::bench
