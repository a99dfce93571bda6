"""Playing a friend by a code, from the first screen to coming back next week."""

from collections.abc import Iterator
from unittest.mock import patch

from retro_crib.controls.actions import Command
from retro_crib.link.online.meeting import Fault
from tools.assets.menu_screens import _far
from tools.assets.shots import NewRig, Shot
from tools.verify.two_friends import TwoFriends


def friends(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("screens")
    yield "play-a-friend", rig
    rig.press("friends")
    yield "no-friends-yet", rig
    rig.press("close", "invite")
    yield "own-name", rig
    with patch("retro_crib.link.online.rendezvous.fresh_code", iter(("417246810", "583920174")).__next__):
        yield from _meeting(TwoFriends(rig.folders.saves / "friends"))


def _meeting(pair: TwoFriends) -> Iterator[Shot]:
    host = pair.host
    guest = pair.guest
    meetings = pair.network.meetings
    host.press("screens", "invite")
    yield "which-game", host
    host.press("classic", "play")
    yield "friend-names", host
    meetings.fault = Fault.TURNED_AWAY
    meetings.notice = "This server closes at the end of March. Please run one of your own, as its manual explains."
    host.press("play")
    yield "server-notice", pair.wait(0.2).host
    meetings.fault = None
    meetings.notice = host.server.rendezvous.notice = ""
    yield "friend-code", pair.wait(6).host
    guest.press("screens", "code", *"4172468")
    yield "friend-code-entry", guest
    guest.press("0", "0", "ok")
    yield "friend-wrong-code", pair.wait(1).guest
    yield "friend-new-code", host
    guest.stage.home()
    pair.enter().tables[1].open_menu(1)
    pair.wait(0.1).press("say")
    yield "say", _far(host, pair.far)
    pair.press("GOOD_GAME")
    yield "friend-says", host
    yield "friends-table", guest
    pair.wait(10, 1).act(Command.CANCEL)
    pair.restart("guest")
    yield "friend-away", pair.wait(1).host
    host.press("renew")
    yield "friend-code-again", host
    pair.restart("host")
    pair.guest.press("screens", "friends")
    yield "your-friends", pair.guest
    pair.guest.press("Ann")
    yield "a-friend", pair.guest
    pair.guest.press("join")
    yield "looking-for-friend", pair.wait(1).guest
