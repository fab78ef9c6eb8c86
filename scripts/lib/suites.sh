# shellcheck shell=bash
# The suites of scripts/test, one function each. docs/testing.md says what each is for.
# shellcheck source=scripts/lib/roots.sh
source "$(dirname "${BASH_SOURCE[0]}")/roots.sh"

clang=(clang-22 libclang-rt-22-dev llvm-22)

# prepare PRESET[:FOLDER] [CMAKE OPTIONS]
prepare() {
    install_packages "${test_packages[@]}"
    configure "$@" -DMOTE_BUILD_TESTS=ON
}

# run_tests FOLDER [CTEST OPTIONS]
run_tests() {
    with_display ctest --test-dir "$root/build/$1" --parallel "$cores" --output-on-failure --no-tests=error \
        --timeout 600 "${@:2}"
}

# test_whole PRESET[:FOLDER] [CMAKE OPTIONS]
test_whole() {
    prepare "$@"
    build "${1#*:}"
    run_tests "${1#*:}"
}

suite_release() {
    test_whole release
}

suite_sanitizers() {
    install_packages "${clang[@]}"
    prepare sanitizers
    build sanitizers
    # Those are the same tests again. The checksums still cover the targets, and no_instancing covers OpenGL 2.
    # The real files are slow here, and the fuzzers run the importers under the same sanitizers.
    GTEST_FILTER='-*Corpus*' run_tests sanitizers --exclude-regex 'portable|SSE4|opengl2'
}

suite_threads() {
    install_packages "${clang[@]}"
    prepare threads
    build threads mote_threads_tests mote_determinism
    run_tests threads --tests-regex 'threads|determinism'
}

suite_shared() {
    prepare shared
    build shared mote_determinism
    run_tests shared --tests-regex determinism
}

suite_headers() {
    install_packages "${clang[@]}"
    prepare sanitizers
    build sanitizers all_verify_interface_header_sets
}

suite_install() {
    prepare release
    prepare shared
    "$root/tests/install/check"
}

# readme_in_root RELEASE
readme_in_root() {
    make_root "$1" "$1"
    in_root "$1" rm -f build/fireworks.png
    in_root "$1" scripts/run
    in_root "$1" test -s build/fireworks.png
    in_root "$1" scripts/test
}

suite_debian-12() {
    readme_in_root bookworm
}

suite_debian-testing() {
    readme_in_root testing
}

# What SFML's and Dear ImGui's versions bear on, and the checksums. One target, lightly optimised, builds much sooner.
test_with_windows() {
    prepare release:sfml-3 -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DHWY_COMPILE_ONLY_STATIC"
    build sfml-3 samples/all mote mote_determinism mote_drawing_tests mote_observed_editor
    run_tests sfml-3 --tests-regex '^(drawing|sample|determinism)[.]|editor.window' --exclude-regex 'SSE4|AVX2|opengl2'
}

suite_sfml-3() {
    make_root testing testing
    in_root testing bash -euo pipefail -c 'source scripts/lib/suites.sh; test_with_windows'
}

# test_in_testing PACKAGE PRESET[:FOLDER] [CMAKE OPTIONS]
test_in_testing() {
    make_root testing testing
    # shellcheck disable=SC2016 # For the inner shell.
    in_root testing bash -euo pipefail -c 'source scripts/lib/suites.sh; install_packages "$1"; test_whole "${@:2}"' bash "$@"
}

# Testing's libraries need the system's libstdc++, which is later than this compiler's own.
suite_gcc-13() {
    test_in_testing g++-13 release:gcc-13 -DCMAKE_CXX_COMPILER=/usr/bin/g++-13 \
        -DCMAKE_CXX_STANDARD_LIBRARIES=-l:libstdc++.so.6
}

suite_gcc-14() {
    test_in_testing g++-14 release:gcc-14 -DCMAKE_CXX_COMPILER=/usr/bin/g++-14
}

# Also with the two libraries of which conda-forge has later releases than Debian.
suite_gcc-15() {
    local newest=/mote/outer-build/conda/newest
    conda_packages newest --no-deps libhwy=1.4 nlohmann_json=3.12
    test_in_testing g++-15 release:gcc-15 -DCMAKE_CXX_COMPILER=/usr/bin/g++-15 -DCMAKE_PREFIX_PATH="$newest"
}

# test_with_libcxx FOLDER C_COMPILER CXX_COMPILER FLAGS. The system's C++ libraries do not link with libc++.
test_with_libcxx() {
    use_stand_ins
    install_packages libfreetype-dev libgl-dev libudev-dev libxcursor-dev libxrandr-dev
    test_whole "release:$1" "${from_source[@]}" -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3" \
        -DCMAKE_CXX_FLAGS="-stdlib=libc++ $4" -DBUILD_SHARED_LIBS=OFF
}

