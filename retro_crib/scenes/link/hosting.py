"""Sitting down to a match. Every way of opening one comes through here, so each ends at the right screens."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from retro_crib.link.greeting import Farewell, fresh_code
from retro_crib.link.network import ANYWHERE, Address
from retro_crib.link.online.meeting import Servers
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import PlayCursor
from retro_crib.matches.invitation import NEARBY, NEW_FRIEND, Invitation, Invitee, Route, fresh_name
from retro_crib.matches.seats import GUEST_SEAT
from retro_crib.matches.session import MatchSession
from retro_crib.scenes.context.context import Arrival, Context
from retro_crib.scenes.context.seats import player_name, possessive
from retro_crib.scenes.link import online
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.text import sentence

if TYPE_CHECKING:
    from retro_crib.scenes.link.server import Server

_SALVAGE = "What can be read can be played on, as a match of its own. The file stays as it is."
_CANCEL = closing(nothing, "Cancel")

log = logging.getLogger(__name__)


def _ask(context: Context, title: str, text: str, *answers: Button, picture: str = "icon-telephone") -> None:
    context.stage.push(Question(context.stage, title, text, *answers, picture=picture))


def _guest_name(session: MatchSession) -> str:
    return player_name(session.settings.names, GUEST_SEAT)


def sit(context: Context, session: MatchSession, arrival: Arrival | None = None) -> None:
    """Play a match on from wherever its record ends, at the screens that its record names."""
    if not _can_play_on(context, session, partial(sit, context, session, arrival)):
        return
    _migrate_old_offer(context, session)
    if session.settings.has_guest:
        _resume_two_screens(context, session)
        return
    server = server_of(context)
    if server and not server.invitation.is_for_own_screen:
        server.close(Farewell.ENDED)
    _open_table(context, session, arrival or _arrival(session))


def sit_as_flagged(context: Context, session: MatchSession) -> None:
    """Sit down to the match that the command line names. If that also offers a seat, the seat is this match's."""
    server = server_of(context)
    settings = session.settings
    has_invitation = settings.has_guest and context.library.invitations.find(settings.guest)
    if server and server.awaits_match and not has_invitation:
        offer(context, session)
    else:
        sit(context, session)


def play_again(context: Context, session: MatchSession, arrival: Arrival | None = None) -> None:
    """Sit down to a new match between the players of the present one, at the same screens and on the same line."""
    server = server_of(context)
    if server and server.session is context.library.current:
        offer(context, session, server.invitation.invitee)
    else:
        sit(context, session, arrival)


def _arrival(session: MatchSession) -> Arrival:
    return Arrival.RESUMING if session.match.game else Arrival.DEALING


def _can_play_on(context: Context, session: MatchSession, again: Act) -> bool:
    """If a match is damaged or incomplete, say so. `again` is for the player who takes what is left of it."""
    opened = session.opened

    def salvage() -> None:
        opened.damage = ""
        opened.file = None
        again()

    if opened.damage:
        play = Button("play", "Play on", salvage, "p")
        cancel = Button("cancel", "Cancel", nothing)
        _ask(context, "Damaged file", f"{opened.damage}\n\n{_SALVAGE}", cancel, play, picture="icon-warning")
        return False
    if obstacle := session.obstacle:
        _ask(context, "Cannot play on", f"{obstacle[0].upper()}{obstacle[1:]}.", picture="icon-warning")
        return False
    return True


def _migrate_old_offer(context: Context, session: MatchSession) -> None:
    """Settings of format 1 may say that the last match was at two screens, where its record does not."""
    settings = session.settings
    may_be_that_match = settings.two_people and session.match.game and not settings.has_guest
    if context.stage.platform.preferences.offered and may_be_that_match:
        session.seat_guest(fresh_name())


def _open_table(context: Context, session: MatchSession, arrival: Arrival) -> PlayCursor:
    if session.record.unstated:
        context.stage.notify("Missing cards were dealt at random.")
    if session.settings.two_people and session.match.game:
        context.stage.prefer(offered="")
    context.stage.prefer(visiting="")
    cursor = context.library.sit_down(session)
    table = context.table(cursor)
    context.stage.show(table)
    table.start(arrival)
    return cursor


def _open_both_tables(context: Context, server: Server, session: MatchSession, arrival: Arrival) -> None:
    cursor = _open_table(context, session, arrival)
    # A guest who has not been here yet has missed nothing while no card has moved, and so sees the deal.
    is_newcomer = not server.invitation.secret and cursor.view.last is None
    server.seat_guest(session, cursor, Arrival.DEALING if is_newcomer else arrival)


