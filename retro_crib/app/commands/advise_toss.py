"""`advise` for six cards: every toss, with the parts of its worth."""

import json
from typing import TYPE_CHECKING

from retro_crib.app.commands.advise_figures import chance_columns, option_json
from retro_crib.players.wording import WITHOUT_SUITS
from retro_crib.rules.cards import Written, spell, without
from retro_crib.rules.stakes import OPEN_STAKES
from retro_crib.rules.views import ClassicView

if TYPE_CHECKING:
    from retro_crib.players.classic.analysis import Toss


def advise_on_toss(view: ClassicView, hand: Written, *, at_score: bool, as_json: bool) -> str:
    from retro_crib.players.classic.analysis import by_chance, by_points  # numpy would slow every other command.

    tosses = by_chance(view, hand.suited) if at_score else by_points(view, hand.suited)
    return _as_json(hand, tosses) if as_json else _as_text(view, hand, tosses)


def _as_json(hand: Written, tosses: "list[Toss]") -> str:
    options = []
    for toss in tosses:
        option: dict[str, object] = {
            "toss": hand.names(toss.cards),
            "hand": round(toss.hand, 6),
            "crib": round(toss.crib, 6),
            "play": round(toss.play, 6),
            "value": round(toss.value, 6),
        }
        if toss.option:
            option.update(option_json(toss.option))
        options.append(option)
    return json.dumps({"options": options})


def _as_text(view: ClassicView, hand: Written, tosses: "list[Toss]") -> str:
    title = "Your crib: value = hand + crib + play." if view.dealer else "Their crib: value = hand - crib + play."
    heading = f"{'toss':9}{'keep':16}{'hand':>6}{'crib':>7}{'play':>7}{'value':>7}"
    rows = []
    for exact in tosses:
        toss = exact.rounded()
        tossed = spell(toss.cards, hand.suited)
        kept = spell(without(view.hand, toss.cards), hand.suited)
        rows.append(f"{tossed:9}{kept:16}{toss.hand:6.2f}{toss.crib:7.2f}{toss.play:+7.2f}{toss.value:7.2f}")

    options = [toss.option for toss in tosses if toss.option]
    if options:
        title += f" Ranked by games won from {view.scores[0]}-{view.scores[1]} in a game to {view.target}."
        if view.stakes != OPEN_STAKES:
            title += f" A skunk is worth {view.stakes.wins[1]:.3g} wins."
        chances_heading, chances = chance_columns(options)
        heading += chances_heading
        rows = [row + chance for row, chance in zip(rows, chances, strict=True)]
    if not hand.suited:
        rows = [*dict.fromkeys(rows), WITHOUT_SUITS]  # A rank that is held twice gives the same row twice.
    return "\n".join([title, heading, *rows])
