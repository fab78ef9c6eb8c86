// A game's own editor. ./check runs it with no display, where it must get as far as saying so.

#include <mote/default_library.hpp>
#include <mote/editor.hpp>

#include <iostream>

int main() {
    try {
        mote::runEditor(mote::library(), "explosion");
    } catch (const mote::Error& error) {
        std::cout << error.what() << '\n';
    }
}
