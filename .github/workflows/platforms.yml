# The platforms that .ci/run cannot reach. Each builds Mote and all its libraries from their pinned releases.
name: Platforms

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}, ${{ matrix.config }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        name: [MSVC, macOS]
        config: [Debug, Release]
        include:
          - name: MSVC
            os: windows-latest
            options: ""
          - name: macOS
            os: macos-latest
            options: -DCMAKE_OSX_DEPLOYMENT_TARGET=13.3
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Configure
        run: >
          cmake -S . -B build -DCMAKE_BUILD_TYPE=${{ matrix.config }} -DMOTE_BUILD_TESTS=ON
          -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER ${{ matrix.options }}
      - name: Build
        run: cmake --build build --config ${{ matrix.config }} --parallel 3
      - name: Test what needs no OpenGL driver
        env:
          # MSVC's debug containers allocate whenever they are constructed.
          GTEST_FILTER: ${{ matrix.name == 'MSVC' && matrix.config == 'Debug' && '-*Allocat*' || '*' }}
        run: ctest --test-dir build --build-config ${{ matrix.config }} --label-exclude opengl --output-on-failure --no-tests=error
      - name: Build the sample game
        run: |
          cmake -S samples/game -B build-game -DCMAKE_BUILD_TYPE=${{ matrix.config }} -DFETCHCONTENT_SOURCE_DIR_MOTE="$PWD" \
            -DMOTE_DOWNLOAD_DIR="$PWD/build/downloads" ${{ matrix.options }}
          cmake --build build-game --config ${{ matrix.config }} --parallel 3
