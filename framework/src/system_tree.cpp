// The members of ParticleSystem that make, name and nest systems.

#include "install.hpp"
#include "lifecycle.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Node;
using detail::nodeOf;
using detail::quote;

void checkName(const std::string& name, Node* parent) {
    if (name.empty() || name.find('/') != std::string::npos) {
        throw Error{"a system's name must not be empty or hold a slash, as " + quote(name) + " does"};
    }
    if (parent != nullptr && detail::findChild(*parent, name) != parent->children.end()) {
        parent->fail("already has a child named " + quote(name));
    }
}

void requireMovable(const Node* node) {
    if (node != nullptr && node->parent != nullptr) {
        node->fail("a child cannot be moved or assigned to; use removeChild and addChild");
    }
}

std::size_t sizeOf(const Node& tree) {
    std::size_t systems = 0;
    detail::forEachNode(tree, [&](const Node&) { ++systems; });
    return systems;
}

std::size_t heightOf(const Node& tree) {
    std::size_t height = 0;
    for (const auto& child : tree.children) {
        height = std::max(height, heightOf(nodeOf(child)));
    }
    return height + 1;
}

/// Makes a root of a child, with what it had from its ancestors as its own, so that it goes on as it was.
void emancipate(Node& node, const Node& parent) {
    Settings& own = node.settings;
    const Transform world = parent.world * Transform::from(own.pose);
    if (parent.world != Transform{}) {
        const float scale = parent.world.spriteScale();
        const float sense = parent.world.mirrors() ? -1 : 1;
        own.pose = {world.origin,
                    parent.world.spriteRotation() + sense * own.pose.rotation,
                    {sense * scale * own.pose.scale.x, scale * own.pose.scale.y, scale * own.pose.scale.z},
                    own.pose.tilt};
    }
    const Node* root = &parent;
    bool takesStandard = own.inherit.value_or(true);
    for (const Node* ancestor = &parent; ancestor != nullptr; ancestor = ancestor->parent) {
        root = ancestor;
        own.tint = own.tint * ancestor->settings.tint;
        own.is3d |= ancestor->settings.is3d;
        if (!own.duration) {
            own.duration = ancestor->settings.duration;
            own.loop = ancestor->settings.loop;
        }
        std::ranges::copy_if(ancestor->parameters, std::back_inserter(node.parameters),
                             [&](const Parameter& parameter) {
                                 return parameter.kind != Parameter::Kind::varying &&
                                        (takesStandard || detail::findStandard(parameter.name) == nullptr) &&
                                        std::ranges::count(node.parameters, parameter.name, &Parameter::name) == 0;
                             });
        takesStandard = takesStandard && ancestor->inherits();
        // The first of a name wins, so the nearest does.
        node.provided.insert(node.provided.end(), ancestor->provided.begin(), ancestor->provided.end());
    }
    if (const detail::Provided* shared = root->providedByManager) {
        node.provided.insert(node.provided.end(), shared->begin(), shared->end());
    }
    node.parent = nullptr;
    node.adopted.reset();
    node.rootSeed = node.run.seed;
    node.run.moving = false;
    node.run.advanced = root->run.advanced && node.run.started && !std::exchange(node.run.isFresh, false);
    node.run.hasFreshChild = root->run.hasFreshChild;
    detail::refreshWorld(node);
    detail::markEdited(node);
}

} // namespace

ParticleSystem::ParticleSystem(std::unique_ptr<Node> node) noexcept : m_node(std::move(node)) {}

ParticleSystem::ParticleSystem(std::string name, const Settings& settings) : m_node(std::make_unique<Node>()) {
    rename(std::move(name));
    configure(settings);
}

ParticleSystem::ParticleSystem(std::string name, std::size_t capacity)
    : ParticleSystem(std::move(name), Settings{.capacity = capacity}) {}

ParticleSystem::ParticleSystem(const Effect& effect, std::uint64_t seed) : m_node(std::make_unique<Node>()) {
    detail::assignTree(*m_node, nodeOf(effect));
    m_node->effect = effect;
    reset(seed);
}

// NOLINTBEGIN(*-noexcept-move-*,bugprone-exception-escape)
ParticleSystem::ParticleSystem(ParticleSystem&& other) {
    *this = std::move(other);
}

ParticleSystem& ParticleSystem::operator=(ParticleSystem&& other) {
    requireMovable(m_node.get());
    requireMovable(other.m_node.get());
    m_node = std::move(other.m_node);
    return *this;
}
// NOLINTEND(*-noexcept-move-*,bugprone-exception-escape)

ParticleSystem::~ParticleSystem() = default;

ParticleSystem ParticleSystem::clone() const {
    auto copy = std::make_unique<Node>();
    detail::assignTree(*copy, *m_node);
    if (m_node->parent != nullptr) {
        emancipate(*copy, *m_node->parent);
    } else if (const detail::Provided* shared = m_node->providedByManager) {
        copy->provided.insert(copy->provided.end(), shared->begin(), shared->end());
    }
    return ParticleSystem{std::move(copy)};
}

const std::string& ParticleSystem::name() const noexcept {
    return m_node->name;
}

