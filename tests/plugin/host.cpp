#include "plugin.hpp"

int main() {
    return playBurst(200) == 200 ? 0 : 1;
}