def _resume_two_screens(context: Context, session: MatchSession) -> None:
    server = server_of(context)
    if server and server.invitation.is_for_own_screen:
        if not server.has_window:
            text = "That match is between two screens, and yours would have to be a window on the host's computer."
            _ask(context, "Two screens", text)
            return
        server.give_up_own_screen(session.settings.guest)
        server = None
    invitation = context.library.invitations.find(session.settings.guest)
    if invitation and invitation.friend and (damaged := context.library.friends.find_damaged(invitation.friend)):
        onward = Button("onward", "Go on", partial(_ask_without_invitation, context, session))
        online.tell_of_damage(context.stage, damaged, _CANCEL, onward)
        return
    if invitation is None or (invitation.friend and not context.library.friends.find(invitation.friend)):
        _ask_without_invitation(context, session)
        return
    if server and server.awaits_match and not (server.invitation.route.is_online or invitation.route.is_online):
        # Flags have named this line and this code, and they have been printed.
        invitation = replace(invitation, route=server.invitation.route, code=server.invitation.code)
    elif invitation.route.setting and invitation.route.setting != context.stage.platform.preferences.listen:
        invitation = replace(invitation, route=_route_from_settings(context))
    _serve(context, session, invitation, lambda server: _open_both_tables(context, server, session, _arrival(session)))


def _ask_without_invitation(context: Context, session: MatchSession) -> None:
    guest = _guest_name(session)
    text = (
        f"{guest} plays this match at another screen, and has no invitation now.\n\n"
        f"Whoever enters a new code will see {possessive(guest)} cards."
    )
    again = Button("offer", "New code", partial(ask_which_line, context, session))
    _ask(context, "Two screens", text, _CANCEL, again, _share_button(context, session))


def ask_which_line(context: Context, session: MatchSession) -> None:
    anywhere = Button("online", "A friend", partial(offer, context, session, NEW_FRIEND))
    nearby = Button("nearby", "C64 or network", partial(offer, context, session, NEARBY))
    text = "Is the other screen a friend's computer, anywhere? Or is it a C64, or on a network with no internet?"
    _ask(context, "Offer a screen", text, _CANCEL, anywhere, nearby)


def _ask_for_new_code(context: Context, session: MatchSession) -> None:
    """Only the host can give a friend's seat to someone else, and only after being told what that means."""

    def renew() -> None:
        _withdraw(context, session.settings.guest, Farewell.SEAT_GIVEN_AWAY)
        offer(context, session, NEW_FRIEND)

    guest = _guest_name(session)
    text = (
        f"Whoever enters a new code will see {possessive(guest)} cards, and {guest} cannot come back without it.\n\n"
        f"Make one if {guest} has moved to another computer."
    )
    _ask(context, "A new code?", text, _CANCEL, Button("offer", "New code", renew))


def _route_from_settings(context: Context) -> Route:
    line = context.stage.platform.preferences.listen
    return Route(line, setting=line)


def offer(context: Context, session: MatchSession, invitee: Invitee = NEARBY) -> None:
    """Give seat 2 of this match to a guest, by a new invitation."""
    context.library.role.require(Right.INVITE)
    if not _can_play_on(context, session, partial(offer, context, session, invitee)):
        return

    def seat(server: Server) -> None:
        server.invitation = replace(server.invitation, first_game=session.match.finished)
        session.seat_guest(server.invitation.name)
        _open_both_tables(context, server, session, _arrival(session))

    server = server_of(context)
    if server and server.awaits_match:
        seat(server)
        return
    if invitee.is_online:
        friend = context.library.friends.find(invitee.friend)
        usual = online.servers_of(friend) if friend else None
        if online.is_available(context.stage, usual):
            invitation = online_invitation(context, usual)
            _serve(context, session, replace(invitation, friend=friend.id if friend else ""), seat)
        return
    invitation = Invitation(fresh_name(), _next_route(context, server), fresh_code())
    invite = partial(_serve, context, session, invitation, seat)
    if not (server and server.admission.has_guest and server.invitation.shares_line_with(invitation)):
        invite()
        return
    text = (
        f"{server.guest_name} is still on the line. Give them {possessive(_guest_name(session))} seat "
        "in this match, or make a new code for someone else?"
    )
    keep = Button("keep", "Seat them", partial(invite, with_guest=True))
    _ask(context, "The same guest?", text, _CANCEL, keep, Button("other", "New code", invite))


def _next_route(context: Context, server: Server | None) -> Route:
    """A line that is open stays in use, unless the settings that named it have changed."""
    route = server.invitation.route if server else None
    if route and not route.is_online and route.setting in ("", context.stage.platform.preferences.listen):
        return route
    return _route_from_settings(context)


def online_invitation(context: Context, usual: Servers | None = None) -> Invitation:
    """The rendezvous makes the nine digits, which are never stored. An online line never asks for these six."""
    servers = online.servers_for(context.stage.platform.preferences, usual)
    return Invitation(fresh_name(), Route(servers.relay, transit=servers.transit), fresh_code())


