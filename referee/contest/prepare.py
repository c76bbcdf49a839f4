"""Everything before play: the file, the entries, their builds, and the record to play by."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import comb
from pathlib import Path
from typing import Any

from referee.base.limits import read_limits
from referee.base.seeds import seed_or_new
from referee.base.text import counted, pick, quoted, unknown
from referee.bots.build import open_sandbox
from referee.catalog import player_counts, reference_to
from referee.contest import amend
from referee.contest.entries import Entries, build_entries, gather_entries
from referee.contest.file import ContestFile, read_contest_file
from referee.contest.fold import ContestFold
from referee.contest.layout import ENTRIES_FOLDER
from referee.contest.observer import Observer
from referee.contest.record import START, Record, hash_of_seed, in_drawn_order
from referee.errors import InputError, RunError
from referee.formats.settings import GAUNTLET, ROUND_ROBIN
from referee.games.options import settle_options
from referee.processes.cores import games_at_once
from referee.processes.sandbox import Sandbox
from referee.runner.dispatch import check_cluster
from referee.runner.jobs import Setup
from referee.store.rows import Row
from referee.store.settings import differences, refuse_changes, run_settings

MOST_PAIRINGS = 1_000_000
_LIMIT_FIELDS = {
    "move_time": "move_ms",
    "bank": "bank_ms",
    "start_time": "start_ms",
    "memory": "memory_mb",
    "clock": "clock",
    "cores": "cores",
}


@dataclass(frozen=True)
class ContestRequest:
    """A contest file, and the settings that are given beside it and override its own."""

    path: Path
    out: Path | None = None
    redo: str | None = None
    seed: str | int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    limits: Mapping[str, Any] = field(default_factory=dict)  # under the contest file's keys
    sandbox: bool | None = None
    jobs: int | None = None
    cluster: str | None = None


class Preparation:
    """Making one reads and checks the input. `begin` or `resume` then builds the entries."""

    def __init__(self, request: ContestRequest, observer: Observer) -> None:
        self.request, self.observer = request, observer
        self.contest = _overridden(read_contest_file(request.path), request)
        games_at_once(request.jobs, self.contest.limits.cores)
        check_cluster(request.cluster)
        self.entries: Entries = gather_entries(self.contest, request.out)
        asked = self.contest.sandbox
        self.sandboxed = not self.entries.only_samples if asked is None else asked
        self.sandbox: Sandbox | None = None

    def begin(self, out: Path) -> ContestFold:
        contest = self.contest
        if self.request.redo is not None:
            raise InputError("--redo needs the contest's folder; name it with --out")
        if self.request.out:
            self._check_apart(self.request.out)
        absences = amend.asked_absences(contest, self.entries.draws)
        _check_stages(contest, len(self.entries.sources))
        if contest.seed is not None and _is_guessable(contest.seed):
            self.observer.warn(
                "this seed could be guessed, and whoever guesses it knows every deal;"
                " for a real contest leave it out, and a secret one is drawn"
            )
        self._build(self.entries.sources, out)
        record = self._as_asked(seed_or_new(contest.seed))
        self._check_field(record)
        return _with_absences(ContestFold(out, record), absences, ())

    def resume(self, out: Path, stored: Record, rows: Sequence[Row]) -> ContestFold:
        """The stored contest with what may be added to it, or a refusal naming the rest."""
        contest, request = self.contest, self.request
        asked = self._as_asked(stored.settings.seed if contest.seed is None else contest.seed)
        refuse_changes(out, list(differences(stored.settings.to_json(), asked.settings.to_json())))
        absences = amend.asked_absences(
            contest, {e.name for e in (*stored.entrants, *asked.entrants)}
        )
        absent = {name for _, name in absences}
        redo = None if request.redo is None else amend.redo_position(request.redo, stored.stages)
        changes = list(amend.entry_changes(stored, asked.entrants, absent, redo))
        replaced = amend.replaced_entries(stored, asked.entrants) if redo else {}
        if redo and amend.is_under_way(stored, redo, replaced):
            self.observer.warn("that redo was interrupted, so it is resumed and not begun again")
            redo = None
        record = amend.with_redo(stored, redo, replaced) if redo else stored
        fold = ContestFold(out, record, rows)
        if redo:
            amend.check_reached(fold, redo)
        changes += amend.stage_changes(fold, asked.stages)
        refuse_changes(out, [*changes, *amend.absence_changes(record, absences)])
        record = replace(record, name=asked.name, stages=asked.stages)
        if redo == START:
            record = self._with_field_built_again(record, out)
        else:
            record = self._with_programs_built(record, replaced, absent, out)
        if record != fold.record:
            fold = ContestFold(out, record, rows)
        return _with_absences(fold, absences, rows)

    def setup(self) -> Setup:
        contest, commands = self.contest, self.entries.commands
        hashes = {name: self.entries.sources[name].digest for name in commands}
        return Setup(reference_to(contest.game), contest.options, contest.limits, hashes, commands)

    def _check_apart(self, out: Path) -> None:
        """Copies that were kept among the entries would be taken for new ones by a resume."""
        copies = out / ENTRIES_FOLDER
        if copies.resolve() in {folder.resolve() for folder in self.entries.folders}:
            raise InputError(
                f"the run would keep its copies of the entries in {copies}, among the entries"
                f" themselves; give it a folder of its own, such as --out {out / 'results'}"
            )

    def _as_asked(self, seed: str) -> Record:
        contest = self.contest
        settings = run_settings(
            "contest", contest.game, contest.options, seed, contest.limits, self.sandboxed
        )
        entrants = in_drawn_order(self.entries.entrants(), seed)
        return Record(contest.name, settings, hash_of_seed(seed), entrants, contest.stages)

    def _with_field_built_again(self, record: Record, out: Path) -> Record:
        """When everything is played again, entries that were left out get another chance."""
        self._build(self.entries.sources, out)
        now = {entrant.name: entrant for entrant in self.entries.entrants()}
        entrants = [
            was._replace(hash=now[was.name].hash, left_out=now[was.name].left_out)
            if was.name in now
            else was
            for was in record.entrants
        ]
        record = replace(record, entrants=entrants)
        self._check_field(record)
        return record

    def _with_programs_built(
        self, record: Record, replaced: Mapping[str, object], absent: set[str], out: Path
    ) -> Record:
        entries = self.entries
        entrants = [
            entrant._replace(hash=entries.hash(entrant.name))
            if entrant.name in replaced
            else entrant
            for entrant in record.entrants
        ]
        record = replace(record, entrants=entrants)
        self._build((name for name in record.playing if name in entries.sources), out)
        for name in record.playing:
            if name in entries.failures and name not in absent:
                raise entries.failures[name]
        return record

    def _build(self, names: Iterable[str], out: Path) -> None:
        entries = self.entries
        if self.sandboxed:
            try:
                self.sandbox = open_sandbox([out, entries.base, *entries.folders])
            except RunError as error:
                raise RunError(
                    f"{error}\nIf you trust every entry, the contest file can say `sandbox: false`."
                ) from None
        jobs, memory = games_at_once(self.request.jobs, 1), self.contest.limits.memory_mb
        build_entries(entries, list(names), memory, self.sandbox, jobs, self.observer.building)

    def _check_field(self, record: Record) -> None:
        contest, failures = self.contest, self.entries.failures
        first = record.entrants[0].name if record.entrants else ""
        if contest.stages[0].format == GAUNTLET and first in failures:
            raise InputError(
                f"{contest.path}: the gauntlet's own bot cannot play. {failures[first]}"
            )
        if len(record.playing) < 2:
            raise InputError(
                f"{contest.path}: a contest needs two bots, and"
                f" {counted(len(record.playing), 'entry', 'entries')} can play"
                + "".join(f"\n{error}" for error in list(failures.values())[:5])
                + _advice_on_folders(contest)
            )
        _check_stages(contest, len(record.playing))


def _overridden(contest: ContestFile, request: ContestRequest) -> ContestFile:
    if strange := set(request.limits).difference(_LIMIT_FIELDS):
        raise InputError(unknown("limit", min(strange), _LIMIT_FIELDS))
    given = {key: value for key, value in request.limits.items() if value is not None}
    read = read_limits(**given)
    limits = {_LIMIT_FIELDS[key]: getattr(read, _LIMIT_FIELDS[key]) for key in given}
    chosen = settle_options(contest.game.options, request.options)
    options = {name: value for name, value in chosen.items() if pick(name, request.options)}
    return replace(
        contest,
        seed=contest.seed if request.seed is None else seed_or_new(request.seed),
        options={**contest.options, **options},
        limits=replace(contest.limits, **limits),
        sandbox=contest.sandbox if request.sandbox is None else request.sandbox,
    )


def _check_stages(contest: ContestFile, field: int) -> None:
    game = contest.game
    for stage in contest.stages:
        place = f"{contest.path}: the stage {quoted(stage.name)} has {counted(field, 'bot')}"
        if 1 < field < stage.table and field not in game.players:
            raise InputError(f"{place}, and {game.name} is for {player_counts(game)} players")
        if stage.format == ROUND_ROBIN and comb(field, 2) > MOST_PAIRINGS:
            raise InputError(f"{place}, too many to all meet; make it a swiss")
        field = min(field, stage.advance or field)


def _advice_on_folders(contest: ContestFile) -> str:
    """A folder of entries that is listed without a glob is taken for one bot."""
    for line in contest.bots:
        if not line.name and os.path.isdir(contest.path.parent / line.spec):
            glob = quoted(os.path.join(line.spec, "*"), 200)
            return f"\nA folder is one bot; to enter each bot that is in it, write {glob}"
    return ""


def _is_guessable(seed: str) -> bool:
    """Anything but a long jumble of letters and digits, such as a tool would draw."""
    changes = len(re.findall(r"[0-9](?=[a-zA-Z])|[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])", seed))
    return len(seed) < 22 or len(set(seed)) < 10 or changes < 6


def _with_absences(
    fold: ContestFold, asked: Sequence[tuple[str, str]], rows: Sequence[Row]
) -> ContestFold:
    if rulings := amend.new_absences(fold, asked):
        record = replace(fold.record, rulings=[*fold.record.rulings, *rulings])
        return ContestFold(fold.out, record, rows)
    return fold
