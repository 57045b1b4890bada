"""When should one concede?"""

from collections.abc import Iterator

from .data import Estimate, rate, rows
from .page import Page
from .runs import DUELS, PLAYS, POLICIES, Run, listed, seated

HABITS = ("always-concede", "always-raise", "measured", "skilled")


def runs() -> Iterator[Run]:
    habits = f"sweep equals.toml --vary sides.hero.policy={listed(HABITS)}"
    yield Run("habits-script", habits, 5 * DUELS["skilled"])
    yield Run("habits-skilled", f"{habits} {seated('skilled', 'rival')}", 2 * DUELS["skilled"])
    stubborn = f"run equals.toml {seated('skilled', 'hero', 'rival')} --set sides.hero.deny=['concede']"
    yield Run("stubborn-skilled", stubborn, 2 * DUELS["skilled"], "summary.csv")
    thresholds = f"sweep equals.toml {seated('threshold', 'hero')} --vary vars.nerve=0%..100%:5%"
    yield Run("thresholds", f"{thresholds} --vary rules.concede_edges=0,1", DUELS["script"])
    chart = f"concede equals.toml --side hero {seated('skilled', 'rival')}"
    yield Run("concede", chart, 100, "concede_1.csv concede_1.png")


def answer(page: Page) -> None:
    def won(play: str, habit: str) -> Estimate:
        return rate(f"habits-{play}", side="hero", policy=habit)

    def threshold(nerve: str, edges: int = 1) -> Estimate:
        return rate("thresholds", side="hero", nerve=nerve, concede_edges=edges)

    body = ([f"`{POLICIES[play]}`", *(won(play, habit).percent() for habit in HABITS)] for play in PLAYS)
    page.table("habits", ["the hero wins, against", *(f"`{habit}`" for habit in HABITS)], body)
    best = max(rows("thresholds", side="hero", concede_edges=1), key=lambda line: float(line["win_rate"]))["nerve"]
    raising = threshold("0%") - threshold(best)
    first = min(int(line["needed"]) for line in rows("concede", choice="concede"))
    stubborn = rate("stubborn-skilled", side="hero") - won("skilled", "skilled")
    conceding = won("script", "always-concede") - threshold(best)
    meek = won("skilled", "always-concede") - won("skilled", "measured")
    page.claim("only when a counter is nearly hopeless", first >= 18 and int(best.rstrip("%")) <= 20)
    page.claim("Giving way too often is the worse fault", conceding.high < raising.low and meek.high < stubborn.low)
    page.fill(
        stubborn=stubborn.points(),
        last_raise=first - 1,
        best_nerve=best,
        raising=raising.points(),
        conceding=conceding.points(),
        meek=won("skilled", "always-concede").percent(),
        raising_no_edge=(threshold("0%", 0) - threshold(best, 0)).points(),
    )
