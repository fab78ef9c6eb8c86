#pragma once

#include "mote/default_library.hpp"
#include "mote/images.hpp"
#include "support.hpp"

namespace mote::test {

/// A folder with "dot.png", of 4 x 2 pixels, and "tall.png", of 2 x 6, in which texts of one format are loaded.
class Importing : public testing::Test {
protected:
    explicit Importing(std::string fileName) : m_fileName(std::move(fileName)) {
        m_folder.write("dot.png", encodePng(plainImage(4, 2)));
        m_folder.write("tall.png", encodePng(plainImage(2, 6)));
    }

    [[nodiscard]] ParticleSystem at(double seconds, std::string_view text, const ImportOptions& options = {},
                                    std::uint64_t seed = 1) {
        m_warnings.clear();
        ParticleSystem system{loadEffect(m_folder.write(m_fileName, text), options, &m_warnings), seed};
        run(system, seconds);
        return system;
    }
    [[nodiscard]] std::string problems(std::string_view text) {
        return errorOf([&] { static_cast<void>(at(0, text)); });
    }
    [[nodiscard]] std::string warnings() const {
        std::string all;
        for (const Diagnostic& warning : m_warnings) {
            all += warning.text() + '\n';
        }
        return all;
    }

    TemporaryFolder m_folder;
    Diagnostics m_warnings;
    std::string m_fileName;
};

} // namespace mote::test
