"""The mistakes that a user can make. Each message names the cause in one line."""


class CribError(ValueError):
    """Bad input of any kind."""


class Unreadable(CribError):
    """Text that does not spell a card, a move or a setting."""


class Illegal(CribError):
    """A move or a setting that can be read, but that the rules forbid."""


class OutOfTurn(Illegal):
    """A move that does not belong to this moment of the deal."""


def quoted(text: str) -> str:
    """Quote a user's text for a message, shortened and with its control characters escaped."""
    if len(text) > 40:
        text = text[:37] + "..."
    return repr(text)
