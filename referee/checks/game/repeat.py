"""Checks that a seed and its moves always give the same game, in this process and in others."""

import os
import pickle
import subprocess
import sys
from itertools import takewhile, zip_longest

from referee.base.text import quote
from referee.checks.game.trial import Broken, Trial
from referee.engine.game_process import find_game
from referee.engine.transcript import Transcript
from referee.games import Game
from referee.games.catalog import game_file
from referee.games.guard import guarded

_HASH_SEEDS = ("1", "2")
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; import referee.checks.game.repeat as m; m.serve()"

Lines = list[tuple[int, str]]  # each with its turn


def transcript(trial: Trial) -> Lines:
    """The deal and all that the seats are sent."""
    lines = [(0, f"deal {trial.deal()!r}")]
    position = trial.position()
    sent = Transcript(position)
    for seat in trial.positions(position, []):
        lines += [(trial.turn, line) for line in sent.turn(seat).splitlines()]
    for seat in range(trial.seats):
        lines += [(trial.turn, line) for line in sent.end(seat).splitlines()]
    return lines


def check_repeats(trial: Trial) -> None:
    advice = "take all chance from `dice` in `deal`, and keep nothing from one game to the next"
    _compare(trial, transcript(trial), transcript(trial), "played twice", advice)


def in_other_processes(game: Game, trials: list[Trial], rule_ms: int) -> list[list[Lines]]:
    """The trials' transcripts from each of a few processes that order sets differently.

    There are none for a class that another process cannot import.
    """
    try:
        packed = pickle.dumps(game_file(game) or game)
    except (pickle.PicklingError, AttributeError, TypeError):
        return []
    request = pickle.dumps(
        (packed, game.name, rule_ms, [(t.seed, t.players, t.options) for t in trials])
    )
    found = []
    for hash_seed in _HASH_SEEDS:
        done = subprocess.run(
            [sys.executable, "-c", _SERVE, *sys.path],
            input=request,
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Broken(f"in another process, the same games failed: {said}")
        if done.stdout:
            found.append(pickle.loads(done.stdout))
    return found


def check_same_elsewhere(trial: Trial, elsewhere: Lines) -> None:
    advice = "the order of a set and the `hash` of a string change from run to run, so sort"
    _compare(trial, transcript(trial), elsewhere, "played in two processes", advice)


def serve() -> None:
    packed, name, rule_ms, cases = pickle.load(sys.stdin.buffer)
    with guarded(name, limit_ms=rule_ms):
        try:
            given = pickle.loads(packed)
        except (ImportError, AttributeError):
            return
        game = given if isinstance(given, Game) else find_game(given)
        transcripts = [transcript(Trial(game, *case)) for case in cases]
    pickle.dump(transcripts, sys.stdout.buffer)


def _compare(trial: Trial, one: Lines, other: Lines, how: str, advice: str) -> None:
    for (turn, first), (_, second) in zip_longest(one, other, fillvalue=(trial.turn, "")):
        if first != second:
            trial.turn = turn
            same = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
            start = max(0, len(list(same)) - 30)
            gap = "…" if start else ""
            raise Broken(
                f"{how}, it gave {quote(gap + first[start:])} and"
                f" {quote(gap + second[start:])}; {advice}"
            )
