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

/// An effector, a shape or a distribution of any type, held by value. <mote/part_bases.hpp> lists the hooks of each.
///
/// Making one copies the object. It throws `Error` if it is given a subclass through a reference to its parent.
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

    /// The object inside if it is a `T` or a subclass of `T`, or null. A plain struct is found only as its own type.
    template <class T>
    [[nodiscard]] T* as() noexcept {
        return find<T>();
    }
    template <class T>
    [[nodiscard]] const T* as() const noexcept {
        return find<T>();
    }

protected:
    explicit Part(Kind kind) noexcept : m_kind(kind) {}
    Part(Kind kind, std::unique_ptr<detail::Model> model) noexcept : m_model(std::move(model)), m_kind(kind) {}

private:
    friend const detail::Model& detail::modelOf(const Part& part) noexcept;
    friend detail::Model& detail::modelOf(Part& part) noexcept;

    template <class T>
    [[nodiscard]] T* find() const noexcept {
        if constexpr (detail::Subclass<T>) {
            return m_model ? dynamic_cast<T*>(static_cast<PartBase*>(m_model->object(typeid(PartBase)))) : nullptr;
        } else {
            return m_model ? static_cast<T*>(m_model->object(typeid(T))) : nullptr;
        }
    }

    std::unique_ptr<detail::Model> m_model;
    Kind m_kind;
};

inline const detail::Model& detail::modelOf(const Part& part) noexcept {
    return *part.m_model;
}

inline detail::Model& detail::modelOf(Part& part) noexcept {
    return *part.m_model;
}

/// Holds any effector: a built-in one, or a subclass of `EffectorBase`.
class Effector : public Part {
public:
    Effector() noexcept : Part(Kind::effector) {}
    template <class T>
        requires EffectorType<std::remove_cvref_t<T>>
    Effector(T&& effector) : Part(Kind::effector, detail::makeModel(std::forward<T>(effector))) {}
};

/// Holds any shape: a built-in one, or a subclass of `ShapeBase`.
class Shape : public Part {
public:
    Shape() noexcept : Part(Kind::shape) {}
    template <class T>
        requires ShapeType<std::remove_cvref_t<T>>
    Shape(T&& shape) : Part(Kind::shape, detail::makeModel(std::forward<T>(shape))) {}

    void place(RawBatch& batch, const Placement& placement) const { detail::modelOf(*this).place(batch, placement); }
};

/// Holds any distribution: a built-in one, or a subclass of `DistributionBase`.
class Distribution : public Part {
public:
    Distribution() noexcept : Part(Kind::distribution) {}
    template <class T>
        requires DistributionType<std::remove_cvref_t<T>>
    Distribution(T&& distribution) : Part(Kind::distribution, detail::makeModel(std::forward<T>(distribution))) {}

    void sample(RawBatch& batch, const Samples& samples) const { detail::modelOf(*this).sample(batch, samples); }
    [[nodiscard]] Extent extent() const { return detail::modelOf(*this).extent(); }
};

} // namespace mote
