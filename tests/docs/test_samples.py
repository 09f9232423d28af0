"""Every code sample in the README and docs/ works.

- A `c` or `cpp` block with a main() is compiled and run, and must succeed. If "It prints:" and a
  `text` block come next, that is its output.
- Any other `c` or `cpp` block is an excerpt of a source file in examples/ or tests/.
- A `console` block is "$ build/PROGRAM ARGUMENTS", and then what that prints.
"""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MTGQST_BUILD"])
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMPILERS = {"c": os.environ["MTGQST_CC"], "cpp": os.environ["MTGQST_CXX"]}
BLOCK = re.compile(
    r"^```(?P<language>\w*)\n(?P<code>.*?)^```\n(\nIt prints:\n\n```text\n(?P<output>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)


def blocks(*languages):
    return [
        (page.name, block)
        for page in PAGES
        for block in BLOCK.finditer(page.read_text(encoding="utf-8"))
        if block["language"] in languages
    ]


def is_program(block):
    return "int main(" in block["code"]


def without_layout(code):
    return " ".join(code.split())


class Samples(unittest.TestCase):
    maxDiff = None

    def output_of(self, command, **options):
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", check=False, **options
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def compile_and_run(self, language, code):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, f"sample.{language}")
            source.write_text(code, encoding="utf-8")
            flags = ["-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
            libraries = [f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lmtgqst", "-lm"]
            compiler = shlex.split(COMPILERS[language])
            self.output_of([*compiler, *flags, source, *libraries], cwd=folder)
            return self.output_of(["./a.out"], cwd=folder)

    def test_programs_run(self):
        programs = [(page, block) for page, block in blocks(*COMPILERS) if is_program(block)]
        self.assertIn("README.md", dict(programs))
        for page, block in programs:
            with self.subTest(page=page):
                output = self.compile_and_run(block["language"], block["code"])
                if block["output"]:
                    self.assertEqual(output, block["output"])

    def test_excerpts_are_from_real_programs(self):
        sources = [
            without_layout(path.read_text(encoding="utf-8"))
            for folder in ("examples", "tests")
            for path in (ROOT / folder).rglob("*")
            if path.suffix in (".c", ".cpp")
        ]
        for page, block in blocks(*COMPILERS):
            excerpt = without_layout(block["code"])
            with self.subTest(page=page):
                self.assertTrue(is_program(block) or any(excerpt in s for s in sources), excerpt)

    def test_commands_print_what_is_shown(self):
        commands = blocks("console")
        self.assertTrue(commands)
        for page, block in commands:
            line, _, shown = block["code"].partition("\n")
            program, *arguments = shlex.split(line.removeprefix("$ build/"))
            with self.subTest(page=page, program=program):
                self.assertEqual(self.output_of([BUILD / program, *arguments], cwd=ROOT), shown)

    def test_every_name_of_the_interface_exists(self):
        name = re.compile(r"\bmtgqst_\w+(?=\(\))")
        headers = "".join(h.read_text(encoding="utf-8") for h in ROOT.glob("include/mtgqst/*"))
        for page in PAGES:
            for function in name.findall(page.read_text(encoding="utf-8")):
                self.assertTrue(f"{function}(" in headers, f"{page.name} names {function}()")

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text(encoding="utf-8")
        for page in PAGES[1:]:
            self.assertTrue(f"](docs/{page.name}) |" in readme, f"README.md lacks {page.name}")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")


if __name__ == "__main__":
    unittest.main()
