"""What `referee rerun` prints."""

import shlex
import sys
from collections import Counter
from collections.abc import Sequence

from referee.base.text import plural, printable
from referee.base.units import show_time
from referee.checks.rerun_games import GameRerun, RerunSummary
from referee.checks.rerun_job import Reply, Rerun, Timeout
from referee.engine.dialects.interface import Terms
from referee.output.terminal.style import Styler

_GAMES_SHOWN = 20


def print_rerun(name: str, rerun: Rerun, terms: Terms, last_turn: int | None) -> None:
    """Print where a bot's moves now differ from those of one logged game."""
    styler, changed, name = Styler(sys.stdout), rerun.differences, printable(name)
    if changed:
        rows = [(str(reply.turn), *_cells(reply, rerun.timeout)) for reply in changed]
        _print_table([("turn", "logged", "now", ""), *rows], turn_column=0)
    moves = plural(len(rerun.replies), "move")
    if other_moves := [reply for reply in changed if reply.forfeit != "timeout" or reply.illegal]:
        print(f"{name} differs from the log in {len(other_moves)} of {moves}.")
    elif rerun.timeout:
        if before := len(rerun.replies) - 1 if rerun.replies else 0:
            print(f"{name} made {plural(before, 'move')} as logged, before the timeout.")
    elif rerun.start_forfeit and not rerun.fault:
        _, kind, detail = rerun.start_forfeit
        print(printable(f"{name} starts now. In the log, the seat did not ({kind}): {detail}"))
    elif rerun.replies or not rerun.fault:
        print(f"{name} made {moves}, with no difference from the log.")
    if timeout := rerun.timeout:
        _print_timeout(timeout, terms)
    if fault := rerun.fault:
        place = f"turn {fault.turn}" if fault.turn else f"`{terms.start}`"
        again = ", as in the log" if rerun.fault_is_logged else ""
        print(styler(f"{name} fails at {place}{again} ({fault.kind}): {fault.detail}", "bad"))
    elif last_turn and rerun.replies:
        last = rerun.replies[-1]
        note = f" ({last.note})" if last.note else ""
        answer = f"{last.move[:60]}{note} in {show_time(last.ms)}"
        print(printable(f"Stopped after turn {last.turn}, where it answered {answer}."))


def _print_timeout(timeout: Timeout, terms: Terms) -> None:
    place = f"turn {timeout.turn}" if timeout.turn else f"`{terms.start}`"
    what = "the move" if timeout.turn else f"`{terms.ready}`"
    took, allowed = _times(timeout)
    print(
        f"The log has a timeout at {place}. This rerun had no clock, and {what}"
        f" took {took}, against the {allowed} allowed."
    )
    if timeout.ms > timeout.allowed_ms:
        print(Styler(sys.stdout)("It would time out again.", "bad"))
    else:
        print("That is in time here, but the timeout stands: times vary with the machine and run.")


def print_games_rerun(
    result: RerunSummary, bot_words: Sequence[str], last_turn: int | None
) -> None:
    """Print the first difference in each of many games.

    `bot_words` are the bot and its flags, to suggest a command that looks closer at one game.
    """
    different, games = result.different, plural(len(result.games), "game")
    if different:
        rows = [_game_row(game) for game in different[:_GAMES_SHOWN]]
        _print_table([("log", "turn", "logged", "now", ""), *rows], turn_column=1)
    found = f"differs in {len(different):,} of" if different else "plays as logged in"
    cut = f"; the first {_GAMES_SHOWN} are above" if different[_GAMES_SHOWN:] else ""
    played = f"that {result.played_as} played" + (f", up to turn {last_turn}" if last_turn else "")
    print(printable(f"{result.bot} {found} the {games} {played}{cut}."))
    if timeouts := [game.rerun.timeout for game in result.games if game.rerun.timeout]:
        late = sum(timeout.ms > timeout.allowed_ms for timeout in timeouts)
        print(
            f"It ran with no clock. Of {plural(len(timeouts), 'logged timeout')} that it reached,"
            f" {late:,} took longer than allowed again."
        )
    repeated = Counter(filter(None, map(_repeated_fault, result.games)))
    for kind, count in repeated.items():
        print(f"It forfeits {plural(count, 'game')} just as in the log ({kind}).")
    if shown := next(iter(different), None) or next(filter(_repeated_fault, result.games), None):
        turn = ["--turn", str(shown.first_difference)] if different else []
        words = [str(shown.log), *bot_words, "--seat", str(shown.rerun.seat), *turn, "--debug"]
        print(printable(f"To look closer: referee rerun {shlex.join(words)}"))


def _repeated_fault(game: GameRerun) -> str | None:
    """Return the kind of forfeit that a bot repeated just as in the log, if it did."""
    if game.first_difference is not None:
        return None
    if game.rerun.fault:
        return game.rerun.fault.kind
    return "illegal" if game.rerun.differences else None


def _game_row(game: GameRerun) -> tuple[str, ...]:
    rerun, cells = game.rerun, ("", "", "")
    if rerun.differences:
        cells = _cells(rerun.differences[0], rerun.timeout)
    elif rerun.fault:
        cells = ("", f"({rerun.fault.kind})", printable(rerun.fault.detail))
    elif rerun.start_forfeit:
        cells = (f"({rerun.start_forfeit.kind})", "(starts)", _against_limit(rerun.timeout))
    return printable(str(game.log)), str(game.first_difference), *cells


def _cells(reply: Reply, timeout: Timeout | None) -> tuple[str, str, str]:
    logged = reply.logged or f"({reply.forfeit})"
    remark = _against_limit(timeout) if reply.forfeit else ""
    remark = f"illegal: {reply.illegal}" if reply.illegal else remark or reply.note or ""
    return printable(logged), printable(reply.move[:60]), printable(remark)


def _against_limit(timeout: Timeout | None) -> str:
    if timeout is None:
        return ""
    took, allowed = _times(timeout)
    return f"took {took} with no clock; {allowed} allowed"


def _times(timeout: Timeout) -> tuple[str, str]:
    """Format the time taken and the time allowed, in full if rounding would make them equal."""
    took, allowed = show_time(timeout.ms), show_time(timeout.allowed_ms)
    if took == allowed:
        return f"{timeout.ms:.3f} ms", f"{timeout.allowed_ms:.3f} ms"
    return took, allowed


def _print_table(rows: Sequence[Sequence[str]], turn_column: int) -> None:
    styler, widths = (
        Styler(sys.stdout),
        [max(map(len, column)) for column in zip(*rows, strict=True)],
    )
    for number, row in enumerate(rows):
        cells = [
            cell.rjust(width) if column == turn_column else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        print(styler("  ".join(cells).rstrip(), "" if number else "dim"))
    print()
