# shellcheck shell=bash
# Bare Debian systems in build/roots, in which the checkout is /mote/checkout, with a build folder of their own.
# shellcheck source=scripts/lib/downloads.sh
source "$(dirname "${BASH_SOURCE[0]}")/downloads.sh"

# make_root NAME RELEASE [PACKAGES]
make_root() {
    local folder=$root/build/roots/$1 mirror packages=("${@:3}")
    if [[ ! -d $folder ]]; then
        install_packages mmdebstrap debian-archive-keyring
        as_root unshare --mount true || not_available "This system allows no mounts, which a root needs."
        mirror=$(debian_mirror) || exit
        echo "Making a bare root of Debian $2" >&2
        mkdir -p "$root/build/roots"
        as_root rm -rf --one-file-system "$folder.part"
        as_root unshare --mount mmdebstrap --quiet --variant=apt --skip=cleanup/apt/lists --dpkgopt=force-unsafe-io \
            --aptopt="${accept_snapshots/=/ }" "${packages[@]/#/--include=}" "$2" "$folder.part" "$mirror" </dev/null ||
            not_available "Debian $2 could not be had."
        as_root mkdir -p "$folder.part"/mote/{build,checkout,outer-build,shared/corpus}
        as_root mv "$folder.part" "$folder"
    fi
}

# in_root NAME COMMAND. The checkout is read-only there, its own build folder is /mote/outer-build, and the mounts end
# with the command.
in_root() {
    # shellcheck disable=SC2016 # For the inner shell.
    as_root unshare --mount bash -euc '
        checkout=$1 folder=$1/build/roots/$2
        cp /etc/hosts /etc/resolv.conf "$folder/etc"
        mount --rbind /dev "$folder/dev"
        mount --rbind /proc "$folder/proc"
        mount --bind --read-only "$checkout" "$folder/mote/checkout"
        mount --bind --read-only "$checkout/build" "$folder/mote/outer-build"
        mount --bind "$folder/mote/build" "$folder/mote/checkout/build"
        if [[ -d $checkout/../shared/corpus ]]; then
            mount --bind --read-only "$checkout/../shared/corpus" "$folder/mote/shared/corpus"
        fi
        exec chroot "$folder" env --ignore-environment --chdir=/mote/checkout HOME=/root LANG=C.UTF-8 \
            PATH=/usr/sbin:/usr/bin:/sbin:/bin "${@:3}"' bash "$root" "$1" ${CI:+"CI=$CI"} "${@:2}"
}
