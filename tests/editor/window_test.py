"""Works each of the editor's controls with real input. Usage: xvfb-run window_test.py PROGRAMS_FOLDER [OPTIONS]"""

import functools
import json
import math
import struct
import subprocess
import sys
import tempfile
import time
import unittest
import zlib
from pathlib import Path

from driver import Editor, clipboard, environment_in, focus_window, set_clipboard, type_text, wait_until, xdotool

STREAM = {"type": "StreamEmitter", "rate": 50}
MOTION = {"type": "Motion"}
RING = "canvas/Move the effect*"


def animate(parameter, *values):
    keys = [{"at": index / (len(values) - 1), "value": value} for index, value in enumerate(values)]
    return {"type": "Animate", "parameter": parameter, "keys": keys}


def types_of(system):
    return [effector["type"] for effector in system.get("effectors", [])]


def names_of(system):
    return [child["name"] for child in system.get("children", [])]


def white_png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = zlib.compress((b"\0" + b"\xff" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def first_pixel_of(png):
    """Of 8-bit RGBA. No filter changes a picture's first pixel."""
    return tuple(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :])[1:5])


class WindowTest(unittest.TestCase):
    programs: Path

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, *effectors, **members):
        (self.folder / name).write_text(json.dumps({"mote": 2, "effectors": effectors, **members}), encoding="utf-8")

    def read(self, name="a.mote"):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def launch(self, effect=""):
        editor = Editor(self.programs / "mote_observed_editor", self.folder, effect)
        self.addCleanup(lambda: editor.process.stdout.closed or editor.kill())
        return editor

    def open(self, *effectors, **members):
        self.write("a.mote", *effectors, **members)
        return self.launch("a.mote")

    def assert_ends(self, editor):
        wait_until("the editor ends", lambda: editor.process.poll() is not None)
        self.assertEqual(editor.process.returncode, 0)


