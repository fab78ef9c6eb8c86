#include "support.hpp"

#include "mote/draw_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace mote {

std::ostream& operator<<(std::ostream& stream, Vec3 v) {
    return stream << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

std::ostream& operator<<(std::ostream& stream, Color c) {
    return stream << Vec3{c.r, c.g, c.b} << " at " << c.a;
}

namespace test {

std::vector<float> visibleNumbers(const ParticleSystem& root) {
    std::vector<float> numbers;
    forEachDrawn(root, [&](const ParticleSystem& system) {
        for (const Particle particle : system.particles()) {
            const Sprite s = particle.sprite();
            const Vec3 v = particle.get(param::velocity);
            numbers.insert(numbers.end(), {static_cast<float>(particle.id() % 0x1000000), particle.age(), s.position.x,
                                           s.position.y, s.position.z, v.x, v.y, v.z, s.size.x, s.size.y, s.angle,
                                           s.color.r, s.color.g, s.color.b, s.color.a, particle.get(param::frame)});
        }
    });
    return numbers;
}

// Test programs without such tests would report this as a mistake.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(AtAnyFrameRate);
INSTANTIATE_TEST_SUITE_P(Hz, AtAnyFrameRate, testing::Values(30, 60, 144, 1000, 0),
                         [](const auto& rate) { return rate.param == 0 ? "jittered" : std::to_string(rate.param); });

ParticleSystem make(std::initializer_list<Effector> effectors, Settings settings, std::string name) {
    settings.capacity = settings.capacity.value_or(4000);
    ParticleSystem system{std::move(name), settings};
    system.set(param::lifetime, 1e6f);
    for (const Effector& effector : effectors) {
        system.add(effector);
    }
    return system;
}

std::vector<Time> steps(double seconds, int rate) {
    std::minstd_rand random{7};
    std::vector<Time> result;
    for (Time left = fromSeconds(seconds); left > Time{}; left -= result.back()) {
        const double length = rate > 0 ? 1.0 / rate : static_cast<double>(1 + random() % 50'000) * 1e-6;
        result.push_back(std::min(left, fromSeconds(length)));
    }
    return result;
}

std::size_t living(const ParticleSystem& system) {
    return system.particles().size();
}

Particle first(const ParticleSystem& system) {
    if (system.particles().empty()) {
        throw Error{"the system has no particles"};
    }
    return *system.particles().begin();
}

std::vector<std::uint64_t> ids(const ParticleSystem& system) {
    std::vector<std::uint64_t> result;
    for (const Particle particle : system.particles()) {
        result.push_back(particle.id());
    }
    return result;
}

std::vector<std::uint32_t> bits(const ParticleSystem& system) {
    std::vector<std::uint32_t> result;
    std::ranges::transform(visibleNumbers(system), std::back_inserter(result),
                           [](float x) { return std::bit_cast<std::uint32_t>(x); });
    return result;
}

bool allFinite(const ParticleSystem& system) {
    return std::ranges::all_of(visibleNumbers(system), [](float x) { return std::isfinite(x); });
}

double mean(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::string errorOf(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::string problemsOf(std::initializer_list<Effector> effectors, const Settings& settings) {
    return Error{make(effectors, settings).validate()}.what();
}

testing::AssertionResult isNear(Vec3 actual, Vec3 expected, float tolerance) {
    return areNear({actual.x, actual.y, actual.z}, {expected.x, expected.y, expected.z}, tolerance);
}

testing::AssertionResult areNear(const std::vector<float>& actual, const std::vector<float>& expected,
                                 float tolerance) {
    if (std::ranges::equal(actual, expected, [&](float a, float b) { return std::abs(a - b) <= tolerance; })) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << testing::PrintToString(actual) << " is not within " << tolerance << " of "
                                       << testing::PrintToString(expected);
}

std::string fixture(const std::string& name) {
    return detail::readWholeFile(MOTE_FIXTURES "/" + name, limits::fileSize);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

Image plainImage(unsigned width, unsigned height, std::array<std::uint8_t, 4> rgba) {
    Image image{width, height};
    for (unsigned pixel = 0; pixel < width * height; ++pixel) {
        image.pixels.insert(image.pixels.end(), rgba.begin(), rgba.end());
    }
    return image;
}

TemporaryFolder::TemporaryFolder()
    : m_path(std::filesystem::temp_directory_path() /
             detail::toPath("mote-tést-火-" + std::to_string(std::random_device{}()))) {
    std::filesystem::create_directory(m_path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path TemporaryFolder::operator/(const std::string& name) const {
    return m_path / detail::toPath(name);
}

std::filesystem::path TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((*this / name).parent_path());
    detail::writeWholeFile(*this / name, bytes);
    return *this / name;
}

std::string TemporaryFolder::read(const std::string& name) const {
    return detail::readWholeFile(*this / name, limits::imageFileSize);
}

} // namespace test
} // namespace mote
