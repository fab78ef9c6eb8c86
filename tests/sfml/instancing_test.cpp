#include "canvas.hpp"
#include "mote/default_library.hpp"
#include "mote/vertex_batch.hpp"
#include "thread_executor.hpp"

#include <cstdlib>

namespace mote::test {
namespace {

/// The tests also run with Mesa made to offer only OpenGL 2.1, with its extensions for instancing and without.
bool hasInstancing() {
    return std::getenv("MESA_EXTENSION_OVERRIDE") == nullptr; // NOLINT(concurrency-mt-unsafe)
}

bool isSoftwareDriver() {
    const sf::Context context;
    using GetString = const char* (*)(unsigned);
    const std::string name =
        reinterpret_cast<GetString>(sf::Context::getFunction("glGetString"))(0x1F01); // GL_RENDERER
    return name.find("pipe") != std::string::npos || name.find("Software") != std::string::npos;
}

/// Sprites of every size, angle and colour, all over a canvas.
ParticleSystem scatter() {
    auto system = make({Burst{40}, StartValue{param::lifetime, Range{0, 1}}, StartPosition{Box{Vec3{50, 50}}},
                        StartVelocity{{10, 40}}, StartValue{param::angle, Range{-720, 720}},
                        StartValue{param::scale, Range{Vec2{-2, 0.5f}, Vec2{2, 2}}},
                        StartValue{param::color, Range{Color{0, 0, 0, 0.3f}, Color{}}},
                        StartValue{param::frame, Range{0, 3}}, Motion{}},
                       {.pose = {.position = {32, 32}}});
    system.update(0.3); // Which leaves holes.
    return system;
}

/// Draws both ways. An edge that a corner's rounding moves past a pixel's centre changes that pixel wholly.
testing::AssertionResult pathsAgree(
    const ParticleSystem& system,
    FunctionRef<void(Canvas&, sf::RenderStates&)> prepare = [](Canvas&, sf::RenderStates&) {}) {
    std::array<Image, 2> images;
    for (const bool instanced : {false, true}) {
        Canvas canvas{{20, 40, 60}};
        sf::RenderStates states;
        prepare(canvas, states);
        canvas.renderer.setInstanced(instanced);
        images[instanced ? 1 : 0] = canvas.draw(system, states).image();
        if (const auto done = canvas.renderer.statistics();
            done.drawCalls != 1 || (done.instances > 0) != (instanced && hasInstancing())) {
            return testing::AssertionFailure() << done.drawCalls << " draw calls of " << done.instances << " instances";
        }
    }
    int differing = 0;
    int painted = 0;
    for (std::size_t byte = 0; byte < images[0].pixels.size(); ++byte) {
        differing += std::abs(images[0].pixels[byte] - images[1].pixels[byte]) > 2 ? 1 : 0;
        painted += byte % 4 == 0 && images[0].pixels[byte] != 20 ? 1 : 0;
    }
    return testing::AssertionResult{differing <= 9 && painted > 100} << differing << " bytes differ, and " << painted
                                                                     << " pixels are painted";
}

TEST(Instancing, DrawsWhatTheTrianglesDo) {
    auto system = scatter();
    EXPECT_TRUE(pathsAgree(system)) << "discs";
    system.add(Animate{param::softness, {0, 1}, Combine::set});
    system.add(Animate{param::additive, {0, 1}, Combine::set});
    EXPECT_TRUE(pathsAgree(system)) << "of any softness";

    system.set(param::texture, stripes({sf::Color::Red, sf::Color::White, sf::Color::Green, sf::Color::Blue}, 3, 8));
    system.set(param::sheet, {.regions = {{{0, 0}, {6, 8}}, {{3, 2}, {9, 3}}, {{6, 0}, {6, 6}}}, .keepAspect = true});
    EXPECT_TRUE(pathsAgree(system)) << "a sheet";
    system.set(param::blend, Blend::multiply);
    system.set(param::sort, Sort::topFirst);
    EXPECT_TRUE(pathsAgree(system)) << "sorted and multiplied";
    system.set(param::style, Style::facingVelocity);
    system.set(param::streak, 0.3f);
    EXPECT_TRUE(pathsAgree(system)) << "streaks";
}

TEST(Instancing, DrawsBandsAsTheTrianglesDo) {
    for (const Style style : {Style::trail, Style::ribbon}) {
        auto system = make({StreamEmitter{25}, StartVelocity{{60, 90}, -90, 120}, Gravity{{0, 150}}, Motion{},
                            Trail{0.4f}, StartValue{param::color, Range{Color{0, 0, 0, 0.3f}, Color{}}},
                            StartValue{param::frame, Range{0, 2}}},
                           {.pose = {.position = {32, 40}}});
        system.set(param::style, style);
        system.addChild(make({Burst{1}}, {}, "sprite")).set(param::style, Style::sprite);
        system.update(0.61);
        EXPECT_TRUE(pathsAgree(system)) << "discs";
        system.set(param::texture,
                   stripes({sf::Color::Red, sf::Color::White, sf::Color::Green, sf::Color::Blue}, 3, 8));
        system.set(param::sheet, {.columns = 2});
        EXPECT_TRUE(pathsAgree(system)) << "stretched";
        for (const float tiling : {1.f, 3.f}) {
            system.set(param::tiling, tiling);
            EXPECT_TRUE(pathsAgree(system)) << "tiled";
        }
    }
}

TEST(Instancing, FindsEveryFrameOfALargeSheetAsSheetsChange) {
    auto system = square({}, stripes({sf::Color::Red, sf::Color::Green}, 100, 8));
    Canvas canvas;
    canvas.renderer.setInstanced(true);
    system.set(param::frame, 690);
    system.set(param::sheet, {.columns = 200, .rows = 4});
    EXPECT_TRUE(canvas.draw(system).shows(32, 32, sf::Color::Red));
    system.set(param::sheet, {.columns = 100, .rows = 8});
    EXPECT_TRUE(canvas.draw(system).shows(32, 32, sf::Color::Green));
}

TEST(Instancing, IsChosenForManyParticlesOnAGraphicsCard) {
    const auto instancesOf = [](std::uint32_t count) {
        auto system = make({Burst{static_cast<float>(count)}}, {.capacity = count});
        return Canvas{}.draw(system).renderer.statistics().instances;
    };
    EXPECT_EQ(instancesOf(999), 0);
    EXPECT_EQ(instancesOf(1000), hasInstancing() && !isSoftwareDriver() ? 1000 : 0);
}

TEST(Instancing, TheToleranceOfBandsIsInPixelsOfTheTarget) {
    auto system = make({Burst{1}, StartVelocity{10, 0, 0}, Motion{}, Trail{0.16f}});
    system.set(param::style, Style::trail);
    system.set(param::size, 1.8f);
    system.update(0.505);
    const auto segmentsAt = [&](float viewSize, float scale) {
        Canvas canvas;
        canvas.target.setView({{0, 0}, {viewSize, viewSize}});
        return canvas.draw(system, sf::Transform{0, scale, 0, -scale, 0, 0, 0, 0, 1}).renderer.statistics().vertices /
               6;
    };
    // Each segment may grow by 2 pixels of width.
    EXPECT_EQ(segmentsAt(64, 1), 1);
    EXPECT_EQ(segmentsAt(32, 1), 3);
    EXPECT_EQ(segmentsAt(64, 2), 3);
    EXPECT_EQ(segmentsAt(128, 2), 1);
}

TEST(Instancing, HonoursTheViewAndTheTransform) {
    EXPECT_TRUE(pathsAgree(scatter(), [](Canvas& canvas, sf::RenderStates& states) {
        sf::View view{{30, 34}, {80, -60}};
        view.setViewport({{0.25f, 0}, {0.75f, 0.75f}});
        canvas.target.setView(view);
        states.transform = {0.8f, 0.3f, -4, -0.3f, 0.8f, 15, 0, 0, 1};
    }));
}

TEST(Instancing, TakesARenderTexturesPictureTheRightWayUp) {
    Canvas source{sf::Color::Blue};
    auto corner = square({1, 1, 0});
    corner.teleportTo({.position = {10, 10}});
    static_cast<void>(source.draw(corner).image());
    auto system = scatter();
    system.set(param::texture, {"the game's"});
    EXPECT_TRUE(pathsAgree(system, [&](Canvas& canvas, sf::RenderStates&) {
        canvas.renderer.setResolver(
            [&](const Texture&) { return ResolvedTexture{.texture = &source.target.getTexture()}; });
    }));
}

TEST(Instancing, LeavesSfmlDrawingAsItWas) {
    sf::Texture yellow;
    ASSERT_TRUE(yellow.loadFromImage(detail::toSfml(plainImage(8, 8, {255, 255, 0, 255}))));
    SfmlRenderer renderer;
    renderer.setInstanced(true);
    const auto particle = square({1, 0, 0});
    for (int context = 0; context < 2; ++context) {
        Canvas canvas;
        sf::Sprite sprite{yellow};
        canvas.target.draw(sprite);
        renderer.draw(canvas.target, particle);
        sprite.setPosition({56, 0});
        canvas.target.draw(sprite);
        renderer.draw(canvas.target, particle);
        sf::CircleShape untextured{4};
        untextured.setPosition({0, 56});
        canvas.target.draw(untextured);
        EXPECT_TRUE(canvas.shows(4, 4, sf::Color::Yellow));
        EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Red));
        EXPECT_TRUE(canvas.shows(60, 4, sf::Color::Yellow));
        EXPECT_TRUE(canvas.shows(4, 60, sf::Color::White));
    }
}

