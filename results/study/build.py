"""Rebuilds the study: builds retort, plays every run, and fills the page from the CSV files."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from study import conceding, encounters, petition, tactics, teams, tiers
from study.data import HOME, StudyError
from study.page import Page

ROOT = HOME.parent.parent
QUESTIONS = {
    module.__name__.removeprefix("study."): module
    for module in (tiers, conceding, tactics, teams, encounters, petition)
}
FINDINGS = re.compile(r"(?<=<!-- findings -->\n).*?(?=<!-- /findings -->)", re.DOTALL)


def play(binary: Path | None, questions: list[str]) -> None:
    if binary is None:
        subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=ROOT, check=True)
        binary = ROOT / "target/release/retort"
    for question in questions:
        for run in QUESTIONS[question].runs():
            print(f"{question}: {run.name}", flush=True)
            run.play(binary.resolve())


def pages() -> dict[Path, str]:
    """What each page should hold, by the CSV files."""
    page = Page()
    for question in QUESTIONS.values():
        question.answer(page)
    study, findings = page.render("study.md", "findings.md")
    wanted, readme = {HOME / "README.md": study}, ROOT / "README.md"
    if readme.exists():
        wanted[readme] = FINDINGS.sub(lambda _: findings, readme.read_text(encoding="utf-8"))
    return wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="use this retort, and do not build one")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--only", nargs="+", choices=QUESTIONS, default=list(QUESTIONS), help="play only these questions")
    mode.add_argument("--fill", action="store_true", help="play nothing, and fill the pages again")
    mode.add_argument("--check", action="store_true", help="play nothing, and fail if pages and CSV files differ")
    options = parser.parse_args()
    if not (options.fill or options.check):
        play(options.binary, options.only)
    for path, text in pages().items():
        if not options.check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            raise StudyError(f"{path} is not what its template and the CSV files give; run with --fill")


if __name__ == "__main__":
    try:
        main()
    except (StudyError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
