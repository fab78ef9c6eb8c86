"""Holds the manual to the code. Usage: pages_test.py MOTE_PROGRAM [UNITTEST OPTIONS]"""

import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

import generate

ROOT = generate.ROOT
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = generate.FENCE
MOST_PICTURE_BYTES = 5_000_000


def code_blocks(page: Path, *languages: str) -> list[str]:
    return [code for language, code in FENCE.findall(generate.read(page)) if language in languages]


def prose_of(page: Path) -> str:
    return FENCE.sub("", generate.read(page))


def links_of(page: Path) -> list[str]:
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", without_code) if "://" not in link]


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def is_cut_from(snippet: str, source: list[str]) -> bool:
    """Whether each paragraph of the snippet is a run of the source's lines, in order, but for its indentation."""
    line = 0
    for paragraph in snippet.strip("\n").split("\n\n"):
        wanted = textwrap.dedent(paragraph)
        length = wanted.count("\n") + 1
        first = wanted.split("\n")[0].strip()
        starts = (start for start in range(line, len(source)) if source[start].strip() == first)
        found = next((at for at in starts if textwrap.dedent("\n".join(source[at : at + length])) == wanted), None)
        if found is None:
            return False
        line = found + length
    return True


class Manual(unittest.TestCase):
    program: Path

    def test_every_snippet_is_cut_from_a_sample_or_a_test(self) -> None:
        files = [file for folder in ("samples", "tests") for file in (ROOT / folder).rglob("*.[ch]pp")]
        sources = [generate.read(file).split("\n") for file in files]
        for page in PAGES:
            for snippet in code_blocks(page, "cpp", "c++"):
                with self.subTest(page.name):
                    self.assertTrue(
                        any(is_cut_from(snippet, source) for source in sources),
                        f"no file in samples/ or tests/ has these lines; tests/docs is the place for them:\n{snippet}",
                    )

    def test_every_effect_file_is_valid(self) -> None:
        files = [code for page in PAGES for code in generate.effect_files(generate.read(page))]
        self.assertTrue(files)
        for text in files:
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                file = Path(folder) / "example.mote"
                file.write_text(text, encoding="utf-8")
                generate.run(self.program, "convert", "campfire", Path(folder) / "campfire.mote")
                check = subprocess.run([self.program, "check", file], capture_output=True, text=True, check=False)
                self.assertEqual((check.returncode, check.stderr), (0, ""))

    def test_every_link_leads_somewhere(self) -> None:
        for page in PAGES:
            for link in links_of(page):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists(), "there is no such file")
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_leads_to_every_page(self) -> None:
        linked = {ROOT / link.partition("#")[0] for link in links_of(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in linked], [])

    def test_the_generated_pages_are_up_to_date(self) -> None:
        for page, text in generate.pages(self.program).items():
            with self.subTest(page.name):
                self.assertEqual(generate.read(page), text, f"docs/{page.name} is stale; run scripts/docs")

    def test_every_picture_of_an_example_can_be_drawn_again(self) -> None:
        pictures = list(generate.example_pictures())
        self.assertCountEqual([picture.file for picture in pictures], ROOT.glob("docs/pictures/*"))
        for picture in pictures:
            with self.subTest(picture.file.name):
                if picture.command[0] == "render":
                    self.assertTrue(picture.effect, "there is no effect file above it")
                else:
                    self.assertTrue((ROOT / f"samples/{picture.command[0].removeprefix('sample_')}.cpp").exists())

    def test_the_pictures_are_small(self) -> None:
        pictures = [file for file in (ROOT / "docs").rglob("*") if file.suffix in (".png", ".gif", ".webp", ".svg")]
        self.assertLess(sum(file.stat().st_size for file in pictures), MOST_PICTURE_BYTES)

    def test_the_samples_use_only_the_public_api(self) -> None:
        for sample in ROOT.glob("samples/**/*.[ch]pp"):
            self.assertIsNone(re.search(r"\bdetail(::|/)", generate.read(sample)), sample.name)


if __name__ == "__main__":
    Manual.program = Path(sys.argv.pop(1))
    unittest.main()
