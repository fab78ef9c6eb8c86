// Completes a release's fixtures from the effect files in its folder. It replaces no file.
//
//     mote_freeze RELEASE

#include "field_table.hpp"
#include "frozen_scenes.hpp"
#include "mote/archive.hpp"

#include <boost/archive/text_oarchive.hpp>

#include <fstream>
#include <iostream>

namespace {

using namespace mote;
namespace fs = std::filesystem;

void writeIfMissing(const fs::path& path, FunctionRef<void(std::ostream&)> write) {
    if (!fs::exists(path)) {
        std::ofstream file;
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.open(path, std::ios::binary);
        write(file);
        file.close();
        std::cout << path.generic_string() << '\n';
    }
}

void freeze(const fs::path& folder) {
    for (const fs::path& file : test::effectFilesIn(folder)) {
        const std::string snapshot = saveSnapshot(test::systemScene(file));
        writeIfMissing(fs::path{file}.replace_extension(".snapshot"), [&](std::ostream& out) { out << snapshot; });
    }
    Manager manager{3};
    test::playManagerScene(manager);
    writeIfMissing(folder / "manager.snapshot", [&](std::ostream& out) { out << saveSnapshot(manager); });
    writeIfMissing(folder / "plain.archive", [](std::ostream& out) {
        boost::archive::text_oarchive{out} << test::systemScene("0.1/plain.mote");
    });
    writeIfMissing(folder / "fields.txt", [](std::ostream& out) { test::writeFields(out, test::fieldsOf(library())); });
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: mote_freeze RELEASE\n";
        return 2;
    }
    try {
        fs::current_path(MOTE_RELEASES);
        freeze(argv[1]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
