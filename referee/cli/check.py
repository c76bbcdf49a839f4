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
    bot: Annotated[str, Argument(metavar="BOT", help="A bot, as for `referee play`.")],
    contest: Annotated[
        Path | None,
        Option("--contest", metavar="FILE", help="Check it as this contest would run it."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(
            "--only",
            metavar="STEP",
            help="Run just this step: builds, starts, answers, seats, rare, unknown, reuse, exits"
            " or time. Repeat for more.",
        ),
    ] = None,
    patience: Annotated[
        str,
        Option(
            "--patience",
            metavar="TIME",
            help="When a step stops adding games. Default: 10s.",
            show_default=False,
        ),
    ] = "10s",
    seed: Annotated[
        str | None,
        Option("--seed", metavar="TEXT", help="Decides the games. Default: the same each time."),
    ] = None,
    option: shared.GameOptions = None,
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="Where to keep failures. Default: in referee-out/."),
    ] = None,
    json: shared.Json = False,
    flags: BotFlags = NO_FLAGS,
    sandbox: shared.Sandboxed = False,
    python: shared.Python = None,
) -> None:
    """Find out whether a bot will work.

    Each step that fails says what to change, and gives a command that shows the fault again if the
    bot repeats itself. The exit status is then 1; a warning does not change it. A failure to build,
    start, answer, play from a seat or keep time skips the later steps. A check plays a dozen games
    or more, so give a bot that uses all its time a short --move-time.

    A failure leaves STEP.yaml (the log, if one can show the fault), STEP.input.txt (all that the
    bot was sent) and STEP.wire.txt (its input >, output < and stderr !, in order).

    --contest takes the options and limits of that contest's first stage, with its table sizes and
    sandbox, and copies the bot's files alone. It names any stage that has other options. Other
    flags override it. Where no sandbox can run, it warns and goes on without.

    --json prints bot, game, options, limits, sandbox, ok and steps. A step has name, title, status
    (pass, warn, fail or skip), ok, detail, fix, reproduce, output and files.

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
