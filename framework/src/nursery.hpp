#pragma once

#include "stepper.hpp"

namespace mote::detail {

/// Turns a step's births into particles, a batch at a time: they are initialised and updated in scratch memory, and
/// those that outlive the step join the ring.
class Nursery {
public:
    Nursery(const Stepper& stepper, HandEmission* byHand)
        : m_stepper(stepper), m_node(stepper.m_node), m_workspace(*stepper.m_workspace), m_byHand(byHand) {}

    void deliver();

private:
    void deliverWithinBound();
    void conceive(BatchRunner& batch);
    void addCradles(const BirthQueue::Piece& piece, std::size_t firstSlot);
    void readUniformsAtBirths(BatchRunner& batch) const;
    void markStrands(BatchRunner& batch) const;
    void fillFromCradles(BatchRunner& batch) const;
    void inherit(BatchRunner& batch) const;
    void place(BatchRunner& batch) const;
    /// Returns how many are alive at the end of the step.
    std::size_t raise(BatchRunner& batch);
    /// Turns those of the `survivors` that the pool has no room for into holes. Returns how many.
    std::size_t refuseSurplus(const BatchRunner& batch, const float* agesAtEnd, std::size_t survivors) const;

    const Stepper& m_stepper;
    Node& m_node;
    Workspace& m_workspace;
    HandEmission* m_byHand;
};

} // namespace mote::detail
