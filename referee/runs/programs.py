"""A run's bots: built, copied into its folder, and found there again by a resume."""

import re
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from referee.base.files import write_whole
from referee.base.seeds import derive
from referee.base.text import quoted, slug, well_formed
from referee.bots.build import build
from referee.bots.interpreter import interpreter_at
from referee.bots.snapshot import Snapshot
from referee.bots.source import Choice, Nearby, Source
from referee.bots.toolchains import MissingKnownTool
from referee.bots.workspace import Workspaces
from referee.editions.second_bots import without_its_writes
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import Sandbox
from referee.errors import BuildError, InputError
from referee.runs.record import Entrant, RunRecord
from referee.runs.schedule import R

if TYPE_CHECKING:
    from referee.engine.preflight import TestGameOutcome

ENTRIES_FOLDER = "entries"
_MOST_FILES_NAMED = 5


def build_output_path(out: Path, name: str) -> Path:
    return out / "builds" / f"{slug(name)}-{derive(name, 'file name')[:8]}.txt"


def read_build_output(out: Path, name: str) -> str:
    path = build_output_path(out, name)
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def snapshot_of(out: Path, record: RunRecord, name: str, digest: str) -> Snapshot:
    folder = f"{record.settings.edition.entry_folder(name)}-{digest[:12]}"
    return Snapshot(out.absolute() / ENTRIES_FOLDER / folder)


