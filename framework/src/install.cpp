#include "install.hpp"

#include "binder.hpp"
#include "lifecycle.hpp"
#include "mailbox.hpp"
#include "stepper.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

Ring makeRing(const Node& node, std::size_t capacity) {
    const Program& program = *node.program;
    std::vector<Value> objects;
    objects.reserve(program.objectColumns.size());
    for (const std::size_t object : program.objectColumns) {
        objects.push_back(node.objects[object]);
    }
    return {capacity, program.storedColumns.size(), objects, program.lookScratch.size()};
}

void loadSymbol(Node& node, const Symbol& symbol, const Value& value) {
    if (value.isNumeric()) {
        std::copy_n(value.numbers().values.begin(), symbol.count(), node.baseUniforms() + symbol.first);
    } else {
        node.objects[symbol.first] = value;
    }
    node.run.uniformsChanged = true;
}

void loadDefinition(Node& node) {
    const Program& program = *node.program;
    node.uniforms.assign(2 * program.symbols.channelCount(), 0);
    node.objects.resize(program.symbols.objectCount());
    for (const auto& [name, symbol] : program.symbols.all()) {
        loadSymbol(node, symbol, symbol.initial);
    }
    node.state.clear();
    node.lists.assign(program.lists.size(), {});
    for (const Program::StateWord& word : program.state) {
        node.state.push_back(word.initial);
    }
}

/// What a system ran with before an edit.
struct Former {
    std::shared_ptr<const Program> program;
    std::vector<float> uniforms;
    std::vector<std::uint64_t> state;
    std::vector<std::vector<float>> lists;
    Ring ring;

    [[nodiscard]] const Symbol* counterpart(const Symbol& symbol) const {
        const Symbol* old = program->symbols.find(symbol.name);
        return old != nullptr && old->initial.type() == symbol.initial.type() ? old : nullptr;
    }
};

void carryOverState(Node& node, const Former& former) {
    const Program& program = *node.program;
    for (std::size_t index = 0; index < program.state.size(); ++index) {
        const auto& oldWords = former.program->state;
        const auto old = std::ranges::find(oldWords, program.state[index].key, &Program::StateWord::key);
        if (old != oldWords.end()) {
            node.state[index] = former.state[static_cast<std::size_t>(old - oldWords.begin())];
        }
    }
    for (std::size_t index = 0; index < former.lists.size(); ++index) {
        if (const auto found = std::ranges::find(program.lists, former.program->lists[index]);
            found != program.lists.end()) {
            node.lists[static_cast<std::size_t>(found - program.lists.begin())] = former.lists[index];
        }
    }
    const float* oldBase = former.uniforms.data() + former.uniforms.size() / 2;
    for (const auto& [name, symbol] : program.symbols.all()) {
        const Symbol* old = former.counterpart(symbol);
        for (std::size_t c = 0; old != nullptr && c < symbol.count(); ++c) {
            if (former.program->writtenUniforms[old->first + c]) {
                node.baseUniforms()[symbol.first + c] = oldBase[old->first + c];
            }
        }
    }
}

void copyParticles(Node& node, const Former& former, BatchRunner& batch, std::size_t first) {
    const Program& program = *node.program;
    const auto& oldKeys = former.program->storedColumns;
    const auto copyColumns = [&](std::size_t end) {
        for (std::size_t c = 0; c < end; ++c) {
            const auto old =
                static_cast<std::size_t>(std::ranges::find(oldKeys, program.storedColumns[c]) - oldKeys.begin());
            if (old < oldKeys.size()) {
                std::copy_n(former.ring.column(old) + first, batch.size(), batch.columns()[c]);
            }
        }
    };
    copyColumns(column::fixedCount);
    guessStartValues(node, batch);
    copyColumns(program.storedColumns.size());

    for (const auto& [name, symbol] : program.symbols.all()) {
        const Symbol* old = symbol.count() == 0 ? former.counterpart(symbol) : nullptr;
        const auto to = program.objectColumn(symbol.first);
        const auto from = old != nullptr ? former.program->objectColumn(old->first) : std::nullopt;
        for (std::size_t slot = 0; from && to && slot < batch.size(); ++slot) {
            node.ring.objects(*to).copy(node.ring.spareCells().first + slot, former.ring.objects(*from), first + slot);
        }
    }
}