class Files(WindowTest):
    def test_editing_undoing_and_saving(self):
        e = self.open(STREAM, {"type": "StartValue", "parameter": "Size", "value": {"min": 20, "max": 30}})
        e.click("tree/StreamEmitter")
        e.enter("rate", 75)
        self.assertEqual(e.title, "a.mote*")
        e.press("ctrl+z")
        self.assertEqual((e.title, e.draft["effectors"][0]["rate"]), ("a.mote", 50))
        e.click("##MainMenuBar/Edit", "popup/Redo", "##MainMenuBar/File", "popup/Save")
        self.assertEqual((e.title, self.read()["effectors"][0]["rate"]), ("a.mote", 75))

        e.enter("rate", -3)
        e.wait_for("inspector/error rate*")
        e.press("ctrl+s")
        e.wait_for("popup/question The effect cannot be saved*")
        e.press("Escape", "ctrl+z")
        self.assertEqual(self.read()["effectors"][0]["rate"], 75)

        e.enter("rate", "1,5")
        e.click("tree/root")
        e.press("F2")
        e.type("jet")
        e.press("ctrl+s")
        self.assertEqual((self.read()["effectors"][0]["rate"], self.read()["name"]), (1.5, "jet"))

        e.click("tree/StartValue Size")
        e.enter("value", 20, 45)  # It goes through 4, which is below the least.
        e.drag_by(e.box("inspector/value").at(0.25), 40, 0)
        value = e.draft["effectors"][1]["value"]
        self.assertTrue(20 < value["min"] < value["max"] == 45, value)

    def test_unsaved_work_survives_a_kill(self):
        e = self.open(STREAM)
        e.click("tree/StreamEmitter")
        e.enter("rate", 75)
        e.add("gravity")
        e.click("tree/StreamEmitter")
        e.enter("rate", -1)
        unsaved = e.draft
        e.kill()

        e = self.launch()
        e.wait_for("popup/question The editor ended last time*")
        e.press("Return")
        self.assertEqual((e.title, e.draft), ("a.mote*", unsaved))
        e.send_close()
        e.click("popup/Cancel")
        e.press("ctrl+q")
        xdotool(*e.move("popup/Discard them"), "click", 1)
        self.assert_ends(e)
        self.assertFalse(self.launch().find("popup/*"))

    def test_outside_changes_are_reloaded_or_kept_out(self):
        e = self.open(STREAM)
        e.enter("delay", 1)
        self.write("a.mote", STREAM, delay=2)
        e.click("messages/Keep mine")
        self.assertEqual(e.draft["delay"], 1)
        self.write("a.mote", STREAM, delay=3.5)
        e.click("messages/Reload")
        self.assertEqual((e.title, e.draft["delay"]), ("a.mote", 3.5))

    def test_a_reload_waits_for_the_end_of_a_drag(self):
        e = self.open({"type": "Burst", "count": 1})
        x, y = e.place("timeline/burst a")
        e.send(*e.move((x, y)), "mousedown", 1)
        self.write("a.mote", STREAM)
        time.sleep(0.5)  # Long enough for a reload that should not come.
        e.point((x + 40, y))
        e.send("mouseup", 1)
        e.wait_for("messages/Reload")
        self.assertGreater(e.draft["effectors"][0]["time"], 0)

    def test_a_broken_file_is_mended_in_place(self):
        text = '{"mote": 2, // Искры\r\n"effectors": [{"type": "Burst", "count": 3}],\r\n"dellay": 1\r\n}'
        (self.folder / "a.mote").write_bytes(text.encode())
        e = self.launch("a.mote")
        e.click("mender/error in line 3")
        e.click((e.box("mender/text").at()[0], e.box("mender/line 3").at()[1]))
        e.press("Home", "Right", "Right", "Right", "Delete", "Escape")
        self.assertFalse(e.find("mender/error*"))
        e.click("mender/Save the text")
        self.assertEqual((self.folder / "a.mote").read_bytes(), text.replace("dellay", "delay").encode())
        self.assertEqual((e.title, e.draft["delay"]), ("a.mote", 1))

    def test_a_file_that_breaks_plays_on_and_leads_to_its_fault(self):
        self.write("part.mote", STREAM)
        e = self.open(children=[{"file": "part.mote"}])
        self.write("part.mote", STREAM, dellay=1)
        e.click("messages/Mend it", "mender/Back to the effect")
        self.assertEqual((names_of(e.draft), e.find("mender/*")), (["part"], []))
        e.click("messages/Mend it", "mender/Open that file")
        self.assertEqual(e.title, "part.mote")
        e.wait_for("mender/error in line 1")

    def test_a_note_is_dismissed(self):
        self.write("part.mote", STREAM)
        e = self.open(children=[{"file": "part.mote"}])
        e.enter("delay", 1)
        (self.folder / "part.mote").unlink()
        e.press("ctrl+s")
        e.wait_for("messages/*")
        e.click("messages/Dismiss")
        self.assertFalse(e.find("messages/*"))

    def test_the_browser_the_tabs_and_the_dialogs(self):
        (self.folder / "more").mkdir()
        self.write("more/火花.mote", STREAM)
        e = self.launch()
        e.click("browser/campfire")
        self.assertEqual((e.title, len(e.find("##MainMenuBar/tab *"))), ("campfire", 1))
        e.click("browser/coins", button=3)
        e.click("popup/Open in a new tab", "##MainMenuBar/tab campfire", "##MainMenuBar/close campfire")
        self.assertEqual((e.title, len(e.find("##MainMenuBar/tab *"))), ("coins", 1))

        e.click("browser/Files", "browser/more", "browser/火花.mote")
        self.assertEqual(e.draft["name"], "火花")
        e.click("browser/To the folder above")
        e.wait_for("browser/more")
        e.press("ctrl+n", "ctrl+s", "Escape")
        self.assertFalse(e.find("popup/*"))
        e.press("ctrl+s")
        e.type("my blaze\n")
        self.assertEqual(types_of(self.read("my blaze.mote")), ["StreamEmitter", "StartVelocity", "Motion"])
        e.press("ctrl+o")
        e.type("more\n")
        e.click("popup/火花.mote")
        self.assertEqual(e.draft["name"], "火花")
        e.press("ctrl+w", "ctrl+w")
        e.click("##MainMenuBar/File", "popup/Open recent", f"popup/{self.folder}/more/火花.mote")
        e.click("browser/Recent", "browser/my blaze.mote")
        self.assertEqual(e.title, "my blaze.mote")
        e.send_close(waits=False)
        self.assert_ends(e)

    def test_a_games_own_editor_saves_its_effector(self):
        game = subprocess.Popen([self.programs / "sample_editor"], cwd=self.folder, env=environment_in(self.folder))
        self.addCleanup(game.kill)
        focus_window()
        xdotool("key", "e")
        type_text("spring\n")
        xdotool("key", "ctrl+q", "Return", "Return")
        wait_until("the editor ends", lambda: game.poll() is not None)
        self.assertEqual(types_of(self.read("heartbeat.mote")).count("Spring"), 2)


