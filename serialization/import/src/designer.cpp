#include "designer.hpp"

#include "blend_factor.hpp"
#include "embedded_image.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors.hpp"
#include "picture_finder.hpp"
#include "readers.hpp"
#include "span.hpp"

namespace mote::detail {
namespace {

constexpr std::size_t starlingsMostParticles = 16383;
constexpr float starlingsShortestLife = 0.01f;
constexpr float starlingsSmallestSize = 0.1f;
constexpr int cocosFrameRate = 60;
constexpr std::size_t capacityForTheGame = 1000; ///< Of a file that leaves its count to the game.
constexpr float sameAsStart = -1;                ///< To cocos2d, as a last size or radius.

AnyInput atLeast(Span span, float least) {
    if (span.min() >= least) {
        return span.input();
    }
    return span.max() <= least ? AnyInput{least} : AnyInput{Clamped{Range{span.min(), span.max()}, least}};
}

class Designer {
public:
    Designer(const SourceFile& source, Properties& properties, Runtime runtime)
        : m_source(source), m_file(properties), m_isCocos(runtime == Runtime::cocos),
          m_ySign(ySign(source, m_isCocos ? YAxis::up : YAxis::down)),
          m_flip(m_isCocos && m_file.number("yCoordFlipped", 1) < 0 ? -1 : 1), m_system{nameOf(source)} {}

    Effect build() {
        const float type = m_file.number("emitterType", 0);
        if (type != 0 && type != 1) {
            if (m_isCocos) {
                m_file.fail("emitterType", "must be 0 (gravity) or 1 (radius), not " + spell(type));
            }
            warn("emitterType", "is neither 0 nor 1, which Starling takes as 0 (gravity)");
        }
        addEmission(type == 1);
        type == 1 ? addRadiusMode() : addGravityMode();
        addSizeAndColor();
        addRotation();
        setBlend();
        setTexture();

        // Those of the editor and the game, and those of the other mode.
        for (const char* key : {"sourcePositionx",
                                "sourcePositiony",
                                "absolutePosition",
                                "positionType",
                                "configName",
                                "metaData",
                                "blendAdditive",
                                "yCoordFlipped",
                                "rotationIsDir",
                                "sourcePositionVariancex",
                                "sourcePositionVariancey",
                                "speed",
                                "speedVariance",
                                "gravityx",
                                "gravityy",
                                "radialAcceleration",
                                "radialAccelVariance",
                                "tangentialAcceleration",
                                "tangentialAccelVariance",
                                "maxRadius",
                                "maxRadiusVariance",
                                "minRadius",
                                "minRadiusVariance",
                                "rotatePerSecond",
                                "rotatePerSecondVariance"}) {
            static_cast<void>(m_file.has(key));
        }
        m_file.warnOfUnused(m_source.warnings);
        return Effect{m_system};
    }

private:
    void warn(const std::string& key, const std::string& message) {
        m_source.warnings.push_back({.message = key + ' ' + message, .line = m_file.lineOf(key)});
    }

    /// Starling would make NaN of it if it were missing; cocos2d makes 0.
    float needed(const std::string& key) { return m_file.number(key, m_isCocos ? std::optional{0.f} : std::nullopt); }
    Span varied(float base, const std::string& key) { return Span::around(base, m_file.number(key + "Variance", 0)); }
    Span neededSpan(const std::string& key) { return varied(needed(key), key); }
    Span optionalSpan(const std::string& key) { return varied(m_file.number(key, 0), key); }

