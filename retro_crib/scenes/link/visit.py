"""Sitting at a friend's table, over the internet."""

import logging
from dataclasses import replace
from functools import partial

from retro_crib.link.greeting import Farewell
from retro_crib.link.guest import Guest
from retro_crib.link.online.meeting import FriendLine, Servers
from retro_crib.link.online.rendezvous import DIGITS, FriendCall
from retro_crib.matches.friends import Friend, friend_id
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import parse_name
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.context.seats import drawn
from retro_crib.scenes.link import online
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.link.friend_dialogs import draw_failure, draw_trouble
from retro_crib.scenes.link.hosts_picture import HostsPicture
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.link.profile import Profile, decode_note, encode_note
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Page

MOST_GAMES = 200  # No more copies than this are taken in one visit, so that a host cannot fill the disk.

log = logging.getLogger(__name__)


def ask_for_code(context: Context) -> None:
    context.stage.push(CodeEntry(context.stage, partial(join_by_code, context), length=DIGITS))


def join_by_code(context: Context, code: str) -> None:
    _join(context, code, None)


def join_friend(context: Context, friend: Friend) -> None:
    _join(context, "", friend)


def _join(context: Context, code: str, friend: Friend | None) -> None:
    usual = online.servers_of(friend) if friend else None
    if not online.is_available(context.stage, usual):
        return
    # An offer of our own may be waiting for the same friend, and we would meet that instead of them.
    if server := server_of(context):
        server.close(Farewell.ENDED)
    servers = online.servers_for(context.stage.platform.preferences, usual)
    context.stage.show(Visit(context, servers, code, friend))


class Visit(HostsPicture):
    title = "Play a friend"

    def __init__(self, context: Context, servers: Servers, code: str = "", friend: Friend | None = None) -> None:
        platform = context.stage.platform
        bond = friend.bond if friend else ""
        self.rendezvous = online.rendezvous(platform, servers, is_host=False, code=code, bond=bond)
        super().__init__(context.stage, Guest(partial(FriendCall, self.rendezvous), "", platform.now()))
        self.friend = friend
        self._context = context
        self._library = context.library
        self._servers = servers
        self._greeted: FriendLine | None = None  # The line on which the host has been sent the player's profile.
        self._games_taken = 0
        self._shown: object = None  # What the screen last said of the search.

    @property
    def deadline(self) -> float:
        return min(super().deadline, self.rendezvous.deadline)

    def exchange(self) -> None:
        rendezvous = self.rendezvous
        self._read_notes()
        rendezvous.poll(self.platform.now())
        if rendezvous.has_given_up:
            assert rendezvous.fault
            self._give_up(rendezvous.fault.value)
            return
        if rendezvous.bond and self.friend is None:
            self._keep_friend(Friend(rendezvous.bond, "", *self._servers))
            self.stage.prefer(visiting=friend_id(rendezvous.bond))
        if rendezvous.line and rendezvous.line is not self._greeted:
            self._greeted = rendezvous.line
            self.stage.prefer(visiting=friend_id(rendezvous.bond))
            rendezvous.line.write_note(encode_note(self._own_profile().as_note()))
        shown = rendezvous.fault, rendezvous.notice, self.friend
        if shown != self._shown:
            self._shown = shown
            self.stage.touch()
        super().exchange()

    def _give_up(self, why: str) -> None:
        notice = self.rendezvous.notice
        self.stage.home()
        text = f"{why}\n\nThe server says: {notice}" if notice else why
        again = Button("again", "Enter a code", partial(ask_for_code, self._context), "c")
        self.stage.push(Question(self.stage, self.title, text, closing(nothing), again, picture="icon-telephone"))

    def _keep_friend(self, friend: Friend) -> None:
        self.friend = friend
        self._library.friends.keep(friend)

    def _own_profile(self) -> Profile:
        preferences = self.platform.preferences
        games = self._library.defaults.by_game.values()
        return Profile.of(preferences.first_name, preferences, *games)

    def _read_notes(self) -> None:
        while self._greeted and (data := self._greeted.read_note()) is not None:
            note = decode_note(data)
            match note:
                case {"host": str(name)}:
                    self._take_name(name)
                case {"game": str(text)}:
                    self._take_game(text)
                case _:
                    self._take_profile(Profile.from_note(note))

    def _take_name(self, name: str) -> None:
        try:
            name = parse_name(name)
        except CribError:
            return
        if self.friend and name:
            self._keep_friend(replace(self.friend, name=name))

    def _take_profile(self, profile: Profile | None) -> None:
        """Remember the looks and the pace that the player has chosen at the host's table."""
        if profile is None:
            return
        looks = profile.applied_to_preferences(self.platform.preferences)
        self.stage.prefer(letters=looks.letters, four_colours=looks.four_colours)
        defaults = self._library.defaults
        for game in GAMES:
            defaults.remember(defaults.of(game), profile.applied_to_settings(defaults.of(game)))

    def _take_game(self, text: str) -> None:
        """Have it replayed and stored on the other thread, since that may be slow."""

        def keep() -> None:
            try:
                self._library.friends.keep_game(text)
            except CribError:
                log.warning("A friend's copy of a game was refused.")
                news = "The copy of the game was damaged, and has not been kept."
                self.platform.later(partial(self.stage.notify, news))

        self._games_taken += 1
        if self._games_taken <= MOST_GAMES:
            self.platform.work(keep)

    def hang_up(self) -> None:
        self._read_notes()
        super().hang_up()
        self.rendezvous.close()

    def draw_calling(self, page: Page) -> None:
        page.sheet(self.title)
        if self.rendezvous.is_cut_off:
            draw_failure(page, self.rendezvous)
            return
        draw_monitors(page, both_show=False, is_connected=False)
        name = drawn(self.friend.name if self.friend else "", "your friend")
        page.tall(160, 92, f"Looking for {name}", theme.VALUE, "^")
        if self.has_played:
            hope = "The line has dropped. Nothing is lost, and the game goes on when you are both back."
        elif self.friend and not self.rendezvous.line:
            hope = "They choose Continue, or Play a friend and then your name."
        else:
            hope = "One moment…"
        draw_trouble(page, self.rendezvous, hope)
