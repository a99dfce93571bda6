"""All that a screen may do, listed by its role. Whatever is not listed is refused."""

from enum import Enum

from retro_crib.rules.errors import CribError


class Right(Enum):
    """Each value completes the sentence "This screen may not ..."."""

    MOVE = "make a move"
    USE_MENUS = "use the menus"
    USE_COACH = "ask the coach"
    LOOK_BACK = "look back over the match"
    SPEAK = "say something to the other screen"
    CHANGE_TASTE = "change its player's own looks, tutor or pace"
    CHANGE_MATCH = "change the match's settings"
    CHOOSE_MATCH = "begin, open or leave a match"
    SEE_CAREER = "see this computer's record"
    PRACTISE = "practise, or see the player's progress"
    NAME_FILES = "name a file or a folder"
    SET_UP_COMPUTER = "set up this computer's devices or its window"
    INVITE = "offer a seat, or take one back"
    EXIT = "end the program"
    HANG_UP = "leave as a guest"


class Refused(CribError):
    """A screen has tried something that its role does not list."""


class Role(Enum):
    LOCAL = "this computer's own window"
    OWN_SCREEN = "the player's own screen, at the end of a line"
    GUEST = "another person's screen"
    REVIEW = "a look at a finished deal"
    PRACTICE = "the day's deal, which is played without help"

    def allows(self, right: Right) -> bool:
        return right in _RIGHTS[self]

    def require(self, right: Right) -> None:
        if not self.allows(right):
            raise Refused(f"This screen may not {right.value}.")


_AT_A_TABLE = {Right.MOVE, Right.USE_MENUS, Right.USE_COACH, Right.LOOK_BACK, Right.SPEAK, Right.CHANGE_TASTE}
_AS_THE_OWNER = {Right.CHANGE_MATCH, Right.CHOOSE_MATCH, Right.SEE_CAREER, Right.PRACTISE, Right.EXIT}
_RIGHTS = {
    Role.LOCAL: {*_AT_A_TABLE, *_AS_THE_OWNER, Right.NAME_FILES, Right.SET_UP_COMPUTER, Right.INVITE},
    Role.OWN_SCREEN: {*_AT_A_TABLE, *_AS_THE_OWNER},
    Role.GUEST: {*_AT_A_TABLE, Right.HANG_UP},
    Role.REVIEW: set(),
    Role.PRACTICE: {Right.MOVE, Right.LOOK_BACK},
}