suite_libcxx-18() {
    local prefix=$root/build/conda/clang-18
    conda_packages clang-18 clangxx=18 libcxx-devel=18
    LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" test_with_libcxx libcxx-18 /usr/bin/gcc "$prefix/bin/clang++" \
        "--sysroot=/ --target=x86_64-linux-gnu"
}

suite_libcxx-22() {
    install_packages clang-22 libc++-22-dev libc++abi-22-dev
    # Statically, since the system's shared libc++ may be of an older release.
    LDFLAGS=-static-libstdc++ test_with_libcxx libcxx-22 /usr/bin/clang-22 /usr/bin/clang++-22 \
        "-include $root/tests/platforms/sfml_2_char_traits.hpp"
}

# exchange_snapshots FOLDER COMMAND. Resumes each platform's snapshots on the other, given its mote_determinism.
exchange_snapshots() {
    prepare release
    build release mote_determinism
    "$root/build/release/bin/mote_determinism" write "$root/build/release/snapshots"
    "$root/build/release/bin/mote_determinism" resume "$root/build/$1/snapshots"
    "${@:2}" resume "$root/build/release/snapshots"
}

suite_arm64() {
    install_packages g++-aarch64-linux-gnu qemu-user
    use_stand_ins
    prepare arm64 "${from_source[@]}"
    build arm64 mote_determinism
    run_tests arm64 --tests-regex determinism
    exchange_snapshots arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu "$root/build/arm64/bin/mote_determinism"
}

suite_windows() {
    local freetype=$root/build/windows-freetype
    install_packages g++-mingw-w64-x86-64-posix wine wine64
    use_stand_ins
    debian_source trixie freetype
    cmake -S "$root/build/sources/freetype" -B "$freetype" -G Ninja --log-level=ERROR -Wno-deprecated \
        --toolchain "$root/cmake/toolchains/mingw.cmake" -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG,ZLIB}=ON >/dev/null
    build windows-freetype --quiet

    export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
    prepare windows "${from_source[@]}" -DBUILD_SHARED_LIBS=OFF -DFREETYPE_LIBRARY="$freetype/libfreetype.a" \
        -DFREETYPE_INCLUDE_DIR_{ft2build,freetype2}="$root/build/sources/freetype/include"
    build windows
    with_display wineboot --init
    wineserver --wait # The next one must start on the tests' display.
    run_tests windows
    wineserver --wait
    exchange_snapshots windows wine "$root/build/windows/bin/mote_determinism.exe"
}

# check_syntax NAME FLAGS. Of every source that the release suite compiles, with the same libraries' headers.
check_syntax() {
    install_packages "${clang[@]}" python3
    prepare release
    python3 -B "$root/tests/platforms/check_syntax.py" "$root/build/release" "$root/build/syntax-$1" clang++-22 "${@:2}"
}

suite_macos-syntax() {
    local zig=$root/build/conda/zig/lib/zig headers=$root/build/macos-headers
    install_packages libc++-22-dev
    conda_packages zig --no-deps zig=0.14.1
    mkdir -p "$headers"
    # Apple's libc++ marks what each version of macOS lacks.
    sed -E 's/(_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS) 0/\1 1/' /usr/lib/llvm-22/include/c++/v1/__config_site \
        >"$headers/__config_site"
    check_syntax macos -target arm64-apple-macos13.3 -nostdinc++ -nostdlibinc -isystem "$headers" \
        -isystem /usr/lib/llvm-22/include/c++/v1 -idirafter "$zig/libc/include/any-macos-any" \
        -include "$root/tests/platforms/sfml_2_char_traits.hpp" -DBOOST_NO_CXX98_FUNCTION_BASE # Boost 1.74 is too old to know.
}

suite_32-bit-syntax() {
    install_packages g++-i686-linux-gnu
    check_syntax 32-bit -target i686-linux-gnu -msse2 -mfpmath=sse
}

suite_game() {
    use_stand_ins
    make_root game testing g++ cmake make git libsfml-dev xvfb xauth xdotool libgl1-mesa-dri
    in_root game tests/platforms/check-game "${from_source[@]//"$root/build"//mote/outer-build}"
}

suite_workflow() {
    install_packages shellcheck
    conda_packages actionlint actionlint
    "$root/build/conda/actionlint/bin/actionlint" "$root"/.github/workflows/*.yml
}
