#include "game.hpp"

#include "edits.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/draw_order.hpp"
#include "mote/effectors.hpp"
#include "mote/signals.hpp"

#include <algorithm>
#include <cmath>

namespace mote::test {
namespace {

constexpr std::size_t mostPlays = 8;
constexpr std::chrono::milliseconds shortStep{20};

void provideLevel(Manager& manager) {
    auto colliders = std::make_shared<Colliders>();
    colliders->planes = {{.point = {0, 300}, .surface = "stone"}};
    colliders->segments = {{.from = {-200, 100}, .to = {200, 120}, .surface = "metal", .oneWay = true}};
    manager.provide("ground", std::move(colliders));
}

void requireSame(std::uint64_t actual, std::uint64_t expected, const std::string& what) {
    if (actual != expected) {
        throw Error{what + " has another checksum"};
    }
}

void requireFinite(const ParticleSystem& root) {
    forEachDrawn(root, [](const ParticleSystem& system) {
        for (const Particle particle : system.particles()) {
            const Sprite s = particle.sprite();
            const Vec3 v = particle.get(param::velocity);
            const std::array numbers{s.center.x, s.center.y, s.center.z, s.size.x, s.size.y, s.angle, s.color.r,
                                     s.color.g,  s.color.b,  s.color.a,  v.x,      v.y,      v.z,     particle.age()};
            if (!std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); })) {
                throw Error{Diagnostic{"has a value that is not finite", system.path()}};
            }
        }
    });
}

} // namespace

RandomGame::RandomGame(std::uint64_t seed) : m_dice(seed), m_library(standardLibrary()), m_manager(seed) {
    m_library.warn = [this](const Diagnostic&) { ++m_tally["warnings"]; };
    addFiles();
    provideLevel(m_manager);
    playEndless();
    m_manager.onFinished().connect([this](Handle) { ++m_tally["finishes"]; });
    m_manager.on(event::hit).connect([this](auto events) { m_tally["hits heard"] += events.size(); });
    m_reloader.onReloaded().connect([this](const Effect&, const Diagnostics&) { ++m_tally["reloads"]; });
    m_reloader.onError().connect([this](const Error&) { ++m_tally["refused reloads"]; });
}

/// The fixtures use every built-in type, and the presets have more particles.
void RandomGame::addFiles() {
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator{MOTE_FROZEN_EFFECTS}) {
        if (path.extension() == ".mote" || path.extension() == ".png") {
            m_files[path.filename().string()].original = detail::readWholeFile(path, limits::fileSize);
        }
    }
    for (const std::string name :
         {"campfire", "coins", "explosion", "firework", "laser", "lightning", "portal", "slash", "sparks", "splat"}) {
        m_files[name + ".mote"].original = effectFileText(ParticleSystem{m_library.preset(name)}, m_library);
    }
    for (auto& [name, file] : m_files) {
        file.text = file.original;
    }
    m_library.readFile = [this](const std::filesystem::path& path, std::size_t /*limit*/) {
        const auto found = m_files.find(path.filename().string());
        return found != m_files.end() ? found->second.text : throw Error{"there is no such file"};
    };
    for (const auto& [name, file] : m_files) {
        if (name.ends_with(".mote")) {
            m_effects.emplace(name, m_library.load(name));
        }
    }
}

/// Two plays last the whole game, and one has particles that do.
void RandomGame::playEndless() {
    ParticleSystem stream{"stream"};
    stream.add(StreamEmitter{5});
    stream.add(StartVelocity{});
    stream.add(Motion{});
    ParticleSystem immortals{"immortals", Settings{.maxStep = 0.5f}};
    immortals.set(param::lifetime, std::numeric_limits<float>::infinity());
    for (const Effector& effector : std::initializer_list<Effector>{
             Burst{3}, StartVelocity{}, Attractor{}, Turbulence{}, Motion{}, Spin{900, 5}, Orbit{}, Trail{}}) {
        immortals.add(effector);
    }
    m_endless = {m_manager.play(Effect{stream}, {.sampled = true}), m_manager.play(Effect{immortals}, {.priority = 9})};
}

