#include "pinned_scenes.hpp"

#include "mote/effectors.hpp"

namespace mote::test {
namespace {

ParticleSystem system(std::string name, const Settings& settings, std::initializer_list<Effector> effectors) {
    ParticleSystem made{std::move(name), settings};
    for (const Effector& effector : effectors) {
        made.add(effector);
    }
    return made;
}

/// Large enough to be split between threads.
Effect forces() {
    return Effect{system("forces", {},
                         {Burst{9000}, StreamEmitter{600}, StartValue{param::lifetime, Range{0.2f, 3}},
                          StartValue{param::mass, Clamped{Gaussian{1, 0.5f}, 0.2f, 3}}, StartVelocity{{0, 300}},
                          Gravity{}, Drag{{0, 30}}, Wind{.gusts = 0.7f}, Attractor{300, {20, 5}, 80}, Vortex{},
                          Turbulence{}, Motion{}, SpeedLimit{200}, Spin{{-400, 400}, 50, {0, 2}}, Orbit{}})};
}

Effect shapes() {
    const auto image = std::make_shared<Image>(2, 1, std::vector<std::uint8_t>{0, 0, 0, 255, 0, 0, 0, 255});
    ParticleSystem root{
        "shapes",
        Settings{.is3d = true, .duration = 0.4f, .loop = true, .pose = {.tilt = {20, 30}}, .fixedStep = 1.f / 50}};
    for (const Shape& shape :
         std::initializer_list<Shape>{Point{}, Line{}, Polyline{}, Box{{9, 8, 7}, true}, Disc{.fan = 7}, Sphere{},
                                      Cone{.length = 30}, ImageShape{{.image = image}}}) {
        root.addChild(
            system(std::string{shape.name()}, {.timeScale = 1.3f},
                   {Burst{{10, 30}}, StartPosition{shape}, StartVelocity{.alongShape = true}, Turbulence{}, Motion{}}));
    }
    return Effect{root};
}

Effect curves() {
    // With fixed steps, what is drawn is part of the state.
    auto made = system("curves", {.capacity = 300, .fixedStep = 0.02f},
                       {DistanceEmitter{0.7f}, StartValue{param::color, Between{Color{1, 0, 0}, Color{0, 1, 1}}},
                        StartValue{param::size, Choice{{4, 9}}},
                        Animate{param::color, {Color{}, Color{1, 0.5f, 0}, Color{0, 0, 1}}},
                        Animate{param::scale, Curve::bake([](float t) { return t * t; })}, Fade{0.2f, 0.3f},
                        Flipbook{17, {0, 5}, true, 5}});
    for (std::size_t ease = 0; ease < enumNames(Ease{}).size(); ++ease) {
        made.add(Animate{param::angle, {{0, 0, static_cast<Ease>(ease)}, {1, 10}}, Combine::add});
    }
    return Effect{made};
}

Effect cycles() {
    constexpr Param<float> through{"Through"};
    constexpr Param<float> pace{"Pace"};
    auto made =
        system("cycles", {.capacity = 400},
               {CycleEmitter{{200, 500}, {0.1f, 0.3f}, {0, 0.1f}, 0, 3, 50, through, {{pace, Range{20, 90}}}},
                CycleEmitter{.rate = 143, .duration = {0.02f, 0.2f}, .delay = {0, 0.05f}, .first = 1, .frameRate = 60},
                StartCurve{param::headStart, {0, 0.3f}, Combine::set, through}, Travel{pace, {0, 360}, {5, 9}}});
    made.addUniform(through);
    made.addUniform(pace);
    return Effect{made};
}

Effect events() {
    const Colliders room{{{{0, 60}, {0.1f, -1}}},
                         {{{70, -200}, {90, 200}}},
                         {{{-120, -50}, {-80, 50}}},
                         {{{0, -90}, 30}},
                         {{-64, 20}, {16, 16}, 3, {1, 0, 1, 1}}};
    auto root = system("events", {.space = Space::local},
                       {StreamEmitter{60}, StartVelocity{{100, 500}}, Gravity{{0, 600}}, Motion{},
                        Collide{.colliders = room, .friction = 0.1f}, Trigger{}, Pulse{}, Trail{}});
    for (const char* event : {event::born, event::died, event::hit, "triggered", "pulse"}) {
        root.addChild(system(event, {.capacity = 200, .overflow = Overflow::replaceOldest},
                             {SubEmitter{event, {0, 2}, 0.3f}, StartVelocity{}, Motion{}}));
    }
    auto traced = system("traced", {},
                         {StreamEmitter{90}, StartVelocity{{50, 400}}, Gravity{}, Drag{{0, 9}}, Motion{},
                          Collide{.colliders = {room.planes}, .response = Response::die}, Wander{}, Pulse{}, Trail{}});
    traced.addChild(system("marks", {}, {SubEmitter{event::hit, 1, 1}, SubEmitter{"pulse", 1, 1}}));
    root.addChild(std::move(traced));
    return Effect{root};
}

Effect gameplay() {
    Colliders hills{.tiles = {{-64, -90}, {16, 16}, 3, {1, 0, 2, 1}, {{"stone"}, {.oneWay = true}}}};
    for (float x = -200; const float y : std::vector<float>(40, 60)) {
        hills.segments.push_back({{x, y + x / 9}, {x + 10, y + (x + 10) / 9}, "grass"});
        x += 10;
    }
    const auto image = std::make_shared<Image>(8, 8, std::vector<std::uint8_t>(256, 200));
    auto root = system(
        "gameplay", {},
        {StreamEmitter{Expression{"clamp(90 + 30 * sin(200 * Time), 0, 120)"}},
         StartVelocity{Expression{"random(50, 300) ^ 1.1"}}, Flock{.speed = 200},
         Formula{param::acceleration, "rotate([0, 400], 50 * noise(Position.xy / 30, Age)) + log(1 + Speed) * tan(Age)",
                 Combine::add},
         Motion{}, Collide{.colliders = hills, .radius = {0, 6}}, Homing{.time = {0.7f, 1}, .delay = 0.5f}});
    root.addChild(system(
        "splash", {.capacity = 200},
        {SubEmitter{.on = event::hit, .surfaces = {"grass"}, .turnsToNormal = true}, StartVelocity{}, Motion{}}));
    root.addChild(
        system("crumbs", {},
               {Disintegrate{.image = {.image = image}, .block = 3}, StartVelocity{.alongShape = true}, Motion{}}));
    return Effect{root};
}

} // namespace

std::vector<Scene> pinnedScenes() {
    return {{forces(), 0x29b15c7287e232c7},
            {shapes(), 0x24c7546eeba969cb},
            {curves(), 0xad0af2613b78a57e},
            {cycles(), 0x5b923ec507cef576},
            {events(), 0xa22fd92339fe22da},
            {gameplay(), 0xf865b10905f31e36, 0.9f, {Blast{.duration = 1}, WindZone{}, Whirl{.pull = 300}}}};
}

} // namespace mote::test