class Tree(WindowTest):
    def test_adding_arranging_and_removing(self):
        e = self.open(STREAM, MOTION)
        e.click("tree/+ Effector", "popup/Gravity")
        e.point("tree/Motion")
        e.press("e")
        e.type("trail\n")
        self.assertEqual(types_of(e.draft), ["StreamEmitter", "Gravity", "Motion", "Trail"])
        self.assertEqual(e.draft["parameters"]["Style"], "trail")

        e.click("tree/mute Gravity", "tree/solo Motion")
        self.assertIs(e.draft["effectors"][1]["enabled"], False)
        e.click("tree/Gravity", button=3)
        e.click("popup/Duplicate")
        e.press("ctrl+Up", "ctrl+Up", "Down", "Down", "Delete")
        self.assertEqual(types_of(e.draft), ["Gravity", "StreamEmitter", "Motion", "Trail"])
        e.drag("tree/Gravity", e.box("tree/Motion").at(0.5, 0.2))
        self.assertEqual(types_of(e.draft), ["StreamEmitter", "Gravity", "Motion", "Trail"])

        e.click("tree/+ Child", "popup/A burst")
        e.rename("Искры")
        e.click("tree/root", button=3)
        e.click("popup/Add an effector", "popup/Over life", "popup/Animate", "popup/Size")
        e.choose("parameter", "Color")
        self.assertFalse(e.find("messages/*"))
        e.click("tree/root", button=3)
        e.click("popup/Add a child", "popup/One sprite")
        e.double_click("tree/sprite")
        e.type("lost")
        e.press("Escape")
        self.assertEqual(names_of(e.draft), ["Искры", "sprite"])
        e.press("space", "Home")
        e.wait_for("tree/Искры: 20  0.*")
        self.assertFalse(e.find("messages/*"))

        e.drag("tree/sprite", "tree/Искры")
        e.drag("tree/Gravity", "tree/Искры")
        sparks = e.draft["children"][0]
        self.assertEqual((names_of(sparks), types_of(sparks)[2]), (["sprite"], "Gravity"))
        e.click("tree/fold Искры")
        self.assertFalse(e.find("tree/Искры/sprite"))
        e.click("browser/Presets")
        e.drag("browser/coins", "tree/root")
        self.assertEqual(names_of(e.draft), ["Искры", "coins"])

    def test_a_drag_with_control_copies(self):
        gravity = {"type": "Gravity", "acceleration": [0, 100]}
        e = self.open(STREAM, gravity, MOTION, children=[{"name": "smoke", "effectors": [STREAM, MOTION]}])
        with e.holding("ctrl"):
            e.drag("tree/Gravity", "tree/smoke")
        for system in (e.draft, e.draft["children"][0]):
            self.assertEqual(types_of(system), ["StreamEmitter", "Gravity", "Motion"])

    def test_the_clipboard_holds_effect_file_text(self):
        smoke = {"name": "smoke", "effectors": [STREAM]}
        e = self.open(STREAM, animate("Size", 1, 3), animate("Color.a", 1, 0), children=[smoke])
        e.click("tree/StreamEmitter")
        e.press("ctrl+c")
        self.assertEqual(json.loads(clipboard()), STREAM)
        e.click("tree/Animate Size", "inspector/key 0")
        e.press("ctrl+c")
        e.click("tree/Animate Color.a")
        e.press("ctrl+v")
        self.assertEqual(e.draft["effectors"][2], animate("Color.a", 1, 3))
        e.press("ctrl+z")
        e.drag("inspector/Drag the curve", "tree/Animate Size")
        self.assertEqual(e.draft["effectors"][1], animate("Size", 1, 0))

        set_clipboard('{"type": "Spin", "speed": 90}, // From a text editor.')
        e.press("ctrl+v")
        self.assertIn("Spin", types_of(e.draft))
        set_clipboard("Dear Sir")
        e.press("ctrl+v")
        e.click("popup/OK", "tree/smoke")
        e.press("ctrl+x", "ctrl+n", "ctrl+v")
        self.assertEqual(e.draft["children"], [smoke])
        e.drag("tree/StartVelocity", "##MainMenuBar/tab a.mote", "tree/root")
        self.assertEqual((e.title, names_of(e.draft), types_of(e.draft)[1]), ("a.mote*", [], "StartVelocity"))


