"""Times the editor's frames while heavy effects are edited, against its frames for the same effect at rest.

Usage: xvfb-run -s '-screen 0 1280x1024x24 -noreset' measure_latency.py PROGRAMS_FOLDER
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from driver import Editor

EDITS = 9


def fountain(force: dict[str, Any], size: float, prewarm: float = 0) -> dict[str, Any]:
    """100,000 particles."""
    stream = {"type": "StreamEmitter", "rate": 50_000}
    effectors = [stream, {"type": "StartVelocity", "speed": 100}, force, {"type": "Motion"}]
    return {"mote": 2, "prewarm": prewarm, "parameters": {"Lifetime": 2, "Size": size}, "effectors": effectors}


def longest_frames(editor: Editor, seconds: float) -> list[float]:
    """As the editor reports them, but in milliseconds, since the last call and for so many seconds more."""
    time.sleep(seconds)
    editor.look()
    longest, editor.longest_frames = editor.longest_frames, [0, 0]
    return [1000 * each for each in longest]


def measure(program: Path, effect: dict[str, Any], field: tuple[str, str], values: list[int], is_paused: bool) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "heavy.mote").write_text(json.dumps(effect))
        editor = Editor(program, Path(folder), "heavy.mote")
        try:
            editor.click("browser/Recent", f"tree/{field[0]}")
            longest_frames(editor, 4)
            editor.press("space" if is_paused else "shift")
            at_rest = statistics.median(longest_frames(editor, 0.3)[0] for _ in range(EDITS))
            edits = []
            for value in values:
                editor.enter(field[1], value)
                edits.append(longest_frames(editor, 0.5))
        finally:
            editor.kill()
    usual = statistics.median(edit for _, edit in edits)
    return f"{at_rest:.0f} ms | {usual:.0f} ms | {usual / at_rest:.1f} | {max(frame for frame, _ in edits):.0f} ms"


def main(programs: Path) -> None:
    gravity, attractor = {"type": "Gravity", "acceleration": [0, 50]}, {"type": "Attractor", "strength": 50}
    speeds = (("StartVelocity", "speed"), list(range(101, 101 + EDITS)))
    rates = (("StreamEmitter", "rate"), [5_000_000, 500, 15_000_000] * (EDITS // 3))
    print("| Edit | Frame at rest | Frame that shows the edit | Ratio | Longest frame |\n|---|---|---|---|---|")
    for title, effect, (field, values), is_paused in (
        ("Exact, playing", fountain(gravity, 2), speeds, False),
        ("Exact, paused", fountain(gravity, 2), speeds, True),
        ("Not exact, playing", fountain(attractor, 2), speeds, False),
        ("Not exact, paused", fountain(attractor, 2), speeds, True),
        ("Not exact, with a prewarm of 2 s", fountain(attractor, 2, 2), speeds, False),
        ("A rate of millions, of 100 px sprites", fountain(attractor, 100), rates, False),
    ):
        print(f"| {title} | {measure(programs / 'mote_observed_editor', effect, field, values, is_paused)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
