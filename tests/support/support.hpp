#pragma once

#include "mote/detail/files.hpp"
#include "mote/effectors.hpp"
#include "mote/particle_system.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <initializer_list>
#include <limits>
#include <random>
#include <string>
#include <vector>

namespace mote::test {

using detail::toUtf8;

inline constexpr float immortal = std::numeric_limits<float>::infinity();
inline constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// With ample capacity and a long life, unless the settings or the effectors say otherwise.
[[nodiscard]] ParticleSystem make(std::initializer_list<Effector> effectors, Settings settings = {},
                                  std::string name = "test");

/// Steps of 1/rate seconds, or jittered ones for a rate of 0, with the last cut to land on `seconds`.
[[nodiscard]] std::vector<Time> steps(double seconds, int rate);

template <class SystemOrManager>
void run(SystemOrManager& target, double seconds, int rate = 60) {
    for (const Time dt : steps(seconds, rate)) {
        target.update(dt);
    }
}

/// Runs a test at 30, 60, 144 and 1000 Hz, and with jittered steps.
class AtAnyFrameRate : public testing::TestWithParam<int> {
protected:
    template <class SystemOrManager>
    static void run(SystemOrManager& target, double seconds) {
        test::run(target, seconds, GetParam());
    }
};

[[nodiscard]] std::size_t living(const ParticleSystem& system);
/// Fails the test by throwing if there is none.
[[nodiscard]] Particle first(const ParticleSystem& system);

template <class T>
[[nodiscard]] std::vector<T> all(const ParticleSystem& system, Param<T> parameter) {
    std::vector<T> values;
    for (const Particle particle : system.particles()) {
        values.push_back(particle.get(parameter));
    }
    return values;
}

inline constexpr Param<float> positionX{"Position.x"};
inline constexpr Param<float> positionY{"Position.y"};

[[nodiscard]] std::vector<std::uint64_t> ids(const ParticleSystem& system);
/// All that can be seen of a tree's particles.
[[nodiscard]] std::vector<float> visibleNumbers(const ParticleSystem& root);
/// The bits of those.
[[nodiscard]] std::vector<std::uint32_t> bits(const ParticleSystem& system);
[[nodiscard]] bool allFinite(const ParticleSystem& system);
[[nodiscard]] double mean(const std::vector<float>& values);

/// The message of the `Error` that the action throws, or "no error".
[[nodiscard]] std::string errorOf(FunctionRef<void()> action);
/// What binding a system of these effectors reports.
[[nodiscard]] std::string problemsOf(std::initializer_list<Effector> effectors, const Settings& settings = {});

[[nodiscard]] testing::AssertionResult isNear(Vec3 actual, Vec3 expected, float tolerance = 0.01f);
[[nodiscard]] testing::AssertionResult areNear(const std::vector<float>& actual, const std::vector<float>& expected,
                                               float tolerance = 0.01f);

/// The text of one of the files in tests/fixtures.
[[nodiscard]] std::string fixture(const std::string& name);
/// With the first `from` replaced. Throws if there is none.
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);
/// Of one colour.
[[nodiscard]] Image plainImage(unsigned width, unsigned height,
                               std::array<std::uint8_t, 4> rgba = {255, 255, 255, 255});

/// A folder that is removed with all in it. Its own name has letters that no single code page of Windows has.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const;
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::filesystem::path m_path;
};

} // namespace mote::test

namespace mote {
std::ostream& operator<<(std::ostream& stream, Vec3 v);
std::ostream& operator<<(std::ostream& stream, Color c);
} // namespace mote