void carryOverParticles(Node& node, Former& former) {
    if (const std::size_t living = former.ring.living(); living > node.ring.capacity()) {
        node.run.counts.dropped += living - node.ring.capacity();
        former.ring.killOldest(living - node.ring.capacity());
    }
    const Workspace::Lease workspace;
    const StepFrame frame{node, node.run.clock, node.run.clock};
    for (std::size_t index = 0; index < former.ring.batchCount(); ++index) {
        const Ring::Span span = former.ring.batch(index);
        for (std::size_t done = 0; done < span.count; done += node.ring.spareCells().count) {
            BatchRunner batch{frame, *workspace, std::min(span.count - done, node.ring.spareCells().count)};
            copyParticles(node, former, batch, span.first + done);
            batch.age(batch.scratch(), batch.ageColumn());
            batch.refresh();
            const std::span ages{batch.columns()[column::normalizedAge], batch.size()};
            node.ring.append(
                batch.columns(), batch.size(),
                static_cast<std::size_t>(std::ranges::count_if(ages, [](float age) { return age < hole; })));
        }
    }
}

/// An edit of a setting, such as a rate, leaves the columns as they were.
bool hasSameColumns(const Program& a, const Program& b) {
    return a.storedColumns == b.storedColumns && a.lookScratch.size() == b.lookScratch.size() &&
           a.objectColumns == b.objectColumns &&
           std::ranges::all_of(a.objectColumns, [](std::size_t object) { return object == slot::history; });
}

void refreshParticles(Node& node) {
    const Workspace::Lease workspace;
    const StepFrame frame{node, node.run.clock, node.run.clock};
    for (std::size_t index = 0; index < node.ring.batchCount(); ++index) {
        BatchRunner batch{frame, *workspace, node.ring.batch(index)};
        batch.age(batch.scratch(), batch.ageColumn());
        batch.refresh();
    }
}

std::vector<std::shared_ptr<Program>> bindOrThrow(const Node& root) {
    Diagnostics problems;
    auto programs = bindTree(root, problems);
    if (!problems.empty()) {
        throw Error{std::move(problems)};
    }
    return programs;
}

void copyDefinition(Node& target, const Node& source) {
    target.name = source.name;
    target.base = source.base;
    target.adopted = source.adopted;
    target.settings = source.settings;
    target.parameters = source.parameters;
    target.effectors = source.effectors;
    target.nextEffectorId = source.nextEffectorId;

    target.children.resize(source.children.size());
    for (auto& child : target.children) {
        if (!child) {
            child = makeChild(target);
        }
    }
}

} // namespace

void copyDefinitions(Node& target, const Node& source) {
    copyDefinition(target, source);
    for (std::size_t index = 0; index < source.children.size(); ++index) {
        copyDefinitions(nodeOf(target.children[index]), nodeOf(source.children[index]));
    }
}

void loadUniform(Node& node, std::string_view name, const Value& value) {
    const Symbol* symbol = node.program ? node.program->symbols.find(name) : nullptr;
    if (symbol != nullptr && symbol->initial.type() == value.type()) {
        loadSymbol(node, *symbol, value);
    }
}

void guessStartValues(const Node& node, BatchRunner& batch) {
    batch.fillDefaults();
    if (node.settings.space == Space::local) {
        return;
    }
    const Transform& world = node.world;
    const float sense = world.mirrors() ? -1 : 1;
    const float angle =
        (node.style() != Style::sprite ? 0 : world.spriteRotation()) + sense * node.uniforms[slot::angle];
    for (const auto& [first, value] :
         std::initializer_list<std::pair<std::size_t, Numbers>>{{slot::origin, world.origin},
                                                                {slot::axisX, world.x},
                                                                {slot::axisY, world.y},
                                                                {slot::handedness, sense},
                                                                {slot::angle, angle}}) {
        for (std::size_t c = 0; c < value.count; ++c) {
            if (float* column = batch.baseColumn(first + c)) {
                std::fill_n(column, batch.size(), value[c]);
            }
        }
    }
}

void makeRoom(Node& node, std::size_t births) {
    const Program& program = *node.program;
    const std::size_t most = std::min(limits::capacity, limits::storage / program.bytesPerParticle);
    const std::size_t wanted = std::min(most, node.ring.living() + std::min(births, most));
    if (!program.capacityIsDerived || wanted <= node.ring.capacity()) {
        return;
    }
    const std::size_t capacity = std::clamp(node.ring.capacity() + node.ring.capacity() / 2, wanted, most);
    Former former{node.program, {}, {}, {}, std::exchange(node.ring, makeRing(node, capacity))};

    carryOverParticles(node, former);
}