@dataclass(kw_only=True)
class Programs:
    """By name. Each bot has a source, a failure, or both."""

    sources: dict[str, Source] = field(default_factory=dict)
    commands: dict[str, Command] = field(default_factory=dict)
    failures: dict[str, BuildError] = field(default_factory=dict)
    private: set[Path] = field(default_factory=set)  # folders that no sandboxed bot may see
    # What a cluster is sent for a bot whose source works only on this machine.
    movable: dict[str, Source] = field(default_factory=dict)
    restored: set[str] = field(default_factory=set)  # those that come from snapshots alone
    # How each trial game went, by the bot's name and hash.
    trials: dict[tuple[str, str | None], "TestGameOutcome"] = field(default_factory=dict)

    @cached_property
    def has_loose_files(self) -> bool:
        """Whether a file that belongs to no bot, such as weights.txt, may lie beside the bots."""
        return True

    def is_upload(self, name: str) -> bool:
        """Whether a glob or a download brought this bot."""
        return False

    def hash(self, name: str) -> str | None:
        return self.sources[name].digest if name in self.sources else None

    def commit_of(self, entrant: Entrant) -> str | None:
        """The commit that a stored entrant's program came from, if it is a revision."""
        return entrant.commit

    def keep_commits(self, stored: RunRecord, warn: Callable[[str], None]) -> None:
        """A revision such as HEAD goes on meaning the commit that the run began with."""
        for entrant in stored.entrants:
            name, commit = entrant.name, self.commit_of(entrant)
            source = self.sources.get(name)
            if entrant.left_out or not (commit and source and source.at_commit):
                continue
            if source.commit == commit:
                continue
            if not re.fullmatch("[0-9a-f]+", commit):
                raise InputError(f"run.yaml gives {quoted(name)} a commit that is not one")
            self.sources[name] = replace(source.at_commit(commit), name=name, salt=source.salt)
            if moved := self.movable.get(name):
                self.movable[name] = (moved.at_commit or source.at_commit)(commit).renamed(name)
            if source.digest != entrant.hash:
                warn(
                    f"{quoted(name)} stays at the commit {commit[:10]}, as this run began with it;"
                    " to test the newer one, start a new run"
                )

    def described(self, entrant: Entrant, known: Mapping[str, str | None]) -> Entrant:
        """With where its program came from, unless the run has `known` that hash for it."""
        source = self.sources.get(entrant.name)
        if not source or source.digest != entrant.hash or known.get(entrant.name) == entrant.hash:
            return entrant
        return entrant._replace(
            chosen=source.choice and str(source.choice),
            commit=source.commit,
            arguments=[well_formed(word) for word in source.arguments] or None,
        )

    def take_as_kept(self, out: Path, stored: R, warn: Callable[[str], None]) -> R:
        """Look past changes that are not an author's: to a sample, or by the bot itself."""
        entrants = []
        for entrant in stored.entrants:
            name, source = entrant.name, self.sources.get(entrant.name)
            if source and entrant.hash and source.digest != entrant.hash:
                snapshot = snapshot_of(out, stored, name, entrant.hash)
                kept = source.sample and snapshot.as_it_was(source, entrant.hash)
                if kept := kept or without_its_writes(source, snapshot, entrant.hash, out):
                    self.sources[name] = kept
                elif source.sample and stored.settings.edition.is_unkept_sample(entrant.hash):
                    warn(
                        f"the sample {quoted(name)} has changed, and this run kept no copy of it;"
                        " the remaining games are played by the new one"
                    )
                    entrant = entrant._replace(hash=source.digest, earlier_hash=entrant.hash)
            entrants.append(entrant)
        return replace(stored, entrants=entrants)

    def changed_files(self, out: Path, stored: RunRecord) -> Iterator[str]:
        """A sentence for each bot that differs from the run's snapshot of it."""
        for name, digest, *_ in stored.entrants:
            if digest and self.hash(name) not in (None, digest):
                changes = snapshot_of(out, stored, name, digest).differences(
                    self.sources[name], digest
                )
                if listed := ", ".join(islice(changes, _MOST_FILES_NAMED)):
                    yield f"In the bot {quoted(name)}, {listed}."

    def build(
        self,
        memory_mb: Mapping[str, int],
        where: Sandbox | Workspaces,
        jobs: int,
        progress: Callable[[int, int], None],
    ) -> None:
        """Build each bot for its memory, `jobs` at a time, into `commands` or `failures`."""
        names = list(memory_mb)
        waiting = deque(names)
        done: SimpleQueue[tuple[str, Command | Exception]] = SimpleQueue()

        def work() -> None:
            while True:
                try:
                    name = waiting.popleft()
                except IndexError:
                    return
                try:
                    done.put((name, build(self.sources[name], memory_mb[name], where)))
                except Exception as error:
                    done.put((name, error))

        # Daemon threads, so that Ctrl-C does not wait for a compiler.
        threads = [threading.Thread(target=work, daemon=True) for _ in names[:jobs]]
        try:
            for thread in threads:
                thread.start()
            for count in range(len(names)):
                progress(count, len(names))
                name, outcome = done.get()
                if isinstance(outcome, BuildError):
                    self.failures[name] = outcome
                elif isinstance(outcome, Exception):
                    raise outcome
                else:
                    self.commands[name] = outcome
        finally:
            waiting.clear()
        for thread in threads:
            thread.join()
        if self.failures:
            from referee.bots.archive import check_unpacked

            check_unpacked()

    def check_tools(self, excused: Collection[str]) -> None:
        """Stop for a known language's missing tool, which is no entrant's fault."""
        lacks: dict[str, list[str]] = {}
        for name, failure in sorted(self.failures.items()):
            if isinstance(failure, MissingKnownTool) and name not in excused:
                cause = str(failure).removeprefix(f"{name}: ")
                lacks.setdefault(cause, []).append(quoted(name, 200))
        lines = [f"for {', '.join(names)}: {cause}" for cause, names in lacks.items()]
        if lines:
            advice = "Then run this again, or go on without those entries by withdrawing them."
            raise InputError(
                "\n".join(["this machine lacks what some entries need", *lines, advice])
            )

    def choices(self, stored: RunRecord | None) -> dict[str, Choice]:
        """Of a main file, for the programs that are new to the run."""
        known = {entrant.name: entrant.hash for entrant in stored.entrants} if stored else {}
        return {
            name: source.choice
            for name, source in self.sources.items()
            if source.choice and known.get(name) != source.digest
        }

    def python_version(self) -> str | None:
        """That of the interpreter that the user chose, if any."""
        chosen = next((source.python for source in self.sources.values() if source.python), None)
        return chosen and interpreter_at(chosen).version

    def snapshots(self, out: Path, record: RunRecord) -> dict[str, Snapshot]:
        """Where each program is kept, if it is the one that the record names."""
        return {
            name: snapshot_of(out, record, name, digest)
            for name, digest, *_ in record.entrants
            if digest and digest == self.hash(name)
        }

    def keep(self, out: Path, record: RunRecord) -> None:
        """Keep a snapshot of each program, and the build output of those that failed."""
        for name, failure in self.failures.items():
            if failure.output:
                write_whole(build_output_path(out, name), well_formed(failure.output))
        for name, snapshot in self.snapshots(out, record).items():
            self.sources[name] = snapshot.keep(self.sources[name])
        for name, source in self.movable.items():
            self.movable[name] = snapshot_of(out, record, name, source.digest).keep(source)

    def as_shipped(self, name: str) -> Source:
        """A bot as a cluster's worker gets it: its own files, and nothing of where they lay."""
        source = self.movable.get(name) or self.sources[name]
        return replace(source, home=None, nearby=Nearby(), salt="")
