"""Practice: a newcomer's first day, and a month of it."""

from collections.abc import Iterator
from concurrent.futures import Future
from datetime import timedelta
from random import Random

from retro_crib.matches.store import OpenMatch
from retro_crib.players import choose, coach
from retro_crib.practice.counting import Hand
from retro_crib.practice.results import Counted, DaysDeal, DaysHand, Retried, Tossed
from retro_crib.record.reader import read
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.grid.days_deal import DaysDealTable
from retro_crib.scenes.practice.count import CountAnswer, CountQuestion
from retro_crib.scenes.practice.outcome import Outcome
from retro_crib.scenes.practice.toss import TossQuestion
from retro_crib.scenes.ui.platform import at_once
from tools.assets.shots import NewRig, Shot
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of

# The player gives away two fives, passes over a run, counts the hand short, and loses.
BLUNDERS = (
    "retro-crib 1;game classic;target 31;start 21 8;pegging manual;deal 2;"
    "hand 1 5C 5D 7H 8S 2C 9D;hand 2 5H JS QH QS KH 8D;cut 10C;1 toss 5C 5D;2 toss 5H JS;"
    "1 play 7H;2 play 8D;1 play 2C;2 play QH;1 play 8S;2 play QS;1 play 9D;2 play KH;"
    "1 claim hand 4;2 claim hand 2;2 claim crib 20"
)


def toss(rig: Rig, place: int) -> None:
    """Answer with the toss that the coach ranks in this place, from 0."""
    rig.press(*map(str, coach.rank(rig.stage.top.view)[place].move.cards), "toss")


def lay(rig: Rig, level: int = 1) -> None:
    rig.press(cell_name(choose(rig.table.view.own, level).cell))


def answer_mistake(rig: Rig, *, rightly: bool) -> None:
    scene = rig.stage.top
    if rig.scene is TossQuestion:
        toss(rig, 0 if rightly else -1)
    elif rig.scene is CountQuestion:
        rig.press(str(scene.hand.points if rightly else 19))
    else:
        move = coach.rank(scene.view.own)[0 if rightly else -1].move
        rig.press(cell_name(move.cell) if move.verb == "place" else str(move.cards[0]))


def practice(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("practice")
    yield "practice-new", rig
    rig.press("record")
    yield "practice-record-empty", rig
    rig.press("close")
    _practise_for_a_month(rig)
    for part in (_days_questions, _counting, _tosses):
        yield from part(rig)
    yield "practice", rig
    rig.press("record")
    yield "practice-record", rig
    yield from _mistakes(new)
    rig = new()
    rig.folders.matches.mkdir()
    rig.folders.practice.write_text("retro-crib practice 1\nnonsense\n")
    rig.press("practice")
    yield "practice-damaged", rig


def _practise_for_a_month(rig: Rig) -> None:
    dice = Random(1)
    journal = rig.library.practice.journal
    cells = tuple(cell for cell in range(25) if cell != 12)
    for ago in (*range(30, 20, -1), 18, 17, 14, *range(12, 0, -1)):
        day = rig.library.practice.today() - timedelta(ago)
        journal.add(Counted(day, 14 - ago // 3 - dice.randrange(4), 1, ("fifteen",)))
        journal.add(DaysHand(day, ago % 3 > 0, 0.4, parse_cards("AC KD")))
        journal.add(DaysDeal(day, (40, 35 + ago // 3), cells, (42, 35), cells))
        journal.add(Retried(day, f"{ago:016x}", is_right=True))
        for _ in range(4):
            is_good = dice.randrange(45) > ago
            journal.add(Tossed(day, is_good, 0.0 if is_good else 1.1))


def _days_questions(rig: Rig) -> Iterator[Shot]:
    rig.press("hand")
    rig.press(str(rig.stage.top.hand[1]))
    rig.stage.top.focus = str(rig.stage.top.hand[4])
    rig.stage.touch()
    yield "practice-hand", rig
    rig.press(str(rig.stage.top.hand[4]), "toss")
    yield "practice-hand-answer", rig
    rig.press("next", "deal")
    while rig.table.view.placed < 10:
        lay(rig)
    yield "practice-deal", rig
    while rig.scene is DaysDealTable:
        lay(rig)
    yield "practice-deal-result", rig
    rig.press("close")


def _counting(rig: Rig) -> Iterator[Shot]:
    rig.press("counting")
    for _ in range(15):
        rig.wait(1.4)
        rig.press(str(rig.stage.top.hand.points))
    rig.keys("8")
    yield "practice-count", rig
    for name, cards, claimed in (("missed", "2C 3D JS KH 9S", 3), ("long", "4C 5D 5H 6S 6C", 22)):
        *held, starter = parse_cards(cards)
        remark = "It costs 5 seconds. The clock waits while you look."
        rig.stage.push(CountAnswer(rig.context, Hand(tuple(held), starter), claimed, remark))
        yield f"practice-count-{name}", rig
        rig.press("next")
    rig.wait(60)
    yield "practice-count-best", rig
    rig.press("close")


def _tosses(rig: Rig) -> Iterator[Shot]:
    rig.press("tosses")
    toss(rig, 0)
    yield "practice-toss-best", rig
    rig.press("next")
    while rig.scene is not Outcome:
        toss(rig, 1)
        rig.press("next")
    yield "practice-tosses-over", rig
    rig.press("close")


def _mistakes(new: NewRig) -> Iterator[Shot]:
    rig = new(writes=True)
    rig.store.keep(OpenMatch(read(BLUNDERS.split(";"))))
    rig.press("practice", "mistakes")
    while rig.scene is not Outcome:
        name = {TossQuestion: "toss", CountQuestion: "count"}.get(rig.scene, "play")
        yield f"practice-mistake-{name}", rig
        answer_mistake(rig, rightly=name == "count")
        yield f"practice-mistake-{name}-answer", rig
        rig.press("next")
    yield "practice-mistakes-over", rig
    rig = new(writes=True)
    rig.store.keep(OpenMatch(match_of(settings_of("grid"), seed=1)))
    rig.press("practice")
    slow_job = Future()
    rig.platform.work = lambda job: slow_job
    rig.press("mistakes")
    yield "practice-waiting", rig
    rig.platform.work = at_once
    rig.press("close", "mistakes")
    yield "practice-mistake-grid", rig
    answer_mistake(rig, rightly=True)
    yield "practice-mistake-grid-answer", rig
