"""Running retort, and keeping the files that the page uses."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .data import HOME

DUELS = {"script": 100_000, "skilled": 100_000}
POLICIES = {"script": "measured", "skilled": "skilled"}
PLAYS = tuple(POLICIES)


@dataclass(frozen=True)
class Run:
    """One command. It keeps its first file as NAME, and any other CSV file as NAME-FILE."""

    name: str
    arguments: str
    """Parted by spaces, with no quoting."""
    duels: int
    files: str = "sweep.csv"

    def play(self, binary: Path) -> None:
        with tempfile.TemporaryDirectory() as out:
            command = [str(binary), *self.arguments.split(), "--duels", str(self.duels), "--out", out]
            # Every run names the play that it is about.
            command += ["--no-skilled"] * (command[1] != "concede")
            subprocess.run(command, cwd=HOME / "scenarios", stdout=subprocess.DEVNULL, check=True)
            files = [Path(out, file) for file in self.files.split()]
            for file in files:
                name = self.name if file.stem == files[0].stem else f"{self.name}-{file.stem}"
                folder = HOME / ("data" if file.suffix == ".csv" else "charts")
                folder.mkdir(exist_ok=True)
                shutil.copyfile(file, folder / f"{name}{file.suffix}")


def seated(policy: str, *sides: str) -> str:
    return " ".join(f"--set sides.{side}.policy={policy}" for side in sides)


def listed(values: Iterable[object]) -> str:
    return ",".join(map(str, values))
