#include "step/uniform_values.hpp"

#include "step/batch_runner.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Does all of `refreshUniforms` but the hoisted effectors, and returns whether those have to run.
bool refreshBases(Instance& instance) {
    const Program& program = *instance.program;
    Uniforms& uniforms = instance.uniforms;
    float* base = uniforms.base();
    const auto assign = [&](std::size_t channel, float value) {
        uniforms.isChanged |= base[channel] != value;
        base[channel] = value;
    };
    for (const auto& [levels, from, to, isObject, fromBase] : program.inherited) {
        const Instance* ancestor = &instance;
        for (std::size_t level = 0; level < levels; ++level) {
            ancestor = ancestor->parent;
        }
        if (!isObject) {
            assign(to, fromBase ? ancestor->uniforms.base()[from] : ancestor->uniforms.rebuilt()[from]);
        } else if (boxOf(uniforms.objects[to]) != boxOf(ancestor->uniforms.objects[from])) {
            uniforms.setObject(to, ancestor->uniforms.objects[from]);
        }
    }
    if (instance.emitter.aim) {
        instance.followAim();
    }
    if (program.readsClock) {
        assign(standard::time, instance.timeValue());
        assign(standard::progress, instance.progressValue());
        // After hours, the float stays the same over several steps.
        const Time elapsed = instance.progress.timeline.elapsed;
        uniforms.isChanged |= std::exchange(uniforms.rebuiltAt, elapsed) != elapsed;
    }
    if (uniforms.isChanged) {
        uniforms.likeness = 0;
        std::copy_n(base, program.channels.size(), uniforms.rebuilt());
        const Numbers magnification = instance.emitter.magnification.alongAxes;
        for (std::size_t c = 0; c < 3; ++c) {
            if (program.channels[standard::acceleration + c].base.kind == Source::Kind::uniform) {
                uniforms.rebuilt()[standard::acceleration + c] *= magnification[c];
            }
        }
        uniforms.isChanged = !program.hoisted.empty();
    }
    return uniforms.isChanged;
}

std::span<Workspace::Ramp> rampsOf(const StepContext& context) {
    return std::span{context.workspace.ramps}.subspan(context.ramps.first, context.ramps.count);
}

} // namespace

void refreshUniforms(Instance& instance) {
    if (refreshBases(instance)) {
        const Workspace::Lease workspace;
        float* const rebuilt = instance.uniforms.rebuilt();
        BatchRunner{instance, *workspace, std::uint64_t{0}}.runHoisted({&rebuilt, 1});
        instance.uniforms.isChanged = false;
    }
}

void refreshUniforms(Group group) {
    Workspace& workspace = group.front().workspace;
    std::vector<Segment>& segments = workspace.segments;
    segments.clear();
    std::array<float*, mostTogether> rebuilt;
    for (const StepContext& context : group) {
        if (refreshBases(context.instance)) {
            rebuilt[segments.size()] = context.instance.uniforms.rebuilt();
            segments.push_back({&context.instance, {}, segments.size(), 1});
        }
    }
    if (segments.empty()) {
        return;
    }
    BatchRunner batch{*segments.front().instance, workspace, std::uint64_t{0}, segments.size()};
    batch.share(segments, false);
    batch.runHoisted(std::span{rebuilt}.first(segments.size()));
    for (const StepContext& context : group) {
        context.instance.uniforms.isChanged = false;
    }
}

void noteEndsOfRamps(const StepContext& context) {
    for (Workspace::Ramp& ramp : rampsOf(context)) {
        ramp.atEnd = context.instance.uniforms.base()[ramp.channel];
    }
}

void showUniformsAt(const StepContext& context, std::optional<Time> instant) {
    Instance& instance = context.instance;
    const Time early = context.frame.end - instant.value_or(context.frame.end);
    if (context.parent != nullptr && !context.program.inherited.empty()) {
        const float scale = instance.settings.timeScale;
        const Time theirs = scale > 0 ? fromSeconds(toSeconds(early) / scale) : Time{};
        showUniformsAt(*context.parent, instant ? std::optional{context.parent->frame.end - theirs} : std::nullopt);
    }
    const Timeline atEnd = std::exchange(instance.progress.timeline, instance.progress.timeline.earlier(early));
    const std::span<const Workspace::Ramp> ramps = rampsOf(context);
    for (const Workspace::Ramp& ramp : ramps) {
        instance.uniforms.base()[ramp.channel] = ramp.atEnd;
    }
    // Backwards, so that the earlier of two that meet wins.
    for (auto ramp = ramps.rbegin(); instant && ramp != ramps.rend(); ++ramp) {
        if (const Time now = instance.progress.timeline.position; now >= ramp->from && now <= ramp->to) {
            const double share = toSeconds(now - ramp->from) / toSeconds(std::max(ramp->to - ramp->from, Time{1}));
            instance.uniforms.base()[ramp->channel] =
                ramp->first + (ramp->last - ramp->first) * static_cast<float>(share);
        }
    }
    instance.uniforms.isChanged |= !ramps.empty();
    refreshUniforms(instance);
    instance.progress.timeline = atEnd;
}

void inheritUniformsAtEvents(const StepContext& context) {
    const std::vector<std::size_t>& channels = context.instance.followers.channels;
    for (EventLog& log : std::span{context.workspace.logs}.first(context.program.events.size())) {
        for (std::size_t event = 0; event < log.events.size(); ++event) {
            showUniformsAt(context, log.events[event].time);
            for (std::size_t k = 0; k < channels.size(); ++k) {
                if (const Source result = context.program.channels[channels[k]].result;
                    result.kind == Source::Kind::uniform) {
                    log.inherited[event * channels.size() + k] = context.instance.uniforms.rebuilt()[result.index];
                }
            }
        }
    }
    showUniformsAt(context, std::nullopt);
}

} // namespace mote::detail
