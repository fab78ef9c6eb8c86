"""Drives the editor's real window with the pointer and the keys, through xdotool."""

import contextlib
import ctypes
import json
import os
import select
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple, Optional, Union

Point = tuple[float, float]
Target = Union[str, Point]
PATIENCE = 60  # Seconds.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def at(self, x: float = 0.5, y: float = 0.5) -> Point:
        return self.left + x * (self.right - self.left), self.top + y * (self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom


class Landmark(NamedTuple):
    name: str
    box: Box
    clip: Box


def xdotool(*arguments: object) -> str:
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True).stdout.strip()


def clipboard() -> str:
    return subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True).stdout.decode()


def set_clipboard(text: str) -> None:
    quiet = subprocess.DEVNULL  # It stays behind to serve the text, and must hold no pipe open.
    subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), stdout=quiet, stderr=quiet, check=True)
    wait_until("the clipboard has the text", lambda: clipboard() == text)


def type_text(text: str) -> None:
    """A line feed at its end is the Enter key. Other alphabets are pasted, since xdotool drops their letters."""
    if text.isascii():
        xdotool("type", "--delay", 1, "--", text.removesuffix("\n"))
    else:
        set_clipboard(text.removesuffix("\n"))
        xdotool("key", "ctrl+v")
    if text.endswith("\n"):
        xdotool("key", "Return")


def wait_until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.02)


def find_window() -> Optional[str]:
    found = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", " - Mote$"], capture_output=True, text=True)
    return found.stdout.split()[0] if found.stdout else None


def focus_window() -> str:
    wait_until("the window opens", find_window)
    window = str(find_window())
    xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)
    return window


def ask_to_close(window: int) -> None:
    """Sends what a window manager does for the close button. xdotool can only destroy a window."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message, bits = 33, 32
    event = (ctypes.c_long * 24)(client_message, 0, 0, 0, window, protocols, bits, delete)
    x11.XSendEvent(display, ctypes.c_long(window), 0, ctypes.c_long(0), event)
    x11.XCloseDisplay(display)


def environment_in(folder: Path) -> dict[str, str]:
    """The editor's own files go in the folder too."""
    return {**os.environ, "XDG_CONFIG_HOME": str(folder / ".config"), "LC_ALL": "C.UTF-8"}


class Editor:
    """A control is named "panel/label", as in "tree/+ Child" or "popup/Copy". A name may end in * for any rest."""

    def __init__(self, program: Path, folder: Path, effect: str = "") -> None:
        self.process = subprocess.Popen(
            [program, effect], cwd=folder, env=environment_in(folder), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.window = focus_window()
        self.landmarks: list[Landmark] = []
        self.draft: dict[str, Any] = {}
        self.longest_frames = [0.0, 0.0]  # Seconds: of all frames, and of those that took and showed an edit.
        self.look()

    def look(self) -> None:
        """Waits until the window has shown all input so far."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the window has stalled"
        self.landmarks = []
        for line in map(bytes.decode, self.process.stdout):
            if line.startswith("{"):
                self.draft = json.loads(line)
                return
            if line.startswith("longest"):
                self.longest_frames = list(map(max, self.longest_frames, map(float, line.split()[1:])))
                continue
            *numbers, name = line.rstrip("\n").split(" ", 8)
            self.landmarks.append(Landmark(name, Box(*map(float, numbers[:4])), Box(*map(float, numbers[4:]))))
        raise AssertionError(f"the editor has ended with the status {self.process.wait()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()
        wait_until("the window closes", lambda: not find_window())

    @property
    def title(self) -> str:
        return xdotool("getwindowname", self.window).removesuffix(" - Mote")

    def find(self, name: str) -> list[Landmark]:
        def matches(other: str) -> bool:
            return other.startswith(name[:-1]) if name.endswith("*") else other == name

        return [each for each in self.landmarks if matches(each.name)]

    def wait_for(self, name: str) -> Landmark:
        def is_there() -> bool:
            if not self.find(name):
                self.look()
            return bool(self.find(name))

        wait_until(f"{name} is shown", is_there)
        return self.find(name)[-1]

    def box(self, name: str) -> Box:
        """Scrolls to the control first, if need be."""
        for _ in range(40):
            _, box, clip = self.wait_for(name)
            if clip.holds(box.at()):
                return box
            self.point(clip.at(0.02, 0.5))
            self.wheel(-1 if box.at()[1] > clip.top else 1)
        raise AssertionError(f"{name} cannot be brought into sight")

    def place(self, target: Target, x: float = 0.5) -> Point:
        return self.box(target).at(x) if isinstance(target, str) else target

    def send(self, *arguments: object) -> None:
        xdotool(*arguments)
        self.look()

    def move(self, target: Target, x: float = 0.5) -> list[object]:
        return ["mousemove", "--window", self.window, *map(round, self.place(target, x))]

    def point(self, target: Target) -> None:
        self.send(*self.move(target))

    def click(self, *targets: Target, button: int = 1, x: float = 0.5) -> None:
        for target in targets:
            self.send(*self.move(target, x), "click", "--delay", 0, button)

    def double_click(self, target: Target) -> None:
        self.send(*self.move(target), "click", "--repeat", 2, "--delay", 1, 1)

    def wheel(self, notches: int) -> None:
        self.send("click", "--repeat", abs(notches), "--delay", 1, 4 if notches > 0 else 5)

    def drag(self, start: Target, *stops: Target, button: int = 1) -> None:
        """A stop is looked for only once the pointer has reached the one before."""
        here = self.place(start)
        self.send(*self.move(here), "mousedown", button)
        for stop in stops:
            there = self.place(stop)
            self.point(((here[0] + there[0]) / 2, (here[1] + there[1]) / 2))
            self.point(here := there)
        self.send("mouseup", button)

    def drag_by(self, start: Target, x: float, y: float) -> None:
        here = self.place(start)
        self.drag(here, (here[0] + x, here[1] + y))

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.send("keydown", key)
        try:
            yield
        finally:
            xdotool("keyup", key)

    def press(self, *keys: str) -> None:
        self.send("key", "--delay", 12, *keys)  # SFML takes a quicker repeat for a key that is held.

    def type(self, text: str) -> None:
        type_text(text)
        self.look()

    def enter(self, field: str, *values: object) -> None:
        """Types each value into its share of a row of the inspector."""
        name = field if "/" in field else f"inspector/{field}"
        for index, value in enumerate(values):
            self.click(name, x=(index + 0.4) / len(values))
            self.press("ctrl+a")
            self.type(f"{value}\n")

    def choose(self, field: str, choice: str) -> None:
        self.click(f"inspector/{field}", f"popup/{choice}")

    def add(self, effector: str) -> None:
        self.click("tree/+ Effector")
        self.type(f"{effector}\n")

    def rename(self, name: str) -> None:
        self.press("F2")
        self.type(f"{name}\n")

    def resize(self, width: int, height: int) -> None:
        self.send("windowsize", "--sync", self.window, width, height)

    def send_close(self, waits: bool = True) -> None:
        """Asks the window to close, as its close button does."""
        ask_to_close(int(self.window))
        if waits:
            self.look()
