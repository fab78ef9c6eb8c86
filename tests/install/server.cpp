// Simulates with no display, and fails unless a snapshot carries the state to a second manager.

#include <mote/mote.hpp>

#include <iostream>

int main() {
    mote::Manager effects;
    effects.play(mote::preset("explosion"));
    effects.update(0.2);

    mote::Manager client;
    mote::loadSnapshot(client, mote::saveSnapshot(effects));
    std::cout << "The server sent " << client.counts().living << " particles.\n";
    return client.counts().living > 0 && client.checksum() == effects.checksum() ? 0 : 1;
}
