"""Finds the logs and runs under some paths, and judges each."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from referee.base.junk import is_junk
from referee.base.text import quote
from referee.checks.verification import Verification
from referee.engine.game_process import in_game_process
from referee.engine.logs.read import load_log, unknown_key_warnings
from referee.engine.replay import game_of, judge, version_note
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


def verify_paths(paths: Iterable[Path], game: Game | None = None) -> Verification:
    """Judge each log, folder of logs or run, by `game` or else by the game that it names."""
    verifier = _Verifier(game)
    for path in paths:
        try:
            if path.is_dir():
                verifier.verdict.add(_verify_folder(path, game))
            elif path.name == RUN_FILE and not looks_like_log(path):
                verifier.verify_run(path.parent)
            else:
                verifier.verify_log(path)
        except InputError as error:
            verifier.verdict.unreadable.append(str(error))
    return verifier.finish()


def verify_published(
    paths: Sequence[Path], game: Game | None, seed_hash: str | None, digest: str | None
) -> Verification:
    """Verify one run, and compare it with the figures that its organiser published."""
    if len(paths) != 1:
        raise InputError("--seed-hash and --digest are for the folder of one run")
    verifier = _Verifier(game)
    verifier.verify_run(paths[0], seed_hash, digest)
    return verifier.finish()


@in_game_process
def _verify_folder(folder: Path, game: Game | None) -> Verification:
    verifier = _Verifier(game)
    verifier.verify_folder(folder)
    return verifier.finish()


@in_game_process
def _audit_run(out: Path, game: Game, *published: str | None) -> tuple[Verification, list[Path]]:
    """Check a run, and return the finding with the logs that fit it."""
    from referee.checks.audit import Audit  # a lone log is judged sooner without it

    audit = Audit(out, game, *published)
    warnings = {note: f"warning: {out}: {note}" for note in sorted(audit.version_notes)}
    verdict = Verification(audit.logs, audit.faults, notes=audit.notes, warnings=warnings)
    return verdict, audit.sound_logs() if isinstance(game, OutsideGame) else []


def _needs_program(path: Path, game: str) -> InputError:
    return InputError(
        f"{path}: only the program of {quote(game)} can judge it; add --game FILE, with that game's"
        " YAML file"
    )


class _Verifier:
    """Adds what it finds to `verdict`."""

    def __init__(self, given: Game | None) -> None:
        self.verdict = Verification()
        self._given = given
        # Holding an installed game keeps its process, which would else start for each log.
        self._games: dict[str, Game] = {}
        self._for_the_program: list[Path] = []  # logs that only an outside game itself can judge

    def finish(self) -> Verification:
        """Have an outside game's program judge its logs, and return all that was found."""
        if self._for_the_program and isinstance(self._given, OutsideGame):
            from referee.checks.outside.verify import verify_by_program

            self.verdict.add(verify_by_program(self._given, self._for_the_program))
        return self.verdict

    def verify_log(self, path: Path) -> None:
        """Judge one log by the rules alone."""
        verdict = self.verdict
        verdict.logs += 1
        log = load_log(path)
        for key, warning in unknown_key_warnings(log, str(path)).items():
            verdict.warnings.setdefault(key, warning)
        if log.program and self._given is None:
            raise _needs_program(path, log.game)
        try:
            game = game_of(log, str(path), self._given)
            self._games[game.name] = game
            judge(log, game, str(path))
            self._for_the_program += [path] if log.program else []
            if note := version_note(log, game):
                verdict.warnings.setdefault(note, f"warning: {path} replays, but {note}")
        except LogFault as fault:
            verdict.faults.append(str(fault))

    def verify_run(self, out: Path, *published: str | None) -> None:
        """Judge a run's logs, and check them against its seed and any `published` figures."""
        game = read_settings(out).find_game(self._given)
        if isinstance(game, OutsideGame) and self._given is None:
            raise _needs_program(out, game.name)
        self._games[game.name] = game
        verdict, logs = _audit_run(out, game, *published)
        self.verdict.add(verdict)
        self._for_the_program += logs

    def verify_folder(self, folder: Path) -> None:
        """Judge every run and every other log under a folder."""
        verdict = self.verdict

        def note_unreadable(error: OSError) -> None:
            verdict.unreadable.append(f"cannot read {error.filename}: {error.strerror}")

        found, unreadable = False, len(verdict.unreadable)
        for parent, subfolders, files in os.walk(folder, onerror=note_unreadable):
            subfolders.sort()
            for name in subfolders:
                if os.path.islink(link := os.path.join(parent, name)) and not is_run(Path(parent)):
                    verdict.warnings[link] = (
                        f"{link} is a link, and was not followed; name it to check it"
                    )
            if is_run_folder(Path(parent)):
                found = True
                subfolders.clear()
                try:
                    self.verify_run(Path(parent))
                except InputError as error:
                    verdict.unreadable.append(str(error))
                except PermissionError as error:
                    note_unreadable(error)
                continue
            if "games" in subfolders and {RESULTS_FILE, STANDINGS_FILE}.intersection(files):
                verdict.warnings[parent] = (
                    f"{parent} has no {RUN_FILE}, so each log is judged alone,"
                    " and a missing or added game cannot be found"
                )
            for path in (Path(parent, name) for name in sorted(files)):
                suffix = path.suffix.lower()
                if path.is_symlink() and not path.exists() and suffix in (*LOG_SUFFIXES, ""):
                    verdict.unreadable.append(f"{path} is a link to nothing")
                if suffix not in LOG_SUFFIXES or is_junk(path.name) or not path.is_file():
                    continue
                try:
                    self.verify_log(path)
                except InputError as error:
                    if is_other_yaml(path):
                        verdict.logs -= 1
                        continue
                    verdict.faults.append(str(error))
                found = True
        if not found and len(verdict.unreadable) == unreadable:
            verdict.unreadable.append(f"there is no log in {folder}")
