#pragma once

#include "mote/detail/origin.hpp"

namespace mote::detail {

/// The private members of `Effect`.
struct EffectAccess {
    static const std::shared_ptr<const CompiledEffect>& compiled(const Effect& effect) noexcept {
        return effect.m_compiled;
    }
    static const Origin* origin(const Effect& effect) noexcept { return effect.m_origin.get(); }

    static Effect wrap(std::shared_ptr<const CompiledEffect> compiled) noexcept {
        Effect effect;
        effect.m_compiled = std::move(compiled);
        return effect;
    }
    static Effect withOrigin(Effect effect, std::optional<Origin> origin) {
        effect.m_origin = origin ? std::make_shared<const Origin>(std::move(*origin)) : nullptr;
        return effect;
    }
};

} // namespace mote::detail
