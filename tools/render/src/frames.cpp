#include "mote/detail/frames.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/draw_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mote::tool {
namespace {

constexpr double endlessExcerpt = 3; ///< Seconds.
constexpr std::uint64_t mostAnimatedPixels = 1U << 30U;
constexpr unsigned longestSheetSide = 16384;

struct Medium {
    Picture::Size usualSize;
    double usualRate;
    unsigned mostUsualFrames;
    double shortestDelay; ///< Seconds. Players stretch a shorter one to a tenth of a second.
};

Medium mediumOf(Picture::Kind kind) {
    switch (kind) {
    case Picture::Kind::gif:
        return {{480, 360}, 25, Picture::mostFrames, 0.02};
    case Picture::Kind::webp:
        return {{480, 360}, 30, Picture::mostFrames, 0.011};
    default:
        return {{128, 128}, 30, 64, 0};
    }
}

/// When an effect shows the most of itself: the sum of its particles' alphas, times how far they have spread.
double fullestMoment(const Player& player, Progress& progress) {
    constexpr int steps = 100;
    constexpr double rate = 20;
    Player copy = player.fork(rate);
    double moment = 0;
    double fullest = 0;
    for (int step = 1; step <= steps && !copy.system().isFinished(); ++step) {
        progress.report("measuring", static_cast<double>(step) / steps);
        copy.runTo(step / rate);
        const Bounds bounds = copy.system().bounds().value_or(Bounds{});
        const Vec3 size = bounds.max - bounds.min;
        double opacity = 0;
        forEachDrawn(copy.system(), [&](const ParticleSystem& each) {
            for (const Particle particle : each.particles()) {
                opacity += std::clamp(particle.get(param::alpha), 0.f, 1.f);
            }
        });
        if (const double fullness = opacity * (size.x + size.y); fullness > fullest) {
            fullest = fullness;
            moment = step / rate;
        }
    }
    return moment;
}

struct Course {
    double start = 0;            ///< Of what is worth showing.
    std::optional<double> end{}; ///< Unset if the effect goes on.
};

/// An endless effect counts as full once it has as many particles as it goes on with.
Course courseOf(const Player& player, Progress& progress) {
    constexpr double rate = 25;
    constexpr auto steps = static_cast<int>(longestFiniteEffect * rate);
    Player copy = player.fork(rate);
    std::vector<std::uint64_t> living{copy.system().counts().living};
    for (int step = 1; step <= steps; ++step) {
        progress.report("measuring", static_cast<double>(step) / steps);
        copy.runTo(step / rate);
        if (copy.system().isFinished()) {
            return {.end = step / rate};
        }
        living.push_back(copy.system().counts().living);
    }
    constexpr int lastHalf = steps / 2;
    const std::uint64_t usual = std::accumulate(living.end() - lastHalf, living.end(), std::uint64_t{0}) / lastHalf;
    const auto full = std::ranges::find_if(living, [&](std::uint64_t count) { return count >= usual; });
    return {.start = static_cast<double>(full - living.begin()) / rate};
}

/// Whole loops, if the effect has them and they are short.
double excerptOf(const Settings& settings) {
    const double loop = settings.loop ? settings.duration.value_or(0) / settings.timeScale : 0;
    return loop > 0 && loop <= 10 * endlessExcerpt ? loop * std::max(1.0, std::round(endlessExcerpt / loop))
                                                   : endlessExcerpt;
}

std::string spellSeconds(double seconds) {
    return detail::spell(static_cast<float>(seconds)) + " s";
}

/// From `start` to the effect's end, or a few seconds of an endless one.
double restOf(const Course& course, double start, const Settings& settings) {
    if (course.end && start >= *course.end) {
        throw Error{"the effect has ended by " + spellSeconds(*course.end) +
                    ", so there is nothing after the start time"};
    }
    return course.end ? *course.end - start : excerptOf(settings);
}

double chooseCount(double duration, const Picture& picture, const Medium& medium) {
    if (picture.frames) {
        return *picture.frames;
    }
    const double count = std::max(1.0, std::round(duration * picture.fps.value_or(medium.usualRate)));
    return picture.fps ? count : std::min<double>(count, medium.mostUsualFrames);
}

/// Throws `Error` for too many frames or pixels.
Frames layOut(double count, const Picture& picture, const Medium& medium) {
    if (count > Picture::mostFrames) {
        throw Error{"that is more than " + std::to_string(Picture::mostFrames) +
                    " frames; lower the frame rate or the duration"};
    }
    const Frames frames{.size = picture.size.value_or(medium.usualSize),
                        .count = static_cast<unsigned>(count),
                        .columns = picture.columns.value_or(static_cast<unsigned>(std::ceil(std::sqrt(count))))};
    const auto [width, height] = frames.size;
    if (picture.kind == Picture::Kind::sheet) {
        const std::uint64_t across = std::uint64_t{width} * frames.columns;
        const std::uint64_t down = std::uint64_t{height} * frames.rows();
        if (std::max(across, down) > longestSheetSide || across * down > limits::imagePixels) {
            throw Error{"the sheet would be " + std::to_string(across) + " x " + std::to_string(down) +
                        " pixels; the limit is " + std::to_string(longestSheetSide) + " a side and " +
                        std::to_string(limits::imagePixels) + " in all; change the size, the frames or the columns"};
        }
    } else if (const std::uint64_t pixels = std::uint64_t{width} * height * frames.count; pixels > mostAnimatedPixels) {
        throw Error{"the " + std::to_string(frames.count) + " frames would have " + std::to_string(pixels) +
                    " pixels; the limit is " + std::to_string(mostAnimatedPixels) +
                    "; lower the size or the number of frames"};
    }
    return frames;
}

/// All but the start.
Frames divide(double duration, const Picture& picture, Progress& progress) {
    if (duration > Picture::longestDuration) {
        throw Error{"that would last " + spellSeconds(duration) + "; the limit is " +
                    spellSeconds(Picture::longestDuration) + "; ask for fewer frames, or a higher frame rate"};
    }
    const Medium medium = mediumOf(picture.kind);
    duration = std::max(duration, medium.shortestDelay);
    const double wanted = chooseCount(duration, picture, medium);
    const double room = duration + 1e-9; // For rounding.
    const bool isTooFast = wanted * medium.shortestDelay > room;
    Frames frames = layOut(isTooFast ? std::floor(room / medium.shortestDelay) : wanted, picture, medium);
    frames.duration = duration;
    if (isTooFast) {
        progress.warn("players show this format at up to " +
                      std::to_string(static_cast<int>(1 / medium.shortestDelay)) + " frames a second, so it gets " +
                      std::to_string(frames.count) + " frames");
    }
    return frames;
}

} // namespace

int Frames::delay(unsigned index, int ticksPerSecond) const {
    const auto ticks = static_cast<std::uint64_t>(std::llround(duration * ticksPerSecond));
    return static_cast<int>(ticks * (index + 1) / count - ticks * index / count);
}

Frames planFrames(const Player& player, const Picture& picture, Progress& progress) {
    if (picture.kind == Picture::Kind::still) {
        return {.size = picture.size.value_or(Picture::Size{800, 600}),
                .start = picture.start ? *picture.start : fullestMoment(player, progress)};
    }
    // What the options alone put past a limit is refused before the effect is played.
    if (const auto duration = picture.frames && picture.fps ? *picture.frames / *picture.fps : picture.duration) {
        Frames frames = divide(*duration, picture, progress);
        frames.start = picture.start ? *picture.start : courseOf(player, progress).start;
        return frames;
    }
    layOut(picture.frames.value_or(1), picture, mediumOf(picture.kind));

    const Course course = courseOf(player, progress);
    const double start = picture.start.value_or(course.start);
    Frames frames = divide(restOf(course, start, player.system().settings()), picture, progress);
    frames.start = start;
    return frames;
}

} // namespace mote::tool
