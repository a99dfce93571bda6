"""Playing a friend anywhere: inviting one, entering their code, or choosing one who has been met before."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.link.greeting import Farewell
from retro_crib.matches.friends import DamagedFriend, Friend
from retro_crib.matches.invitation import NEW_FRIEND, Invitee
from retro_crib.rules.games import GAMES
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.seats import drawn
from retro_crib.scenes.link import online, visit
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_people import PlayerName, last_names
from retro_crib.scenes.menus.two_screens import TwoScreens
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Pager, Row
from retro_crib.scenes.ui.stage import Script

_UNNAMED = "a friend"
_CHOOSE = "You need no code to play these again. Each of you chooses the other by name."
_ABOUT = "Play someone anywhere. One of you invites, and reads out nine digits. The other enters them."


def _with_own_name(context: Context, then: Act) -> None:
    """A friend is remembered by name, so a player who has none is asked for one first."""
    stage = context.stage

    def take(name: str) -> None:
        stage.prefer(first_name=name)
        then()

    if last_names(stage.platform.preferences)[0]:
        then()
    else:
        stage.push(PlayerName(stage, "Your name", "", take))


def _choose_game(context: Context, invitee: Invitee) -> None:
    games = [
        Button(game, GAMES[game].title, context.opener(Options, game, invitee), str(key))
        for key, game in enumerate(context.catalogue, 1)
    ]
    text = "Your computer deals, and keeps the match."
    cancel = closing(nothing, "Cancel")
    question = Question(context.stage, "Which game?", text, cancel, *games, picture="icon-people")
    question.focus = games[0].id
    context.stage.push(question)


class PlayAFriend(ContextScene):
    backdrop = Backdrop.HIDDEN

    def _when_online(self, then: Callable[[], object]) -> Act:
        def press() -> None:
            if online.is_available(self.stage):
                _with_own_name(self.context, then)

        return press

    def draw(self, page: Page) -> None:
        context = self.context
        invite = Button("invite", "Invite", self._when_online(partial(_choose_game, context, NEW_FRIEND)), "i")
        enter = Button("code", "Enter a code", self._when_online(partial(visit.ask_for_code, context)), "c")
        again = Button("friends", "Your friends", context.opener(Friends), "f")
        nearby = Button("nearby", "C64 or network", context.opener(TwoScreens), "n")
        page.sheet("Play a friend")
        draw_monitors(page, both_show=True, is_connected=True)
        page.prose(Rect(16, 88, 288, 32), _ABOUT, theme.NOTE)
        for index, button in enumerate((invite, enter, again, nearby)):
            line, place = divmod(index, 2)
            page.button(1 + 20 * place, 16 + 3 * line, button, 18)
        name = last_names(self.platform.preferences)[0]
        rename = self.stage.opener(PlayerName, "Your name", name, lambda name: self.stage.prefer(first_name=name))
        page.foot(closing(self.close, "Back"), Button("name", f"You: {drawn(name, 'no name')}", rename, "y"))


class Friends(ContextScene):
    """Those who have been met once, and so need no code."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.friends: list[Friend | DamagedFriend] | None = None
        self.pager = Pager()
        self.run(self._listing())

    def _listing(self) -> Script:
        stored = self.context.library.friends

        def read() -> list[Friend | DamagedFriend]:
            return [*stored.all(), *stored.damaged()]

        self.friends = yield from self.work(read)
        self.focus = self.friends[0].id if self.friends else ""

    def draw(self, page: Page) -> None:
        page.sheet("Your friends")
        if self.friends == []:
            text = "No one yet.\n\nWhoever you play by a code is listed here, and after that neither of you needs one."
            page.prose(Rect(16, 72, 288, 64), text, align="^")
        if self.friends:
            page.paint(16, 32, art.pictures()["icon-people"])
            page.prose(Rect(64, 32, 240, 32), _CHOOSE, theme.NOTE)
            self.pager.draw(page, Box(1, 9, 38, 10), [self._row(friend) for friend in self.friends])
        page.foot(closing(self.close, "Back"))

    def _row(self, friend: Friend | DamagedFriend) -> Row:
        name = drawn(friend.name, _UNNAMED)
        if isinstance(friend, DamagedFriend):
            return Row(friend.id, name, partial(self._choose_damaged, friend), "Cannot be read")
        return Row(friend.id, name, partial(self._choose, friend))

    def _forget_button(self, friend: Friend | DamagedFriend) -> Button:
        name = drawn(friend.name, _UNNAMED)
        warning = f"To play {name} again, or to go on with a match, you will need a new code."
        ask = self.stage.opener(Confirm, f"Forget {name}?", warning, partial(self._forget, friend), "icon-people")
        return Button("forget", "Forget", ask)

    def _choose_damaged(self, friend: DamagedFriend) -> None:
        online.tell_of_damage(self.stage, friend, closing(nothing), self._forget_button(friend))

    def _choose(self, friend: Friend) -> None:
        context = self.context
        name = drawn(friend.name, _UNNAMED)
        text = f"One of you invites, and the other joins. {name} chooses your name in the same way."
        answers = (
            closing(nothing, "Cancel"),
            Button("invite", "Invite", partial(_choose_game, context, Invitee(True, friend.id)), "i"),
            Button("join", "Join", partial(visit.join_friend, context, friend), "j"),
            self._forget_button(friend),
        )
        self.stage.push(Question(self.stage, f"Play {name}", text, *answers, picture="icon-people"))

    def _forget(self, friend: Friend | DamagedFriend) -> None:
        self.context.library.friends.forget(friend.id)
        if self.platform.preferences.visiting == friend.id:
            self.stage.prefer(visiting="")
        server = server_of(self.context)
        if server and server.invitation.friend == friend.id:
            server.close(Farewell.ENDED)
        self.run(self._listing())