    void addEmission(bool isRadial) {
        const bool isCounted = !m_isCocos || m_file.has("maxParticles");
        const std::size_t given = isCounted ? m_file.count("maxParticles", 0, limits::capacity) : 0;
        const std::size_t capacity = m_isCocos ? given : std::min(given, starlingsMostParticles);
        // Starling's particles circle the emitter wherever it goes.
        Settings settings{.capacity = given > 0 ? capacity : capacityForTheGame,
                          .space = isRadial && !m_isCocos ? Space::local : Space::world};
        const auto count = static_cast<float>(capacity);
        const float life = std::max(needed("particleLifespan"), m_isCocos ? 0 : starlingsShortestLife);
        const float givenRate = m_isCocos ? m_file.number("emissionRate", 0) : 0;
        const bool fillsEachFrame = m_isCocos && given > 0 && givenRate <= 0 && life * cocosFrameRate < 1;
        const float duration = m_file.number("duration", m_isCocos ? 0 : -1);
        if ((m_isCocos ? duration != -1 : duration >= 0) && duration < limits::seconds) {
            // cocos2d emits through the frame in which the time runs out, which is all that a very short effect has.
            const float wholeFrames = (std::floor(std::max(duration, 0.f) * cocosFrameRate) + 1) / cocosFrameRate;
            settings.duration = m_isCocos && !fillsEachFrame ? wholeFrames : std::max(duration, 1e-6f);
        }
        m_system.settings = settings;

        if (given == 0) {
            warn("maxParticles", "is 0, so nothing is emitted until the game sets EmissionRate");
            m_system.set(param::emissionRate, 0);
            m_system.add(StreamEmitter{param::emissionRate});
        } else if (!m_isCocos) {
            m_system.add(Burst{1});
            m_system.add(StreamEmitter{(count - 1) / life});
        } else if (fillsEachFrame) {
            m_system.settings.maxStep = 1.f / cocosFrameRate; // Each fill must see what the last one left.
            m_system.add(CycleEmitter{.rate = 0, .minimum = count, .frameRate = cocosFrameRate});
        } else {
            m_system.add(StreamEmitter{givenRate > 0 ? givenRate : std::min(count / life, limits::magnitude)});
        }
        m_system.add(StartValue{param::lifetime, varied(life, "particleLifespan").input()});
    }

    void addGravityMode() {
        const Vec3 box{2 * std::abs(m_file.number("sourcePositionVariancex", 0)),
                       2 * std::abs(m_file.number("sourcePositionVariancey", 0))};
        if (box != Vec3{}) {
            m_system.add(StartPosition{Box{box}});
        }
        const Input<float> speed = (neededSpan("speed") * m_flip).input();
        const Span direction = neededSpan("angle") * m_ySign;
        m_startsAlongWay = m_isCocos && m_file.flag("rotationIsDir", false);
        if (m_startsAlongWay) {
            m_system.add(StartValue{param::angle, direction.input()});
            m_system.add(StartVelocity{speed, param::angle, 0});
        } else {
            m_system.add(
                StartVelocity{speed, needed("angle") * m_ySign + 0.f, 2 * std::abs(m_file.number("angleVariance", 0))});
        }

        const Vec3 gravity{m_file.number("gravityx", 0), m_file.number("gravityy", 0) * m_ySign};
        if (gravity != Vec3{}) {
            m_system.add(Gravity{gravity * m_flip});
        }
        if (const Span outwards = varied(m_file.number("radialAcceleration", 0), "radialAccel");
            !outwards.isAlways(0)) {
            m_system.add(Attractor{(outwards * -m_flip).input()});
        }
        if (const Span around = varied(m_file.number("tangentialAcceleration", 0), "tangentialAccel");
            !around.isAlways(0)) {
            m_system.add(Vortex{(around * (m_flip * m_ySign)).input()});
        }
        m_system.add(Motion{});
    }

    void addRadiusMode() {
        // cocos2d cuts these to whole numbers in the files of Particle Designer 2.
        const bool areWhole = m_isCocos && !m_file.text("configName", "").empty();
        const auto read = [&](float base, const char* key) { return varied(areWhole ? std::trunc(base) : base, key); };
        const float sense = m_flip * m_ySign;
        const float last = m_file.number("minRadius", 0);
        // The radius is subtracted from the emitter's position.
        Orbit orbit{.radius = read(needed("maxRadius"), "maxRadius").input(),
                    .speed = (read(m_file.number("rotatePerSecond", 0), "rotatePerSecond") * sense).input(),
                    .angle = (neededSpan("angle") * sense + 180).input()};
        if (!m_isCocos || last != sameAsStart) {
            orbit.endRadius = read(last, "minRadius").input();
        }
        m_system.add(orbit);
    }

