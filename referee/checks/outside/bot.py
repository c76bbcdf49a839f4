"""The steps of `referee check` for a bot of an outside game, which plays against itself."""

from collections.abc import Collection, Iterator, Sequence

from referee.base.text import plural, quote
from referee.base.units import show_time
from referee.checks.bot.steps import ADVICE, TITLES, BotStep
from referee.checks.outside.self_play import SelfPlay, SelfPlayed, games_to_try
from referee.engine.logs.model import Turn
from referee.errors import GameFault

_MOST_GAMES = 6
_NEAR_THE_LIMIT = 0.8
_FIXES = {
    "crash": ADVICE["crash"],
    "memory": ADVICE["memory"],
    "flood": ADVICE["flood"],
    "timeout": "Answer in time, end each line with a newline, and flush stdout.",
    "protocol": "Write only the game's own answers to stdout.",
    "illegal": ADVICE["illegal"],
}
_NOT_FOR_OUTSIDE_GAMES = {
    "rare": "that needs a list of legal moves",
    "unknown": "the game has its own protocol",
    "reuse": "each game has a new process",
    "exits": "it is ended after each game",
}


def examine_outside(
    bot: SelfPlay, tables: Sequence[int], seed: str, patience_ms: int, only: Collection[str]
) -> Iterator[BotStep]:
    """Run the steps after `builds` that are in `only`, and yield their results."""
    steps = {name: BotStep(name, "skip", why) for name, why in _NOT_FOR_OUTSIDE_GAMES.items()}
    if set(only) - {"builds", *steps}:
        steps |= {step.name: step for step in _played_steps(bot, tables, seed, patience_ms)}
    # A step that was not asked for still has to say why the others were skipped.
    shown = {*only, *(name for name, step in steps.items() if step.status == "fail")} - {"builds"}
    return (steps.get(name, BotStep(name, "skip")) for name in TITLES if name in shown)


def _played_steps(
    bot: SelfPlay, tables: Sequence[int], seed: str, patience_ms: int
) -> Iterator[BotStep]:
    """Play the games, and yield the result of each step as far as the first failure."""
    games: list[SelfPlayed] = []
    failure, fewest = None, min(2, len(tables))
    for players, game_seed in games_to_try(tables, seed, _MOST_GAMES, fewest, patience_ms / 1000):
        try:
            games.append(bot.play(players, game_seed))
        except GameFault as fault:
            fix = f"The {bot.game.kind} failed, which a malformed answer can cause."
            problem, _, output = str(fault).partition("\n")
            yield BotStep("seats", "fail", problem, fix, output=output)
            return
        if failure := _failure_in(games[-1]):
            break
    moves = [turn for game in games for turn in game.log.turns if turn.move is not None]
    if failure and failure.name == "starts":
        yield failure
        return
    yield BotStep("starts", "pass")
    if moves:
        yield BotStep("answers", "pass", f"its first answer was {quote(moves[0].move)}")
    if failure:
        yield failure
        return
    yield BotStep(
        "seats", "pass", f"{plural(len(moves), 'answer')} in {plural(len(games), 'game')}"
    )
    yield _time_step(bot, games)


def _failure_in(game: SelfPlayed) -> BotStep | None:
    """Return the step that a game's first forfeit or refused answer fails."""
    turns = game.log.turns
    for number, turn in enumerate(turns, 1):
        error = turn.exchange and turn.exchange.error
        if not turn.forfeit and error is None:
            continue
        kind = turn.forfeit or "illegal"
        what = turn.detail if turn.forfeit else f"after {quote(turn.move)}, {error or 'an error'}"
        own = [each for each in turns[:number] if each.seat == turn.seat]
        return BotStep(
            _step_of(kind, has_answered=own[0].move is not None),
            "fail",
            f"In seat {turn.seat} of {len(game.log.players)}, at turn {number}: {what}",
            _FIXES[kind],
            stderr=game.stderr.get(turn.seat, b""),
            traffic=[piece for each in own for piece in _traffic_of(each)],
            # A timeout gets no log, since `rerun` has no clock and would wait for ever.
            log=None if kind == "timeout" else game.log,
            seat=turn.seat,
        )
    return None


def _step_of(kind: str, has_answered: bool) -> str:
    if kind == "timeout":
        return "time" if has_answered else "answers"
    return "seats" if has_answered else "starts"


def _traffic_of(turn: Turn) -> Iterator[tuple[str, bytes]]:
    yield ">", (turn.sent or "").encode()
    if turn.move is not None:
        yield "<", f"{turn.move}\n".encode()


def _time_step(bot: SelfPlay, games: Sequence[SelfPlayed]) -> BotStep:
    """Report the slowest answer, apart from each seat's first, which includes starting."""
    later: list[float] = []
    for game in games:
        for seat in range(len(game.log.players)):
            later += [turn.ms or 0 for turn in game.log.turns if turn.seat == seat][1:]
    slowest, limits = max(later, default=0), bot.limits
    detail = f"its slowest answer after the first took {show_time(slowest)}"
    if bot.game.kind == "runner":
        return BotStep("time", "pass", f"{detail}, on the runner's clock")
    if not limits.clock:
        return BotStep("time", "skip", "there is no clock")
    if slowest > _NEAR_THE_LIMIT * (limits.move_ms + limits.bank_ms):
        fix = "Leave a margin, since a contest's machine may be slower."
        return BotStep("time", "warn", detail.capitalize(), fix)
    return BotStep("time", "pass", f"{detail} of {show_time(limits.move_ms)}")
