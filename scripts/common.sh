# shellcheck shell=bash
# What the scripts share. Their own output goes to standard error, so that standard output is the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# With relative paths, two build folders share the objects that they compile alike.
export CCACHE_BASEDIR=$root

build_packages=(
    g++ cmake ninja-build ccache libboost-dev libeigen3-dev libhwy-dev libtbb-dev nlohmann-json3-dev libpugixml-dev
    libboost-serialization-dev libstb-dev libtiff-dev zlib1g-dev libcli11-dev libsfml-dev
    pkg-config libimgui-dev libgif-dev libwebp-dev libx11-dev xvfb xauth libgl1-mesa-dri libglx-mesa0
)

# Installs those of the build's packages, and of the named ones, that are missing.
install_packages() {
    local package missing=() sudo=()
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Mote needs what Debian calls: ${build_packages[*]} $*" >&2
        return
    fi
    for package in "${build_packages[@]}" "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | sort | head -n 1) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    if ((EUID != 0)); then
        sudo=(sudo)
    fi
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure PRESET [CMAKE OPTIONS]. The options are remembered, and CMake runs only if one of them is new.
configure() {
    local preset=$1 option
    local known=true cache=$root/build/$preset/CMakeCache.txt
    shift
    [[ -f $root/build/$preset/build.ninja ]] || known=false
    for option in "$@"; do
        option=${option#-D}
        grep -qs "^${option%%=*}:[A-Z]*=${option#*=}\$" "$cache" || known=false
    done
    if ! $known; then
        CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true) cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >&2
    fi
}

# build PRESET [TARGETS]
build() {
    local preset=$1
    shift
    ninja -C "$root/build/$preset" -k 0 -j "$(getconf _NPROCESSORS_ONLN)" "$@" | sed -u '/^ninja: \(Entering\|no work\)/d' >&2
}

has_display() {
    [[ -n ${DISPLAY:-} || $OSTYPE == darwin* ]]
}

# Runs a command, under Xvfb if there is no display.
with_display() {
    if has_display; then
        "$@"
    else
        xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24 -noreset' "$@"
    fi
}
