#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace mote {

template <class Signature>
class FunctionRef;

/// A function parameter that borrows a lambda, or any object that can be called as const. It never allocates.
/// Like `std::string_view` it owns nothing, so do not keep it past the call.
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

} // namespace mote
