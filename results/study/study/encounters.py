"""What pays in a diplomatic encounter, and how long does one run?"""

from collections.abc import Iterator
from itertools import pairwise

from .data import EVEN, Estimate, estimate, mean_of, rate, rows
from .page import Page
from .runs import Run, listed, seated

LEVELS = (5, 15, 25)
SCRIPTED, SKILLED = 40_000, 40_000
ASSETS = {"leader": "role=leader", "proof": "proofs=1"}


def runs() -> Iterator[Run]:
    levels = f"sweep delegations.toml --vary vars.level={listed(LEVELS)}"
    blunt = seated("focus-fire", "court")
    yield Run("actions-script", f"{levels} {blunt} --vary sides.party.policy=heal-early,feint-first", SCRIPTED)
    healing = f"sweep delegations.toml {blunt} {seated('heal-early', 'party')}"
    yield Run("defence-rulings", f"{healing} --vary vars.surges=1,7 --vary rules.defence_revives=false,true", SCRIPTED)
    feinting = f"sweep delegations.toml {blunt} {seated('feint-first', 'party')}"
    yield Run("feint-crowds", f"{feinting} --vary vars.size=3,10,20 --vary vars.hit_chance=20,70", SCRIPTED // 8)
    skilled = f"{seated('skilled', 'party')} {seated('heal-early', 'court')}"
    denied = '--vary sides.party.deny=[],["feint"],["defend"]'
    yield Run("actions-skilled", f"{levels} {skilled} {denied}", SKILLED)
    healers = seated("heal-early", "party", "court")
    yield Run("healers", f"{levels} {healers}", SCRIPTED)
    for asset, key in ASSETS.items():
        given = f"--set sides.party.members.envoy.{key}"
        yield Run(f"{asset}-script", f"{levels} {healers} {given}", SCRIPTED)
        yield Run(f"{asset}-skilled", f"{levels} {skilled} {given}", SKILLED)
    for level in LEVELS:
        for policy, duels in (("focus-fire", SCRIPTED), ("heal-early", SCRIPTED), ("skilled", SKILLED // 2)):
            arguments = f"run delegations.toml --set vars.level={level} {seated(policy, 'party', 'court')}"
            yield Run(f"rounds-{policy}-{level}", arguments, duels, "lengths.csv")


def party(name: str, **where: object) -> Estimate:
    return rate(name, side="party", **where)


def skilled(level: int, without: str = "") -> Estimate:
    return party("actions-skilled", level=level, deny=f'["{without}"]' if without else "[]")


def answer(page: Page) -> None:
    def scripted(policy: str) -> list[Estimate]:
        return [party("actions-script", level=level, policy=policy) - EVEN for level in LEVELS]

    def given(asset: str) -> list[Estimate]:
        return [party(f"{asset}-script", level=level) - party("healers", level=level) for level in LEVELS]

    def skilled_gain(action: str) -> list[Estimate]:
        return [skilled(level) - skilled(level, action) for level in LEVELS]

    def skilled_given(asset: str) -> list[Estimate]:
        return [party(f"{asset}-skilled", level=level) - skilled(level) for level in LEVELS]

    gains = {
        "defending": (scripted("heal-early"), skilled_gain("defend")),
        "feinting": (scripted("feint-first"), skilled_gain("feint")),
        **{f"one {it}": (given(it), skilled_given(it)) for it in ASSETS},
    }
    tried = {label: scripts + skilled for label, (scripts, skilled) in gains.items()}
    head = ["points from", *(f"{player}, level {level}" for player in ("script", "skilled") for level in LEVELS)]
    page.table("actions", head, ([label, *map(Estimate.points, it)] for label, it in tried.items()))
    page.claim("Defending pays at every tier", all(it.low > 0 for it in tried["defending"]))
    heroic, *higher = gains["defending"][0]
    page.claim("most at the higher ones", all((it - heroic).low > 0 for it in higher))
    crowds = [estimate(line) - EVEN for line in rows("feint-crowds", side="party")]
    page.claim("Feinting never did", all(it.low < 0 for it in tried["feinting"] + crowds))
    leaders = gains["one leader"][0]
    page.claim("A leader's worth fades", all((low - high).low > 0 for low, high in pairwise(leaders)))
    page.fill(
        defending_25=party("actions-script", level=25, policy="heal-early").percent(),
        crowd=party("feint-crowds", size=20, hit_chance=20).percent(),
        revives=(party("defence-rulings", surges=7, defence_revives="true") - EVEN).points(),
        one_surge=(party("defence-rulings", surges=1, defence_revives="false") - EVEN).points(),
    )
    habits = {"focus-fire": "nobody defends", "heal-early": "both defend the bloodied", "skilled": "both are `skilled`"}
    body = (
        [label, *(mean_of(f"rounds-{policy}-{level}", "length").number() for level in LEVELS)]
        for policy, label in habits.items()
    )
    page.table("rounds", ["mean rounds", *(f"level {level}" for level in LEVELS)], body)
