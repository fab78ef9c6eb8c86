#pragma once

#include "mote/detail/box.hpp"
#include "mote/numbers.hpp"

#include <concepts>
#include <memory>
#include <typeinfo>

namespace mote {

class Value;

namespace detail {
/// Null for numbers.
[[nodiscard]] inline const AnyBox* boxOf(const Value& value) noexcept;
} // namespace detail

/// One value of any copyable type. Copies of a `Value` share it, and it never changes.
class Value {
public:
    Value() = default;
    Value(Numbers numbers) : m_numbers(numbers) {}

    template <std::copyable T>
    [[nodiscard]] static Value of(T value) {
        Value result;
        if constexpr (Numeric<T>) {
            result.m_numbers = value;
        } else {
            result.m_box = std::make_shared<const detail::BoxOf<T>>(std::move(value));
        }
        return result;
    }

    [[nodiscard]] bool isNumeric() const noexcept { return m_box == nullptr; }
    [[nodiscard]] const Numbers& numbers() const noexcept { return m_numbers; }
    [[nodiscard]] const std::type_info& type() const noexcept;

    /// The value if it is a `T`, or null.
    template <class T>
        requires(!Numeric<T>)
    [[nodiscard]] const T* as() const noexcept {
        return m_box && m_box->type() == typeid(T) ? static_cast<const T*>(m_box->get()) : nullptr;
    }

private:
    friend const detail::AnyBox* detail::boxOf(const Value& value) noexcept;

    Numbers m_numbers;
    std::shared_ptr<const detail::AnyBox> m_box;
};

inline const detail::AnyBox* detail::boxOf(const Value& value) noexcept {
    return value.m_box.get();
}

} // namespace mote