class Inspector(WindowTest):
    def test_curves_and_ramps(self):
        e = self.open(STREAM, animate("Size", 1, 1), animate("Color", "#ff0000", "#00ff00", "#0000ff"))

        def keys(effector=1):
            return e.draft["effectors"][effector]["keys"]

        e.click("tree/Animate Size")
        e.drag("inspector/key 1", e.box("inspector/curve").at(1, 0.96))
        e.double_click(e.box("inspector/curve").at(0.5, 0.8))
        self.assertEqual([key["at"] for key in keys()], [0, 0.5, 1])
        e.press("Delete")
        self.assertEqual(keys(), [{"at": 0, "value": 1}, {"at": 1, "value": 0}])
        e.click("inspector/repeat", x=0.05)
        e.press("Delete")
        self.assertEqual((len(keys()), len(types_of(e.draft))), (2, 3))

        e.click("inspector/key 0", button=3)
        e.click("popup/Bezier")
        e.drag("inspector/tangent 0 out", (e.box("inspector/curve").at(0.5)[0], e.place("inspector/key 1")[1]))
        self.assertLess(math.dist(keys()[0]["handle1"], (0.5, 1)), 0.03)
        e.click("inspector/Shapes", "popup/Rise", "inspector/Reverse")
        self.assertEqual([key["value"] for key in keys()], [1, 0])

        e.click("tree/Animate Color")
        e.drag_by("inspector/key 1", 400, 0)
        self.assertEqual([key["at"] for key in keys(2)], [0, 1, 1])
        self.assertLessEqual(e.box("inspector/key 1").bottom, e.box("inspector/key 2").top)
        e.click("inspector/key 2")
        e.enter("keys.2.value", "#102030")
        self.assertEqual(keys(2)[2]["value"], "#102030")

    def test_names_come_from_lists_and_follow_renaming(self):
        size = {"type": "StartValue", "parameter": "Size", "value": {"formula": "2 * Heat"}}
        e = self.open(STREAM, size, {"type": "Pulse", "event": "tick", "rate": 2}, uniforms={"Heat": 3})
        e.click("inspector/uniforms.Heat button")
        e.type("Flame size\n")
        self.assertEqual(e.draft["effectors"][1]["value"], {"formula": "2 * 'Flame size'"})

        e.click("tree/+ Child", "popup/At each particle's \"died\"", "tree/follower/SubEmitter")
        e.choose("on", "tick")
        e.click("inspector/inherit", "popup/Color", "popup/Size")
        e.press("Escape")
        e.click("tree/Pulse")
        e.enter("event", "beat")
        follower = e.draft["children"][0]["effectors"][0]
        self.assertEqual((follower["on"], follower["inherit"]), ("beat", ["Color", "Size"]))
        self.assertFalse(e.find("messages/*"))

        e.click("tree/StartValue Size", "inspector/value text")
        e.type(" * Sise")
        e.wait_for("inspector/error value*")
        e.click("messages/Use Size")
        self.assertEqual(e.draft["effectors"][1]["value"], {"formula": "2 * 'Flame size' * Size"})
        e.click("inspector/value kind", "popup/Constant", "inspector/value kind", "popup/New uniform")
        self.assertEqual(e.draft["effectors"][1]["value"], "Value")

    def test_surfaces_shaders_and_a_formulas_names(self):
        (self.folder / "lines.glsl").write_text("vec4 shade(Fragment f) { return f.color; }")
        circles = [{"center": [0, 50], "radius": 9, "surface": "metal"}, {"center": [0, 90], "radius": 9}]
        size = {"type": "StartValue", "parameter": "Size", "value": {"formula": "2"}}
        e = self.open(STREAM, size, MOTION, {"type": "Collide", "colliders": {"circles": circles}})
        e.click("inspector/parameters.Material")
        e.enter("parameters.Material.shader", "lines.glsl")
        self.assertEqual(Path(e.draft["parameters"]["Material"]["shader"]), self.folder / "lines.glsl")

        e.click("tree/StartValue Size", "inspector/value text")
        e.type(" *")
        e.click("inspector/Append a parameter's name", "popup/Lifetime")
        self.assertEqual(e.draft["effectors"][1]["value"], {"formula": "2 * Lifetime"})

        def surfaces():
            return [each.get("surface") for each in e.draft["effectors"][3]["colliders"]["circles"]]

        e.click("tree/Collide", "inspector/The surfaces that this effect names", "popup/metal")
        self.assertEqual(surfaces(), ["metal", "metal"])
        e.enter("colliders.circles.0.surface", "wood")
        self.assertEqual(surfaces(), ["wood", "metal"])

    def test_a_warning_has_its_cure(self):
        e = self.open(STREAM, {"type": "StartVelocity", "speed": 10}, {"type": "Collide"})
        e.click("messages/Add Motion", "messages/Give it a floor")
        self.assertEqual(types_of(e.draft), ["StreamEmitter", "StartVelocity", "Motion", "Collide"])
        self.assertFalse(e.find("messages/*"))

    def test_a_systems_look_and_settings(self):
        (self.folder / "sheet.png").write_bytes(white_png(64, 32))
        e = self.open(STREAM)
        e.click("inspector/parameters.Texture", "popup/star")
        self.assertEqual(e.draft["parameters"]["Texture"], "mote:star")
        e.click("inspector/parameters.Texture", "popup/Files", "popup/sheet.png")
        e.enter("parameters.Sheet.columns", 4)
        e.enter("parameters.Sheet.rows", 2)
        e.wait_for("inspector/sheet of 8")
        e.choose("parameters.Blend", "additive")
        e.click("inspector/parameters.Material", "inspector/parameters.Material.glow given")
        e.click("inspector/parameters.Material.ramp button", "inspector/parameters.Material.ramp button")
        e.click("inspector/parameters.Material.ramp.0 button", "inspector/parameters.Material.ramp button")
        e.click("inspector/parameters.Material", "inspector/Add a parameter")
        e.type("Heat")
        e.click("popup/Varying: one for each particle", "popup/Vec2", "inspector/Particles", "inspector/More settings")
        e.choose("followsQuality", "no")
        e.click("inspector/Particles", "inspector/parameters.Blend button", "popup/Back to the default")
        e.click("inspector/parameters.Size button", "popup/Random at birth")
        e.press("ctrl+s")
        saved = self.read()
        material = {"ramp": ["#ffffff", "#ffffff"], "glow": {}}
        sheet = {"columns": 4, "rows": 2}
        self.assertEqual(saved["parameters"], {"Texture": "sheet.png", "Sheet": sheet, "Material": material})
        self.assertEqual((saved["varyings"], saved["followsQuality"]), ({"Heat": [1, 1]}, False))
        self.assertEqual(saved["effectors"][1]["value"], {"min": 6, "max": 10})


