#pragma once

#include "mote/detail/model.hpp"

#include <memory>
#include <string_view>

namespace mote {

class Part;

namespace detail {
[[nodiscard]] inline const Model& modelOf(const Part& part) noexcept;
[[nodiscard]] inline Model& modelOf(Part& part) noexcept;
} // namespace detail

/// An effector, a shape or a distribution of any type, held by value.
///
/// Each is written as a plain copyable struct with a `static constexpr auto name`, a `void describe(Fields&)`, and the
/// hooks of its kind. Any may have a `void prepare()`, which fills its caches once its fields have been found valid,
/// and a `static constexpr auto help`: one line on what it does, for the editor and the schema.
class Part {
public:
    enum class Kind : std::uint8_t { effector, shape, distribution };

    Part(const Part& other) : m_model(other.m_model ? other.m_model->clone() : nullptr), m_kind(other.m_kind) {}
    Part(Part&&) noexcept = default;
    Part& operator=(const Part& other) { return *this = Part(other); }
    Part& operator=(Part&&) noexcept = default;
    ~Part() = default;

    [[nodiscard]] explicit operator bool() const noexcept { return m_model != nullptr; }
    [[nodiscard]] Kind kind() const noexcept { return m_kind; }
    [[nodiscard]] std::string_view name() const { return m_model->name(); }
    [[nodiscard]] const std::type_info& type() const noexcept { return m_model->type(); }
    [[nodiscard]] std::string_view help() const { return m_model->help(); }
    void describe(Fields& fields) { m_model->describe(fields); }

    /// The struct inside if it is a `T`, or null.
    template <class T>
    [[nodiscard]] T* as() noexcept {
        return m_model ? static_cast<T*>(m_model->object(typeid(T))) : nullptr;
    }
    template <class T>
    [[nodiscard]] const T* as() const noexcept {
        return m_model ? static_cast<const T*>(m_model->object(typeid(T))) : nullptr;
    }

protected:
    explicit Part(Kind kind) noexcept : m_kind(kind) {}
    template <class T>
    Part(Kind kind, T object) : m_model(std::make_unique<detail::ModelOf<T>>(std::move(object))), m_kind(kind) {}

private:
    friend const detail::Model& detail::modelOf(const Part& part) noexcept;
    friend detail::Model& detail::modelOf(Part& part) noexcept;

    std::unique_ptr<detail::Model> m_model;
    Kind m_kind;
};

inline const detail::Model& detail::modelOf(const Part& part) noexcept {
    return *part.m_model;
}

inline detail::Model& detail::modelOf(Part& part) noexcept {
    return *part.m_model;
}

/// Does a system's work. Every hook is optional, and all are const, because the instances of an effect share their
/// effectors: what one remembers goes in a `State`.
///
///     void plan(Plan&) const;         // When the system is bound.
///     void reset(Step&) const;        // At the start and on each reset.
///     void beginStep(Step&) const;    // Once a step; this is where emitters ask for births.
///     void initialize(Batch&) const;  // Each batch of newborns, in the emitter's own coordinates.
///     void update(Batch&) const;      // Each batch, on any thread.
///     void endStep(Step&) const;      // Once a step, after the children.
///     static constexpr Stepping stepping = ...;
class Effector : public Part {
public:
    Effector() noexcept : Part(Kind::effector) {}
    template <EffectorType T>
    Effector(T effector) : Part(Kind::effector, std::move(effector)) {}
};

/// Where particles start.
///
///     void place(Batch&, const Placement&) const;
class Shape : public Part {
public:
    Shape() noexcept : Part(Kind::shape) {}
    template <ShapeType T>
    Shape(T shape) : Part(Kind::shape, std::move(shape)) {}

    void place(RawBatch& batch, const Placement& placement) const { detail::modelOf(*this).place(batch, placement); }
};

/// A random value for each particle, made from `Batch::random`.
///
///     void sample(Batch&, const Samples&) const;  // Fills one column for each component.
///     Extent extent() const;                      // The least and greatest values; they also give the type.
class Distribution : public Part {
public:
    Distribution() noexcept : Part(Kind::distribution) {}
    template <DistributionType T>
    Distribution(T distribution) : Part(Kind::distribution, std::move(distribution)) {}

    void sample(RawBatch& batch, const Samples& samples) const { detail::modelOf(*this).sample(batch, samples); }
    [[nodiscard]] Extent extent() const { return detail::modelOf(*this).extent(); }
};

} // namespace mote
