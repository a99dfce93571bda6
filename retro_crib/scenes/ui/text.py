"""Fitting words into a width, which is counted in letters."""

from textwrap import wrap


def fitting(width: int, *forms: str) -> str:
    """Return the first of these that is short enough, or else the last."""
    return next((form for form in forms if len(form) <= width), forms[-1])


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def wrapped(text: str, width: int) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        lines += wrap(paragraph, width, break_on_hyphens=False) or [""]
    return lines


def abridged(text: str, columns: int, most_lines: int) -> str:
    """Cut lines from the middle of a long text, since a message about a file ends with the reason."""
    lines = wrapped(text, columns)
    if len(lines) > most_lines:
        lines = [cut(f"{lines[0]} {lines[1]}", columns), *lines[1 - most_lines :]]
    return "\n".join(lines)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
