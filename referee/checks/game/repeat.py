"""Checks that a seed and its moves always give the same game, in this process and in others."""

import pickle
from itertools import takewhile, zip_longest

from referee.base.text import quote
from referee.checks.game.random_game import Broken, RandomGame
from referee.engine.processes.channel import Channel
from referee.engine.processes.keeper import current_watchdog
from referee.engine.processes.watchdog import rule_time_ms
from referee.engine.processes.worker import Worker
from referee.engine.transcript import Transcript
from referee.engine.watched_game import load_watched, unwrap
from referee.errors import GameFault, RefereeError
from referee.games import Game
from referee.games.catalog import game_file, load_game, read_game_file
from referee.games.options import Options

_HASH_SEEDS = ("1", "2")

Lines = list[tuple[int, str]]  # each with its turn


def transcript(sample: RandomGame) -> Lines:
    """Play a game, and return its deal and all that the seats are sent."""
    lines = [(0, f"deal {sample.deal()!r}")]
    position = sample.position()
    sent = Transcript(position)
    for seat in sample.positions(position, []):
        lines += [(sample.turn, line) for line in sent.turn(seat).splitlines()]
    for seat in range(sample.seats):
        lines += [(sample.turn, line) for line in sent.end(seat).splitlines()]
    return lines


def check_repeats(sample: RandomGame) -> None:
    """Check that a game which is played twice gives the same transcript."""
    advice = "take all chance from `dice` in `deal`, and keep nothing from one game to the next"
    _compare(sample, transcript(sample), transcript(sample), "played twice", advice)


def play_in_other_processes(game: Game, samples: list[RandomGame]) -> list[list[Lines]]:
    """Return the samples' transcripts from each of a few processes that order sets differently.

    There are none for a class that another process cannot import. Call it only in a worker.
    """
    file, watchdog = game_file(game), current_watchdog()
    assert watchdog
    try:
        packed = pickle.dumps(read_game_file(file) if file else unwrap(game))
    except (pickle.PicklingError, AttributeError, TypeError):
        return []
    cases = [(sample.seed, sample.players, sample.options) for sample in samples]
    # It has to load the game too, which is given as long as other commands give it.
    arguments = packed, game.name, max(watchdog.limit_ms, rule_time_ms()), cases
    found = []
    for hash_seed in _HASH_SEEDS:
        with Worker(_serve, *arguments, environment={"PYTHONHASHSEED": hash_seed}) as worker:
            try:
                found += worker.receive()
            except RefereeError as error:
                raise Broken(f"in another process, the same games failed: {error}") from None
    return found


def check_same_elsewhere(sample: RandomGame, elsewhere: Lines) -> None:
    """Check that a game gives the transcript here that it gave in another process."""
    advice = "the order of a set and the `hash` of a string change from run to run, so sort"
    _compare(sample, transcript(sample), elsewhere, "played in two processes", advice)


def _serve(
    channel: Channel, packed: bytes, name: str, rule_ms: int, cases: list[tuple[str, int, Options]]
) -> None:
    """Send a list that holds this process's transcripts, or nothing if it lacks the class."""

    def load() -> Game:
        given = pickle.loads(packed)
        return given if isinstance(given, Game) else load_game(given)

    try:
        game = load_watched(name, load, rule_ms)
    except GameFault as fault:
        if not isinstance(fault.__cause__, ImportError | AttributeError):
            raise
        channel.send([])
    else:
        channel.send([[transcript(RandomGame(game, *case)) for case in cases]])


def _compare(sample: RandomGame, one: Lines, other: Lines, how: str, advice: str) -> None:
    for (turn, first), (_, second) in zip_longest(one, other, fillvalue=(sample.turn, "")):
        if first != second:
            sample.turn = turn
            same = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
            start = max(0, len(list(same)) - 30)
            gap = "…" if start else ""
            raise Broken(
                f"{how}, it gave {quote(gap + first[start:])} and"
                f" {quote(gap + second[start:])}; {advice}"
            )
