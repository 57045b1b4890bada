"""Reading the CSV files, and writing their numbers as the page shows them."""

import csv
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
Z95 = 1.959964
Row = dict[str, str]


class StudyError(Exception):
    """The page cannot be made from the CSV files as they are."""


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def __sub__(self, other: "Estimate") -> "Estimate":
        """Takes the two as independent. They share dice, which as a rule makes this too wide."""
        value, reach = self.value - other.value, math.hypot(self.reach, other.reach)
        return Estimate(value, value - reach, value + reach)

    def _with_reach(self, value: str, scale: float, decimals: int) -> str:
        # Rounded up, so that the page never looks surer than the data.
        step = 10**decimals
        return f"{value} ±{math.ceil(self.reach * scale * step) / step:.{decimals}f}"

    def percent(self) -> str:
        return self._with_reach(f"{self.value:.1%}", 100, 1)

    def points(self) -> str:
        return self._with_reach(f"{self.value * 100:+z.1f}", 100, 1)

    def number(self, decimals: int = 1) -> str:
        return self._with_reach(f"{self.value:.{decimals}f}", 1, decimals)


EVEN = Estimate(0.5, 0.5, 0.5)


def rows(name: str, **where: object) -> list[Row]:
    """The rows of data/NAME.csv with these values. A column goes by the last part of its name."""
    with (HOME / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        found = [{key.split(".")[-1]: cell for key, cell in line.items()} for line in csv.DictReader(file)]
    return [line for line in found if all(line[key] == str(value) for key, value in where.items())]


def row(name: str, **where: object) -> Row:
    found = rows(name, **where)
    if len(found) != 1:
        raise StudyError(f"data/{name}.csv has {len(found)} rows with {where}, not one")
    return found[0]


def estimate(line: Row, column: str = "win_rate") -> Estimate:
    return Estimate(float(line[column]), float(line["ci_low"]), float(line["ci_high"]))


def rate(name: str, **where: object) -> Estimate:
    return estimate(row(name, **where))


def mean(counted: Iterable[tuple[float, int]]) -> Estimate:
    """Of values and how often each came up."""
    pairs = list(counted)
    total = sum(count for _, count in pairs)
    middle = sum(value * count for value, count in pairs) / total
    variance = sum((value - middle) ** 2 * count for value, count in pairs) / (total - 1)
    reach = Z95 * math.sqrt(variance / total)
    return Estimate(middle, middle - reach, middle + reach)


def mean_of(name: str, column: str) -> Estimate:
    return mean((float(line[column]), int(line["count"])) for line in rows(name))
