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

/// A hook is found by its name alone, so one with the wrong signature fails to compile instead of being skipped.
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
        if constexpr (requires { &T::plan; }) {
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
        if constexpr (hasInitialize) {
            call(&T::initialize, batch);
        }
    }
    void update(RawBatch& batch) const override {
        if constexpr (hasUpdate) {
            call(&T::update, batch);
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
    static constexpr bool hasReset = requires { &T::reset; };
    static constexpr bool hasBeginStep = requires { &T::beginStep; };
    static constexpr bool hasEndStep = requires { &T::endStep; };
    static constexpr bool hasInitialize = requires { &T::initialize; };
    static constexpr bool hasUpdate = requires { &T::update; };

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
