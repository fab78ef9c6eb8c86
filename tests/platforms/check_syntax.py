"""Checks the syntax of a build's sources for another platform, with the headers of this system's libraries.

Usage: check_syntax.py BUILD WORK COMPILER [FLAG]...
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Only these are linked into the work folder, so that the rest of /usr/include stays out of reach.
LIBRARY_HEADERS = (
    "boost CLI fast_float gif_lib.h gmock gtest hwy nlohmann oneapi pugiconfig.hpp pugixml.hpp rapidcheck rapidcheck.h "
    "SFML tiff.h tiffconf.h tiffio.h tiffvers.h webp X11 zconf.h zlib.h"
).split()
KEPT_FLAGS = ("-D", "-I", "-std=", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion")


def link_headers(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    system = Path("/usr/include")
    for name in LIBRARY_HEADERS:
        (work / name).unlink(missing_ok=True)
        (work / name).symlink_to(next(path for path in [system / name, *system.glob(f"*-gnu/{name}")] if path.exists()))


def portable_flags(command: str) -> list[str]:
    words = shlex.split(command)
    folders = [f"-isystem{folder}" for flag, folder in zip(words, words[1:]) if flag == "-isystem"]
    return [word for word in words if word.startswith(KEPT_FLAGS)] + folders


def main(build: Path, work: Path, compiler: list[str]) -> int:
    link_headers(work)
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    # The installed headers of OpenSceneGraph and SDL are configured for this platform alone.
    entries = [entry for entry in entries if "/benchmarks/" not in entry["file"] and "/SDL2" not in entry["command"]]

    def check(entry: dict[str, str]) -> bool:
        flags = [*portable_flags(entry["command"]), f"-isystem{work}", "-Werror"]
        return subprocess.run([*compiler, *flags, "-fsyntax-only", entry["file"]], check=False).returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, entries))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
