"""The steps of `referee check-game` for an outside game, with a bot that the user names."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from referee.bots.build import build
from referee.bots.copies.workspace import ThrowawayWorkspaces
from referee.bots.samples import refuse_sample
from referee.bots.spec import load, resolve
from referee.checks.game.report import GameReport, GameStep
from referee.checks.outside.repeat import SECONDS_BETWEEN_TRIES, Finding, Repeater
from referee.checks.outside.self_play import SelfPlay, SelfPlayed, games_to_try
from referee.engine.limits import Limits
from referee.engine.logs.model import Log
from referee.engine.processes.child import Command
from referee.engine.processes.worker import call_in_worker
from referee.errors import GameFault, InputError
from referee.games.options import settle_options
from referee.games.outside import OutsideGame
from referee.runs.folder.rows import row_of
from referee.runs.workers.outside import ProgramHost, check_program

_TITLES = {
    "ends": "every game ends, with a result",
    "repeats": "one seed gives one game",
    "seeds": "different seeds give different games",
    "forfeits": "a bot that exits at once loses",
    "garbage": "a bot that answers nonsense does not stop the game",
}
_SECONDS = 10  # after which no more games are begun
_FEWEST_GAMES = 3
_MOST_REPEATED = 3
_NONSENSE = "import sys\nfor _ in sys.stdin: print('x-nonsense', flush=True)"


def check_outside_game(
    game: OutsideGame,
    bot: str | Path | None,
    games: int,
    seed: str,
    options: Mapping[str, object],
    on_step: Callable[[GameStep], object],
    progress: Callable[[str, int], None],
) -> GameReport:
    """Have a bot play itself in up to so many games, and check the program by them."""
    if bot is None:
        raise InputError(
            f"{game.name} has no list of legal moves to play at random from;"
            " name a bot that plays it, with --bot BOT"
        )
    settled, limits = settle_options(game.options, options), Limits()
    source = load(resolve(bot, game.name))
    refuse_sample(game, source)
    check_program(game)
    steps: list[GameStep] = []
    played: list[SelfPlayed] = []
    with ThrowawayWorkspaces() as workspaces:
        player = SelfPlay(game, settled, limits, build(source, limits.memory_mb, workspaces), {})

        def tries() -> Iterator[tuple[int, str]]:
            for each in games_to_try(game.players, seed, games, _FEWEST_GAMES, _SECONDS):
                progress("ends", len(played))
                yield each

        for step in _steps(player, tries(), played):
            steps.append(step)
            on_step(step)
    return GameReport(game.name, len(played), steps)


def _steps(
    player: SelfPlay, tries: Iterator[tuple[int, str]], played: list[SelfPlayed]
) -> Iterator[GameStep]:
    """Take each step. The games of the first are added to `played`."""
    yield (ends := _ends(player, tries, played))
    if ends.status == "fail":
        yield from (GameStep(name, _TITLES[name], "skip") for name in list(_TITLES)[1:])
        return
    logs = [game.log for game in played]
    yield (repeats := _repeats(player.game, logs[:_MOST_REPEATED]))
    yield _seeds(logs) if repeats.status == "pass" else GameStep("seeds", _TITLES["seeds"], "skip")
    yield _forfeits(player, logs[0])
    yield _garbage(player, logs[0])


def _step(name: str, problem: str = "", where: str | None = None, fails: bool = True) -> GameStep:
    if not problem:
        return GameStep(name, _TITLES[name], "pass")
    return GameStep(name, _TITLES[name], "fail" if fails else "warn", problem, where)


def _ends(player: SelfPlay, tries: Iterator[tuple[int, str]], played: list[SelfPlayed]) -> GameStep:
    for players, seed in tries:
        where = f"to see it, give `referee play` {players} bots and --seed {seed}"
        try:
            played.append(player.play(players, seed))
        except GameFault as fault:
            return _step("ends", str(fault), where)
        if turn := played[-1].forfeit:
            problem = (
                f"the bot forfeited in seat {turn.seat} ({turn.forfeit}): {turn.detail}."
                " Name one that works, or try this one with `referee check`"
            )
            return _step("ends", problem, where)
        if not played[-1].log.turns:
            return _step("ends", f"the {player.game.kind} took no answer from any bot", where)
    return _step("ends")


def _repeats(game: OutsideGame, logs: Sequence[Log]) -> GameStep:
    for finding in call_in_worker(_judge_all, game, logs):
        if finding.outcome not in ("sound", "cut"):
            problem = (
                f"the same seed and answers gave another game ({finding.difference})."
                " It can be played, but `verify` cannot check its logs, and changing seats does not"
                " cancel the luck of a deal"
            )
            return _step("repeats", problem, fails=False)
    return _step("repeats")


def _judge_all(game: OutsideGame, logs: Sequence[Log]) -> list[Finding]:
    # A program that takes its chance from the clock's whole seconds must not pass by being quick.
    time.sleep(SECONDS_BETWEEN_TRIES)
    return list(map(Repeater(game, ProgramHost(game)).judge, logs))


def _seeds(logs: Sequence[Log]) -> GameStep:
    alike = [log for log in logs if len(log.players) == len(logs[0].players)]
    if len(alike) < 2:
        return GameStep("seeds", _TITLES["seeds"], "skip")
    if len({row_of("", log, 0).moves for log in alike}) > 1:
        return _step("seeds")
    problem = (
        f"{len(alike)} seeds gave the same game. If the game has chance, give its program {{seed}}."
        " Games that repeat each other count as one in intervals and tests"
    )
    return _step("seeds", problem, fails=False)


def _forfeits(player: SelfPlay, like: Log) -> GameStep:
    try:
        log = _with_first_seat(player, like, "raise SystemExit(1)")
    except GameFault as fault:
        return _step("forfeits", str(fault))
    ranks = log.result.ranks
    return _step("forfeits", "" if ranks[0] == max(ranks) > 1 else f"the ranks were {ranks}")


def _garbage(player: SelfPlay, like: Log) -> GameStep:
    try:
        _with_first_seat(player, like, _NONSENSE)
    except GameFault as fault:
        problem = f"one such entry would stop a contest: {fault}"
        return _step("garbage", problem, fails=False)
    return _step("garbage")


def _with_first_seat(player: SelfPlay, like: Log, code: str) -> Log:
    """Play a game again, with a few lines of Python as the bot in its first seat."""
    command = Command((sys.executable, "-ISc", code), "/")
    return player.play(len(like.players), like.seed or "", first_seat=command).log
