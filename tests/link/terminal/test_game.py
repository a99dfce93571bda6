"""The shipped program in VICE, at a real table."""

import pytest

from retro_crib.app.storage.files import read_record
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.link.dialogs import SeatRequest
from tests.app.test_headless import hosting
from tools.verify import vice
from tools.verify.far_ends import Game, Network, shows
from tools.verify.modems import Modem
from tools.verify.pair import CODE, Pair
from tools.verify.rig import routes, wanted

SWITCHES = {UP: vice.UP, DOWN: vice.DOWN, LEFT: vice.LEFT, RIGHT: vice.RIGHT}


def catch_up(c64, stage):
    c64.until(lambda: c64.run(0.2) or shows(c64, stage.page()))


def press(c64, stage, *names):
    for name in names:
        for step in routes(stage)[name]:
            c64.push(SWITCHES[step])
        c64.until(lambda name=name: stage.page().focus == name)
        catch_up(c64, stage)
        c64.push(vice.FIRE)
        c64.run(0.4)


def prompt(c64, pair):
    c64.until(lambda: not c64.words)
    (entry,) = pair.host.server.prompts.entries.values()
    return entry.stage


@pytest.mark.parametrize(("game", "interface"), [("grid", "swiftlink"), ("classic", "userport")])
def test_the_stick_gives_the_code_and_plays_a_deal_on_the_players_own_screen(switch_on, tmp_path, game, interface):
    pair = Pair.under(tmp_path).offer(own=True)
    rig = pair.host.begin(game, seed=3, level=1)
    c64 = switch_on(Game(rig), f"--direct --interface {interface}", interface)
    press(c64, prompt(c64, pair), *CODE, "ok")
    catch_up(c64, rig.stage)
    while rig.deal.turn is not None:
        press(c64, rig.stage, *wanted(rig.table))
        catch_up(c64, rig.stage)
    assert sum(rig.deal.scores) > 0 and rig.platform.devices.in_hand == "joystick"


def test_it_dials_and_plays_a_deal_in_the_second_seat(switch_on, tmp_path):
    pair = Pair.under(tmp_path).offer()
    rig = pair.host.begin("classic", opponent="person", seed=3)
    c64 = switch_on(Modem(lambda address: Game(rig)), "--dial 192.168.1.20:6464")
    press(c64, prompt(c64, pair), *CODE, "ok")
    near, far = pair.tables
    while far.view.turn is not None:
        c64.until(lambda: c64.run(0.2) or not (near.script and far.script))
        if far.script:
            rig.press(*wanted(near))
        else:
            press(c64, pair.far, *wanted(far))
    c64.until(lambda: shows(c64, pair.far.page()))
    assert sum(line.startswith("2 play") for line in rig.record.lines) == 4


def test_after_a_dropped_call_its_secret_brings_the_second_seat_back_with_no_question(switch_on, tmp_path):
    def hand():
        return pair.tables[1].view.hand

    def seated():
        c64.until(lambda: admission.has_guest and admission.guest.has_taken_key)
        catch_up(c64, pair.far)
        assert admission.applicant is None and admission.wrong_codes == 0

    pair = Pair.under(tmp_path).offer()
    rig = pair.host.begin("classic", opponent="person", seed=3)
    admission = rig.server.admission
    c64 = switch_on(modem := Modem(lambda address: Game(rig)), f"--dial 192.168.1.20 --code {CODE}")
    seated()
    first_call, cards = admission.guest, hand()
    modem.call.drop()
    c64.until(lambda: not admission.has_guest)
    seated()
    assert admission.guest is not first_call and hand() == cards

    # A program that is loaded again has only the code, as a stranger might.
    c64.restart()
    c64.until(lambda: isinstance(rig.stage.top, SeatRequest))
    assert not admission.has_guest


def test_the_keyboard_gives_the_code_and_the_1351_places_a_card(switch_on, tmp_path):
    pair = Pair.under(tmp_path).offer(own=True)
    rig = pair.host.begin("grid", seed=3, level=1)
    c64 = switch_on(Game(rig), window=True)
    stage = prompt(c64, pair)
    for count, digit in enumerate(CODE, 1):
        c64.desktop.do("keydown", digit)
        c64.until(lambda count=count: len(stage.top.digits) == count)
        c64.desktop.do("keyup", digit)
    catch_up(c64, stage)
    c64.desktop.do("keydown", "Return")
    c64.until(lambda: pair.host.server.admission.guest)
    c64.desktop.do("keyup", "Return")
    catch_up(c64, rig.stage)

    def nearer():
        (x, y), (goal_x, goal_y) = rig.stage.pointer, rig.centre(cell_name(cell))
        c64.desktop.do("mousemove_relative", "--", *(min(max(gap, -20), 20) for gap in (goal_x - x, goal_y - y)))
        c64.run(0.2)
        return rig.stage.pointing and abs(goal_x - x) + abs(goal_y - y) < 6

    cell, card = 24, rig.table.view.hand[0]
    c64.until(nearer)
    c64.desktop.do("mousedown", 1)
    c64.run(0.3)
    c64.desktop.do("mouseup", 1)
    c64.until(lambda: rig.deal.grid[cell] == card)


def test_a_host_with_no_display_serves_it_over_a_socket(switch_on, tmp_path):
    def played():
        return record.exists() and read_record(record).match.deal.turn is None

    record = tmp_path / "a.crib"
    with hosting("--listen", "127.0.0.1:0", "--code", "111111", "--record", record) as (_, address, _):
        c64 = switch_on(network := Network(int(address.split(":")[1])))
        with network.socket:
            # The focus begins on the 1, goes to OK with the sixth digit, and then rests on an empty cell.
            c64.until(lambda: c64.push(vice.FIRE) or played(), 600)


def test_a_disk_with_the_code_needs_no_press_and_exit_goes_back_to_basic(switch_on, tmp_path):
    pair = Pair.under(tmp_path).offer(own=True)
    rig = pair.host
    rig.server.has_window = False
    c64 = switch_on(Modem(lambda address: Game(rig)), f"--dial 192.168.1.20 --code {CODE}")
    c64.until(lambda: rig.server.admission.has_guest)
    catch_up(c64, rig.stage)
    rig.keys("q")
    rig.keys("y")
    c64.until_basic()
    assert not rig.platform.closing and not rig.server.admission.has_guest

    c64.restart()
    c64.until(lambda: rig.server.admission.has_guest)