TEST(Instancing, OrientedSpritesAndShadersGetTrianglesInTheirTurn) {
    auto system = square({1, 0, 0});
    auto& oriented = system.addChild(make({Burst{1}}, {}, "oriented"));
    oriented.set(param::style, Style::oriented);
    oriented.set(param::color, {0, 1, 0});
    oriented.set(param::size, 4);
    Canvas canvas;
    canvas.renderer.setInstanced(true);
    EXPECT_TRUE(canvas.draw(system).shows(32, 32, sf::Color::Green));
    EXPECT_TRUE(canvas.shows(32, 25, sf::Color::Red));
    EXPECT_EQ(canvas.renderer.statistics().vertices, hasInstancing() ? 6 : 12);

    sf::Shader shader;
    ASSERT_TRUE(shader.loadFromMemory("void main() { gl_FragColor = vec4(0, 0, 1, 1); }", sf::Shader::Type::Fragment));
    EXPECT_TRUE(canvas.draw(system, &shader).shows(32, 25, sf::Color::Blue));

    canvas.target.clear();
    sf::Shader::bind(&shader);
    canvas.draw(system);
    sf::Shader::bind(nullptr);
    EXPECT_TRUE(canvas.shows(32, 25, sf::Color::Blue));
}

TEST(Instancing, ThreadsWriteTheSameBytes) {
    ParticleSystem system =
        make({Burst{20'000}, StartValue{param::lifetime, Range{0, 1}}, StartVelocity{{10, 40}}, Motion{}},
             {.capacity = 20'000});
    system.update(0.05);
    ThreadExecutor threads{3};
    for (const bool instanced : {false, true}) {
        VertexBatch batch;
        const auto bytesOf = [&](Executor* executor) {
            batch.build(system,
                        {.executor = executor, .primitive = instanced ? Primitive::instances : Primitive::triangles});
            const auto bytes = instanced ? std::as_bytes(batch.instances().sprites) : std::as_bytes(batch.vertices());
            return std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        };

        const std::string first = bytesOf(nullptr);
        EXPECT_EQ(first.size(), living(system) * (instanced ? 24 : 120));
        EXPECT_TRUE(bytesOf(&threads) == first);
    }
}

} // namespace
} // namespace mote::test
