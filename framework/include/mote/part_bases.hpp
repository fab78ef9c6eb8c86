#pragma once

#include "mote/plan.hpp"

#include <array>

/// The classes from which a game derives its own effectors, shapes and distributions. Include <mote/batch.hpp> to
/// write one, and see docs/custom-effectors.md.
namespace mote {

class Batch;
class Fields;
class Step;

/// The columns that a distribution fills, one for each component of its type.
using Samples = std::array<float*, 4>;

/// The columns x, y, z that a shape fills. They start as the origin and as a heading along x.
struct Placement {
    std::array<float*, 3> position;
    std::array<float*, 3> heading; ///< Of length 1.
};

/// What effectors, shapes and distributions have in common. Systems hold them by value, so a subclass is copyable.
///
/// Every subclass, even one of another subclass, declares the name under which files know it. It may add a line of
/// help for the editor and the schema:
///
///     static constexpr auto name = "Swirl";
///     static constexpr auto help = "Turns particles around the origin.";
class PartBase {
public:
    virtual ~PartBase() = default;

    /// Lists the members, for validation, binding, files and the editor. Every input, port and state must be listed.
    virtual void describe(Fields& /*fields*/) {}
    /// Fills caches. It is called once the fields have been found valid, and again after each edit.
    virtual void prepare() {}

protected:
    PartBase() = default;
    PartBase(const PartBase&) = default;
    PartBase(PartBase&&) = default;
    PartBase& operator=(const PartBase&) = default;
    PartBase& operator=(PartBase&&) = default;
};

/// Makes, moves or changes particles. Override only the hooks that you need: one that is left alone costs nothing.
///
/// The hooks are const, because all plays of an effect share its effectors. What one remembers goes in a `State`.
/// A subclass may promise that it is exact at long steps with a `static constexpr Stepping stepping`.
class EffectorBase : public PartBase {
public:
    /// Tells the system what to expect, such as the most births. It is called when the system is compiled.
    virtual void plan(Plan& /*plan*/) const {}
    /// Sets uniforms and state, at the start and on each reset.
    virtual void reset(Step& /*step*/) const {}
    /// Runs once a step, before any particle moves. This is where an emitter asks for births.
    virtual void beginStep(Step& /*step*/) const {}
    /// Gives a batch of newborns their start values, in the emitter's own coordinates.
    virtual void initialize(Batch& /*batch*/) const {}
    /// Takes a batch of particles through the step. Several threads may call it at once.
    virtual void update(Batch& /*batch*/) const {}
    /// Runs once a step, after the system and its children have moved.
    virtual void endStep(Step& /*step*/) const {}
};

/// Says where particles start, for `StartPosition`.
class ShapeBase : public PartBase {
public:
    /// Fills the position of each newborn, in the emitter's own coordinates, and its heading if the shape has one.
    virtual void place(Batch& batch, const Placement& placement) const = 0;
};

/// Gives each particle a random value, for any `Input`.
class DistributionBase : public PartBase {
public:
    /// Fills one column for each component, with values that are made from `Batch::random`.
    virtual void sample(Batch& batch, const Samples& samples) const = 0;
    /// The least and greatest values that `sample` can give. Their type is the type of the distribution.
    [[nodiscard]] virtual Extent extent() const = 0;
};

} // namespace mote
