#include "workspace.hpp"

#include "ring.hpp"

namespace mote::detail {
namespace {

thread_local Workspace* innermostLeased = nullptr;

std::unique_ptr<Workspace>& outermost() {
    thread_local std::unique_ptr<Workspace> workspace;
    return workspace;
}

} // namespace

Workspace::Lease::Lease() {
    std::unique_ptr<Workspace>& next = innermostLeased != nullptr ? innermostLeased->inner : outermost();
    if (!next) {
        next = std::make_unique<Workspace>();
        next->outer = innermostLeased;
        next->cradles.reserve(Ring::batchSize);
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
