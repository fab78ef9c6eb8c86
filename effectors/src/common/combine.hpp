// Applies a `Combine` mode. Included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

HWY_INLINE Floats combine(Combine mode, Floats before, Floats value) {
    if (mode == Combine::multiply) {
        return before * value;
    }
    return mode == Combine::add ? before + value : value;
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
