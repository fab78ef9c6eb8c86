#pragma once

#include "model/document.hpp"
#include "ui/widgets.hpp"

namespace mote::editor {

/// The document's errors and warnings, then `others`, in a list that grows with them up to a limit.
class Messages {
public:
    /// In a panel of its own, if there is anything.
    void show(const Area& area, Document& document, const Diagnostics& others);
    /// In pixels, for what it showed last; 0 if that was nothing.
    [[nodiscard]] float height() const noexcept { return m_height; }

private:
    float m_height = 0;
};

} // namespace mote::editor
