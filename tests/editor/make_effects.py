"""Makes three effects from nothing, with the pointer and the keys alone, and takes the pictures of docs/editor.md.

Usage: xvfb-run -s '-screen 0 1280x1024x24 -noreset' make_effects.py PROGRAMS_FOLDER EFFECTS_FOLDER PICTURES_FOLDER
"""

import subprocess
import sys
from pathlib import Path
from typing import Callable

from driver import Editor
from PIL import ImageGrab

Photograph = Callable[[str], None]


def add_child(e: Editor, kind: str, name: str) -> None:
    e.click("tree/root", "tree/+ Child", f"popup/{kind}")
    e.rename(name)


def vary(e: Editor, parameter: str, least: float, greatest: float) -> None:
    e.add(f"startvalue {parameter}")
    e.enter("value", least, greatest)


def animate(e: Editor, parameter: str, shape: str) -> None:
    e.add(f"animate {parameter}")
    e.click("inspector/Ramps" if parameter == "color" else "inspector/Shapes", f"popup/{shape}")


def paint_keys(e: Editor, *colors: str) -> None:
    for index, color in enumerate(colors):
        e.click(f"inspector/key {index}")
        e.enter(f"keys.{index}.value", color)


def scrub_to(e: Editor, seconds: float) -> None:
    ruler = e.wait_for("timeline/ruler of *")
    e.click(ruler.box.at(seconds / float(ruler.name.split()[-1])))


def start_with_burst(e: Editor, count: int, speeds: tuple[float, float]) -> None:
    e.click("tree/StreamEmitter")
    e.press("Delete")
    e.add("burst")
    e.enter("count", count)
    e.click("tree/StartVelocity", "inspector/speed kind", "popup/Range")
    e.enter("speed", *speeds)


def make_toon_explosion(e: Editor, photograph: Photograph) -> None:
    start_with_burst(e, count=26, speeds=(60, 520))
    e.add("drag")
    e.enter("drag", 6)
    vary(e, "size", 70, 120)
    vary(e, "lifetime", 0.6, 1)
    animate(e, "size", "Pop")
    e.press("f")
    scrub_to(e, 0.25)
    photograph("puffs")

    animate(e, "color", "Fire")
    paint_keys(e, "#fff8c0ff", "#ffa820ff", "#c83820ff", "#484058ff")
    e.click("tree/root")
    e.enter("parameters.Softness", 0.2)
    e.click("inspector/parameters.Material", "inspector/parameters.Material.threshold given")
    e.enter("parameters.Material.threshold.edgeWidth", 0.7)
    e.enter("parameters.Material.threshold.edgeColor", "#401828ff")
    e.enter("parameters.Material.threshold.rimOffset", 8, 10)
    e.enter("parameters.Material.threshold.rimColor", "#b0302070")
    e.enter("parameters.Threshold", 0.1)
    e.point("toolbar/Fit")
    photograph("outline")

    add_child(e, "One sprite", "ring")
    e.click("inspector/parameters.Texture")
    photograph("sprites")
    e.click("popup/ring", "inspector/parameters.Material button", "popup/Back to the default")
    e.enter("parameters.Lifetime", 0.35)
    e.enter("parameters.Size", 380)
    e.enter("parameters.Color", "#ffe890ff")
    animate(e, "size", "Rise fast")
    animate(e, "thickness", "Fall")

    add_child(e, "A burst", "sparks")
    e.click("inspector/parameters.Texture", "popup/star")
    e.click("inspector/parameters.Material button", "popup/Back to the default")
    e.enter("parameters.Size", 26)
    e.enter("parameters.Color", "#ffd040ff")
    e.click("tree/sparks/StartVelocity")
    e.enter("speed", 300, 700)
    e.add("drag")
    e.enter("drag", 3.5)
    animate(e, "size", "Fall late")
    e.drag_by(e.box("timeline/bar sparks").at(0.6), 18, 0)
    e.click("tree/sparks/StartVelocity", "toolbar/Fit")
    scrub_to(e, 0.22)
    photograph("layers")

    e.click("toolbar/Export", "export/Sheet", "export/Export...")
    e.type("\n")
    e.wait_for("export/Wrote*")
    photograph("export")


def make_portal(e: Editor, _: Photograph) -> None:
    e.click("tree/StartVelocity")
    e.press("Delete", "Delete")
    e.add("orbit")
    e.enter("radius", 110)
    e.click("inspector/endRadius given")
    e.enter("speed", 260)
    e.add("trail")
    e.enter("length", 0.5)
    animate(e, "size", "Rise and fall")
    animate(e, "color", "Magic")
    e.click("tree/StreamEmitter")
    e.enter("rate", 25)
    e.click("tree/root")
    e.enter("parameters.Lifetime", 1.6)
    e.enter("parameters.Size", 20)
    e.enter("parameters.Additive", 0.6)
    e.enter("parameters.Softness", 1)
    e.click("inspector/parameters.Material", "inspector/parameters.Material.glow given", "inspector/Particles")
    e.choose("space", "local")
    e.enter("prewarm", 2)
    e.enter("pose.scale", 0.7, 1)

    e.click("tree/root")
    e.press("ctrl+c", "ctrl+v")
    e.rename("rim")
    e.enter("pose.scale", 1, 1)
    e.click("tree/rim/Orbit", "inspector/endRadius given", "inspector/radius kind", "popup/Range")
    e.enter("radius", 108, 120)


def make_pixel_hit(e: Editor, _: Photograph) -> None:
    start_with_burst(e, count=14, speeds=(90, 300))
    e.click("inspector/spread given")
    e.enter("spread", 110)
    e.enter("direction", -30)
    e.add("drag")
    e.enter("drag", 6)
    e.add("gravity")
    animate(e, "size", "Steps")
    animate(e, "color", "Fire")
    paint_keys(e, "#ffffffff", "#ffd840ff", "#ff6020ff", "#a02030ff")
    e.click("inspector/key 0", button=3)
    e.click("popup/All steps")
    e.click("tree/root", "inspector/parameters.Texture", "popup/square", "inspector/parameters.Material")
    e.enter("parameters.Material.pixelSize", 1)
    e.click("inspector/parameters.Material")
    e.enter("parameters.Lifetime", 0.45)
    e.enter("parameters.Size", 3)

    add_child(e, "One sprite", "flash")
    e.click("inspector/parameters.Texture", "popup/flare")
    e.enter("parameters.Lifetime", 0.15)
    e.enter("parameters.Size", 34)
    animate(e, "size", "Steps")


def save_picture(file: Path) -> None:
    ImageGrab.grab((0, 0, 1280, 800)).convert("RGB").save(file, quality=82, method=6)


def main(programs: Path, effects: Path, pictures: Path) -> None:
    for make in (make_toon_explosion, make_portal, make_pixel_hit):
        name = make.__name__.removeprefix("make_")
        editor = Editor(programs / "mote_observed_editor", effects)
        try:
            make(editor, lambda picture: save_picture(pictures / f"{picture}.webp"))
            editor.press("ctrl+s")
            editor.type(f"{name}\n")
        finally:
            editor.kill()
        subprocess.run([programs / "mote", "check", "--strict", effects / f"{name}.mote"], check=True)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
