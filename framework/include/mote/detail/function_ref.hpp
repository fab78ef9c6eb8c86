#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace mote::detail {

template <class Signature>
class FunctionRef;

/// Borrows a callable for the length of a call, and never allocates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <std::invocable<Args...> Function>
        requires(!std::same_as<Function, FunctionRef>)
    FunctionRef(const Function& function) noexcept
        : m_function(std::addressof(function)), m_call([](const void* callable, Args... args) -> Result {
              return (*static_cast<const Function*>(callable))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return m_call(m_function, std::forward<Args>(args)...); }

private:
    const void* m_function;
    Result (*m_call)(const void*, Args...);
};

} // namespace mote::detail
