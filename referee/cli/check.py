"""The command `referee check`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.cli import shared
from referee.cli.bot_flags import with_bot_flags
from referee.engine.bot_settings import NO_FLAGS, BotFlags


@with_bot_flags
def check(
    game: shared.GameName,
    bot: Annotated[
        str,
        Argument(metavar="BOT", help="The bot. `referee play --help` lists the ways to name one."),
    ],
    contest: Annotated[
        Path | None,
        Option(
            "--contest",
            metavar="FILE",
            help="Check the bot under the conditions of this contest file.",
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(
            "--only",
            metavar="STEP",
            help="Run only this step: builds, starts, answers, seats, rare, unknown, reuse, exits"
            " or time. Can be repeated.",
        ),
    ] = None,
    patience: Annotated[
        str,
        Option(
            "--patience",
            metavar="TIME",
            help="A step starts no optional game after this long. Default: 10s.",
            show_default=False,
        ),
    ] = "10s",
    seed: Annotated[
        str | None,
        Option(
            "--seed",
            metavar="TEXT",
            help="Any text. Another seed tries other games. Default: the same seed each time.",
        ),
    ] = None,
    option: shared.GameOptions = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="DIR",
            help="The folder for the files of failed steps. Default: a new folder in referee-out/.",
        ),
    ] = None,
    json: shared.Json = False,
    flags: BotFlags = NO_FLAGS,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> None:
    """Find out whether a bot will work.

    The check builds the bot, and plays a dozen or more games with it. If your bot thinks for all of
    its time, give it a short --move-time.

    Each step that fails says what to fix, and gives a command that shows the fault again. The exit
    status is 1 if a step fails, and a warning does not count as a failure. If the bot fails to
    build, start, answer, play from a seat or keep time, the later steps are skipped.

    A step that fails leaves these files:
      STEP.yaml       The game's log, if a log can show the fault
      STEP.input.txt  Everything that the bot was sent
      STEP.wire.txt   Its input (>), output (<) and stderr (!), in order

    With --contest, the check uses the options, limits, table sizes and sandbox of the contest's
    first stage. It tells you if a later stage has other options. As in the contest, the bot gets a
    copy of its own files and no others. Your own flags override the file. If the sandbox cannot run
    on this machine, the check warns you and goes on without it.

    --json prints:
      bot, game, options, limits, sandbox  What was checked, and how
      ok                                   Whether no step failed
      steps                                A list with an item for each step

    A step has the fields `name`, `title`, `status`, `ok`, `detail`, `fix`, `reproduce`, `output`
    and `files`. Its status is pass, warn, fail or skip.

    Examples:
      referee check {game} my_bot
      referee check {game} entry.zip --contest contest.yaml
    """
    from referee.base.files import prepare_folder
    from referee.base.units import parse_time
    from referee.bots.spec import resolve
    from referee.checks.bot.conditions import check_bot, settle_conditions
    from referee.checks.bot.steps import FailureFiles, read_step_names
    from referee.engine.game_process import find_game
    from referee.games.catalog import python_file
    from referee.output.terminal.check import print_check_summary, print_finding

    rules, steps, patience_ms = find_game(game), read_step_names(only or ()), parse_time(patience)
    entry = resolve(bot, rules.name)
    conditions = settle_conditions(
        rules, entry, shared.option_values(option), flags, sandbox, contest, shared.note, python
    )
    if out:
        prepare_folder(out)
    rerun_words = [bot, *(["--game", game] if python_file(rules) else [])]
    rerun_words += ["--sandbox"] if conditions.sandbox else []
    rerun_words += ["--python", conditions.finder.python] if conditions.finder.python else []
    # `rerun` knows neither a contest's languages nor how to run a bot alone without a sandbox.
    differs = conditions.finder.languages or (conditions.alone and not conditions.sandbox)
    evidence = FailureFiles(
        out,
        [word for word in shared.without_flags(sys.argv[1:], ("--only",)) if word != "--json"],
        None if differs else rerun_words,
    )
    findings = []
    with shared.workspaces() as workspaces:
        for step in check_bot(entry, conditions, steps, seed, patience_ms, workspaces):
            findings.append(evidence.keep(step))
            if not json:
                print_finding(findings[-1])
    ok = all(finding.step.status != "fail" for finding in findings)
    if json:
        listed = [finding.to_json() for finding in findings]
        shared.print_json({"bot": entry.name, **conditions.to_json(), "ok": ok, "steps": listed})
    else:
        print_check_summary(entry.name, findings)
    if not ok:
        raise Exit(1)
