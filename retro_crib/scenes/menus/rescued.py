"""The offer of a match that the last run could not autosave."""

from functools import partial
from pathlib import Path

from retro_crib.matches.store import Summary
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.match_list import match_entry
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.text import cut


def offer_rescued(context: Context, path: Path, summary: Summary) -> None:
    entry = match_entry(path, summary)
    details = f"{entry.title} {entry.date}\n{entry.score}"
    text = (
        f"The game was closed when the disk would not take this match, so it was kept in {cut(str(path.parent), 60)}."
        f"\n\n{details}"
    )
    play_on = Button("play", "Play on", partial(files.load, context, path), "p")
    context.stage.push(Question(context.stage, "A match was rescued", text, play_on, closing(nothing, "Later")))