    AnyInput color(const std::string& key) {
        Numbers least = Color{};
        Numbers greatest = Color{};
        bool overshoots = false;
        for (std::size_t c = 0; c < 4; ++c) {
            constexpr std::array channels{"Red", "Green", "Blue", "Alpha"};
            const Span span = Span::around(needed(key + channels[c]), m_file.number(key + "Variance" + channels[c], 0));
            least.values[c] = span.min();
            greatest.values[c] = span.max();
            overshoots |= span.min() < 0 || span.max() > 1;
        }
        if (m_isCocos && overshoots) { // Starling clamps only what it draws.
            return Clamped{Range{least, greatest}, 0, 1};
        }
        return least == greatest ? AnyInput{least} : AnyInput{least, greatest};
    }

    void addSizeAndColor() {
        const float smallest = m_isCocos ? 0 : starlingsSmallestSize;
        const AnyInput start = atLeast(neededSpan("startParticleSize"), smallest);
        const AnyInput finish = atLeast(neededSpan("finishParticleSize"), smallest);
        if (m_isCocos && needed("finishParticleSize") == sameAsStart) {
            m_system.add(StartValue{param::size, start});
        } else {
            m_system.add(Animate{.parameter = param::size, .mode = Combine::set, .from = start, .to = finish});
        }
        m_system.add(Animate{.parameter = param::color, .from = color("startColor"), .to = color("finishColor")});
    }

    void addRotation() {
        const Span start = optionalSpan("rotationStart");
        const Span end = optionalSpan("rotationEnd");
        if (m_startsAlongWay) { // It turns by as much as it would have.
            for (const Span turn : {end, start * -1}) {
                m_system.add(Animate{.parameter = param::angle, .mode = Combine::add, .to = turn.input()});
            }
        } else if (!start.isAlways(0) || !end.isAlways(0)) {
            m_system.add(
                Animate{.parameter = param::angle, .mode = Combine::add, .from = start.input(), .to = end.input()});
        }
    }

    /// Both apply the factors to a premultiplied texture. Starling always premultiplies the colour too, and cocos2d
    /// only for the normal pair.
    void setBlend() {
        const auto factor = [&](const std::string& key) {
            return readBlendFactor(m_file, key, m_isCocos ? std::optional{"0"} : std::nullopt, m_source.warnings);
        };
        Blend blend{factor("blendFuncSource"), factor("blendFuncDestination")};
        blend.premultiplyColor = !m_isCocos || blend == Blend::normal;
        m_system.set(param::blend, blend);
    }

    /// cocos2d prefers a file to the embedded image, and Sparrow the embedded image.
    void setTexture() {
        PictureFinder finder{m_source, m_isCocos ? PictureFinder::Reach::ownFolder : PictureFinder::Reach::subfolders};
        const std::string name = m_file.text("textureFileName", "");
        const std::string data = m_file.text("textureImageData", "");
        std::optional<Picture> picture = m_isCocos || data.empty() ? finder.find(name) : std::nullopt;
        if (!picture && !data.empty()) {
            picture =
                finder.attempt("the embedded image ", [&] { return Picture{m_source.decodeImage(unpackImage(data))}; });
            picture = picture ? picture : finder.find(name);
        }
        const SpriteSet sprites = finder.gather({{name, picture}}, m_file.lineOf("textureFileName"));
        sprites.applyTo(m_system, m_isCocos ? SpriteSet::Fit::stretch : SpriteSet::Fit::width);
    }

    const SourceFile& m_source;
    Properties& m_file;
    bool m_isCocos;
    float m_ySign;
    float m_flip; ///< Multiplies the way, along both axes.
    bool m_startsAlongWay = false;
    Definition m_system;
};

} // namespace

Effect designedEffect(const SourceFile& source, Properties& properties, Runtime runtime) {
    return Designer{source, properties, runtime}.build();
}

} // namespace mote::detail
