"""Writes the manual's generated pages. Usage: generate.py MOTE_PROGRAM, or scripts/docs.

The reference comes from `mote schema`, which is made from each type's `help` and its field list.

A picture in docs/pictures is drawn as the comment on the line above it says:

    <!-- picture: render OPTIONS -->           The last effect file above it on the page, by `mote render OPTIONS`.
    <!-- picture: sample_NAME FRAMES ZOOM -->  The middle of that sample's window, after so many frames.

The samples must have been built into the folder of MOTE_PROGRAM.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Schema = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "<!-- Written by scripts/docs. -->"
PICTURE_OPTIONS = ("--size", "272x204", "--quality", "70", "--background", "181c26", "--loop")
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PICTURE = re.compile(r"^<!-- picture: (.*) -->\n!\[.*\]\((.*)\)$", re.MULTILINE)
NOT_FIELDS = {"type", "enabled"}
NOT_SETTINGS = {"parameters", "uniforms", "varyings", "effectors", "children"}
DEFINED_KINDS = {"shape": "[shape](#shapes)", "distribution": "[distribution](#distributions)", "name": "parameter"}
PLAIN_KINDS = {"boolean": "flag", "string": "text", "object": "group"}

REFERENCE_INTRODUCTION = """# Reference

Every field of the [built-in types](effectors.md), named and with its default as in an [effect file](file-format.md).
An **input** is a constant, the name of a parameter, a [formula](formulas.md) or a [distribution](#distributions).
**Numbers** are a number, a vector or a colour. Each effector also takes `"enabled"`. `a.b` is the field `b` of the
group `a`, or of each group in the list `a`."""

GALLERY_INTRODUCTION = """# Gallery

The presets, as `mote render NAME -o NAME.webp --loop` draws them. `mote::preset("NAME")` gives one to a game, and
`mote view NAME` opens it in the [editor](editor.md). Each name leads to its file. All but `fire` and `campfire` can be
[sampled](time-travel.md#sampling)."""


class Picture(NamedTuple):
    file: Path
    command: list[str]
    effect: str  # The text of the last effect file above it, if there is one.


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def run(program: Path, *arguments: str | Path) -> str:
    return subprocess.run([program, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def table(*rows: list[str]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def spell(number: float) -> str:
    return f"{number:,.6f}".rstrip("0").rstrip(".")


def range_of(number: Schema) -> str:
    least, most = (spell(number[key]) if key in number else "" for key in ("minimum", "maximum"))
    if least and most:
        return f", {least} to {most}"
    return f", at least {least}" if least else f", at most {most}" if most else ""


def kind_of_alternatives(forms: list[Schema]) -> str:
    if {"type": "null"} in forms:
        return f"optional {kind_of(forms[0])}"
    if {"$ref": "#/definitions/parameterName"} in forms:
        return f"input: {kind_of(forms[0])}"
    if {"$ref": "#/definitions/hexColor"} in forms:
        return ("colour" if len(forms) == 2 else "numbers") + range_of(forms[1]["items"])
    if {"const": "infinity"} in forms:
        return kind_of(forms[0]) + ', or `"infinity"`'
    return " or ".join(kind_of(form) for form in forms)


def kind_of(field: Schema) -> str:
    """What a field takes, in words."""
    if "allOf" in field:
        return kind_of(field["allOf"][0])
    if "$ref" in field:
        return DEFINED_KINDS[field["$ref"].rpartition("/")[2]]
    if "anyOf" in field:
        return kind_of_alternatives(field["anyOf"])
    if "enum" in field:
        choices = ", ".join(f"`{choice}`" for choice in field["enum"])
        return "[ease](effectors.md#curves)" if "`inQuad`" in choices else choices
    if field["type"] == "array":
        if "maxItems" in field:
            return ("2D vector" if field["maxItems"] == 2 else "vector") + range_of(field["items"])
        return f"list: {kind_of(field['items'])}"
    return PLAIN_KINDS.get(field["type"]) or field["type"] + range_of(field)


def group_of(field: Schema) -> Schema:
    """Also one that is in a list or is an alternative; empty if the field has no members."""
    inner = [field["items"]] if "items" in field else field.get("anyOf", [])
    is_input = {"$ref": "#/definitions/parameterName"} in inner
    return field if field.get("properties") else next(filter(None, map(group_of, [] if is_input else inner)), {})


def field_rows(group: Schema, defaults: Schema, prefix: str = "") -> Iterator[list[str]]:
    for name, field in group.get("properties", {}).items():
        default = field.get("default", defaults.get(name))
        inner = group_of(field)
        is_spelled_out = bool(inner) and isinstance(default, dict)
        shown = "" if default is None or is_spelled_out else f"`{json.dumps(default)}`"
        shown = "required" if name in group.get("required", []) else shown
        meaning, unit = re.fullmatch(r"(.*?)(?: \(([^()]*)\))?", field.get("description", "")).groups("")
        yield [f"`{prefix}{name}`", kind_of(field), shown, unit, meaning]
        yield from field_rows(inner, default if is_spelled_out else {}, f"{prefix}{name}.")


def field_table(group: Schema, without: set[str]) -> str:
    fields = {name: field for name, field in group["properties"].items() if name not in without}
    rows = list(field_rows({**group, "properties": fields}, {}))
    return table(["Field", "Takes", "Default", "Unit", "Meaning"], *rows) if rows else "It has no fields."


def reference(program: Path) -> str:
    definitions = json.loads(run(program, "schema"))["definitions"]
    contents, parts = [], []
    for kind in ("effector", "shape", "distribution"):
        types = {each["then"]["properties"]["type"]["const"]: each["then"] for each in definitions[kind]["allOf"]}
        contents.append(f"- **{kind.title()}s:** " + ", ".join(f"[{name}](#{name.lower()})" for name in types))
        parts.append(f"## {kind.title()}s")
        for name, schema in types.items():
            summary = schema["properties"]["type"]["description"]
            parts += [f"### {name}", summary, field_table(schema, NOT_FIELDS)]
    contents.append("- **Of a system:** [settings](#settings), [looks](#looks)")
    parts += ["## Settings", field_table(definitions["changes"], NOT_SETTINGS)]
    looks = {name: field for name, field in definitions["parameters"]["properties"].items() if group_of(field)}
    parts += ["## Looks", "The [parameters](parameters.md) that have fields."]
    parts.append(field_table({"properties": looks}, set()))
    return "\n\n".join([NOTICE, REFERENCE_INTRODUCTION, "\n".join(contents), *parts]) + "\n"


def presets(program: Path) -> dict[str, str]:
    return dict(line.split(maxsplit=1) for line in run(program, "list").splitlines())


def gallery(program: Path) -> str:
    cells = [
        f"![{name}](gallery/{name}.webp)<br>[`{name}`](../serialization/presets/{name}.mote): {description}"
        for name, description in presets(program).items()
    ]
    rows = [(cells[first : first + 3] + ["", ""])[:3] for first in range(0, len(cells), 3)]
    return "\n\n".join([NOTICE, GALLERY_INTRODUCTION, table(["", "", ""], *rows)]) + "\n"


def pages(program: Path) -> dict[Path, str]:
    return {ROOT / "docs/reference.md": reference(program), ROOT / "docs/gallery.md": gallery(program)}


def effect_files(text: str) -> list[str]:
    return [code for language, code in FENCE.findall(text) if language in ("json", "jsonc") and '"mote":' in code]


def example_pictures() -> Iterator[Picture]:
    for page in sorted(ROOT.glob("docs/*.md")):
        text = read(page)
        for match in PICTURE.finditer(text):
            above = effect_files(text[: match.start()])
            yield Picture(page.parent / match[2], match[1].split(), above[-1] if above else "")


def draw(program: Path, picture: Picture) -> None:
    command, *options = picture.command
    effect = picture.effect
    with tempfile.TemporaryDirectory() as folder:
        if command != "render":
            # A sample writes a large PNG. As the texture of one particle, it is scaled and cropped to a WebP.
            frames, zoom = options
            sample = [program.resolve().with_name(command), frames, "frame.png"]
            subprocess.run(sample, cwd=folder, stdout=subprocess.DEVNULL, check=True)
            look = {"Texture": "frame.png", "Size": 800, "Scale": [1, 0.75]}
            effect = json.dumps({"mote": 2, "parameters": look, "effectors": [{"type": "Burst", "count": 1}]})
            options = ["--time", "0", "--frames", "1", "--size", "400x300", "--scale", zoom]
        file = Path(folder) / "example.mote"
        file.write_text(effect, encoding="utf-8")
        run(program, "render", file, "-o", picture.file, "--background", "181c26", *options)


def main(program: Path) -> None:
    for page, text in pages(program).items():
        page.write_text(text, encoding="utf-8")
    for name in presets(program):
        picture = ROOT / f"docs/gallery/{name}.webp"
        if not picture.exists():
            run(program, "render", name, "-o", picture, *PICTURE_OPTIONS)
    for example in example_pictures():
        if not example.file.exists():
            draw(program, example)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
