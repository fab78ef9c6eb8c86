// Makes the including file a file of kernels, compiled once for each instruction set:
//
//     #define HWY_TARGET_INCLUDE "this_file.cpp"
//     #include "kernels/kernels.hpp"
//
//     HWY_BEFORE_NAMESPACE();
//     namespace mote::HWY_NAMESPACE {
//     void halve(float* x, std::size_t n) { MOTE_FOR_VECTORS(i, n) { store(load(x + i) * 0.5f, x + i); } }
//     }
//     HWY_AFTER_NAMESPACE();
//
//     #if HWY_ONCE
//     void mote::halve(float* x, std::size_t n) { MOTE_DISPATCH(halve, x, n); }
//     #endif
//
// Highway includes that file again and again, so this one has no include guard, and comes last among the includes.

#include "kernels/targets.hpp"
#include "mote/raw_column.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <hwy/foreach_target.h>
// After foreach_target.h.
#include <hwy/highway.h>

#ifndef MOTE_DISPATCH
/// Runs on into the padding of the columns.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define MOTE_FOR_VECTORS(i, count) for (std::size_t i = 0, i##End = (count); i < i##End; i += lanes)

/// The whole body of a function in namespace mote that calls the best version of `kernel`.
#define MOTE_DISPATCH(kernel, ...)                                                                                     \
    HWY_EXPORT(kernel);                                                                                                \
    return HWY_DYNAMIC_DISPATCH(kernel)(__VA_ARGS__)
#endif

#include "kernels/lanes.hpp"
// After lanes.hpp.
#include "kernels/elementary.hpp"
