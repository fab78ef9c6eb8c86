#pragma once

#include "mote/detail/part_checks.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/error.hpp"

#include <concepts>
#include <memory>
#include <string_view>
#include <typeinfo>
#include <utility>

namespace mote {

/// Puts subclasses and plain structs behind one interface, which is all that the rest of Mote sees of them.
namespace detail {

/// Which hooks an effector has, and what it promises about long steps and about batches.
struct Hooks {
    bool reset = false;
    bool beginStep = false;
    bool endStep = false;
    bool initialize = false;
    bool update = false;
    Stepping stepping = Stepping::approximate;
    bool sharesBatches = false;
};

/// Holds one effector, shape or distribution. Calling a hook that it lacks does nothing.
class Model {
public:
    virtual ~Model() = default;
    [[nodiscard]] virtual std::unique_ptr<Model> clone() const = 0;
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual std::string_view help() const = 0;
    [[nodiscard]] virtual const std::type_info& type() const noexcept = 0;
    /// The object if it has exactly that type, or null. A subclass is also found as a `PartBase`.
    [[nodiscard]] virtual void* object(const std::type_info& type) noexcept = 0;
    virtual void describe(Fields& fields) = 0;
    /// Returns whether the type has this hook.
    virtual bool prepare() = 0;

    [[nodiscard]] virtual Hooks hooks() const = 0;
    virtual void plan(Plan& plan) const = 0;
    virtual void reset(Step& step) const = 0;
    virtual void beginStep(Step& step) const = 0;
    virtual void endStep(Step& step) const = 0;
    virtual void initialize(RawBatch& batch) const = 0;
    virtual void update(RawBatch& batch) const = 0;

    virtual void place(RawBatch& batch, const Placement& placement) const = 0;

    virtual void sample(RawBatch& batch, const Samples& samples) const = 0;
    [[nodiscard]] virtual Extent extent() const = 0;
};

/// `T`, but not looked into before `Dependent` is known.
template <class T, class Dependent>
using Deferred = std::conditional_t<sizeof(Dependent*) != 0, T, Dependent>;

template <class T>
class ModelOf final : public Model {
public:
    explicit ModelOf(T object) : m_object(std::move(object)) {}

    [[nodiscard]] std::unique_ptr<Model> clone() const override { return std::make_unique<ModelOf>(m_object); }
    [[nodiscard]] std::string_view name() const override { return T::name; }
    [[nodiscard]] std::string_view help() const override {
        if constexpr (requires { std::string_view{T::help}; }) {
            return T::help;
        } else {
            return {};
        }
    }
    [[nodiscard]] const std::type_info& type() const noexcept override { return typeid(T); }
    [[nodiscard]] void* object(const std::type_info& type) noexcept override {
        if constexpr (Subclass<T>) {
            if (type == typeid(PartBase)) {
                return static_cast<PartBase*>(&m_object);
            }
        }
        return type == typeid(T) ? &m_object : nullptr;
    }
    void describe(Fields& fields) override { static_cast<Callee&>(m_object).describe(fields); }
    bool prepare() override {
        if constexpr (hasHook<hook::Prepare, T>) {
            static_cast<Callee&>(m_object).prepare();
        }
        return hasHook<hook::Prepare, T>;
    }

    [[nodiscard]] Hooks hooks() const override {
        Hooks found{hasHook<hook::Reset, T>, hasHook<hook::BeginStep, T>, hasHook<hook::EndStep, T>,
                    hasHook<hook::Initialize, T>, hasHook<hook::Update, T>};
        if constexpr (requires { T::stepping; }) {
            found.stepping = T::stepping;
        }
        found.sharesBatches = requires { requires std::same_as<typename T::SharesBatches, T>; };
        return found;
    }

