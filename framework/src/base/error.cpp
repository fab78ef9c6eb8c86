#include "mote/error.hpp"

#include "base/failures.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/limits.hpp"

namespace mote {
namespace {

std::string lines(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += (text.empty() ? "" : "\n") + diagnostic.text();
    }
    return text;
}

} // namespace

std::string Diagnostic::text() const {
    std::string result;
    if (!file.empty()) {
        result += file + (line > 0 ? ":" + std::to_string(line) : "") + ": ";
    }
    if (severity == Severity::warning) {
        result += "warning: ";
    }
    return result + (path.empty() ? "" : path + ": ") + message;
}

Error::Error(std::string message) : Error(Diagnostic{.message = std::move(message)}) {}

Error::Error(Diagnostic diagnostic) : Error(Diagnostics{std::move(diagnostic)}) {}

Error::Error(Diagnostics diagnostics) : std::runtime_error(lines(diagnostics)), m_diagnostics(std::move(diagnostics)) {}

void detail::rethrowWithPath(const std::string& path) {
    try {
        throw;
    } catch (const Error& error) {
        Diagnostics diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics) {
            diagnostic.path = diagnostic.path.empty() ? path : diagnostic.path;
        }
        throw Error{std::move(diagnostics)};
    } catch (const std::exception& error) {
        std::throw_with_nested(Error{Diagnostic{error.what(), path}});
    }
}

void detail::checkImageSize(std::uint64_t width, std::uint64_t height) {
    if (width * height > limits::imagePixels) {
        throw Refusal{"has " + std::to_string(width) + " x " + std::to_string(height) + " pixels; the limit is " +
                      std::to_string(limits::imagePixels)};
    }
}

} // namespace mote
