#include "mote/value.hpp"

#include "mote/detail/type_names.hpp"

#include <boost/core/demangle.hpp>

namespace mote {

const std::type_info& Value::type() const noexcept {
    return m_box ? m_box->type() : detail::numericType(m_numbers.count);
}

std::string detail::numericTypeName(std::size_t components) {
    return typeName(numericType(components));
}

const std::type_info& detail::numericType(std::size_t components) {
    switch (components) {
    case 2:
        return typeid(Vec2);
    case 3:
        return typeid(Vec3);
    case 4:
        return typeid(Color);
    default:
        return typeid(float);
    }
}

std::string detail::typeName(const std::type_info& type) {
    if (type == typeid(float)) {
        return "number";
    }
    if (type == typeid(std::string)) {
        return "string";
    }
    constexpr std::string_view prefix = "mote::";
    const std::string name = boost::core::demangle(type.name());
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

} // namespace mote
