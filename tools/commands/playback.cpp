#include "commands/playback.hpp"

#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/stand_ins.hpp"
#include "mote/tbb_executor.hpp"

#include <iostream>

namespace mote::tool {

Effect openEffect(const std::string& nameOrPath, const ImportOptions& options) {
    return namesPreset(nameOrPath) ? preset(nameOrPath) : loadEffect(detail::toPath(nameOrPath), options);
}

Player playerOf(const Effect& effect, const Playback& playback) {
    ParticleSystem system{effect, playback.seed};
    library().report(provideEmptyLevels(system));
    std::shared_ptr<Executor> executor;
    if (playback.threads > 1) {
#ifdef MOTE_WITH_TBB
        executor = std::make_shared<TbbExecutor>(playback.threads);
#else
        std::cerr << "warning: this build has no oneTBB, so it runs on one thread\n";
#endif
    }
    return Player{std::move(system), playback.fps.value_or(60), std::move(executor)};
}

} // namespace mote::tool
