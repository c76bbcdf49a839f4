"""A run's bots: built, frozen into its folder, and found there again by a resume."""

import re
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue

from referee.base.files import write_whole
from referee.base.seeds import derive
from referee.base.text import quoted, slug, well_formed
from referee.bots.build import build
from referee.bots.frozen import FrozenCopy, working_folder
from referee.bots.interpreter import interpreter_at
from referee.bots.source import Choice, Source
from referee.bots.toolchains import MissingKnownTool
from referee.errors import BuildError, InputError
from referee.processes.child import Command
from referee.processes.sandbox import Sandbox
from referee.runs.record import Entrant, RunRecord
from referee.runs.schedule import R

ENTRIES_FOLDER = "entries"


def build_output_path(out: Path, name: str) -> Path:
    return out / "builds" / f"{slug(name)}-{derive(name, 'file name')[:8]}.txt"


def read_build_output(out: Path, name: str) -> str:
    path = build_output_path(out, name)
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def frozen_copy(out: Path, record: RunRecord, name: str, digest: str) -> FrozenCopy:
    folder = f"{record.settings.edition.entry_folder(name)}-{digest[:12]}"
    return FrozenCopy(out.absolute() / ENTRIES_FOLDER / folder)


@dataclass(kw_only=True)
class Programs:
    """By name. Each bot has a source, a failure, or both."""

    sources: dict[str, Source] = field(default_factory=dict)
    commands: dict[str, Command] = field(default_factory=dict)
    failures: dict[str, BuildError] = field(default_factory=dict)
    private: set[Path] = field(default_factory=set)  # folders that no sandboxed bot may see
    # What a cluster is sent for a bot whose source works only on this machine.
    movable: dict[str, Source] = field(default_factory=dict)

    def hash(self, name: str) -> str | None:
        return self.sources[name].digest if name in self.sources else None

    def keep_commits(self, stored: RunRecord, warn: Callable[[str], None]) -> None:
        """A revision such as HEAD goes on meaning the commit that the run began with."""
        for entrant in stored.entrants:
            name, commit, source = entrant.name, entrant.commit, self.sources.get(entrant.name)
            if entrant.left_out or not (commit and source and source.at_commit):
                continue
            if source.commit == commit:
                continue
            if not re.fullmatch("[0-9a-f]+", commit):
                raise InputError(f"run.yaml gives {quoted(name)} a commit that is not one")
            self.sources[name] = source.at_commit(commit).renamed(name)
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

    def take_as_frozen(self, out: Path, stored: R, warn: Callable[[str], None]) -> R:
        """Look past changes that are not an author's: to a sample, or by the bot itself."""
        entrants = []
        for entrant in stored.entrants:
            name, source = entrant.name, self.sources.get(entrant.name)
            if source and entrant.hash and source.digest != entrant.hash:
                copy = frozen_copy(out, stored, name, entrant.hash)
                if kept := copy.stand_in(source, entrant.hash):
                    self.sources[name] = kept
                elif source.sample and stored.settings.edition.is_unkept_sample(entrant.hash):
                    warn(
                        f"the sample {quoted(name)} has changed, and this run kept no copy of it;"
                        " the remaining games are played by the new one"
                    )
                    entrant = entrant._replace(hash=source.digest, earlier_hash=entrant.hash)
            entrants.append(entrant)
        return replace(stored, entrants=entrants)

    def build(
        self,
        memory_mb: Mapping[str, int],
        sandbox: Sandbox | None,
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
                    done.put((name, build(self.sources[name], memory_mb[name], sandbox)))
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

    def copies(self, out: Path, record: RunRecord) -> dict[str, FrozenCopy]:
        """Where each program is frozen, if it is the one that the record names."""
        return {
            name: frozen_copy(out, record, name, digest)
            for name, digest, *_ in record.entrants
            if digest and digest == self.hash(name)
        }

    def freeze(self, out: Path, record: RunRecord) -> None:
        """Keep a copy of each program under its hash, and the build output of those that failed."""
        for name, failure in self.failures.items():
            if failure.output:
                write_whole(build_output_path(out, name), well_formed(failure.output))
        for name, copy in self.copies(out, record).items():
            copy.keep(self.sources[name])

    @contextmanager
    def in_play(self, out: Path, record: RunRecord, cluster: bool) -> Iterator[dict[str, Source]]:
        """Turn `commands` to the frozen programs, and give those that a cluster is to be sent."""
        limits = record.limits_by_bot()
        copies = {n: copy for n, copy in self.copies(out, record).items() if n in self.commands}
        frozen = {name: copy.source(self.sources[name]) for name, copy in copies.items()}
        # The rest run in the copy that their build made.
        in_place = [(self.sources[n], copy) for n, copy in copies.items() if self.sources[n].home]
        with working_folder(out, [] if cluster else in_place) as (scratch, working):
            for source in (replace(each, checked=()) for each in working):
                self.commands[source.name] = build(source, limits[source.name].memory_mb)
            for name, source in self.movable.items():
                frozen[name] = source.copied_to(scratch() / source.digest)
            yield frozen