void RandomGame::runFor(Time length) {
    while (length > Time{}) {
        const Time dt = fromSeconds(m_dice.oneIn(2000) ? m_dice.between(1, 20) : m_dice.between(0, 0.3f));
        step(std::min(dt, length));
        length -= dt;
        if (m_dice.oneIn(7)) {
            act();
        }
    }
}

void RandomGame::step(Time dt) {
    m_manager.findSampled(m_endless[0])->moveTo(anyPose(m_dice));
    m_manager.update(dt);
    ++m_tally["updates"];
    if (m_dice.oneIn(20)) {
        checkFinite();
    }
    if (m_dice.oneIn(60)) {
        draw();
    }
}

void RandomGame::act() {
    const std::size_t roll = m_dice.below(1000);
    if (roll < 80) {
        play();
    } else if (roll < 100) {
        addForce();
    } else if (roll < 950) {
        if (const std::vector<Handle> handles = passingPlays(); !handles.empty()) {
            touch(m_dice.pick(handles));
        }
    } else if (roll < 965) {
        adjustManager();
    } else if (roll < 980) {
        File& file = m_files[m_dice.pick(m_effects).first];
        rewrite(file, retyped(file.original, m_dice));
    } else if (roll < 994) {
        rollBack();
    } else {
        saveAndLoad();
    }
}

void RandomGame::play() {
    if (m_manager.playing().size() >= mostPlays) {
        return;
    }
    const Effect effect = m_reloader.latest(m_dice.pick(m_effects).second);
    const Pose pose = anyPose(m_dice);
    const PlayOptions options{.position = pose.position,
                              .rotation = pose.rotation,
                              .scale = pose.scale,
                              .layer = static_cast<int>(m_dice.below(3)),
                              .keep = m_dice.oneIn(8),
                              .age = m_dice.oneIn(8) ? m_dice.between(0, 2) : 0,
                              .sampled = m_dice.oneIn(2) && SampledEffect::problemsOf(effect).empty(),
                              .target = m_dice.oneIn(3) ? std::optional{anyPose(m_dice).position} : std::nullopt,
                              .key = m_dice.oneIn(4) ? 1 + m_dice.below(20) : 0};
    const Handle handle = options.sampled || m_dice.oneIn(2) ? m_manager.play(effect, options)
                                                             : m_manager.play(effect, options, {{param::additive, 1}});
    ++m_tally["plays"];
    if (ParticleSystem* system = m_manager.find(handle); system != nullptr && m_dice.oneIn(2)) {
        system->on(event::died).connect([this](auto events) { m_tally["deaths heard"] += events.size(); });
    }
}

void RandomGame::addForce() {
    const Vec3 place = anyPose(m_dice).position;
    const std::array<WorldForce, 3> forces{Blast{place}, WindZone{.velocity = place, .duration = 20},
                                           Whirl{.center = place, .duration = 20}};
    m_manager.addForce(m_dice.pick(forces));
    ++m_tally["forces"];
}

std::vector<Handle> RandomGame::passingPlays() const {
    std::vector<Handle> handles;
    for (const Manager::Entry& entry : m_manager.playing()) {
        if (std::ranges::count(m_endless, entry.handle) == 0) {
            handles.push_back(entry.handle);
        }
    }
    return handles;
}

void RandomGame::touch(Handle handle) {
    const std::size_t roll = m_dice.below(10);
    if (roll < 2) {
        m_manager.kill(handle);
        ++m_tally["kills"];
    } else if (roll < 4) {
        m_manager.stop(handle);
        ++m_tally["stops"];
    } else if (SampledEffect* sampled = m_manager.findSampled(handle)) {
        roll < 7 ? sampled->moveTo(anyPose(m_dice)) : sampled->seek(m_dice.between(0, 100));
    } else if (roll < 7) {
        driveAtRandom(*m_manager.find(handle), m_dice);
    } else {
        edit(handle);
    }
}

void RandomGame::edit(Handle handle) {
    ParticleSystem& system = *m_manager.find(handle);
    Checkpoint undo;
    undo.save(system);
    try {
        editAtRandom(system, m_library, m_dice);
    } catch (const Error&) {
        ++m_tally["refused edits"];
        return;
    }
    if (system.validate().empty()) {
        ++m_tally["edits"];
    } else {
        undo.restore(system);
        ++m_tally["undone edits"];
    }
}

