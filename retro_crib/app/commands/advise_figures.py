"""The chances of some options, as both forms of `advise` print them."""

from collections.abc import Sequence

from retro_crib.players.advice import Option, lurch_at_stake


def option_json(option: Option) -> dict[str, float]:
    figures = {"loss": option.loss, "win": option.win}
    if option.games is not None:
        figures |= {"games": option.games, "lurching": option.lurching, "lurched": option.lurched}
    rounded = {name: round(figure, 6) for name, figure in figures.items()}
    return rounded | {"converted": option.converted, "rough": option.is_rough}


def chance_columns(options: Sequence[Option]) -> tuple[str, list[str]]:
    """Return a heading, and for each option its chance of winning, that of a lurch that matters, and its games."""
    lurch = lurch_at_stake(options)
    lurch_is_possible = any(option.lurching + option.lurched >= 0.0005 for option in options)

    def row(option: Option) -> str:
        text = f"{option.win_text(1):>8}"
        if lurch:
            text += f"{option.lurch_text(1, against=lurch.against):>10}"
        if lurch_is_possible:
            text += f"{option.games:+8.3f}"
        return text

    heading = f"{'wins':>8}"
    if lurch:
        heading += f"{'lurched' if lurch.against else 'lurches':>10}"
    if lurch_is_possible:
        heading += f"{'games':>8}"
    return heading, [row(option) for option in options]
