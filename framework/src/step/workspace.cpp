#include "step/workspace.hpp"

#include "instance/ring.hpp"

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace mote::detail {
namespace {

thread_local Workspace* innermostLeased = nullptr;

std::unique_ptr<Workspace>& outermost() {
#ifdef __MINGW32__
    // MinGW frees a thread's variables before it runs their destructors, so this one must be on the heap.
    using Owner = std::unique_ptr<Workspace>;
    thread_local Owner* owner = nullptr;
    if (owner == nullptr) {
        owner = new Owner;
        abi::__cxa_thread_atexit([](void* dying) { delete static_cast<Owner*>(dying); }, owner, nullptr);
    }
    return *owner;
#else
    thread_local std::unique_ptr<Workspace> workspace;
    return workspace;
#endif
}

} // namespace

Workspace::Lease::Lease() {
    std::unique_ptr<Workspace>& next = innermostLeased != nullptr ? innermostLeased->inner : outermost();
    if (!next) {
        next = std::make_unique<Workspace>();
        next->outer = innermostLeased;
        next->group.reserve(mostTogether);
        next->segments.reserve(mostTogether);
        next->newborns.reserve(mostTogether);
        next->drawn.reserve(mostTogether);
        next->birthGroups.reserve(Ring::batchSize);
        next->pending.reserve(Ring::batchSize);
    }
    innermostLeased = m_workspace = next.get();
    m_workspace->columnsInUse = 0;
}

Workspace::Lease::~Lease() {
    innermostLeased = m_workspace->outer;
}

void Workspace::addColumn() {
    columns.push_back(storage.emplace_back(Ring::batchSize + columnAlignment).data());
}

} // namespace mote::detail
