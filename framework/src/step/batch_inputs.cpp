// The members of BatchRunner that work out distributions and formulas.

#include "formula/code.hpp"
#include "step/batch_runner.hpp"

#include <algorithm>

namespace mote::detail {

void BatchRunner::sample(const AnyInput& input, const Samples& samples) {
    const std::uint64_t callersKey = std::exchange(m_key, input.binding.key);
    input.distribution.sample(m_batch, samples);
    m_key = callersKey;
}

std::array<RawColumn, 4> BatchRunner::evaluate(const AnyInput& input) {
    if (!input.code) {
        Samples samples{};
        std::generate_n(samples.begin(), input.binding.count, [&] { return scratch(); });
        sample(input, samples);
        return {{{samples[0]}, {samples[1]}, {samples[2]}, {samples[3]}}};
    }
    const auto parameter = [this](const Binding& binding, std::size_t c) { return m_batch.read(binding, c, nullptr); };
    const auto random = [this](std::uint32_t key) { return m_batch.random(key); };
    const auto column = [this] { return scratch(); };
    const std::uint64_t callersKey = std::exchange(m_key, input.binding.key);
    const std::array<RawColumn, 4> results = runFormula(*input.code, {size(), parameter, random, column});
    m_key = callersKey;
    return results;
}

RawColumn BatchRunner::workOut(const AnyInput& input, std::size_t component) {
    for (const WorkedOut& known : std::span{m_workedOut}.first(std::min(m_workedOutCount, m_workedOut.size()))) {
        if (known.input == &input) {
            return {known.columns[component], known.uniforms[component]};
        }
    }
    const std::array<RawColumn, 4> results = evaluate(input);
    WorkedOut& latest = m_workedOut[m_workedOutCount++ % m_workedOut.size()];
    latest.input = &input;
    std::ranges::transform(results, latest.columns.begin(), &RawColumn::data);
    std::ranges::transform(results, latest.uniforms.begin(), &RawColumn::uniform);
    return results[component];
}

Numbers BatchRunner::draw(const AnyInput& input) {
    Numbers drawn;
    drawn.count = input.binding.count;
    std::ranges::transform(evaluate(input), drawn.values.begin(), [](RawColumn column) { return column[0]; });
    return drawn;
}

} // namespace mote::detail