class Canvas(WindowTest):
    def test_grips_and_the_view(self):
        colliders = {"circles": [{"center": [-100, 100], "radius": 20}]}
        e = self.open(
            STREAM,
            {"type": "StartPosition", "shape": {"type": "Disc", "radius": 30}},
            {"type": "StartVelocity", "speed": 120, "direction": -90, "spread": 30},
            {"type": "Attractor", "strength": 10, "center": [100, 0]},
            MOTION,
            {"type": "Collide", "colliders": colliders},
            children=[{"name": "beam", "parameters": {"Style": "beam", "Target": [90, 90]}, "effectors": [STREAM]}],
        )
        e.click("toolbar/zoom", "popup/100%")
        e.drag_by("canvas/Disc radius", 0, 20)
        e.drag_by("canvas/StartVelocity speed", -80, 60)
        e.drag("canvas/StartVelocity spread", (e.place(RING)[0] - 50, e.place(RING)[1] - 50))
        e.drag_by("canvas/Attractor center", 10, -20)
        e.drag_by("canvas/Collide circle", -15, 5)
        _, start, launch, attractor, _, collide = e.draft["effectors"]
        self.assertEqual((start["shape"]["radius"], attractor["center"]), (50, [110, -20]))
        self.assertEqual((launch["speed"], abs(launch["direction"])), (160, 180))
        self.assertAlmostEqual(launch["spread"], 90, delta=3)
        self.assertEqual(collide["colliders"]["circles"][0]["center"], [-115, 105])

        e.click("tree/beam")
        e.drag_by("canvas/Target", 10, 0)
        e.drag_by("canvas/The selected child's position", 40, 30)
        beam = e.draft["children"][0]
        self.assertEqual((beam["parameters"]["Target"], beam["pose"]["position"]), ([100, 90], [40, 30]))

        def reach():
            return round(math.dist(e.place(RING), e.place("canvas/The selected child's position")))

        edited, (x, y) = e.draft, e.place(RING)
        e.drag_by(e.box("canvas/canvas").at(0.9, 0.2), -30, 10)
        e.drag_by(RING, 50, 20)
        self.assertEqual((e.draft, e.place(RING), reach()), (edited, (x + 20, y + 30), 50))
        e.wheel(1)
        self.assertEqual(reach(), 60)
        e.click("toolbar/Pixels")
        e.point("canvas/canvas")
        e.wheel(1)
        self.assertEqual(reach(), 100)
        e.click("toolbar/Pixels", "toolbar/Fit")
        self.assertNotEqual(reach(), 100)
        e.click("toolbar/Show", "popup/Bounds", "popup/Light", "popup/Instanced", "popup/Shapes", "popup/Grips")
        e.press("Escape")
        self.assertFalse(e.find("canvas/Target"))

    def test_the_timeline(self):
        flash = {"name": "flash", "effectors": [{"type": "Burst", "count": 7, "time": 0.5}]}
        e = self.open(STREAM, duration=2, children=[flash])
        ruler = e.wait_for("timeline/ruler of *")
        span = float(ruler.name.split()[-1])
        second = (ruler.box.right - ruler.box.left) / span

        e.click(ruler.box.at(1 / span))
        e.click("timeline/One frame on", "timeline/One frame on", "timeline/One frame back")
        e.wait_for("timeline/time 1.02 s")
        e.wait_for("tree/flash: 7*")
        e.click("timeline/To the start")
        e.wait_for("timeline/time 0.00 s")
        e.click(e.box("canvas/canvas").at(0.2, 0.3))  # A shot, which plays on.
        e.click("timeline/Pause", "timeline/Loop", "timeline/Play", "timeline/Pause", "timeline/Try it...")
        e.click("popup/Speed", "popup/Wind", "popup/Lock the seed", "popup/New seed", "popup/Quality")
        e.wait_for("popup/seed 2")
        e.press("Escape")
        e.click(ruler.box.at(1 / span))
        e.wait_for("tree/flash: 4*")
        e.click(ruler.box.at(0.5 / span), button=3)
        self.assertLess(float(e.wait_for("timeline/ruler of *").name.split()[-1]), 1)
        e.click(ruler.box.at(0.5 / span), button=3)

        e.drag_by("timeline/burst flash", 0.5 * second, 0)
        e.drag_by("timeline/end flash", -0.5 * second, 0)
        e.drag_by(e.box("timeline/bar flash").at(0.2), 0.4 * second, 0)
        flash = e.draft["children"][0]
        times = (flash["effectors"][0]["time"], flash["duration"], flash["delay"])
        self.assertLess(math.dist(times, (1, 1.5, 0.4)), 0.04)

    def test_a_mistyped_rate_is_played_with_fewer_particles(self):
        e = self.open(STREAM, {"type": "StartVelocity", "speed": 100}, MOTION, parameters={"Size": 100})
        e.click("tree/StreamEmitter")
        e.enter("rate", 20_000_000)
        e.wait_for("messages/Play them all")
        e.wait_for("messages/Draw them all")
        e.enter("rate", 20)
        self.assertFalse(e.find("messages/*"))

    def test_a_shift_click_blasts_particles_away(self):
        wall = {"type": "Collide", "response": "die", "colliders": {"planes": [{"point": [40, 0], "normal": [-1, 0]}]}}
        dust = {"name": "dust", "effectors": [{"type": "Burst", "count": 7}, MOTION, wall]}
        e = self.open({"type": "Burst", "count": 1}, parameters={"Lifetime": 500}, children=[dust])
        e.click("toolbar/zoom", "popup/100%")
        e.wait_for("tree/dust: 7*")
        x, y = e.place(RING)
        with e.holding("shift"):
            e.click((x - 50, y))
        e.wait_for("tree/dust: 0*")


