#pragma once

// The instruction sets that kernels are compiled for. They are those whose bits the tests check, so a target that a
// later Highway adds is off. The bit after HWY_NEON is NEON without AES, which Highway 1.0.3 has no name for.
// Include this before Highway's headers.
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_EMU128 | HWY_SSE4 | HWY_AVX2 | HWY_NEON | HWY_NEON << 1))

#include <hwy/targets.h>
