"""What is each advantage tier worth?"""

from collections.abc import Iterator

from .data import EVEN, Estimate, estimate, rate, row, rows
from .page import Page
from .runs import DUELS, PLAYS, Run, listed, seated

TARGETS = {
    "extreme-advantage": 80,
    "significant-advantage": 65,
    "significant-disadvantage": 35,
    "extreme-disadvantage": 20,
}
"""The win rates, in percent, that would be even steps."""
SIZES = ("significant", "extreme")
PARTS = [f"{size}-{part}" for size in SIZES for part in ("multiplier", "edges")]
LEVELS = (1, 10, 20)


def tuned(tier: str) -> tuple[str, str]:
    line = rows(f"even-{tier}", choice="for all")[0]
    return line["multiplier"], line["edges"]


def runs() -> Iterator[Run]:
    vary = "sweep equals.toml --vary sides.hero.advantage="
    every = listed([*list(TARGETS)[:2], "none", *list(TARGETS)[2:]])
    both = seated("skilled", "hero", "rival")
    yield Run("tiers-script", f"{vary}{every} --vary vars.level=1..20", DUELS["script"], "sweep.csv sweep.png")
    yield Run("tiers-skilled", f"{vary}{every} --vary vars.level={listed(LEVELS)} {both}", DUELS["skilled"])
    yield Run("parts-script", f"{vary}{listed(PARTS)} --vary vars.level={listed(LEVELS)}", DUELS["script"])
    yield Run("parts-skilled", f"{vary}{listed(PARTS)} --vary vars.level=10 {both}", DUELS["skilled"])
    readings = "--vary rules.rounding=down,up --vary rules.reroll=new,better"
    yield Run("tiers-rulings", f"{vary}{listed(TARGETS)} --vary vars.level=1,10 {readings}", DUELS["script"])
    trial = "equals.toml --set sides.hero.advantage=trial"
    for tier, target in TARGETS.items():
        multipliers, edges = ("1..1.5:0.1", "0..8") if target > 50 else ("0.5..1:0.1", "-3..0")
        grid = f"--vary rules.advantage.trial.multiplier={multipliers} --vary rules.advantage.trial.edges={edges}"
        across = "--across vars.level=1,5,10,15,20"
        yield Run(f"even-{tier}", f"tune {trial} {grid} --target hero={target}% {across}", 20_000, "tune.csv")
        setting = "--set rules.advantage.trial={{multiplier={},edges={}}}".format(*tuned(tier))
        arguments = f"run {trial} {setting} --set vars.level=10 {both}"
        yield Run(f"even-{tier}-skilled", arguments, DUELS["skilled"], "summary.csv")


def won(play: str, tier: str, level: int) -> Estimate:
    return rate(f"{'parts' if tier in PARTS else 'tiers'}-{play}", side="hero", advantage=tier, level=level)


def gain(play: str, tier: str, level: int) -> Estimate:
    return won(play, tier, level) - EVEN


def answer(page: Page) -> None:
    cells = [(play, level) for play in PLAYS for level in LEVELS]
    head = ["the hero wins, with", *(f"{play}, level {level}" for play, level in cells)]
    body = ([tier, *(won(play, tier, level).percent() for play, level in cells)] for tier in [*TARGETS, "none"])
    page.table("tiers", head, body)
    page.fill(
        significant_1=won("skilled", "significant-advantage", 1).percent(),
        significant_20=won("skilled", "significant-advantage", 20).percent(),
        skilled_stray=max((gain("skilled", "none", level) for level in LEVELS), key=lambda it: abs(it.value)).points(),
    )
    ends = {(play, tier): (gain(play, tier, 1), gain(play, tier, 20)) for play in PLAYS for tier in TARGETS}
    page.claim("Every tier matters more at high level", all(abs(b.value) > abs(a.value) for a, b in ends.values()))
    unsure = [cell for cell, (a, b) in ends.items() if abs(b.value) - abs(a.value) <= (b - a).reach]
    page.claim("within the error for a skilled player", unsure == [("skilled", "significant-disadvantage")])
    answer_parts(page)
    answer_steps(page)

    def ruled(tier: str, level: int, rounding: str = "down", reroll: str = "new") -> Estimate:
        return rate("tiers-rulings", side="hero", advantage=tier, level=level, rounding=rounding, reroll=reroll)

    def most(level: int, **reading: str) -> str:
        moves = (ruled(tier, level, **reading) - ruled(tier, level) for tier in TARGETS)
        return max(moves, key=lambda move: abs(move.value)).points()

    page.fill(rounding_1=most(1, rounding="up"), reroll=most(10, reroll="better"))


def answer_parts(page: Page) -> None:
    cells = [(size, play) for size in SIZES for play in PLAYS]
    kinds = {
        "advantage": "the advantage",
        "multiplier": "its multiplier alone",
        "edges": "its edges alone",
        "disadvantage": "the disadvantage",
    }
    body = (
        [label, *(gain(play, f"{size}-{kind}", 10).points() for size, play in cells)] for kind, label in kinds.items()
    )
    page.table("parts", ["points at level 10", *(f"{size}, {play}" for size, play in cells)], body)
    leads = (gain(play, f"{size}-multiplier", 10) - gain(play, f"{size}-edges", 10) for size, play in cells)
    page.claim("The multiplier does most of the work", all(lead.low > 0 for lead in leads))
    uses = (gain("skilled", f"{size}-edges", 10) - gain("script", f"{size}-edges", 10) for size in SIZES)
    page.claim("skilled players get more from edges", all(use.low > 0 for use in uses))
    gaps = (
        gain(play, "significant-advantage", level) - (EVEN - won(play, "significant-disadvantage", level))
        for play in PLAYS
        for level in (10, 20)
    )
    page.claim("From level 10, a significant advantage gives more", all(it.low > 0 for it in gaps))
    ratios = (
        gain(play, "extreme-advantage", 10).value / -gain(play, "extreme-disadvantage", 10).value for play in PLAYS
    )
    page.claim("The extreme pair are nearer to a mirror", all(1 / 1.25 < ratio < 1.25 for ratio in ratios))


def answer_steps(page: Page) -> None:
    def line(tier: str, target: int) -> list[str]:
        multiplier, edges = tuned(tier)
        script = (rate(f"even-{tier}", choice="for all", level=level) for level in LEVELS)
        skilled = estimate(row(f"even-{tier}-skilled", side="hero"))
        return [tier, f"{target}%", f"x{multiplier}, {int(edges):+} edges", *map(Estimate.percent, (*script, skilled))]

    head = ["tier", "aim", "best values", *(f"script, level {level}" for level in LEVELS), "skilled, level 10"]
    page.table("steps", head, (line(tier, target) for tier, target in TARGETS.items()))
    misses = (
        abs(float(it["win_rate"]) - float(it["target"]))
        for tier in TARGETS
        for it in rows(f"even-{tier}", choice="for all")
    )
    page.claim("No values that were tried hold at every level", max(misses) > 0.05)
    page.claim(
        "Edges alone come nearest for the significant tiers",
        {tuned(it)[0] for it in TARGETS if "significant" in it} == {"1"},
    )
    overshoots = (
        abs(rate(f"even-{it}-skilled", side="hero").value - 0.5) > abs(aim / 100 - 0.5) for it, aim in TARGETS.items()
    )
    page.claim("Skilled players overshoot them", all(overshoots))
