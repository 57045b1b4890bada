"""The same petition under all four systems, and whether Mouse Guard's best script is all attacks."""

from collections.abc import Callable, Iterator

from .data import Estimate, Row, estimate, mean, mean_of, rate, row, rows
from .page import Page
from .runs import DUELS, PLAYS, POLICIES, Run, listed, seated

SYSTEMS = {
    "duel": "verbal duel",
    "encounter": "diplomatic encounter",
    "challenge": "skill challenge",
    "argument": "scripted argument",
}
RIVALS = ("random", "measured", "always-defend", "always-feint", "always-maneuver", "skilled")
DICE = (2, 4, 6)


def runs() -> Iterator[Run]:
    for system in SYSTEMS:
        scenario = f"petition-{system}.toml"
        sides = ["petitioner"] if system == "challenge" else ["petitioner", "duke"]
        files = "lengths.csv summary.csv" + " lead_changes.csv" * (len(sides) - 1)
        files += " tactics.csv decisions.csv" * (system == "duel")
        for play in PLAYS:
            name, seats, duels = f"petition-{system}-{play}", seated(POLICIES[play], *sides), DUELS[play]
            yield Run(name, f"report {scenario} --no-expert {seats}", duels, files)
            for change, setting in (("bonus", "sides.petitioner.bonus=2"), ("junior", "vars.junior=1")):
                yield Run(f"{name}-{change}", f"run {scenario} {seats} --set {setting}", duels, "summary.csv")
        policies = "--vary sides.petitioner.policy=random,measured,skilled"
        yield Run(f"petition-{system}-policies", f"sweep {scenario} {policies}", 3 * DUELS["skilled"])
    rivals = f"--vary sides.duke.policy={listed(RIVALS)} --vary vars.dice={listed(DICE)}"
    attacking = f"sweep petition-argument.toml {seated('always-attack', 'petitioner')} {rivals}"
    yield Run("attacking", attacking, DUELS["script"])


def won(name: str, **where: object) -> Estimate:
    return rate(f"petition-{name}", side="petitioner", **where)


def rolls(system: str, play: str) -> str:
    """The mean number of checks or tests. Damage rolls are left out."""
    name = f"petition-{system}-{play}"
    if system == "duel":
        checks = sum(int(it["opened"]) + int(it["raised"]) for it in rows(f"{name}-tactics"))
        rerolls = sum(int(it["edges_spent"]) for it in rows(f"{name}-decisions"))
        return f"{(checks + rerolls) / int(row(f'{name}-summary', side='duke')['duels']):.1f}"

    def made(line: Row) -> int:
        steps = int(line["length"])
        # The petitioner acts first, so the duke has no turn in the round that she wins.
        encounter = 2 * steps - (line["side"] == "petitioner")
        # An argument has a test for each disposition, and at most two for each pair of actions.
        return {"challenge": steps, "encounter": encounter, "argument": 2 + 2 * steps}[system]

    return "up to " * (system == "argument") + mean((made(it), int(it["count"])) for it in rows(name)).number()


def lead_changes(system: str, play: str) -> str:
    if system == "challenge":
        return "no rival"
    return mean_of(f"petition-{system}-{play}-lead_changes", "changes").number(2)


def over_random(system: str, play: str) -> Estimate:
    return won(f"{system}-policies", policy=POLICIES[play]) - won(f"{system}-policies", policy="random")


def answer(page: Page) -> None:
    measures: dict[str, Callable[[str, str], str]] = {
        "she wins": lambda system, play: won(f"{system}-{play}-summary").percent(),
        "points from +2": lambda system, play: (
            won(f"{system}-{play}-bonus") - won(f"{system}-{play}-summary")
        ).points(),
        "she wins when weaker": lambda system, play: won(f"{system}-{play}-junior").percent(),
        "rolls": rolls,
        "changes of lead": lead_changes,
        "points over random play": lambda system, play: over_random(system, play).points(),
    }
    body = (
        [label * (play == "script"), play, *(measure(system, play) for system in SYSTEMS)]
        for label, measure in measures.items()
        for play in PLAYS
    )
    page.table("petition", ["", "play", *SYSTEMS.values()], body)
    others = [system for system in SYSTEMS if system != "encounter"]
    page.claim(
        "The diplomatic encounter rewards good play most",
        all((over_random("encounter", play) - over_random(it, play)).low > 0 for it in others for play in PLAYS),
    )
    page.claim(
        "the skill challenge is kindest to the weaker side",
        all(
            won(f"challenge-{play}-junior").low > won(f"{it}-{play}-junior").high
            for it in SYSTEMS.keys() - {"challenge"}
            for play in PLAYS
        ),
    )
    answer_attacking(page)


def score(rival: str, dice: int) -> Estimate:
    """Of attacking every time, with half a win for an argument that nobody wins."""
    line = row("attacking", side="petitioner", policy=rival, dice=dice)
    duels, wins, halves = int(line["duels"]), int(line["wins"]), int(line["ties"]) + int(line["unfinished"])
    if wins == duels:
        # With no spread to go by, the win rate's own interval serves.
        return estimate(line)
    return mean([(1, wins), (0.5, halves), (0, duels - wins - halves)])


def answer_attacking(page: Page) -> None:
    body = ([f"skill {dice}", *(score(rival, dice).percent() for rival in RIVALS)] for dice in DICE)
    page.table("attacking", ["its score against", *(f"`{rival}`" for rival in RIVALS)], body)
    scripts = (score(rival, dice) for rival in RIVALS[:-1] for dice in DICE)
    page.claim("It beats every script that was tried", all(it.low > 0.5 for it in scripts))
    page.claim("`skilled` gains less than a point on it", all(score("skilled", dice).low > 0.49 for dice in DICE))
