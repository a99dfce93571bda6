"""The arena on several cores."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import wait
from typing import cast

from retro_crib.players.arena.contest import Contest, Pair, play_pairs
from retro_crib.rules.errors import CribError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection

    _ENDING_SIGNALS = (signal.SIGTERM,)
else:
    from multiprocessing.connection import Connection

    _ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def exit_on_signal() -> Iterator[None]:
    """Turn a signal to end into SystemExit, so that the outside programs, which do not get the signal, are closed."""

    def end(number: int, frame: object) -> None:
        for each in _ENDING_SIGNALS:
            signal.signal(each, signal.SIG_IGN)  # a second must not cut the tidying short
        raise SystemExit(128 + number)

    before = {each: signal.getsignal(each) for each in _ENDING_SIGNALS}
    for each, handler in before.items():
        if handler != signal.SIG_IGN:  # so that nohup keeps its meaning
            signal.signal(each, end)
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_in_parallel(contest: Contest, pairs: int, jobs: int) -> Generator[Pair, None, None]:
    """Yield each pair as it is finished. The pairs themselves do not depend on the number of jobs."""
    numbers = range(1, pairs + 1)
    jobs = min(jobs, pairs)
    if jobs == 1:
        yield from play_pairs(contest, numbers)
        return
    context = multiprocessing.get_context("spawn")
    pipes = []
    workers = []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            workers.append(context.Process(target=_work, args=(contest, numbers[job::jobs], theirs)))
            workers[-1].start()
            theirs.close()
            pipes.append(ours)
        while pipes:
            for pipe in cast(list[Connection], wait(pipes)):
                if pair := _receive(pipe):
                    yield pair
                else:
                    pipes.remove(pipe)
    finally:
        for pipe in pipes:
            pipe.close()  # a worker stops when it next reports, and ends its outside programs itself
        started = [worker for worker in workers if worker.pid]
        if pipes and sys.platform != "win32":  # Windows would kill a worker before it had tidied up.
            for worker in started:
                worker.terminate()
        for worker in started:
            worker.join()


def _receive(pipe: Connection) -> Pair | None:
    try:
        report: Pair | CribError | None = pipe.recv()
    except EOFError:
        raise CribError("one of the arena's processes stopped before its games were over") from None
    if isinstance(report, CribError):
        raise report
    return report


def _work(contest: Contest, numbers: range, pipe: Connection) -> None:
    """Send each pair, and then None. An error is sent in place of the rest."""
    with suppress(KeyboardInterrupt, BrokenPipeError), exit_on_signal(), closing(play_pairs(contest, numbers)) as pairs:
        try:
            for pair in pairs:
                pipe.send(pair)
            pipe.send(None)
        except CribError as error:
            pipe.send(error)
