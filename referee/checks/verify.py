"""Finds the logs and runs under some paths, and judges each."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from referee.base.junk import is_junk
from referee.base.text import quote
from referee.base.yaml_reader import read_own_text
from referee.checks.verification import Verification
from referee.engine.logs.read import parse_log, unknown_key_warnings
from referee.engine.replay import GameFinder, judge, version_note
from referee.engine.spread import OnProgress, Spread
from referee.errors import InputError, LogFault
from referee.games import Game
from referee.games.outside import OutsideGame
from referee.runs.folder.files import RESULTS_FILE
from referee.runs.folder.found_logs import (
    LOG_SUFFIXES,
    is_other_yaml,
    is_run_folder,
    looks_like_log,
)
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import RUN_FILE, is_run, read_settings


def verify_paths(
    paths: Iterable[Path], game: Game | None = None, progress: OnProgress | None = None
) -> Verification:
    """Judge each log, folder of logs or run, by `game` or else by the game that it names."""
    verifier = _Verifier(game, progress)
    for path in paths:
        try:
            if path.is_dir():
                in_folder = _Verifier(game, verifier.progress)
                in_folder.verify_folder(path)
                verifier.add(in_folder.finish())
            elif path.name == RUN_FILE and not looks_like_log(path):
                verifier.verify_run(path.parent)
            else:
                verifier.verify_named_log(path)
        except InputError as error:
            verifier.add(Verification(unreadable=[str(error)]))
    return verifier.finish()


def verify_published(
    paths: Sequence[Path],
    game: Game | None,
    seed_hash: str | None,
    digest: str | None,
    progress: OnProgress | None = None,
) -> Verification:
    """Verify one run, and compare it with the figures that its organiser published."""
    if len(paths) != 1:
        raise InputError("--seed-hash and --digest are for the folder of one run")
    verifier = _Verifier(game, progress)
    verifier.verify_run(paths[0], seed_hash, digest)
    return verifier.finish()


class _LoneLog(NamedTuple):
    """A file to judge as a log, apart from any run."""

    file: str  # as messages name it
    is_named: bool  # by the user, and not found in a folder
    real_path: str
    text: str | None = None  # of a pipe, which no other process could read


def _judge_lone_log(finder: GameFinder, lone: _LoneLog) -> tuple[Verification, bool]:
    """Judge one log by the rules alone. Also say whether a game's program must now judge it."""
    verdict, file = Verification(logs=1), lone.file
    try:
        text = read_own_text(lone.real_path, file) if lone.text is None else lone.text
        log = parse_log(text, file)
        verdict.warnings = unknown_key_warnings(log, file)
        if log.program and finder.given is None:
            raise _needs_program(file, log.game)
        game = finder.game_of(log, file)
        judge(log, game, file)
        if note := version_note(log, game):
            verdict.warnings.setdefault(note, f"warning: {file} replays, but {note}")
        return verdict, bool(log.program)
    except LogFault as fault:
        verdict.faults.append(str(fault))
    except InputError as error:
        if lone.is_named:
            verdict.unreadable.append(str(error))
        elif is_other_yaml(Path(file)):
            verdict.logs = 0
        else:
            verdict.faults.append(str(error))
    return verdict, False


def _needs_program(path: str | Path, game: str) -> InputError:
    return InputError(
        f"{path}: only the program of {quote(game)} can judge it; add --game FILE, with that game's"
        " YAML file"
    )


