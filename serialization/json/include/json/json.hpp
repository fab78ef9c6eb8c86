#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mote::detail {

/// With floats, so that 0.1f is written as 0.1 and read back as itself.
template <template <class, class, class...> class Map>
using FloatJson = nlohmann::basic_json<Map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

using JsonIn = FloatJson<std::map>;
using JsonOut = FloatJson<nlohmann::ordered_map>;

} // namespace mote::detail
