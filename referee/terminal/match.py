"""A match's summary."""

import sys

from referee.base.limits import show_time
from referee.base.text import chance, counted, printable
from referee.logs.read import load_log
from referee.matches.result import MatchResult, Tally
from referee.matches.verdict import verdict_sentence
from referee.stats import estimate
from referee.store.files import RunFiles
from referee.terminal.ink import Ink
from referee.terminal.traffic import print_last_stderr


def print_summary(result: MatchResult) -> None:
    ink = Ink(sys.stdout)
    first, second = result.players
    title = f"{first} against {second}: {counted(result.games, 'game')} of {result.game}"
    print(ink(printable(title), "bold"))
    for label, text in (*_figures(result), *_times(result), ("Logs", str(result.out / "games"))):
        print(ink(f"  {label:<14}", "dim") + printable(text))
    files = RunFiles(result.out)
    for name, kind, games, game_id, seat in result.forfeit_kinds:
        path = files.log_path(game_id)
        detail = next(
            turn.detail for turn in load_log(path).turns if turn.forfeit and turn.seat == seat
        )
        print(
            ink(printable(f"{name} forfeited {counted(games, 'game')}, {kind}; see {path}"), "bad")
        )
        print(printable(f"  {detail}"), flush=True)
        if (said := files.stderr_path(game_id, seat)).exists():
            print_last_stderr(name, said.read_bytes())
    print("\n" + ink(printable(verdict_sentence(result)), "bold"))


def _record(tally: Tally) -> str:
    wins, draws, losses = tally
    return f"{counted(wins, 'win')}, {counted(draws, 'draw')}, {counted(losses, 'loss', 'losses')}"


def _figures(result: MatchResult) -> list[tuple[str, str]]:
    figures = estimate(result.pairs)
    score = "none yet" if figures.score is None else f"{figures.score:.1%}"
    if figures.score_low is not None and figures.score_high is not None:
        score += f"  (95%: {figures.score_low:.1%} to {figures.score_high:.1%})"
    elo = "cannot be told from these games" if figures.elo is None else f"{figures.elo:+.1f}"
    if figures.elo_low is not None and figures.elo_high is not None:
        elo += f"  (95%: {figures.elo_low:+.1f} to {figures.elo_high:+.1f})"
    los = (
        "cannot be told from these games"
        if figures.los is None
        else f"{chance(figures.los)} likely"
    )
    rows = [
        ("Games", _record(Tally(result.wins, result.draws, result.losses))),
        ("Moving first", _record(result.moving_first)),
        ("Moving second", _record(result.moving_second)),
        ("Pairs", f"{list(result.pairs)} scored 0, ½, 1, 1½ and 2 points"),
        ("Score", score),
        ("Elo", elo),
        ("Superiority", los),
    ]
    if test := result.sprt:
        llr = f"LLR {test.llr:.2f}, bounds {test.lower:.2f} and {test.upper:.2f}"
        outcome = f"{test.verdict} accepted" if test.verdict else "no verdict"
        rows.append(("SPRT", f"{test.elo0:g} or {test.elo1:g} Elo: {llr}; {outcome}"))
    if not result.forfeit_kinds:
        rows.append(("Forfeits", "none"))
    return rows


def _times(result: MatchResult) -> list[tuple[str, str]]:
    rows: list[tuple[str, str]] = []
    for name, (_, mean, p99, longest) in result.times.items():
        if mean is not None and p99 is not None and longest is not None:
            text = f"mean {show_time(mean)}, p99 {show_time(p99)}, longest {show_time(longest)}"
            rows.append(("" if rows else "Move times", f"{name}: {text}"))
    return rows
