"""The command `referee tournament`."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from referee.cli import shared
from referee.cli.run_flags import with_run_flags
from referee.runs.options import RunOptions

if TYPE_CHECKING:
    from referee.output.site.build import Watcher


@with_run_flags(without=("fresh", "deals"))
def tournament(
    contest: Annotated[Path, Argument(metavar="CONTEST.yaml", help="The contest file.")],
    league: Annotated[
        Path | None,
        Option(
            "--league",
            metavar="DIR",
            help="Enter the bots of this league, seeded by rating, in place of the bots that the"
            " file lists.",
        ),
    ] = None,
    dry_run: Annotated[
        bool,
        Option(
            "--dry-run",
            help="Build and check every entry, and estimate the games and the time. The contest is"
            " not played.",
        ),
    ] = False,
    redo: Annotated[
        str | None,
        Option(
            "--redo",
            metavar="STAGE[/ROUND[/MATCH]]",
            help="Play this stage, round or match again, and everything that depends on it. The"
            " old logs are moved to set-aside/.",
        ),
    ] = None,
    admit: Annotated[
        list[str] | None,
        Option(
            "--admit",
            metavar="NAME",
            help="Let in an entry that is late, or that was left out and has been fixed. Can be"
            " repeated.",
        ),
    ] = None,
    regrade: Annotated[
        list[str] | None,
        Option(
            "--regrade",
            metavar="NAME",
            help="Mark this entrant again, from its present files and on new deals. Can be"
            " repeated.",
        ),
    ] = None,
    until: Annotated[
        str | None,
        Option(
            "--until",
            metavar="STAGE[/ROUND]",
            help="Stop after this stage or round. You can resume later.",
        ),
    ] = None,
    watch: Annotated[
        bool, Option("--watch", help="Keep the site in OUT/site up to date during play.")
    ] = False,
    json: shared.Json = False,
    *,
    options: RunOptions,
) -> None:
    """Run a whole contest from one file, or resume it.

    The file lists the game, the bots and the stages. If a flag sets something that the file also
    sets, such as a limit, the flag wins. The bots run in the sandbox, unless they are all sample
    bots or the file says `sandbox: false`.

    To resume, run the same command with the same --out. Only the missing games are played.

    A resume may:
      change --jobs, --cluster or the contest's name
      add rulings and late entries
      raise `games` or `max_games` in a stage that has not begun

    In a round robin, gauntlet or benchmark, you may raise those two until the next stage begins.
    Any other change is refused. To find out whether a change is allowed, add --dry-run.

    If a --redo or --regrade is interrupted, you can resume it with or without the flag. Once it has
    finished, the same flag starts another one.

    The fields of --json are listed in protocols/contest.md.

    Examples:
      referee tournament contest.yaml --dry-run
      referee tournament contest.yaml --out cup --watch
      referee tournament contest.yaml --out cup --until finals/1
      referee tournament contest.yaml --out cup --league ladder
      referee tournament contest.yaml --out cup --redo finals/1/2
      referee tournament class.yaml --out cup --regrade "Ana Lima"
    """
    from referee.contest.run import ContestRequest, run_contest
    from referee.output.terminal.contest import ContestProgress, print_dry_run, print_summary

    request = ContestRequest(contest, redo, admit or (), until, regrade or (), league)
    progress = ContestProgress()
    if dry_run:
        from referee.checks.dry_run import try_contest

        with progress.bar:
            found = try_contest(request, options, progress)
        return shared.show(found, print_dry_run, json)
    site = _LiveSite(contest, until, progress.bar.say)
    if watch:
        options = replace(options, on_update=site.refresh)
    with (
        shared.resumable(lambda: progress.out, without=("--redo", "--regrade")),
        progress.bar,
        site.open,
    ):
        result = run_contest(request, options, progress)
        if watch:
            site.refresh(result.out, force=True)
    return shared.show(result, print_summary, json)


class _LiveSite:
    """The site of --watch, which is opened once the run has a folder."""

    def __init__(self, contest: Path, until: str | None, say: Callable[[str], None]) -> None:
        self._contest, self._until, self._say = contest, until, say
        self._watcher: Watcher | None = None
        self.open = ExitStack()  # once it closes, the pages say that the run has stopped

    def refresh(self, out: Path, force: bool = False) -> None:
        """Bring the site up to date, if it is time to or with `force`."""
        if self._watcher is None:
            from referee.contest.file import read_contest_file
            from referee.output.site.build import Watcher
            from referee.output.site.heartbeat import send_heartbeats

            game = read_contest_file(self._contest, needs_bots=False).game
            self._watcher = Watcher(out, game, self._until)
            self.open.enter_context(send_heartbeats(self._watcher.index.parent))
            self._say(f"Watch at {self._watcher.index.absolute().as_uri()}")
        self._watcher.refresh(force)
