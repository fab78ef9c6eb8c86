#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors.hpp"
#include "mote/import.hpp"
#include "mote/limits.hpp"
#include "pex_fields.hpp"

#include <algorithm>
#include <cmath>

// Follows the Starling particle extension.
namespace mote {
namespace {

using detail::PexFields;

constexpr float mostParticles = 16383;
constexpr float shortestLife = 0.01f;
constexpr float smallestSize = 0.1f;

/// A value that is anywhere within its variance of the base, each component by itself.
struct Varied {
    Numbers base;
    Numbers variance;

    [[nodiscard]] bool isZero() const { return base.values == Numbers{}.values && variance.values == Numbers{}.values; }

    [[nodiscard]] Range range() const {
        Range range{base, base};
        for (std::size_t c = 0; c < base.count; ++c) {
            range.min.values[c] -= std::abs(variance[c]);
            range.max.values[c] += std::abs(variance[c]);
        }
        return range;
    }

    [[nodiscard]] AnyInput any() const { return range().min == range().max ? AnyInput{base} : AnyInput{range()}; }
    [[nodiscard]] Input<float> input() const {
        return variance[0] == 0 ? Input<float>{base[0]} : Input<float>{range()};
    }

    [[nodiscard]] AnyInput atLeast(float least) const {
        if (range().min[0] >= least) {
            return any();
        }
        return range().max[0] <= least ? AnyInput{least} : AnyInput{Clamped{range(), least}};
    }
};

Varied varied(PexFields& pex, std::string_view base, std::string_view variance, std::optional<float> fallback = {}) {
    return {pex.number(base, "value", fallback), pex.number(variance, "value", 0)};
}

Color color(PexFields& pex, std::string_view element, std::optional<float> fallback = {}) {
    return {pex.number(element, "red", fallback), pex.number(element, "green", fallback),
            pex.number(element, "blue", fallback), pex.number(element, "alpha", fallback)};
}

Settings readSettings(PexFields& pex, bool isRadial) {
    const float count = pex.number("maxParticles");
    if (count < 1 || count > static_cast<float>(limits::capacity)) {
        throw Error{pex.about("maxParticles", "maxParticles must be from 1 to " + std::to_string(limits::capacity) +
                                                  ", not " + detail::spell(count))};
    }
    // In radius mode, particles circle the emitter wherever it goes.
    Settings settings{.capacity = static_cast<std::size_t>(std::min(count, mostParticles)),
                      .space = isRadial ? Space::local : Space::world};
    if (const float duration = pex.number("duration", "value", -1); duration >= 0) {
        settings.duration = std::max(duration, 1e-6f);
    }
    return settings;
}

void addEmission(PexFields& pex, ParticleSystem& system) {
    Varied life = varied(pex, "particleLifeSpan", "particleLifespanVariance");
    life.base = std::max(life.base[0], shortestLife);
    system.add(Burst{1});
    system.add(StreamEmitter{static_cast<float>(system.settings().capacity.value_or(1) - 1) / life.base[0]});
    system.add(StartValue{param::lifetime, life.any()});
}

void addGravityMode(PexFields& pex, ParticleSystem& system) {
    const Vec3 box{2 * std::abs(pex.number("sourcePositionVariance", "x", 0)),
                   2 * std::abs(pex.number("sourcePositionVariance", "y", 0))};
    if (box != Vec3{}) {
        system.add(StartPosition{Box{box}});
    }
    const Varied angle = varied(pex, "angle", "angleVariance");
    system.add(
        StartVelocity{varied(pex, "speed", "speedVariance").input(), angle.base[0], 2 * std::abs(angle.variance[0])});

    if (const Vec3 gravity{pex.number("gravity", "x", 0), pex.number("gravity", "y", 0)}; gravity != Vec3{}) {
        system.add(Gravity{gravity});
    }
    if (const Varied outwards = varied(pex, "radialAcceleration", "radialAccelVariance", 0); !outwards.isZero()) {
        system.add(Attractor{Varied{-outwards.base[0], outwards.variance}.input()});
    }
    if (const Varied around = varied(pex, "tangentialAcceleration", "tangentialAccelVariance", 0); !around.isZero()) {
        system.add(Vortex{around.input()});
    }
    system.add(Motion{});
}

void addRadiusMode(PexFields& pex, ParticleSystem& system) {
    Varied angle = varied(pex, "angle", "angleVariance");
    angle.base = angle.base[0] + 180; // The format subtracts the radius from the emitter's position.
    system.add(Orbit{.radius = varied(pex, "maxRadius", "maxRadiusVariance").input(),
                     .speed = varied(pex, "rotatePerSecond", "rotatePerSecondVariance", 0).input(),
                     .angle = angle.input(),
                     .endRadius = varied(pex, "minRadius", "minRadiusVariance", 0).input()});
}

void addChangesOverLife(PexFields& pex, ParticleSystem& system) {
    system.add(Animate{.parameter = param::size,
                       .mode = Combine::set,
                       .from = varied(pex, "startParticleSize", "startParticleSizeVariance").atLeast(smallestSize),
                       .to = varied(pex, "finishParticleSize", "finishParticleSizeVariance").atLeast(smallestSize)});
    system.add(Animate{.parameter = param::color,
                       .mode = Combine::set,
                       .from = Varied{color(pex, "startColor"), color(pex, "startColorVariance", 0)}.any(),
                       .to = Varied{color(pex, "finishColor"), color(pex, "finishColorVariance", 0)}.any()});
    const Varied start = varied(pex, "rotationStart", "rotationStartVariance", 0);
    const Varied end = varied(pex, "rotationEnd", "rotationEndVariance", 0);
    if (!start.isZero() || !end.isZero()) {
        system.add(Animate{.parameter = param::angle, .mode = Combine::add, .from = start.any(), .to = end.any()});
    }
}

Blend::Factor blendFactor(PexFields& pex, std::string_view element) {
    // OpenGL's numbers, in the order of Blend::Factor.
    constexpr std::array<float, 10> numbers{0, 1, 768, 769, 774, 775, 770, 771, 772, 773};
    const float number = pex.number(element);
    const auto* found = std::ranges::find(numbers, number);
    if (found == numbers.end()) {
        throw Error{pex.about(element, std::string{element} +
                                           " must be an OpenGL blend factor (0, 1, or 768 to 775), not " +
                                           detail::spell(number))};
    }
    return static_cast<Blend::Factor>(found - numbers.begin());
}

Blend readBlend(PexFields& pex) {
    const Blend::Factor source = blendFactor(pex, "blendFuncSource");
    const Blend::Factor destination = blendFactor(pex, "blendFuncDestination");
    // Multiplying by the source's alpha is what premultiplied colour has done already.
    if (source == Blend::Factor::srcAlpha || Blend{source, destination} == Blend::normal) {
        return {Blend::Factor::one, destination};
    }
    return {source, destination, false};
}

void addTexture(PexFields& pex, const Document& document, ParticleSystem& system) {
    Texture texture{.name = pex.text("texture", "name"), .folder = detail::folderOf(document.path)};
    std::string problem = "the file names no texture";
    if (!texture.name.empty()) {
        try {
            const auto image = document.library.loadImage(texture);
            texture.size = {static_cast<float>(image->width), static_cast<float>(image->height)};
            problem.clear();
        } catch (const Error& error) {
            problem = error.what();
        }
        system.set(param::texture, texture);
        system.set(param::sheet, {.keepAspect = true});
    }
    if (!problem.empty()) {
        const bool isEmbedded = !pex.text("texture", "data").empty();
        document.warnings.push_back(
            pex.about("texture", "particles will be discs: " +
                                     (isEmbedded ? "embedded images are not read, and " : std::string{}) + problem));
        document.warnings.back().severity = Diagnostic::Severity::warning;
    }
}

} // namespace

Effect readPex(const Document& document) {
    PexFields pex{document};
    const float type = pex.number("emitterType", "value", 0);
    if (type != 0 && type != 1) {
        throw Error{
            pex.about("emitterType", "emitterType must be 0 (gravity) or 1 (radius), not " + detail::spell(type))};
    }
    ParticleSystem system{detail::toUtf8(document.path.stem()), readSettings(pex, type == 1)};
    addEmission(pex, system);
    if (type == 1) {
        addRadiusMode(pex, system);
    } else {
        addGravityMode(pex, system);
    }
    addChangesOverLife(pex, system);
    system.set(param::blend, readBlend(pex));
    addTexture(pex, document, system);

    // Those of the editor, and those of the other mode.
    for (const char* element : {"sourcePosition", "yCoordFlipped", "absolutePosition", "sourcePositionVariance",
                                "speed", "speedVariance", "gravity", "radialAcceleration", "radialAccelVariance",
                                "tangentialAcceleration", "tangentialAccelVariance", "maxRadius", "maxRadiusVariance",
                                "minRadius", "minRadiusVariance", "rotatePerSecond", "rotatePerSecondVariance"}) {
        pex.ignore(element);
    }
    pex.warnOfUnknown(document.warnings);
    return Effect{system};
}

} // namespace mote
