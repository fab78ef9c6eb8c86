# shellcheck shell=bash
# Packages that the suites use without installing them: other Debian releases', and conda-forge's.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

# Testing's package lists expire in a week, and a snapshot of the archive is as good for a test. Signatures are checked.
accept_snapshots=Acquire::Check-Valid-Until=false

# The mirror that this system uses, unless DEBIAN_MIRROR names one.
debian_mirror() {
    # shellcheck disable=SC2016 # The format is apt's.
    local format='$(REPO_URI)' mirror=${DEBIAN_MIRROR:-}
    [[ $mirror ]] || mirror=$(apt-get indextargets --format "$format" 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || not_available "This system has no Debian mirror. Set DEBIAN_MIRROR to one."
    echo "$mirror"
}

# apt_of RELEASE ARGUMENTS. With package lists of its own, so that the system's stay as they are.
apt_of() {
    local state=$root/build/apt/$1 mirror
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$state/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$state"
        -o APT::Sandbox::User="$(id -un)" -o "$accept_snapshots")
    if [[ ! -f $state/updated ]]; then
        mirror=$(debian_mirror) || exit
        mkdir -p "$state/lists/partial"
        printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main\n" deb deb-src >"$state/sources.list"
        "${apt[@]}" update >&2 || not_available "The package lists of Debian $1 could not be had."
        touch "$state/updated"
    fi
    "${apt[@]}" "${@:2}" >&2 || not_available "Debian $1 did not give: ${*:2}"
}

# debian_source RELEASE PACKAGE. Unpacks its sources, without Debian's patches, as build/sources/PACKAGE.
debian_source() {
    local folder=$root/build/sources/$2 top
    if [[ ! -d $folder ]]; then
        rm -rf "$folder.part"
        mkdir -p "$folder.part/unpacked"
        (cd "$folder.part" && apt_of "$1" source --download-only --tar-only --only-source "$2")
        tar --extract --no-same-owner --directory "$folder.part/unpacked" --file "$folder.part"/*.orig.tar.*[z2]
        top=("$folder.part/unpacked"/*)
        ((${#top[@]} == 1)) || top=("$folder.part/unpacked") # Not every archive has a folder at its top.
        mv "${top[0]}" "$folder"
        rm -r "$folder.part"
    fi
}

# debian_files RELEASE PACKAGE. Unpacks a binary package as build/unpacked/PACKAGE.
debian_files() {
    local folder=$root/build/unpacked/$2
    if [[ ! -d $folder/usr ]]; then
        mkdir -p "$folder"
        (cd "$folder" && apt_of "$1" download "$2" && dpkg --extract ./*.deb .)
    fi
}

# conda_packages NAME ARGUMENTS. Installs from conda-forge into build/conda/NAME.
conda_packages() {
    local prefix=$root/build/conda/$1
    if [[ ! -f $prefix/complete ]]; then
        command -v micromamba >/dev/null || not_available "There is no micromamba to get these with: ${*:2}"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 ||
            not_available "conda-forge did not give: ${*:2}"
        touch "$prefix/complete"
    fi
}

# Sets `from_source` to the CMake options that build every library from its stand-in, and download nothing.
use_stand_ins() {
    local content release package sources=$root/build/sources
    # For each pinned release of cmake/MoteDependencies.cmake, the nearest of Debian's source packages.
    local -A stand_ins=(
        [BOOST]="trixie boost1.88" [MOTE_CLI11]="testing cli11" [MOTE_EIGEN]="testing eigen3"
        [MOTE_FAST_FLOAT]="testing fast-float" [MOTE_GIF]="trixie giflib" [MOTE_GTEST]="trixie googletest"
        [MOTE_HIGHWAY]="testing highway" [MOTE_IMGUI]="testing imgui" [MOTE_JSON]="trixie nlohmann-json3"
        [MOTE_PUGIXML]="trixie pugixml" [MOTE_RAPIDCHECK]="trixie rapidcheck" [MOTE_STB]="trixie libstb"
        [MOTE_TIFF]="testing tiff" [MOTE_WEBP]="testing libwebp" [MOTE_ZLIB]="testing zlib" [SFML]="trixie libsfml"
    )
    install_packages bzip2 xz-utils debian-archive-keyring
    from_source=(-DMOTE_DOWNLOAD=OFF -DMOTE_WITH_TBB=OFF)
    for content in "${!stand_ins[@]}"; do
        read -r release package <<<"${stand_ins[$content]}"
        debian_source "$release" "$package"
        from_source+=("-DFETCHCONTENT_SOURCE_DIR_$content=$sources/$package")
    done
    # Debian takes these out of SFML 2.6.
    debian_files bookworm libvulkan-dev
    ln -sfn ../../../libstb "$sources/libsfml/extlibs/headers/stb_image"
    ln -sfn ../../../../unpacked/libvulkan-dev/usr/include/vulkan "$sources/libsfml/extlibs/headers/vulkan"
    ln -sfn ../vk_video "$sources/libsfml/extlibs/headers/vulkan/vk_video"
}
