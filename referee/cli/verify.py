"""The command `referee verify`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.base.text import plural, printable
from referee.cli import shared


def verify(
    paths: Annotated[
        list[Path], Argument(metavar="PATH", help="Logs, folders of logs, or run folders.")
    ],
    game: shared.GameFile = None,
    seed_hash: Annotated[
        str | None,
        Option(
            "--seed-hash",
            metavar="HEX",
            help="Also check the run against the seed hash that its organiser announced.",
        ),
    ] = None,
    digest: Annotated[
        str | None,
        Option(
            "--digest",
            metavar="HEX",
            help="Also check the run against the digest that its organiser announced.",
        ),
    ] = None,
    json: shared.Json = False,
) -> None:
    """Check that logged games follow the rules.

    It plays through each log, and checks every move and the result. No bot is started. In a run's
    folder, it also works out the schedule again from the seed, so it finds any game that is
    missing, added or altered.

    If the game is not installed, give its Python or YAML file with --game. For a YAML file, the
    logged answers are fed to the game's own program.

    The exit status is 0 if all is sound, and 1 if there is a fault. It is 2 if the only problem is
    a file that cannot be read.

    Examples:
      referee verify game.yaml
      referee verify referee-out
    """
    from referee.checks.verify import verify_paths, verify_published
    from referee.engine.game_process import find_game
    from referee.output.terminal.progress import ProgressBar

    rules = find_game(game) if game else None
    with ProgressBar() as bar:
        progress = bar.counter("verifying", "logs")
        if seed_hash is None and digest is None:
            verdict = verify_paths(paths, rules, progress)
        else:
            verdict = verify_published(paths, rules, seed_hash, digest, progress)
    warnings = list(verdict.warnings.values())
    for warning in warnings:
        shared.note(warning)
    for message in verdict.unreadable:
        shared.note(f"error: {message}")
    problems = len(verdict.faults) + len(verdict.unreadable)
    if json:
        shared.print_json({"ok": not problems, **vars(verdict), "warnings": warnings})
    else:
        for line in (*verdict.notes, *verdict.faults):
            print(printable(line))
        found = plural(problems, "problem") if problems else "all sound"
        if verdict.unjudged:
            found = found if problems else "no problem"
            found += f", but {verdict.unjudged:,} could not be judged"
        print(f"Checked {plural(verdict.logs, 'log')}: {found}.")
    if problems:
        raise Exit(1 if verdict.faults else 2)
