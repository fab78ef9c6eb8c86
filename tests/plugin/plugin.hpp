#pragma once

#include <cstddef>

#if defined(_WIN32) && defined(PLUGIN_EXPORTS)
#define PLUGIN_API __declspec(dllexport)
#else
#define PLUGIN_API
#endif

/// Takes a burst through each of the libraries, and returns how many particles come out.
extern "C" PLUGIN_API std::size_t playBurst(float count);
