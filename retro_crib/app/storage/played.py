"""What the ledger keeps of each game in a record."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from retro_crib.matches.career import BEST, BestHand, Played
from retro_crib.record.lines import SEATS, words
from retro_crib.record.record import Record
from retro_crib.record.same_cards import next_pack
from retro_crib.rules.cards import spell
from retro_crib.rules.classic import SHOWS, ClassicDeal
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game, Match
from retro_crib.rules.shuffle import UNSTATED

_PARTS = {"heels": "pegging", "play": "pegging", "go": "pegging", "row": "lines", "column": "lines"}
_PARTS |= {"hand": "hand", "crib": "crib"}


def played(game: Game, file: str, undated: str) -> Played:
    """All that the game itself can tell; `placed` adds the rest."""
    settings, first = game.settings, game.deals[0]
    opening = settings.game, settings.date, settings.level, settings.target, settings.start, settings.names
    feats = sorted((feat for deal in game.deals for feat in _feats(deal)), key=lambda feat: -feat.points)
    return Played(
        key=repr((opening, first.dealer, first.pack.hands)),
        file=file,
        game=settings.game,
        date=settings.date or undated,
        level=0 if settings.two_people else settings.level,
        names=settings.names,
        helped=game.helped,
        over=game.over,
        winner=game.winner,
        worth=game.worth,
        feats=tuple(feats[:BEST]),
        sums=_sums(game),
    )


def placed(game: Played, record: Record, number: int) -> Played:
    """With what only its place in the record and its own lines tell."""
    (first, settings), *later = record.starts[number : number + 2]
    again = not number and next_pack(Record(Match(settings), record.lines[:first])) != UNSTATED  # the same cards
    levels = set()
    for line in record.lines[first : later[0].line if later else None]:
        word, rest = words(line, settings.names)
        if word in SEATS:
            levels.add(settings.level)
        elif word in ("level", "name"):
            settings = settings.set(word, rest)
    key = sha256(f"{game.key} {number} {again}".encode()).hexdigest()[:16]
    return game._replace(key=key, level=game.level and min(levels, default=game.level))


def _feats(deal: Deal) -> Iterator[BestHand]:
    own = [event for event in deal.events if event.seat == 0]
    if isinstance(deal, ClassicDeal):
        yield from (
            BestHand(total(each.items), each.kind, spell(each.cards)) for each in own if each.kind in ("hand", "crib")
        )
    elif deal.turn is None:
        line = max((event for event in own if event.line), key=lambda event: total(event.items))
        yield BestHand(deal.scores[0] - deal.start[0], f"to {deal.scores[1] - deal.start[1]}", spell(line.cards))


def _sums(game: Game) -> dict[str, list[int]]:
    """Over whole deals alone: one that the game's end cut short would lower every mean."""
    sums: dict[str, list[int]] = {}
    for deal in game.deals:
        classic = isinstance(deal, ClassicDeal)
        if deal.turn is not None or (isinstance(deal, ClassicDeal) and deal.shown < SHOWS):
            continue
        points = Counter({(seat, "pegging"): 0 for seat in (0, 1)} if classic else {})
        for event in deal.events:
            if event.kind in _PARTS:
                points[event.seat, _PARTS[event.kind]] += total(event.items)
        for (seat, part), made in points.items():
            figures = sums.setdefault(f"{'dealer' if seat == deal.dealer else 'pone'} {part}", [0, 0, 0, 0])
            figures[seat] += made
            figures[2 + seat] += 1
    return sums
