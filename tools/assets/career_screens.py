"""The pages of the player's record, empty and crowded."""

from collections.abc import Iterator
from random import Random

from retro_crib.matches.career import BestHand, Findings, PlayedGame, Sums
from retro_crib.matches.store import OpenMatch
from tools.assets.shots import NewRig, Shot
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of


def career(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("record")
    yield "record-empty", rig
    rig = new(writes=True)
    for seed, level in enumerate((1, 1, 2, 4), 1):
        rig.store.keep(OpenMatch(match_of(settings_of("classic", level=level, start="70 70"), seed)))
        rig.store.keep(OpenMatch(match_of(settings_of("grid", level=level), seed)))
    (rig.folders.matches / "damaged.crib").write_text("retro-crib 1\nnonsense")
    rig.press("record")
    for game in ("classic", "grid"):
        rig.stage.top.show(game, False)
        for page in ("games", "best", "rating", "means"):
            rig.wait(1)
            yield f"record-{game}-{page}", rig
            rig.press("next")
        rig.press("next")
    yield from _crowded_career(new(), "grid", BestHand(132, "to 104", "10C 10D 10H 10S 5D"))
    yield from _crowded_career(new(), "classic", BestHand(29, "hand", "5C 5D 5H JS 5S"))


def _crowded_career(rig: Rig, game: str, hand: BestHand) -> Iterator[Shot]:
    """Show more games, higher scores and longer names than anyone is likely to have."""
    dice = Random(1)
    parts = ("pegging", "hand", "lines", "crib") if game == "classic" else ("lines", "crib")
    sums = {f"{role} {part}": Sums(dice.randrange(30), 24, 1, 1) for role in ("dealer", "pone") for part in parts}
    ends = [(0, 1), (0, 1), (1, 1), *([(0, 2), (1, 2), (0, 3)] if game == "classic" else [(None, 0)])]

    def one(year: int, level: int, names: tuple[str, str] = ("", "")) -> PlayedGame:
        loss = dice.uniform(0, 2 - year / 15)
        winner, worth = dice.choice(ends)
        return PlayedGame(
            key="",
            file="",
            game=game,
            date=f"{2000 + year}-12-25",
            level=level,
            names=names,
            helped=True,
            over=True,
            winner=winner,
            worth=worth,
            best_hands=(hand,),
            sums=sums,
            loss=loss,
        )

    games = [one(n // 1000, dice.randint(1, 4)) for n in range(25000)]
    people = {("Al", "Jo"): 2, ("", ""): 1, ("Ann", "Bob"): 7, ("Wilhelmina Featherstonehaugh-Ponsonby", "Bo"): 2500}
    games += [one(25, 0, names) for names, count in people.items() for _ in range(count)]
    rig.career.findings = Findings(games, skipped=1234)
    rig.career.scan = lambda stopped: rig.career.findings
    rig.press("record", "helped", "helped")
    for page in ("games", "best", "rating", "means", "pairs"):
        yield f"record-crowded-{game}-{page}", rig
        rig.press("next")
