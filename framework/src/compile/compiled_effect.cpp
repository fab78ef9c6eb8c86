#include "compile/compiled_effect.hpp"

#include "compile/compiler.hpp"
#include "definition/merge.hpp"
#include "definition/validation.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/capacities.hpp"
#include "mote/detail/reloading.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote {
namespace detail {
namespace {

std::shared_ptr<const CompiledEffect> compileEffect(Definition definition, std::optional<Definition> derivation) {
    const auto compiled = std::make_shared<CompiledEffect>(std::move(definition));
    compiled->programs = compileRoot(compiled->definition, &compiled->warnings);
    compiled->derivation = std::move(derivation);
    return compiled;
}

/// Notes in `own`, which is `changed` without its provenance, what the game has changed since the file.
void rememberAuthors(Definition& own, const Definition& changed) {
    for (std::size_t index = 0; index < own.parameters.size(); ++index) {
        const ParameterProvenance& given = changed.parameters[index].provenance;
        own.parameters[index].provenance.wasOverride = given.isOverride || given.wasOverride;
    }
    for (std::size_t index = 0; index < own.effectors.size(); ++index) {
        const EffectorProvenance& given = changed.effectors[index].provenance;
        own.effectors[index].provenance.earlierAuthor = std::max(given.author, given.earlierAuthor);
    }
    for (std::size_t index = 0; index < own.children.size(); ++index) {
        rememberAuthors(own.children[index], changed.children[index]);
    }
}

} // namespace

bool mayReload(const Effect& effect) {
    return originOf(effect) != nullptr || compiledOf(effect).derivation;
}

Effect deriveEffect(Definition definition) {
    bool isDerived = false;
    forEachSystem(definition, [&](Definition& system) {
        std::optional<Effect>& source = system.provenance.source;
        if (source && !mayReload(*source)) {
            source.reset();
        }
        isDerived |= source.has_value();
    });
    if (!isDerived) {
        return Effect{std::move(definition)};
    }
    Definition own = definition;
    forgetProvenance(own);
    if (definition.provenance.source) {
        rememberAuthors(own, definition);
    }
    return EffectAccess::wrap(compileEffect(std::move(own), std::move(definition)));
}

std::vector<Effect> sourcesOf(const Effect& effect) {
    std::vector<Effect> sources;
    if (const std::optional<Definition>& derivation = compiledOf(effect).derivation) {
        forEachSystem(*derivation, [&](const Definition& system) {
            if (system.provenance.source) {
                sources.push_back(*system.provenance.source);
            }
        });
    }
    return sources;
}

Effect withSources(const Effect& effect, std::span<const Effect> sources) {
    Definition root = *compiledOf(effect).derivation;
    std::vector<Definition*> copies;
    forEachSystem(root, [&](Definition& system) {
        if (system.provenance.source) {
            copies.push_back(&system);
        }
    });
    // Descendants first, since a merge may move or remove them.
    for (std::size_t index = copies.size(); index-- > 0;) {
        Definition& system = *copies[index];
        const std::string name = system.name;
        merge(system, system.provenance.source->definition(), sources[index].definition());
        system.name = name;
        system.provenance.source = sources[index];
    }
    validate(root);
    return deriveEffect(std::move(root));
}

Effect withRevisions(const Effect& effect, FunctionRef<std::uint64_t(const Texture&)> revisionOf) {
    Definition revised = effect.definition();
    bool isChanged = false;
    forEachSystem(revised, [&](Definition& system) {
        for (Parameter& parameter : system.parameters) {
            parameter.value = withTextures(parameter.value, [&](Texture& texture) {
                if (texture.namesFile()) {
                    const std::uint64_t revision = revisionOf(texture);
                    isChanged |= std::exchange(texture.revision, revision) != revision;
                }
            });
        }
    });
    if (!isChanged) {
        return effect;
    }
    const Origin* origin = originOf(effect);
    return EffectAccess::withOrigin(
        EffectAccess::wrap(compileEffect(std::move(revised), compiledOf(effect).derivation)),
        origin != nullptr ? std::optional{*origin} : std::nullopt);
}

void requireProvisions(const ProgramTree& programs, FunctionRef<bool(const std::string&)> isAvailable) {
    forEachProgram(programs, [&](const Program& program) {
        for (const std::string& name : program.provisions) {
            if (!isAvailable(name)) {
                throw Error{
                    Diagnostic{"the game has not provided " + quote(name) + "; check its spelling, or call provide()",
                               program.path}};
            }
        }
    });
}

const Origin* originOf(const Effect& effect) noexcept {
    return EffectAccess::origin(effect);
}

std::weak_ptr<const void> identityOf(const Effect& effect) noexcept {
    return EffectAccess::compiled(effect);
}

std::vector<std::size_t> capacitiesOf(const Effect& effect) {
    std::vector<std::size_t> capacities;
    forEachProgram(compiledOf(effect).programs,
                   [&](const Program& program) { capacities.push_back(program.capacity); });
    return capacities;
}

} // namespace detail

Effect::Effect(Definition definition) {
    detail::validate(definition);
    detail::forgetProvenance(definition);
    m_compiled = detail::compileEffect(std::move(definition), std::nullopt);
}

const Definition& Effect::definition() const noexcept {
    return m_compiled->definition;
}

const std::string& Effect::name() const noexcept {
    return m_compiled->definition.name;
}

Diagnostics Effect::warnings() const {
    return m_compiled->warnings;
}

} // namespace mote
