"""What one of two screens tells the other, besides its moves. There is no free text, so a stick can send all of it."""

from enum import Enum


class Phrase(Enum):
    HELLO = "Hello!"
    GOOD_LUCK = "Good luck!"
    WELL_PLAYED = "Well played."
    OUCH = "Ouch!"
    ONE_MOMENT = "One moment, please."
    GOOD_GAME = "Good game."
    ANOTHER = "Another game?"
    GOODBYE = "I must go. Thanks!"


class Deed(Enum):
    """Each value follows the name of the player who did it."""

    HINT = "has taken a hint."
    TUTOR = "has been stopped by the tutor."
    WANTS_COACH = "would like the coach. See the Game menu."
    AGREES_TO_COACH = "has agreed to the coach."
    REFUSES_COACH = "has turned the coach off."


News = Phrase | Deed