class Export(WindowTest):
    def export(self, editor, name):
        editor.click("export/Export...")
        editor.type(f"{name}\n")
        editor.wait_for(f"export/Wrote {name}*")
        return (self.folder / name).read_bytes()

    def test_alpha_and_backgrounds(self):
        look = {"Size": 100, "Softness": 0, "Color": [1, 0, 0, 0.6]}
        e = self.open({"type": "Burst", "count": 1}, parameters=look)
        e.click("toolbar/Export", "export/Sheet")
        e.enter("export/Top left", -4, -4)
        e.enter("export/Size", 8, 8)
        self.assertEqual(first_pixel_of(self.export(e, "straight.png")), (255, 0, 0, 153))
        e.click("export/Premultiplied", x=0.05)
        self.assertEqual(first_pixel_of(self.export(e, "premultiplied.png")), (153, 0, 0, 153))
        e.click("export/Picture")
        e.click("export/Transparent", x=0.05)
        e.click("timeline/To the start")
        e.enter("export/Background", "#0000ff")
        self.assertEqual(first_pixel_of(self.export(e, "blue.png")), (153, 0, 102, 255))

    def test_a_loop_that_is_too_short_says_what_to_change(self):
        e = self.open({"type": "StreamEmitter", "rate": 100}, parameters={"Lifetime": 25, "Size": 1})
        e.click("toolbar/Export", "export/GIF")
        e.enter("export/Duration", 0.02)
        e.click("export/Export...")
        e.type("loop\n")
        self.assertIn("raise the duration", e.wait_for("popup/question Nothing was exported*").name)
        e.click("popup/OK")
        e.click("export/Seamless loop", x=0.05)
        self.assertEqual(self.export(e, "plain.gif")[:6], b"GIF89a")

    def test_each_kind_of_file(self):
        e = self.open({"type": "Burst", "count": 1}, parameters={"Size": 40})
        e.click("toolbar/zoom", "popup/100%", "toolbar/Export")
        e.enter("export/Top left", -30, -20)
        e.enter("export/Size", 50, 30)
        e.drag_by("canvas/Crop bottom right", 10, 10)
        e.drag_by("canvas/Move the crop", 5, 0)
        e.enter("export/Scale", 2)

        export = functools.partial(self.export, e)
        self.assertEqual(struct.unpack(">II", export("still.png")[16:24]), (120, 80))
        e.click("export/Sheet")
        e.enter("export/Duration", 0.6)
        e.enter("export/Frame rate", 10)
        self.assertEqual(struct.unpack(">II", export("sheet.png")[16:24]), (3 * 120, 2 * 80))
        e.enter("export/Columns", 6)
        self.assertEqual(struct.unpack(">II", export("row.png")[16:24]), (6 * 120, 80))
        e.click("export/GIF")
        self.assertEqual(export("a.gif")[:10], b"GIF89a" + struct.pack("<HH", 120, 80))
        e.click("export/WebP")
        webp = export("a.webp")
        self.assertEqual((webp.count(b"ANMF"), webp.count(b"ALPH")), (6, 6))

        e.enter("export/Duration", 500)
        e.click("export/Export...")
        type_text("long\n")
        e.press("Escape")
        self.assertFalse((self.folder / "long.webp").exists())
        e.click("export/Close")
        e.wait_for("inspector/name")