def _wait_for_friend(context: Context, invitation: Invitation) -> Server:
    from retro_crib.scenes.link.friend_server import FriendServer  # It would slow the launch.

    platform = context.stage.platform
    if not platform.network.can_meet():
        raise ValueError(online.HOW_TO_GET_IT)
    friend = context.library.friends.find(invitation.friend)
    servers = online.servers_for(platform.preferences, Servers(invitation.route.address, invitation.route.transit))
    rendezvous = online.rendezvous(platform, servers, is_host=True, bond=friend.bond if friend else "")

    def renew() -> None:
        if server.session:
            _ask_for_new_code(context, server.session)

    server = FriendServer(context, rendezvous, invitation, partial(_ask_to_withdraw, context), renew)
    return server


def listen(context: Context, invitation: Invitation) -> Server:
    """Begin to serve an invitation. It raises OSError or ValueError if its line cannot be opened."""
    from retro_crib.scenes.link.server import Server  # It would slow the launch.

    platform = context.stage.platform
    route = invitation.route
    if route.is_online:
        return _wait_for_friend(context, invitation)
    if route.baud:
        listener = platform.network.open_port(route.address, route.baud, platform.wake)
    else:
        listener = platform.network.listen(Address.parse(route.address), platform.wake, private=bool(route.setting))
        # Port 0 has become a real one, and that is where the guest will call again.
        route = route._replace(address=listener.again)
    log.info("Listening at %s.", listener.where)
    return Server(context, listener, replace(invitation, route=route), partial(_ask_to_withdraw, context))


def _serve(
    context: Context,
    session: MatchSession,
    invitation: Invitation,
    then: Callable[[Server], None],
    *,
    with_guest: bool = False,
) -> None:
    """Have a server serve this invitation, on the line that is open if it is the same one."""
    server = server_of(context)
    if server and server.invitation.shares_line_with(invitation):
        if invitation != server.invitation:
            server.change_invitation(invitation, with_guest=with_guest)
        then(server)
        return
    try:
        new_server = listen(context, invitation)
    except (OSError, ValueError) as error:
        _report_cannot_listen(context, session, invitation.route, error)
        return
    if server:
        server.close(Farewell.ENDED)
    then(new_server)


def _report_cannot_listen(context: Context, session: MatchSession, route: Route, error: Exception) -> None:
    def use_home_network() -> None:
        context.stage.prefer(listen=str(Address(ANYWHERE)))
        context.stage.notify("Games will be offered to your home network. Please try again.")

    if not route.address:
        text = "The settings' listen line is empty or damaged, so nothing listens. Mend it, or use the usual address."
        _ask(context, "Cannot offer a game", text, _CANCEL, Button("usual", "Use the usual", use_home_network))
        return
    cause = getattr(error, "strerror", None) or error
    text = f"{sentence(str(cause))}." if route.is_online else f"Nothing can listen on {route.address}: {cause}."
    _ask(context, "Cannot offer a game", text, _CANCEL, _share_button(context, session))


def _share_button(context: Context, session: MatchSession) -> Button:
    return Button("share", "One screen", partial(_ask_to_share, context, session))


def _ask_to_share(context: Context, session: MatchSession) -> None:
    """Only the host can bring a guest's hand to this screen, and only after being told what that means."""
    context.library.role.require(Right.INVITE)
    if not session.settings.has_guest:
        sit(context, session)
        return

    def share() -> None:
        _withdraw(context, session.settings.guest, Farewell.HAND_SHOWN)
        session.unseat_guest()
        context.stage.prefer(offered="")
        sit(context, session)

    guest = _guest_name(session)
    text = (
        f"This brings {possessive(guest)} cards to this screen, where anyone here can look at them. "
        f"The code stops working. If {guest} is on the line, they are told."
    )
    _ask(context, "Play on at one screen?", text, _CANCEL, Button("yes", "Bring them here", share))


def _withdraw(context: Context, name: str, farewell: Farewell) -> None:
    context.library.invitations.withdraw(name)
    server = server_of(context)
    if server and server.invitation.name == name:
        server.close(farewell)


def _ask_to_withdraw(context: Context) -> None:
    server = server_of(context)
    if server is None:
        return

    def withdraw() -> None:
        _withdraw(context, server.invitation.name, Farewell.ENDED)
        context.stage.home()

    if server.session is None:
        withdraw()
        return
    text = (
        f"The code stops working, and {server.guest_name} cannot come back with it.\n\n"
        "The match is kept. You can put it aside and offer it again later, or play on at one screen."
    )
    aside = Button("aside", "Put aside", withdraw)
    _ask(context, "Stop offering?", text, _CANCEL, aside, _share_button(context, server.session))
