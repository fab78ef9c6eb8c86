#pragma once

#include "compile/program.hpp"

#include <vector>

namespace mote::detail {

/// The values that all of a system's particles share, and those that its newborns start from.
struct Uniforms {
    /// A channel that effectors write.
    struct Written {
        std::size_t channel;
        float declared;      ///< What it starts from at time 0.
        bool isHeld = false; ///< The game has set it since the last reset, so the `reset` hooks leave it alone.
    };

    std::vector<float> numbers; ///< Each channel as rebuilt in this step, and then each channel's base.
    bool isChanged = true;      ///< The rebuilt values are out of date.
    /// Systems with the same likeness, other than 0, have the same rebuilt values. Rebuilding sets it to 0.
    std::uint64_t likeness = 0;
    Time rebuiltAt{}; ///< The timeline's elapsed time when they were last rebuilt.
    /// A hash of which objects it holds, by their addresses. Copies of a `Value` share theirs.
    std::uint64_t objectsKey = 0;
    std::vector<Value> objects; ///< Change them through `setObject`.
    std::vector<Written> written;

    [[nodiscard]] float* rebuilt() noexcept { return numbers.data(); }
    [[nodiscard]] const float* rebuilt() const noexcept { return numbers.data(); }
    [[nodiscard]] float* base() noexcept { return numbers.data() + numbers.size() / 2; }
    [[nodiscard]] const float* base() const noexcept { return numbers.data() + numbers.size() / 2; }

    /// Whether the rebuilt values are those of another system of the program. It remembers a yes.
    [[nodiscard]] bool matches(Uniforms& other) noexcept { return isKnownToMatch(other) || compareWith(other); }
    [[nodiscard]] bool isKnownToMatch(const Uniforms& other) const noexcept {
        return likeness != 0 && likeness == other.likeness;
    }

    /// Takes the program's declared values. Once it has held them, this does not allocate.
    void load(const Program& program);
    /// Takes a value from the game. `holds` is for `Written::isHeld`.
    void set(const Symbol& symbol, const Value& value, bool holds);
    void setObject(std::size_t index, const Value& value);
    /// Null unless effectors write the channel.
    [[nodiscard]] Written* findWritten(std::size_t channel) noexcept;
    /// Puts what effectors have written back to its declared value.
    void rewind() noexcept;

private:
    [[nodiscard]] bool compareWith(Uniforms& other) noexcept;
    void hashObjects() noexcept;
};

} // namespace mote::detail
