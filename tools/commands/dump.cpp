#include "commands/commands.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/draw_order.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace mote::tool {
namespace {

/// Quoted where it must be, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csvText(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    return text.find_first_of(",\"\r\n") == std::string::npos
               ? text
               : (std::ostringstream{} << std::quoted(text, '"', '"')).str();
}

bool anyIs3d(const ParticleSystem& system) {
    bool found = system.is3d();
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        found = found || anyIs3d(system.childAt(index));
    }
    return found;
}

struct Row {
    std::uint64_t id;
    float age;
    Sprite sprite;
    std::size_t place; ///< In birth order.
};

std::vector<Row> rowsInDrawOrder(const ParticleSystem& system) {
    std::vector<Row> rows;
    for (const Particle particle : system.particles()) {
        rows.push_back({particle.id(), particle.age(), particle.sprite(), rows.size()});
    }
    const Sort sort = system.get(param::sort);
    if (sort == Sort::newestFirst) {
        std::ranges::reverse(rows);
    } else if (sort != Sort::oldestFirst) {
        std::ranges::sort(rows, {}, [&](const Row& row) {
            return std::pair{sort == Sort::topFirst ? row.sprite.center.y : -row.sprite.position.z, row.place};
        });
    }
    return rows;
}

void print(const ParticleSystem& root) {
    const bool hasZ = anyIs3d(root);
    std::cout << "system,id,age,x,y,width,height,angle,r,g,b,a" << (hasZ ? ",z" : "") << '\n';
    forEachDrawn(root, [&](const ParticleSystem& system) {
        const std::string path = csvText(system.path());
        for (const auto& [id, age, sprite, place] : rowsInDrawOrder(system)) {
            const auto unit = [](float channel) { return std::clamp(channel, 0.f, 1.f); };
            const std::array numbers{age,
                                     sprite.position.x,
                                     sprite.position.y,
                                     sprite.size.x,
                                     sprite.size.y,
                                     sprite.angle,
                                     unit(sprite.color.r),
                                     unit(sprite.color.g),
                                     unit(sprite.color.b),
                                     unit(sprite.color.a),
                                     sprite.position.z};
            std::cout << path << ',' << id;
            for (const float number : std::span{numbers}.first(numbers.size() - (hasZ ? 0 : 1))) {
                std::cout << ',' << detail::spell(number + 0.f); // The sum turns -0 into 0.
            }
            std::cout << '\n';
        }
    });
}

void refuseToOverwriteOtherThanSnapshot(const std::string& file) {
    std::error_code error;
    const std::filesystem::path path = detail::toPath(file);
    if (std::filesystem::is_regular_file(path, error) && std::filesystem::file_size(path, error) > 0 &&
        !detail::readWholeFile(path, limits::storage).starts_with("MoteSnap")) {
        throw Error{Diagnostic{.message = "exists, and is not a snapshot; save to another file", .file = file}};
    }
}

/// Goes on from a snapshot of the same effect.
void resume(ParticleSystem& system, const std::string& file) {
    const std::string bytes = detail::readWholeFile(detail::toPath(file), limits::storage);
    const std::string name = system.name();
    try {
        loadSnapshot(system, bytes);
    } catch (const Error& error) {
        throw Error{Diagnostic{.message = error.what(), .file = file}};
    }
    if (system.name() != name) {
        throw Error{Diagnostic{.message = "is a snapshot of " + detail::quote(system.name()) + ", not of " +
                                          detail::quote(name),
                               .file = file}};
    }
}

} // namespace

void dump(const Playback& playback, const DumpOptions& options) {
    if (options.sampled) {
        SampledEffect sampled{openEffect(playback.effect, playback.import), playback.seed};
        sampled.setQuality(options.quality.value_or(1));
        sampled.seek(playback.time.value_or(0));
        print(Sampler{}.sample(sampled));
        return;
    }
    Player player = playerOf(openEffect(playback.effect, playback.import), playback);
    if (!options.save.empty()) {
        refuseToOverwriteOtherThanSnapshot(options.save);
    }
    if (!options.resume.empty()) {
        resume(player.system(), options.resume);
    }
    if (options.quality) {
        player.system().setQuality(*options.quality);
    }
    player.runTo(playback.time.value_or(0));
    if (!options.save.empty()) {
        detail::writeWholeFile(detail::toPath(options.save), saveSnapshot(player.system()));
    }
    print(player.system());
}

} // namespace mote::tool