void bindIfStale(Node& root) {
    if (!root.stale) {
        return;
    }
    const auto programs = bindOrThrow(root);
    std::vector<Former> formers;
    forEachNode(root, [&](Node& node) {
        Former& former = formers.emplace_back(std::move(node.program), std::move(node.uniforms), std::move(node.state),
                                              std::move(node.lists));
        node.program = programs[formers.size() - 1];
        loadDefinition(node);
        if (former.program) {
            carryOverState(node, former);
        }
        // A capacity that was worked out never shrinks under the living.
        const bool keepsRoom = node.program->capacityIsDerived && node.run.started && root.run.advanced;
        const std::size_t capacity = std::max(node.program->capacity, keepsRoom ? node.ring.capacity() : 0);

        if (!former.program || capacity != node.ring.capacity() || !hasSameColumns(*former.program, *node.program)) {
            former.ring = std::exchange(node.ring, makeRing(node, capacity));
        }
    });
    root.stale = false;

    // From here on effectors run, which may throw; the tree is whole by now.
    auto former = formers.begin();
    guardEffectors(root, [&] {
        forEachNode(root, [&](Node& node) {
            refreshUniforms(node);
            refreshParticles(node);
            carryOverParticles(node, *former++);
        });
    });
}

bool mayReload(const Effect& effect) {
    return originOf(effect) != nullptr || nodeOf(effect).derivation;
}

void forgetAuthorship(Node& node) {
    for (Parameter& parameter : node.parameters) {
        parameter.provenance.isOverride = false;
    }
    for (EffectorEntry& entry : node.effectors) {
        entry.author = EffectorEntry::Author::effect;
    }
}

ParticleSystem makePrototype(const Node& source) {
    auto root = std::make_unique<Node>();
    copyDefinitions(*root, source);
    const auto programs = bindOrThrow(*root);
    auto program = programs.begin();
    const bool rootReloads = source.effect && mayReload(*source.effect);
    bool isDerived = rootReloads;
    forEachNode(*root, [&](Node& node) {
        forgetAuthorship(node);
        isDerived |= std::exchange(node.adopted, std::nullopt).has_value();
        node.program = *program++;
        loadDefinition(node);
        refreshUniforms(node);
    });
    root->stale = false;
    if (isDerived) {
        auto changes = std::make_shared<Node>();
        copyDefinitions(*changes, source);
        changes->effect = rootReloads ? source.effect : std::nullopt;
        root->derivation = std::move(changes);
    }
    return NodeAccess::wrap(std::move(root));
}

namespace {

void assignNode(Node& target, const Node& source) {
    copyDefinition(target, source);
    target.run = source.run;
    target.uniforms = source.uniforms;
    target.objects = source.objects;
    target.state = source.state;
    target.lists = source.lists;
    target.stale = source.stale;
    target.startIsDue = source.startIsDue;
    target.revived = source.revived;
    target.world = source.world;
    target.magnification = source.magnification;
    target.departure = source.departure;
    target.rootSeed = source.rootSeed;
    target.effect = source.effect;
    const std::size_t capacity = source.program ? std::max(source.program->capacity, source.ring.capacity()) : 0;
    const bool fits = target.program == source.program ||
                      (target.program && source.program && hasSameColumns(*target.program, *source.program));
    target.program = source.program;
    if (!fits || target.ring.capacity() != capacity) {
        target.ring = source.program ? makeRing(target, capacity) : Ring{};
    }
    target.ring.copyParticles(source.ring);
}

} // namespace

void assignTree(Node& target, const Node& source) {
    assignNode(target, source);
    target.mailbox.reset();
    target.savedMailbox.reset();
    target.provided = source.provided;
    for (std::size_t index = 0; index < source.children.size(); ++index) {
        assignTree(nodeOf(target.children[index]), nodeOf(source.children[index]));
    }
}

void restoreTree(Node& target, const Node& source) {
    if (target.parent != nullptr && target.name != source.name) {
        target.mailbox.reset(); // It was another child's.
    }
    assignNode(target, source);
    target.savedMailbox = source.mailbox;
    if (source.savedMailbox) {
        target.mailbox = source.savedMailbox;
    }
    if (target.provided.empty()) {
        target.provided = source.provided;
    }
    for (std::size_t index = 0; index < source.children.size(); ++index) {
        restoreTree(nodeOf(target.children[index]), nodeOf(source.children[index]));
    }
    if (target.mailbox) {
        target.mailbox->discard(source.run.started && isFinished(target));
    }
}

} // namespace mote::detail
