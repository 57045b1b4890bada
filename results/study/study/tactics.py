"""Which tactics are worth a skill?"""

from collections.abc import Iterator

from .data import Estimate, rate
from .page import Page
from .runs import DUELS, Run, listed, seated

TACTICS = (
    "allegory",
    "baiting",
    "emotional_appeal",
    "flattery",
    "logic",
    "mockery",
    "presence",
    "red_herring",
    "rhetoric",
    "wit",
)


def holding(*tactics: str) -> str:
    return "{" + listed(f"{tactic}=12" for tactic in ("x", "y", "z", *tactics)) + "}"


def runs() -> Iterator[Run]:
    sweep = f"sweep fourth-skill.toml --vary sides.hero.tactics={listed([holding(), *map(holding, TACTICS)])}"
    yield Run("tactics-script", f"{sweep} --vary vars.level=5,15", DUELS["script"])
    both = seated("skilled", "hero", "rival")
    yield Run("tactics-skilled", f"{sweep} --vary vars.level=5 {both}", 2 * DUELS["skilled"])


def gain(tactic: str, play: str, level: int) -> Estimate:
    name = f"tactics-{play}"
    after, before = (rate(name, side="hero", level=level, tactics=held) for held in (holding(tactic), holding()))
    return after - before


def answer(page: Page) -> None:
    cells = [("skilled", 5), ("script", 5), ("script", 15)]
    ranked = sorted(TACTICS, key=lambda tactic: -gain(tactic, "skilled", 5).value)
    body = ([tactic.replace("_", " "), *(gain(tactic, *cell).points() for cell in cells)] for tactic in ranked)
    page.table("tactics", ["points from adding", *(f"{play}, level {level}" for play, level in cells)], body)

    def best(play: str, level: int) -> set[str]:
        return set(sorted(TACTICS, key=lambda tactic: gain(tactic, play, level).value)[-2:])

    on_top = all(best(*it) == {"emotional_appeal", "presence"} for it in cells)
    page.claim("Emotional appeal and presence are the top two however they are played", on_top)
    above = (gain("flattery", *cell) - gain(tactic, *cell) for tactic in TACTICS for cell in cells)
    page.claim("No tactic is surely worth less than flattery", all(it.low <= 0 for it in above))
    page.claim("it harms the script", all(gain("flattery", *cell).high < 0 for cell in cells[1:]))
    level = all((gain(it, "skilled", 5) - gain("flattery", "skilled", 5)).low < 0 for it in ("mockery", "rhetoric"))
    page.claim("mockery and rhetoric do no better", level)
    page.claim("even rhetoric pays", gain("rhetoric", "script", 15).low > 0)
