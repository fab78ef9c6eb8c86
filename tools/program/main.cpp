#include "program/command_line.hpp"

#ifdef _WIN32

#include <filesystem>
#include <span>

#include <windows.h>

// Windows gives `main` its arguments in a code page that may lack their letters.
int wmain(int argc, wchar_t** argv) {
    std::vector<std::string> arguments;
    for (const wchar_t* argument : std::span{argv + 1, argv + argc}) {
        const std::u8string text = std::filesystem::path{argument}.u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    const UINT formerCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = mote::tool::runCommandLine(std::move(arguments));
    SetConsoleOutputCP(formerCodePage);
    return status;
}

#else

int main(int argc, char** argv) {
    return mote::tool::runCommandLine({argv + 1, argv + argc});
}

#endif
