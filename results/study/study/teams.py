"""How much skill makes up for numbers?"""

from collections.abc import Iterator

from .data import Estimate, rate, rows
from .page import Page
from .runs import DUELS, PLAYS, Run, listed, seated

SIZES = (1, 2, 3)
HALF = DUELS["script"] // 2


def evening_bonus(name: str, **where: object) -> str:
    """The bonus that brings the few nearest to an even chance."""
    return min(rows(name, side="few", **where), key=lambda line: abs(float(line["win_rate"]) - 0.5))["bonus"]


def runs() -> Iterator[Run]:
    sweep, bonuses = "sweep teams.toml", "--vary sides.few.bonus=0..8"
    both = seated("skilled", "few", "many")
    sizes = f"{sweep} --vary vars.few={listed(SIZES)} --vary vars.level=5,15"
    yield Run("teams-script", f"{sizes} {bonuses}", HALF)
    yield Run("teams-skilled", f"{sizes} {both}", DUELS["skilled"])
    for size in SIZES[:2]:
        setting = f"--set vars.few={size} --set sides.few.bonus={evening_bonus('teams-script', few=size, level=15)}"
        arguments = f"run teams.toml --set vars.level=15 {setting} {both}"
        yield Run(f"teams-evened-{size}", arguments, DUELS["skilled"], "summary.csv")
    yield Run("teams-everyone", f"{sizes} --set rules.team_turns=everyone", HALF)
    yield Run("alone-script", "run alone.toml", DUELS["script"], "summary.csv")
    yield Run("alone-skilled", f"run alone.toml {both}", DUELS["skilled"], "summary.csv")


def won(play: str, size: int, level: int) -> Estimate:
    unaided = {"bonus": 0} if play == "script" else {}
    return rate(f"teams-{play}", side="few", few=size, level=level, **unaided)


def answer(page: Page) -> None:
    cells = [(play, level) for level in (5, 15) for play in PLAYS]
    head = [
        "against five",
        *(f"{play}, level {level}" for play, level in cells),
        "bonus that evens it, levels 5 and 15",
    ]

    def bonus(size: int, level: int) -> str:
        return evening_bonus("teams-script", few=size, level=level)

    def line(size: int) -> list[object]:
        rates = (won(play, size, level).percent() for play, level in cells)
        return [size, *rates, f"+{bonus(size, 5)}, +{bonus(size, 15)}"]

    page.table("teams", head, map(line, SIZES))
    holds = all(won(play, 3, 5).low > 0.47 and won(play, 2, 5).high < 0.5 for play in PLAYS)
    page.claim("The advice holds at level 5", holds)
    page.claim("at level 15 three are too few", all(won(play, 3, 15).high < 0.45 for play in PLAYS))
    evened = {size: rate(f"teams-evened-{size}", side="few") for size in SIZES[:2]}
    page.claim("A lone skilled player needs less", evened[1].low > 0.5)
    turns = (
        rate("teams-everyone", side="few", few=size, level=level) - won("script", size, level)
        for size in SIZES
        for level in (5, 15)
    )
    page.fill(
        evened_1=evened[1].percent(),
        evened_2=evened[2].percent(),
        alone_script=rate("alone-script", side="few").percent(),
        alone_skilled=rate("alone-skilled", side="few").percent(),
        team_turns=max(turns, key=lambda move: abs(move.value)).points(),
    )