class Window(WindowTest):
    def test_the_layout_is_remembered(self):
        (self.folder / "level.png").write_bytes(white_png(8, 8))
        dividers = {"left": (40, 0), "right": (-30, 0), "above browser": (0, 50), "above timeline": (0, -20)}
        e = self.launch()
        for name, (x, y) in dividers.items():
            before = e.place(f"{name}/divider")
            e.drag_by(before, x, y)
            self.assertAlmostEqual(math.dist(before, e.place(f"{name}/divider")), abs(x + y), delta=1)
        e.click("toolbar/Backdrop", "popup/Sky", "toolbar/Backdrop", "popup/A screenshot*", "popup/level.png")
        height = e.box("toolbar/Fit").bottom - e.box("toolbar/Fit").top
        e.press("ctrl+equal", "ctrl+equal", "ctrl+minus")
        self.assertGreater(e.box("toolbar/Fit").bottom - e.box("toolbar/Fit").top, height)
        e.resize(1100, 700)
        places = [e.box(f"{name}/divider") for name in dividers]
        xdotool("key", "ctrl+q")
        self.assert_ends(e)

        e = self.launch()
        self.assertEqual([e.box(f"{name}/divider") for name in dividers], places)
        kept = self.read(".config/mote/editor.json")
        self.assertEqual((kept["background"], kept["backdrop"]), ("#6ea5e1", str(self.folder / "level.png")))
        e.click("##MainMenuBar/View", "popup/Reset the layout")
        self.assertEqual(e.box("toolbar/Fit").bottom - e.box("toolbar/Fit").top, height)

    def test_nothing_is_cut_off_in_a_small_window(self):
        e = self.launch("toon_smoke")
        e.resize(800, 600)

        def check():
            for name, box, clip in e.landmarks:
                with self.subTest(name):
                    self.assertNotIn("/shortened", name)
                    is_within = clip.left - 4 <= box.left <= box.right <= clip.right + 4
                    self.assertTrue(is_within or name.startswith("canvas/"))
                    self.assertTrue(clip.right <= 800 and clip.bottom <= 600)

        e.click("inspector/parameters.Material", "inspector/More settings")
        check()
        for effector in ("collide", "animate color", "subemitter", "cycleemitter", "travel"):
            e.add(effector)
            check()
        for controls in (["toolbar/Export", "export/Sheet"], ["tree/+ Effector"], ["export/Close"], ["toolbar/Show"]):
            e.click(*controls)
            check()


if __name__ == "__main__":
    WindowTest.programs = Path(sys.argv.pop(1)).resolve()
    unittest.main()
