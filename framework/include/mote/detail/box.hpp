#pragma once

#include <cstddef>
#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

/// Storage for parameters whose type is not made of floats.
namespace mote::detail {

class AnyBox;

/// A column of one type.
class ObjectArray {
public:
    virtual ~ObjectArray() = default;
    [[nodiscard]] virtual const std::type_info& type() const noexcept = 0;
    [[nodiscard]] virtual void* at(std::size_t index) noexcept = 0;
    [[nodiscard]] virtual const void* at(std::size_t index) const noexcept = 0;
    virtual void fill(std::size_t first, std::size_t count, const AnyBox& value) = 0;
    /// `source` has the same type, and may be this array.
    virtual void copy(std::size_t to, const ObjectArray& source, std::size_t from) = 0;
};

/// An immutable value.
class AnyBox {
public:
    virtual ~AnyBox() = default;
    [[nodiscard]] virtual const std::type_info& type() const noexcept = 0;
    [[nodiscard]] virtual std::size_t size() const noexcept = 0;
    [[nodiscard]] virtual const void* get() const noexcept = 0;
    /// `count` copies of the value.
    [[nodiscard]] virtual std::unique_ptr<ObjectArray> makeArray(std::size_t count) const = 0;
};

template <class T>
class ObjectArrayOf final : public ObjectArray {
public:
    ObjectArrayOf(std::size_t count, const T& value) : m_cells(count, Cell{value}) {}

    [[nodiscard]] const std::type_info& type() const noexcept override { return typeid(T); }
    [[nodiscard]] void* at(std::size_t index) noexcept override { return &m_cells[index].value; }
    [[nodiscard]] const void* at(std::size_t index) const noexcept override { return &m_cells[index].value; }

    void fill(std::size_t first, std::size_t count, const AnyBox& value) override {
        for (std::size_t i = first; i < first + count; ++i) {
            m_cells[i].value = *static_cast<const T*>(value.get());
        }
    }

    void copy(std::size_t to, const ObjectArray& source, std::size_t from) override {
        m_cells[to].value = *static_cast<const T*>(source.at(from));
    }

private:
    struct Cell { // Keeps std::vector<bool> from packing.
        T value;
    };
    std::vector<Cell> m_cells;
};

template <class T>
class BoxOf final : public AnyBox {
public:
    explicit BoxOf(T value) : m_value(std::move(value)) {}

    [[nodiscard]] const std::type_info& type() const noexcept override { return typeid(T); }
    [[nodiscard]] std::size_t size() const noexcept override { return sizeof(T); }
    [[nodiscard]] const void* get() const noexcept override { return &m_value; }

    [[nodiscard]] std::unique_ptr<ObjectArray> makeArray(std::size_t count) const override {
        return std::make_unique<ObjectArrayOf<T>>(count, m_value);
    }

private:
    T m_value;
};

} // namespace mote::detail
