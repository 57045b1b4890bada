"""Prints the licences of all the crates that are built into the program.

usage: notices.py TARGET
"""

import json
import re
import subprocess
import sys
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 100


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def licence_texts(folder: Path) -> list[str]:
    """A crate's own, and those of what it bundles, such as a font."""
    files = [file for file in sorted(folder.rglob("*")) if LICENCE_FILE.match(file.name) and file.is_file()]
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in files if file.suffix != ".rs"]


def main() -> None:
    target = sys.argv[1]
    tree = cargo("tree", "-p", "retort", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    lines = [
        "retort is built with the Rust standard library (MIT OR Apache-2.0, by the Rust Project's contributors),",
        "and with these crates. The texts of their licences follow.\n",
    ]
    users: dict[str, list[str]] = {}
    for package in packages:
        if package["source"] is None or (package["name"], f"v{package['version']}") not in linked:
            continue
        name, texts = f"{package['name']} {package['version']}", licence_texts(Path(package["manifest_path"]).parent)
        if not package["license"] and not texts:
            sys.exit(f"{name} states no licence")
        lines.append(f"{name}: {package['license'] or 'see below'}")
        if not texts:
            authors = ", ".join(package["authors"]) or "its authors"
            lines.append(f"    Copyright {authors} ({package['repository']}). It comes with no text of its own.")
        for text in texts:
            users.setdefault(text, []).append(name)
    for text, names in users.items():
        lines += ["", RULE, ", ".join(dict.fromkeys(names)), RULE, "", text]
    sys.stdout.buffer.write("\n".join(lines).encode() + b"\n")


if __name__ == "__main__":
    main()
