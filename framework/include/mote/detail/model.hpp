#pragma once

#include "mote/part_types.hpp"
#include "mote/plan.hpp"

#include <concepts>
#include <memory>
#include <string_view>
#include <typeinfo>
#include <utility>

namespace mote {

class Batch;
class RawBatch;
class Step;

/// Puts a plain struct behind virtual calls.
namespace detail {

struct Hooks {
    bool reset = false;
    bool beginStep = false;
    bool endStep = false;
    bool initialize = false;
    bool update = false;
    Stepping stepping = Stepping::approximate;
};

class Model {
public:
    virtual ~Model() = default;
    [[nodiscard]] virtual std::unique_ptr<Model> clone() const = 0;
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual std::string_view help() const = 0;
    [[nodiscard]] virtual const std::type_info& type() const noexcept = 0;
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

/// Whether it has a member that is spelled almost as a hook is.
template <class T>
concept HasMisspeltHook =
    requires { &T::Update; } || requires { &T::Initialize; } || requires { &T::initialise; } ||
    requires { &T::BeginStep; } || requires { &T::begin_step; } || requires { &T::EndStep; } ||
    requires { &T::end_step; } || requires { &T::Reset; } || requires { &T::Prepare; } || requires { &T::Plan; };

/// A hook is found by its name alone, so one with the wrong signature fails to compile instead of being skipped.
/// One that is a template or is overloaded has no address, and is found by a call.
template <class T>
class ModelOf final : public Model {
public:
    explicit ModelOf(T object) : m_object(std::move(object)) {
        static_assert(!HasMisspeltHook<T>,
                      "Mote's hooks are spelled prepare, plan, reset, beginStep, initialize, update and endStep");
        static_assert(!EffectorType<T> || hasReset || hasBeginStep || hasEndStep || hasInitialize || hasUpdate,
                      "this effector has no hook: write void update(mote::Batch&) const, or initialize, reset, "
                      "beginStep or endStep");
    }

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
        return type == typeid(T) ? &m_object : nullptr;
    }
    void describe(Fields& fields) override { m_object.describe(fields); }
    bool prepare() override {
        if constexpr (requires { &T::prepare; }) {
            m_object.prepare();
        }
        return requires { &T::prepare; };
    }

    [[nodiscard]] Hooks hooks() const override {
        Hooks found{hasReset, hasBeginStep, hasEndStep, hasInitialize, hasUpdate};
        if constexpr (requires { T::stepping; }) {
            found.stepping = T::stepping;
        }
        return found;
    }

    void plan(Plan& plan) const override {
        if constexpr (requires { &T::plan; } || requires(T part) { part.plan(plan); }) {
            m_object.plan(plan);
        }
    }
    void reset(Step& step) const override {
        if constexpr (hasReset) {
            m_object.reset(step);
        }
    }
    void beginStep(Step& step) const override {
        if constexpr (hasBeginStep) {
            m_object.beginStep(step);
        }
    }
    void endStep(Step& step) const override {
        if constexpr (hasEndStep) {
            m_object.endStep(step);
        }
    }
    void initialize(RawBatch& batch) const override {
        if constexpr (requires { &T::initialize; }) {
            call(&T::initialize, batch);
        } else if constexpr (hasInitialize) {
            Deferred<Batch, T> view{batch};
            m_object.initialize(view);
        }
    }
    void update(RawBatch& batch) const override {
        if constexpr (requires { &T::update; }) {
            call(&T::update, batch);
        } else if constexpr (hasUpdate) {
            Deferred<Batch, T> view{batch};
            m_object.update(view);
        }
    }
    void place(RawBatch& batch, const Placement& placement) const override {
        if constexpr (ShapeType<T>) {
            call(&T::place, batch, placement);
        }
    }
    void sample(RawBatch& batch, const Samples& samples) const override {
        if constexpr (DistributionType<T>) {
            call(&T::sample, batch, samples);
        }
    }
    [[nodiscard]] Extent extent() const override {
        if constexpr (DistributionType<T>) {
            return m_object.extent();
        } else {
            return {};
        }
    }

private:
    static constexpr bool hasReset = requires { &T::reset; } || requires(T part, Step& step) { part.reset(step); };
    static constexpr bool hasBeginStep =
        requires { &T::beginStep; } || requires(T part, Step& step) { part.beginStep(step); };
    static constexpr bool hasEndStep =
        requires { &T::endStep; } || requires(T part, Step& step) { part.endStep(step); };
    static constexpr bool hasInitialize =
        requires { &T::initialize; } || requires(T part, Batch& batch) { part.initialize(batch); };
    static constexpr bool hasUpdate =
        requires { &T::update; } || requires(T part, Batch& batch) { part.update(batch); };

    /// `View` is `RawBatch`, or the `Batch` that wraps one.
    template <class Owner, class View, class... Args>
    void call(void (Owner::*hook)(View&, const Args&...) const, RawBatch& raw, const Args&... args) const {
        std::conditional_t<std::same_as<View, RawBatch>, View&, View> view{raw};
        (m_object.*hook)(view, args...);
    }
    template <class View, class... Args>
    static void call(void (*hook)(View&, const Args&...), RawBatch& raw, const Args&... args) {
        std::conditional_t<std::same_as<View, RawBatch>, View&, View> view{raw};
        hook(view, args...);
    }

    T m_object;
};

} // namespace detail
} // namespace mote
