// Feeds libFuzzer's bytes to the target that the program's name ends in.

#include "targets.hpp"

#include <map>

namespace {

std::string target;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer asks for these names.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::string_view program = **argv;
    target = program.substr(program.rfind('_') + 1);
    if (target == "snapshot" && *argc > 1 && std::filesystem::is_directory((*argv)[1])) {
        mote::fuzz::writeSeedSnapshots((*argv)[1]);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mote::fuzz;
    static const std::map<std::string, void (*)(std::string_view)> others{{"atlas", readAtlas},
                                                                          {"formula", readFormula},
                                                                          {"path", readPath},
                                                                          {"save", saveOver},
                                                                          {"snapshot", readSnapshot}};
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    const auto other = others.find(target);
    other != others.end() ? other->second(bytes) : readEffect(bytes, target);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
