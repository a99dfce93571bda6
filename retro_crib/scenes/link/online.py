"""What the host and the guest of a game over the internet both need."""

from functools import partial

from retro_crib.link.online.meeting import PUBLIC_RELAY, PUBLIC_TRANSIT, Servers
from retro_crib.link.online.rendezvous import Rendezvous
from retro_crib.matches.friends import DamagedFriend, Friend
from retro_crib.scenes.context.seats import drawn, possessive
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.platform import Platform, Preferences
from retro_crib.scenes.ui.stage import Stage
from retro_crib.scenes.ui.text import sentence

HOW_TO_GET_IT = (
    'playing over the internet needs the extra "online". To get it, run pip install ".[online]" in the game\'s folder'
)


def servers_for(preferences: Preferences, usual: Servers | None = None) -> Servers:
    """Return the servers that the settings name, or else the usual ones. A misspelt one raises ValueError."""
    usual = usual or Servers(PUBLIC_RELAY, PUBLIC_TRANSIT)
    servers = Servers(preferences.relay or usual.relay, preferences.transit or usual.transit)
    servers.check()
    return servers


def servers_of(friend: Friend) -> Servers:
    return Servers(friend.relay, friend.transit)


def is_available(stage: Stage, usual: Servers | None = None) -> bool:
    """If a friend cannot be met at all, say why."""
    why = "" if stage.platform.network.can_meet() else f"{sentence(HOW_TO_GET_IT)}."
    try:
        servers_for(stage.platform.preferences, usual)
    except ValueError as error:
        why = f"The settings name a server wrongly: {error}."
    if why:
        stage.push(Question(stage, "Play a friend", why))
    return not why


def tell_of_damage(stage: Stage, friend: DamagedFriend, *answers: Button) -> None:
    text = (
        f"The game cannot use {friend.file} in its matches folder: {friend.cause}.\n\n"
        "The file is left as it is. Mend it, or meet again by a new code."
    )
    stage.push(
        Question(stage, f"{possessive(drawn(friend.name, 'A friend'))} file", text, *answers, picture="icon-warning")
    )


def rendezvous(platform: Platform, servers: Servers, *, is_host: bool, code: str = "", bond: str = "") -> Rendezvous:
    meet = partial(platform.network.meet, servers=servers, is_host=is_host, wake=platform.wake)
    return Rendezvous(meet, is_host=is_host, code=code, bond=bond)
