// Motion under a constant acceleration and linear drag. Included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// The solution of dv/dt = a - k v over one step: the displacement is v * perVelocity + a * perAcceleration.
struct DampedStep {
    Floats damping;
    Floats perVelocity;     ///< (1 - e^-kt) / k, which is t without drag.
    Floats perAcceleration; ///< (t - perVelocity) / k, which is t^2 / 2 without drag.
};

HWY_INLINE DampedStep dampedStep(Floats damping, Floats dt) {
    const Floats k = max(damping, 0.f);
    const Floats z = k * dt;
    // For a small z the closed forms cancel to noise, so this uses the series of (z - 1 + e^-z) / z^2.
    const Floats series =
        polynomial(-z, 1.f / 2, 1.f / 6, 1.f / 24, 1.f / 120, 1.f / 720, 1.f / 5040, 1.f / 40320, 1.f / 362880);
    DampedStep result{k, dt * (1.f - z * series), dt * dt * series};
    if (const Mask large = z > 0.5f; any(large)) {
        const Floats perVelocity = (1.f - exp(-z)) / k;
        result.perVelocity = select(large, perVelocity, result.perVelocity);
        result.perAcceleration = select(large, (dt - perVelocity) / k, result.perAcceleration);
    }
    return result;
}

/// The seconds after which the velocity has made `share` of the change that it makes in `dt`.
HWY_INLINE Floats timeOfVelocityShare(Floats damping, Floats dt, Floats share) {
    const DampedStep whole = dampedStep(damping, dt);
    const Floats perVelocity = whole.perVelocity * share;
    const Floats z = whole.damping * perVelocity;
    // The inverse of `perVelocity` is -log(1 - z) / k, which needs its series for a small z.
    const Floats series = polynomial(z, 1.f, 1.f / 2, 1.f / 3, 1.f / 4, 1.f / 5, 1.f / 6, 1.f / 7, 1.f / 8);
    return clamp(select(z > 0.125f, -log(1.f - z) / whole.damping, perVelocity * series), 0.f, dt);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