void RandomGame::adjustManager() {
    m_manager.setTimeScale(m_dice.between(0.5f, 1.5f));
    m_manager.setBudget(m_dice.oneIn(4) ? 100 : 100'000);
    m_manager.setQuality(m_dice.oneIn(3) ? m_dice.between(0, 1) : 1);
    m_manager.beginResimulation(m_dice.between(0, 1));
    m_manager.endResimulation();
    m_manager.shiftOrigin(anyPose(m_dice).position);
}

/// Looks at once, so that nothing depends on when the reloader would by the real clock.
void RandomGame::rewrite(File& file, std::string text) {
    file.text = std::move(text);
    m_reloader.check();
    m_reloader.check();
    m_manager.update(Time{});
}

void RandomGame::saveAndLoad() {
    const std::string bytes = saveSnapshot(m_manager, m_library);
    Manager twin;
    provideLevel(twin);
    const bool isAsSaved = loadSnapshot(twin, bytes, m_library).empty();
    if (isAsSaved) {
        requireSame(twin.checksum(), m_manager.checksum(), "a loaded snapshot");
        twin.update(shortStep);
        m_manager.update(shortStep);
        requireSame(twin.checksum(), m_manager.checksum(), "a snapshot that has gone on");
    }
    loadSnapshot(m_manager, bytes, m_library);
    m_manager.update(Time{});
    ++m_tally[isAsSaved ? "snapshots" : "snapshots with warnings"];
}

void RandomGame::rollBack() {
    m_checkpoint.save(m_manager);
    m_manager.update(shortStep);
    const std::uint64_t firstTime = m_manager.checksum();
    m_checkpoint.restore(m_manager);
    m_manager.update(shortStep);
    requireSame(m_manager.checksum(), firstTime, "a step that is run again");
    ++m_tally["rollbacks"];
}

void RandomGame::checkFinite() {
    for (const Manager::Entry& entry : m_manager.playing()) {
        const ParticleSystem& system = entry.sampled != nullptr ? m_sampler.sample(*entry.sampled) : *entry.system;
        requireFinite(system);
        m_tally["particles checked"] += system.counts().living;
    }
}

/// As a renderer does, up to the point where it would hand the geometry to the GPU.
void RandomGame::draw() {
    const std::uint64_t before = m_manager.checksum();
    const bool hasShaders = m_dice.oneIn(2);
    m_drawList.build(m_manager, {.primitive = m_dice.oneIn(2) ? Primitive::instances : Primitive::triangles,
                                 .acceptsMaterial = [hasShaders](const Material&) { return hasShaders; }});
    if (m_dice.oneIn(3)) {
        m_drawList.slice(m_dice.between(-500, 0), m_dice.between(0, 500));
    }
    const auto isFinite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    const std::span<const SpriteInstance> sprites = m_drawList.instances().sprites;
    const std::span<const PlayLight> lights = m_manager.lights();
    if (!std::ranges::all_of(m_drawList.vertices(), isFinite, &Vertex::position) ||
        !std::ranges::all_of(sprites, isFinite, &SpriteInstance::center) ||
        !std::ranges::all_of(lights, isFinite, [](const Light& light) { return light.position.xy(); })) {
        throw Error{"what is drawn has a place that is not finite"};
    }
    requireSame(m_manager.checksum(), before, "a manager that has been drawn");
    m_tally["vertices drawn"] += m_drawList.vertices().size();
    m_tally["instances drawn"] += sprites.size();
    m_tally["lights"] += lights.size();
}

void RandomGame::freePools() {
    m_checkpoint = {};
    m_sampler = {};
    m_drawList = DrawList{};
    m_manager.trim();
}

void RandomGame::rest() {
    for (const Handle handle : passingPlays()) {
        m_manager.kill(handle);
    }
    if (m_manager.counts().living != 3) {
        throw Error{"the immortal particles are gone"};
    }
    for (auto& [name, file] : m_files) {
        file.text = file.original;
    }
    for (auto& [name, effect] : m_effects) {
        effect = m_library.load(name);
    }
    freePools();
    m_reloader.check();
}

} // namespace mote::test
