#pragma once

#include "mote/function_ref.hpp"
#include "mote/manager.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

/// What reloading needs of the framework.
namespace mote::detail {

/// Knows the newest version of each effect.
class ReloadSource {
public:
    virtual ~ReloadSource() = default;

    [[nodiscard]] virtual Effect latest(const Effect& effect) = 0;
    /// Looks for changes if that is due. Returns a number, never 0, that rises whenever `latest` may answer otherwise.
    virtual std::uint64_t poll() = 0;
    /// A running system could not take on a new version.
    virtual void report(const Error& error) = 0;
};

/// From now on the manager plays the latest of each effect, and keeps its plays up to date.
void attach(Manager& manager, std::weak_ptr<ReloadSource> source);

/// Tells an effect from others, without keeping it.
[[nodiscard]] std::weak_ptr<const void> identityOf(const Effect& effect) noexcept;

/// The effect that a root is a copy of, or null.
[[nodiscard]] const Effect* effectOf(const ParticleSystem& system) noexcept;

/// The effects from files that code has changed, or made children, to make this one.
[[nodiscard]] std::vector<Effect> sourcesOf(const Effect& effect);
/// The effect made again of other versions of its sources, in their order. Throws `Error` if that is not valid.
[[nodiscard]] Effect withSources(const Effect& effect, std::span<const Effect> sources);

/// The effect with a revision for each texture that it names; the same effect if that changes none.
[[nodiscard]] Effect withRevisions(const Effect& effect, FunctionRef<std::uint64_t(const Texture&)> revisionOf);

} // namespace mote::detail
