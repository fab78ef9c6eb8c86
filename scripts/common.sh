# shellcheck shell=bash
# What the scripts share. Their own output goes to standard error, so that standard output is the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# With relative paths, two build folders share the objects that they compile alike.
export CCACHE_BASEDIR=$root

build_packages=(
    g++ cmake ninja-build ccache libboost-serialization-dev libeigen3-dev libfast-float-dev libhwy-dev libtbb-dev
    nlohmann-json3-dev libpugixml-dev libstb-dev libtiff-dev zlib1g-dev libcli11-dev libsfml-dev
    pkg-config libimgui-dev libgif-dev libwebp-dev libx11-dev fonts-inter xvfb xauth libgl1-mesa-dri libglx-mesa0
)
# shellcheck disable=SC2034 # For the scripts that build the tests.
test_packages=(libgmock-dev librapidcheck-dev libsdl2-dev python3-jsonschema locales-all xdotool xclip fonts-droid-fallback)

# Ends the script, or the suite, with the status that means "could not be run".
not_available() {
    echo "$*" >&2
    exit 77
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

# Installs those of the build's packages, and of the named ones, that are missing.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        return # CMake finds or downloads the libraries.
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
    as_root apt-get update -qq >&2 || true # One source that is down need not be ours.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 \
        "${missing[@]}" >/dev/null </dev/null || not_available "apt could not install them."
}

# configure PRESET[:FOLDER] [CMAKE OPTIONS]. The folder is in build/, and has the preset's name by default.
# The options are remembered, and CMake runs only if one of them is new.
configure() {
    local preset=${1%:*} folder=$root/build/${1#*:} option known=true
    local options=("${@:2}" -DMOTE_WARNINGS_AS_ERRORS="${CI:-false}")
    if command -v apt-get >/dev/null; then
        options+=(-DMOTE_DOWNLOAD=OFF) # install_packages has seen to the libraries.
    fi
    [[ -f $folder/build.ninja ]] || known=false
    for option in "${options[@]}"; do
        sed 's/^\([^:]*\):[A-Z]*=/-D\1=/' "$folder/CMakeCache.txt" 2>/dev/null | grep -xF -e "$option" >/dev/null || known=false
    done
    if ! $known; then
        CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true) \
            cmake -S "$root" --preset "$preset" -B "$folder" --no-warn-unused-cli "${options[@]}" >/dev/null
    fi
}

# build FOLDER [TARGETS]
build() {
    ninja -C "$root/build/$1" -k 0 -j "$cores" "${@:2}" | sed -u '/^ninja: \(Entering\|no work\)/d' >&2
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
