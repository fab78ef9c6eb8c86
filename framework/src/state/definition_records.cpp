#include "state/definition_records.hpp"

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "definition/field_survey.hpp"
#include "mote/detail/assets.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "state/version_records.hpp"
#include "step/lifecycle.hpp"

namespace mote::detail {
namespace {

/// Only a play that still has such a texture is refused, so its effect is saved without it.
bool isNameless(const Texture& texture) {
    return texture.native && texture.name.empty() && !texture.image;
}

bool hasNamelessTexture(const Value& value) {
    bool hasOne = false;
    forEachTexture(value, [&](const Texture& texture) { hasOne |= isNameless(texture); });
    return hasOne;
}

Value withoutNamelessTextures(const Value& value) {
    const auto clear = [](Texture& texture) { texture = isNameless(texture) ? Texture{} : texture; };
    return hasNamelessTexture(value) ? withTextures(value, clear) : value;
}

/// Whether the saved effect has the value for that symbol.
bool isEffectsOwn(const Value& value, const Symbol& symbol) {
    const auto bitsOf = [](const Value& each) {
        return std::bit_cast<std::array<std::uint32_t, 4>>(each.numbers().values);
    };
    return symbol.declared && boxOf(value) == boxOf(symbol.initial) && bitsOf(value) == bitsOf(symbol.initial) &&
           !hasNamelessTexture(value);
}

/// The definition that compiles to a tree's programs. What each play has for itself is as in `played`, which is the
/// same system in the effect that the game played, or null.
Definition sharedDefinitionOf(const System& system, const Definition* played) {
    Definition shared = ownDefinitionOf(system);
    shared.parameters.clear();
    for (const Parameter& parameter : system.parameters) {
        if (const Symbol& symbol = *system.instance.program->symbols.find(parameter.name); symbol.declared) {
            shared.parameters.push_back({parameter.name, withoutNamelessTextures(symbol.initial), parameter.kind});
        }
    }
    Settings& settings = shared.settings;
    if (played != nullptr) {
        settings.pose = played->settings.pose;
        settings.tint = played->settings.tint;
        settings.enabled = played->settings.enabled;
        // A child's program may depend on its time scale.
        settings.timeScale = system.parent == nullptr ? played->settings.timeScale : settings.timeScale;
    } else if (system.parent == nullptr) {
        settings.pose = {};
    }
    for (const auto& face : system.children) {
        const System& child = systemOf(face);
        shared.children.push_back(
            sharedDefinitionOf(child, played != nullptr ? played->findChild(child.name()) : nullptr));
    }
    return shared;
}

/// Numbers are in the record, and anything else is in the catalog.
Value readValue(RecordReader& in, const Symbol& symbol, std::span<const Value> catalog) {
    if (symbol.count() == 0) {
        std::uint32_t number = 0;
        in(number);
        in.require(number < catalog.size());
        return catalog[number];
    }
    Numbers numbers;
    numbers.count = symbol.count();
    std::for_each_n(numbers.values.begin(), numbers.count, std::ref(in));
    return numbers;
}

void readPlace(RecordReader& in, Settings& settings) {
    ioPose(in, settings.pose);
    ioColor(in, settings.tint);
    checkPose(settings.pose);
    checkRange("tint", settings.tint);
}

} // namespace

std::size_t DefinitionWriter::write(Records& records, const System& root) {
    m_key = {root.source ? &compiledOf(*root.source) : nullptr, root.source ? originOf(*root.source) : nullptr};
    std::size_t index = 0;
    forEachInTree(root, [&](const System& system) {
        m_key.push_back(system.instance.program.get());
        m_key.push_back(system.definition.get());
        writeDifferences(records, m_names.of(system.instance, index++), system);
    });
    writeOverrideMarks(records, m_names, root);
    const std::size_t number = numberOfKey([&] {
        return m_catalog.addEffect(sharedDefinitionOf(root, root.source ? &root.source->definition() : nullptr),
                                   fileOriginOf(root), versionRecordsOf(root, m_names.all));
    });
    // With no file to compare with, only the effect that was played shows what the game has changed since. One that
    // cannot be saved is left out, since the play no longer depends on it.
    if (root.source && fileOriginOf(root) == nullptr) {
        ignoreFailure([&] {
            if (const std::size_t source = write(*root.source); source != number) {
                RecordWriter{records, m_names.source}(static_cast<std::uint32_t>(source));
            }
        });
    }
    return number;
}

std::size_t DefinitionWriter::write(const Effect& effect) {
    m_key = {&compiledOf(effect), originOf(effect)};
    return numberOfKey([&] { return m_catalog.addEffect(effect.definition(), originOf(effect), {}); });
}

void DefinitionWriter::writeDifferences(Records& records, SystemNames& names, const System& system) {
    if (system.parent != nullptr) {
        RecordWriter out{records, names.place};
        ioPose(out, system.instance.settings.pose);
        ioColor(out, system.instance.settings.tint);
    }
    for (const Parameter& parameter : system.parameters) {
        const Symbol& symbol = *system.instance.program->symbols.find(parameter.name);
        if (isEffectsOwn(parameter.value, symbol)) {
            continue;
        }
        RecordWriter out{records, names.of(SystemNames::Aspect::value, symbol)};
        if (parameter.value.isNumeric()) {
            out.floats<float>({parameter.value.numbers().values.data(), symbol.count()});
        } else {
            out(static_cast<std::uint32_t>(withPathOf(system, [&] { return m_catalog.addValue(parameter); })));
        }
    }
}

std::size_t DefinitionWriter::numberOfKey(FunctionRef<std::size_t()> add) {
    const auto known = m_effects.find(m_key);
    return known != m_effects.end() ? known->second : m_effects.emplace(m_key, add()).first->second;
}

bool readDifferences(System& root, Reading& reading) {
    bool hasValues = false;
    std::size_t index = 0;
    forEachInTree(root, [&](System& system) {
        SystemNames& names = reading.names.of(system.instance, index++);
        if (auto in = reading.play.find(names.place)) {
            readPlace(*in, system.instance.settings);
        }
        for (const Symbol* symbol : names.symbols) {
            if (auto in = reading.play.find(names.of(SystemNames::Aspect::value, *symbol))) {
                setParameter(system, symbol->name, readValue(*in, *symbol, reading.values));
                hasValues = true;
            }
        }
    });
    const bool needsPrograms = hasEdits(root);
    if (needsPrograms) {
        const std::optional<Effect> source = root.source;
        instantiate(root, Effect{definitionOf(root)}, 0);
        root.source = source;
    } else if (hasValues) {
        resetTree(root.instance); // Setting a value holds it, and other records say which are held.
    }
    return needsPrograms;
}

} // namespace mote::detail