class _Verifier:
    """Gathers what it finds, in the order of finding. Lone logs wait, to be judged together."""

    def __init__(self, given: Game | None, progress: OnProgress | None) -> None:
        self._verdict = Verification()
        self._finder = GameFinder(given)
        self._progress = progress
        self._waiting: list[_LoneLog] = []
        # Holding an installed game keeps its process, which would else start for each run.
        self._games: dict[str, Game] = {}
        self._for_the_program: list[Path] = []  # logs that only an outside game itself can judge

    def finish(self) -> Verification:
        """Have an outside game's program judge its logs, and return all that was found."""
        self._judge_waiting()
        if self._for_the_program and isinstance(game := self._finder.given, OutsideGame):
            from referee.checks.outside.verify import verify_by_program

            self._verdict.add(verify_by_program(game, self._for_the_program, self._progress))
        return self._verdict

    def add(self, found: Verification) -> None:
        """Take in a finding, after those of the logs that are waiting."""
        self._judge_waiting()
        self._verdict.add(found)

    def progress(self, done: int, total: int) -> None:
        """Report the progress of some logs, counting on from those that are already judged."""
        if self._progress:
            self._progress(self._verdict.logs + done, self._verdict.logs + total)

    def _judge_waiting(self) -> None:
        waiting, self._waiting, found = self._waiting, [], Verification()
        work = partial(_judge_lone_log, self._finder)
        with Spread(work, "judging logs", self._finder.given, self.progress) as spread:
            for lone, (verdict, needs_program) in zip(waiting, spread.map(waiting), strict=True):
                found.add(verdict)
                self._for_the_program += [Path(lone.file)] if needs_program else []
        self._verdict.add(found)

    def verify_named_log(self, path: Path) -> None:
        """Judge a log that the user named. That may be a path such as /dev/stdin."""
        file, real_path = str(path), os.path.realpath(path)
        try:
            text = None if os.path.isfile(real_path) else read_own_text(path, file)
        except InputError as error:
            self.add(Verification(logs=1, unreadable=[str(error)]))
        else:
            self._waiting.append(_LoneLog(file, True, real_path, text))

    def verify_run(self, out: Path, *published: str | None) -> None:
        """Judge a run's logs, and check them against its seed and any `published` figures."""
        from referee.checks.audit import Audit  # a lone log is judged sooner without it

        self._judge_waiting()
        game = read_settings(out).find_game(self._finder.given)
        if isinstance(game, OutsideGame) and self._finder.given is None:
            raise _needs_program(out, game.name)
        self._games[game.name] = game
        audit = Audit(out, game, *published, progress=self.progress)
        warnings = {note: f"warning: {out}: {note}" for note in sorted(audit.version_notes)}
        self.add(Verification(audit.logs, audit.faults, notes=audit.notes, warnings=warnings))
        self._for_the_program += audit.sound_logs() if isinstance(game, OutsideGame) else []

    def verify_folder(self, folder: Path) -> None:
        """Judge every run and every other log under a folder."""

        def note_unreadable(error: OSError) -> None:
            self.add(Verification(unreadable=[f"cannot read {error.filename}: {error.strerror}"]))

        has_run = False
        for parent, subfolders, files in os.walk(folder, onerror=note_unreadable):
            subfolders.sort()
            for name in subfolders:
                if os.path.islink(link := os.path.join(parent, name)) and not is_run(Path(parent)):
                    warning = f"{link} is a link, and was not followed; name it to check it"
                    self.add(Verification(warnings={link: warning}))
            if is_run_folder(Path(parent)):
                has_run = True
                subfolders.clear()
                try:
                    self.verify_run(Path(parent))
                except InputError as error:
                    self.add(Verification(unreadable=[str(error)]))
                except PermissionError as error:
                    note_unreadable(error)
                continue
            if "games" in subfolders and {RESULTS_FILE, STANDINGS_FILE}.intersection(files):
                warning = (
                    f"{parent} has no {RUN_FILE}, so each log is judged alone,"
                    " and a missing or added game cannot be found"
                )
                self.add(Verification(warnings={parent: warning}))
            for path in (Path(parent, name) for name in sorted(files)):
                suffix = path.suffix.lower()
                if path.is_symlink() and not path.exists() and suffix in (*LOG_SUFFIXES, ""):
                    self.add(Verification(unreadable=[f"{path} is a link to nothing"]))
                if suffix in LOG_SUFFIXES and not is_junk(path.name) and path.is_file():
                    self._waiting.append(_LoneLog(str(path), False, str(path)))
        self._judge_waiting()
        if not (has_run or self._verdict.logs or self._verdict.unreadable):
            self._verdict.unreadable.append(f"there is no log in {folder}")
