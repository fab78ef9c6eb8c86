#pragma once

#include "batch_runner.hpp"
#include "way.hpp"

namespace mote {
class Executor;
}

namespace mote::detail {

/// One step of a subtree: a whole update, or a sub-step of one.
struct Stride {
    Time dt{};       ///< In the parent's time.
    double from = 0; ///< The part of the update's movement that it covers, in 0..1.
    double to = 0;
    Executor* executor = nullptr;
    bool silent = false;                              ///< Slots hear nothing of a prewarm or a seek.
    std::size_t mostBirths = limits::birthsPerUpdate; ///< Or twice a system's capacity, if that is more.
    std::span<const Waypoint> way{};                  ///< If given, the root follows it instead of moving.
    Time wayEnd{};                                    ///< Where on the way the step ends.
    bool isLeftOut = false; ///< It is too long for an inexact system, whose effectors then get a dt of 0.
};

/// Births that the game asks for.
struct HandEmission {
    std::size_t count = 0;
    const FunctionRef<void(const Newborn&)>* fill = nullptr;
    std::size_t taken = 0; ///< Out.
};

/// Brings in what the ancestors and the clock have changed, and rebuilds the uniforms if anything has.
void refreshUniforms(Node& node);

/// Takes one system through one step, and then its children.
class Stepper {
public:
    Stepper(Node& node, const Stride& stride, const Stepper* parent = nullptr);

    /// Uniforms and emitters; the living and the dying; births; children; and the hand-over of the events.
    void run(HandEmission* byHand = nullptr);
    void runResetHooks();

private:
    friend class mote::Step;
    friend class Nursery;

    void runHooks(std::span<const Program::Call> hooks, void (Model::*function)(Step&) const);
    void askForBirths(const HandEmission* byHand);
    void updateRing();
    [[nodiscard]] std::size_t updateBatch(Workspace& workspace, Ring::Span span) const;
    void updateDying(const BatchRunner& batch, Ring::Span span, const float* agesAtEnd, std::size_t count) const;
    void moveEventsToWorld() const;
    /// What children inherit of the uniforms is as it was at each event.
    void exportUniformsAtEvents() const;
    void noteEndsOfRamps() const;
    /// Gives the uniforms the values that they had at an instant of this step; with none, those of its end again.
    void showUniformsAt(std::optional<Time> instant) const;

    /// The system's transform at an instant of this step.
    [[nodiscard]] Transform worldAt(Time instant) const;
    [[nodiscard]] Vec3 velocityAt(Time instant) const;
    [[nodiscard]] Vec3 movement() const;
    /// Whether it goes evenly along a line, and neither turns nor grows.
    [[nodiscard]] bool movesStraight() const;
    [[nodiscard]] std::size_t mostBirths() const {
        return std::max({m_stride.mostBirths, 2 * m_node.ring.capacity(), columnAlignment});
    }
    /// The most births that the pool can have had room for in this step, however short their lives.
    [[nodiscard]] std::size_t mostTurnover() const;
    [[nodiscard]] double shareAt(Time instant) const;
    [[nodiscard]] Time onWay(Time instant) const;

    Node& m_node;
    const Program& m_program;
    const Stride& m_stride;
    const Stepper* m_parent;
    Workspace::Lease m_workspace;
    StepFrame m_frame;
    Window m_window;
    double m_speed; ///< Of this clock against the root's updates.
    bool m_moving;
    bool m_mayEmit = false;
    bool m_mayWriteUniforms = true;
};

/// Seconds after which nothing comes of a birth any more: the longest life, summed down the chain of sub-emitters.
[[nodiscard]] double reachOfBirths(const Node& node, bool withListeners);

} // namespace mote::detail
