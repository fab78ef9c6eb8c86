#include "mote/effectors/formula.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curves/formula.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/combine.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void applyFormula(const Formula& formula, RawBatch& batch) {
    const std::size_t given = formula.value.boundComponents();
    for (std::size_t c = 0; c < formula.parameter.boundComponents(); ++c) {
        if ((given == 1 || c < given) && RawBatch::isVarying(formula.parameter, c)) {
            const RawColumn value = batch.read(formula.value, given == 1 ? 0 : c);
            const auto [from, to] = batch.change(formula.parameter, c);
            MOTE_FOR_VECTORS (i, batch.size()) {
                store(clamp(combine(formula.mode, load(from, i), load(value, i)), formula.allowed.x, formula.allowed.y),
                      to + i);
            }
        }
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

/// These are what later steps start from, so they are written for good, and not rebuilt in each step.
bool lasts(std::string_view parameter) {
    const std::string_view whole = withoutComponent(parameter);
    return whole == param::velocity.name || whole == param::spin.name || whole == param::lifetime.name;
}

} // namespace

void Formula::describe(Fields& f) {
    f("parameter", parameter, {.help = "What to work out.", .required = true});
    f("formula", formula, {.help = "Of the parameter's type, or one number for all its components.", .required = true});
    f("mode", mode, {.help = "What the result does to the parameter."});
    f.require(!formula.empty(), "formula", "must not be empty");
    f.require(mode == Combine::set || !lasts(parameter.parameter), "mode",
              "must be set for what lasts from step to step; or else drive Acceleration, SpeedScale or SpinScale");
    f.internal("formula", value);
}

void Formula::prepare() {
    value.formula = formula;
    parameter.access = lasts(parameter.parameter) ? Access::write : Access::modify;
    const FieldInfo info = parameterInfo(withoutComponent(parameter.parameter));
    allowed = {std::max(info.min, -limits::magnitude), std::min(info.max, limits::magnitude)};
}

void Formula::plan(Plan& plan) const {
    plan.isApproximate = parameter.access == Access::write;
    plan.isCosmetic = !plan.isApproximate;
    plan.problem = value.boundComponents() == 1 ? "" : mismatch("formula", value.boundComponents(), parameter);
    if (const std::optional<Extent> extent = value.extent()) {
        float most = 0;
        for (std::size_t c = 0; c < extent->min.count; ++c) {
            most = std::max({most, -extent->min[c], extent->max[c]});
        }
        plan.growth = mode == Combine::multiply ? Growth{most, 0} : Growth{mode == Combine::add ? 1.f : 0.f, most};
    }
}

void Formula::update(RawBatch& batch) const {
    MOTE_DISPATCH(applyFormula, *this, batch);
}

} // namespace mote
#endif