std::string ParticleSystem::path() const {
    return m_node->path();
}

void ParticleSystem::rename(std::string name) {
    checkName(name, name != m_node->name ? m_node->parent : nullptr);
    m_node->name = std::move(name);
    detail::touch(*m_node);
}

ParticleSystem& ParticleSystem::addChild(ParticleSystem&& child) {
    Node& node = *child.m_node;
    Node& root = m_node->root();
    requireMovable(&node);
    if (&node == &root) {
        m_node->fail("cannot take " + quote(node.name) + " as a child: that would make a cycle");
    }
    checkName(node.name, m_node.get());
    const std::string ownPath = path();
    if (static_cast<std::size_t>(std::ranges::count(ownPath, '/')) + heightOf(node) >= limits::depth) {
        m_node->fail("children nest more than " + std::to_string(limits::depth) + " deep");
    }
    if (sizeOf(root) + sizeOf(node) > limits::systems) {
        root.fail("has more than " + std::to_string(limits::systems) + " systems");
    }

    ParticleSystem& added = *m_node->children.emplace_back(std::make_unique<ParticleSystem>(std::move(child)));
    node.parent = m_node.get();
    if (const std::optional<Effect> effect = std::exchange(node.effect, std::nullopt)) {
        node.settings.inherit = node.settings.inherit.value_or(false);
        node.adopted = detail::mayReload(*effect) && !node.base ? effect : std::nullopt;
    }
    node.run.started = node.run.advanced;
    detail::refreshWorld(node);
    detail::markEdited(node);
    return added;
}

ParticleSystem ParticleSystem::removeChild(std::string_view path) {
    Node& node = *child(path).m_node;
    if (&node == m_node.get()) {
        node.fail("cannot remove itself");
    }
    Node& parent = *node.parent;
    const auto place = detail::findChild(parent, node.name);
    ParticleSystem removed{std::move((*place)->m_node)};
    parent.children.erase(place);
    detail::markEdited(parent);
    emancipate(node, parent);
    return removed;
}

ParticleSystem* ParticleSystem::findChild(std::string_view path) noexcept {
    if (path.empty()) {
        return this;
    }
    const std::size_t slash = path.find('/');
    const auto found = detail::findChild(*m_node, path.substr(0, slash));
    if (found == m_node->children.end()) {
        return nullptr;
    }
    return slash == std::string_view::npos ? found->get() : (*found)->findChild(path.substr(slash + 1));
}

const ParticleSystem* ParticleSystem::findChild(std::string_view path) const noexcept {
    return const_cast<ParticleSystem*>(this)->findChild(path);
}

ParticleSystem& ParticleSystem::child(std::string_view path) {
    if (ParticleSystem* found = findChild(path)) {
        return *found;
    }
    std::vector<std::string> paths;
    const std::size_t prefix = this->path().size() + 1;
    for (const auto& child : m_node->children) {
        detail::forEachNode(nodeOf(child), [&](const Node& each) { paths.push_back(each.path().substr(prefix)); });
    }
    const std::vector<std::string_view> known(paths.begin(), paths.end());
    m_node->fail("no child " + quote(path) + detail::suggest(path, known));
}

const ParticleSystem& ParticleSystem::child(std::string_view path) const {
    return const_cast<ParticleSystem*>(this)->child(path);
}

std::size_t ParticleSystem::childCount() const noexcept {
    return m_node->children.size();
}

ParticleSystem& ParticleSystem::childAt(std::size_t index) {
    if (index >= childCount()) {
        m_node->fail("no child " + std::to_string(index) + "; there are " + std::to_string(childCount()));
    }
    return *m_node->children[index];
}

const ParticleSystem& ParticleSystem::childAt(std::size_t index) const {
    return const_cast<ParticleSystem*>(this)->childAt(index);
}

Effect::Effect(const ParticleSystem& system)
    : m_prototype(std::make_shared<const ParticleSystem>(detail::makePrototype(detail::NodeAccess::node(system)))) {}

Diagnostics Effect::warnings() const {
    Diagnostics all;
    const auto gather = [&](const auto& self, const Node& node) -> void {
        if (node.base) { // A file that this one uses has reported its own.
            return;
        }
        all.insert(all.end(), node.program->warnings.begin(), node.program->warnings.end());
        for (const auto& child : node.children) {
            self(self, nodeOf(child));
        }
    };
    gather(gather, nodeOf(*this));
    return all;
}

const detail::Origin* detail::originOf(const Effect& effect) noexcept {
    return NodeAccess::origin(effect).get();
}

const ParticleSystem& detail::definitionOf(const Effect& effect) noexcept {
    return *NodeAccess::prototype(effect);
}

ParticleSystem detail::basedOn(const Effect& effect) {
    auto node = std::make_unique<Node>();
    copyDefinitions(*node, nodeOf(effect));
    node->base = effect;
    return NodeAccess::wrap(std::move(node));
}

const Effect* detail::baseOf(const ParticleSystem& system) noexcept {
    const std::optional<Effect>& base = NodeAccess::node(system).base;
    return base ? &*base : nullptr;
}

const std::string& Effect::name() const noexcept {
    return m_prototype->name();
}

} // namespace mote
