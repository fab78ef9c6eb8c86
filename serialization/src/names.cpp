#include "mote/detail/names.hpp"

#include "json/json.hpp"

#include <algorithm>

namespace mote::detail {

std::string nameFrom(std::string_view text) {
    const std::string quoted = JsonOut(text).dump(-1, ' ', false, JsonOut::error_handler_t::ignore);
    auto name = JsonIn::parse(quoted).get<std::string>();
    std::ranges::replace(name, '/', '-');
    return name.empty() ? "effect" : name;
}

} // namespace mote::detail
