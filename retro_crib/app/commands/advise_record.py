"""`advise` for a record: the choices of whoever is to move at its end."""

import json
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.commands.advise_figures import chance_columns, option_json
from retro_crib.app.terminal import printable
from retro_crib.players import coach
from retro_crib.players.advice import Option
from retro_crib.players.wording import CONVERTED, WITHOUT_SUITS
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError
from retro_crib.rules.grid import GridDeal


class _Advice(NamedTuple):
    move: str
    option: Option
    grade: str
    reason: str


def advise_on_record(path: Path, *, as_json: bool) -> str:
    deal, seat = _position(path)
    view = coach.view_to_judge(deal, seat)
    by_move: dict[str, _Advice] = {}
    for option in coach.rank(view):
        move = option.move.spell(deal.pack.suited)
        # Without suits, a rank that is held twice would give the same move twice.
        key = move if deal.pack.suited else " ".join(sorted(move.split()))
        if key not in by_move:
            by_move[key] = _Advice(move, option, coach.grade(view, option.loss), coach.reason(view, option.move))
    advice = list(by_move.values())
    if as_json:
        rows = [
            {"move": each.move, **option_json(each.option), "grade": each.grade, "reason": each.reason}
            for each in advice
        ]
        return json.dumps({"file": str(path), "game": view.game, "seat": seat + 1, "options": rows})
    title = f"{printable(str(path))}: seat {seat + 1} to move, at {view.scores[0]}-{view.scores[1]}."
    lines = [title, *_table(advice)]
    if not deal.pack.suited:
        lines.append(WITHOUT_SUITS)
    return "\n".join(lines)


def _table(advice: list[_Advice]) -> list[str]:
    chances_heading, chances = chance_columns([each.option for each in advice])
    lines = [f"{'move':15}{'loss':>6} {chances_heading}"]
    for each, chance in zip(advice, chances, strict=True):
        mark = "*" if each.option.converted else " "
        remark = f"{each.grade}: {each.reason}" if each.grade else each.reason
        lines.append(f"{each.move:15}{each.option.loss:6.2f}{mark}{chance}  {remark}")
    if any(each.option.converted for each in advice):
        lines.append(CONVERTED)
    return lines


def _position(path: Path) -> tuple[Deal, int]:
    """Return the first moment with a choice at the end of a record, and the seat that has it."""
    from retro_crib.app.storage.files import read_record

    record = read_record(path)
    if not record.match.game:
        raise CribError(f"{path}: no cards have been dealt, so there is no move to advise on")
    deal = record.match.deal
    while deal.turn is not None and deal.implied:
        deal = deal.play(deal.turn, deal.implied)
    if deal.turn is None:
        raise CribError(f"{path}: the {'game' if deal.ends_game else 'last deal'} is over, so no one is to move")
    if record.match.bars_help:
        raise CribError(f"{path}: the coach is off, so there is no advice until this game ends")
    for name, is_seen in (("cut", deal.cut_shown), ("die", isinstance(deal, GridDeal) and deal.die)):
        if is_seen and name in record.unstated:
            raise CribError(f"{path}: the last deal has no '{name}' line, and the next move depends on it")
    seats = (deal.turn,) if deal.cut_shown else (deal.turn, 1 - deal.turn)  # Before the cut, either seat may toss.
    for seat in seats:
        is_made_up = f"hand {seat + 1}" in record.unstated or (seat == 1 and deal.pack.unknown)
        if not is_made_up and deal.view(seat).moves():
            return deal, seat
    raise CribError(f"{path}: seat {deal.turn + 1} is to move, and the record does not give all its cards")
