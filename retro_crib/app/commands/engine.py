"""retro-crib engine"""

import argparse
import json
import sys

SUMMARY = "choose moves for another program, by answering each line of JSON that it sends"
EXAMPLE = "retro-crib engine < requests.jsonl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The engine takes no arguments, because each request holds all that its reply depends on."""


def run(args: argparse.Namespace) -> int:
    from retro_crib.players.arena.protocol import answer, lines

    for line in lines(sys.stdin.buffer):
        try:
            reply = answer(line)
        except Exception as error:  # A fault of ours in one position must not cost the caller the rest.
            reply = {"error": f"the engine failed on this request: {error!r}"}
        print(json.dumps(reply), flush=True)
    return 0