    void plan(Plan& plan) const override { call<hook::Plan>(plan); }
    void reset(Step& step) const override { call<hook::Reset>(step); }
    void beginStep(Step& step) const override { call<hook::BeginStep>(step); }
    void endStep(Step& step) const override { call<hook::EndStep>(step); }
    void initialize(RawBatch& batch) const override { callWithBatch<hook::Initialize>(batch); }
    void update(RawBatch& batch) const override { callWithBatch<hook::Update>(batch); }
    void place(RawBatch& batch, const Placement& placement) const override {
        callWithBatch<hook::Place>(batch, placement);
    }
    void sample(RawBatch& batch, const Samples& samples) const override { callWithBatch<hook::Sample>(batch, samples); }
    [[nodiscard]] Extent extent() const override {
        if constexpr (DistributionType<T>) {
            return static_cast<const Callee&>(m_object).extent();
        } else {
            return {};
        }
    }

private:
    /// A subclass is called through its base, so that its overrides may be private.
    using Callee = std::conditional_t<Subclass<T>, BaseOfKind<T>, T>;

    template <class Hook, class... Args>
    void call([[maybe_unused]] Args&... args) const {
        if constexpr (hasHook<Hook, T>) {
            Hook::call(static_cast<const Callee&>(m_object), args...);
        }
    }

    template <class Hook, class... Args>
    void callWithBatch([[maybe_unused]] RawBatch& raw, [[maybe_unused]] const Args&... args) const {
        if constexpr (TakesRawBatch<Hook, T, const Args...>) {
            call<Hook>(raw, args...);
        } else if constexpr (hasHook<Hook, T>) {
            Deferred<Batch, T> batch{raw};
            call<Hook>(batch, args...);
        }
    }

    T m_object;
};

/// For messages. A parent that only serves other subclasses need not have a `name`.
template <class T>
[[nodiscard]] std::string nameOf() {
    if constexpr (HasName<T>) {
        return std::string{T::name};
    } else {
        return typeName(typeid(T));
    }
}

[[noreturn]] inline void refuseToSlice(const std::type_info& actual, const std::type_info& seen) {
    throw Error{"an object of type " + typeName(actual) + " was passed as its base " + typeName(seen) +
                ", and a copy would lose the rest of it; pass it as its own type, or keep it in a mote::Effector, "
                "mote::Shape or mote::Distribution"};
}

/// Copies or moves `object` into a model. Throws `Error` if it is only the base of a larger object.
template <class Object, class T = std::remove_cvref_t<Object>>
[[nodiscard]] std::unique_ptr<Model> makeModel([[maybe_unused]] Object&& object) {
    // These are all in this one function, so that the compiler's list of instantiations stays short.
    using Check = Checks<T>;
    static_assert(Check::isConcrete, "pass the subclass itself, not a reference to its base; or use mote::Effector");
    static_assert(Check::derivesPublicly, "derive publicly from mote::EffectorBase, ShapeBase or DistributionBase");
    static_assert(Check::isCopyable, "systems copy this type: hold what cannot be copied in a std::shared_ptr");
    static_assert(Check::hasName, "this type needs a public name: write static constexpr auto name = ...;");
    static_assert(Check::hasOwnName, "a subclass needs a name of its own: write static constexpr auto name = ...;");
    static_assert(Check::spellsHooks, "hooks are spelled prepare, plan, reset, beginStep, initialize, update, endStep");
    static_assert(Check::describeFits, "write void describe(mote::Fields&)");
    static_assert(Check::prepareFits, "write void prepare()");
    static_assert(Check::planFits, "write void plan(mote::Plan&) const");
    static_assert(Check::resetFits, "write void reset(mote::Step&) const");
    static_assert(Check::beginStepFits, "write void beginStep(mote::Step&) const");
    static_assert(Check::initializeFits, "write void initialize(mote::Batch&) const");
    static_assert(Check::updateFits, "write void update(mote::Batch&) const");
    static_assert(Check::endStepFits, "write void endStep(mote::Step&) const");
    static_assert(Check::placeFits, "write void place(mote::Batch&, const mote::Placement&) const");
    static_assert(Check::sampleFits, "write void sample(mote::Batch&, const mote::Samples&) const");
    static_assert(Check::extentFits, "write mote::Extent extent() const");
    static_assert(Check::doesSomething, "this effector has no hook: write void update(mote::Batch&) const, or another");
    if constexpr (Check::allPass) {
        if (std::is_polymorphic_v<T> && typeid(object) != typeid(T)) {
            refuseToSlice(typeid(object), typeid(T));
        }
        return std::make_unique<ModelOf<T>>(std::forward<Object>(object));
    } else {
        return nullptr;
    }
}

} // namespace detail
} // namespace mote
