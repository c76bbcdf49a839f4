"""A contest's run.yaml: all that decides its schedule, apart from the results."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, takewhile
from typing import Annotated, Any, NamedTuple

from referee.base.seeds import derive
from referee.base.text import pick, quote, unknown
from referee.base.yaml_node import Node
from referee.contest.edition import ContestEdition, for_contest
from referee.contest.formats import read_stage, stage_keys
from referee.contest.formats.interface import Format
from referee.contest.ruling import (
    ADMITTED,
    DISQUALIFIED,
    LAST_ROUND,
    REDO,
    REGRADED,
    START,
    WITHDRAWN,
    Ruling,
    StageRound,
)
from referee.engine.limits import Limits
from referee.errors import InputError
from referee.games.options import Options
from referee.runs.deals.pool import DealPool
from referee.runs.keys import Earlier, Key, read_found, write_keys
from referee.runs.record import DEALS_KEY, LIMITS_KEY, OPTIONS_KEY, Entrant, RunRecord, RunSettings


class StageConditions(NamedTuple):
    """The options, limits and deals of a stage, where they differ from its contest's."""

    options: Annotated[Options, OPTIONS_KEY] = {}  # noqa: RUF012 - a named tuple's default
    limits: Annotated[Limits | None, LIMITS_KEY] = None
    deals: Annotated[DealPool | None, DEALS_KEY] = None

    def apply_to(self, settings: RunSettings) -> RunSettings:
        """Return the contest's settings with these over them."""
        if not any(self):
            return settings
        options = {**settings.options, **self.options}
        limits = self.limits or settings.limits
        return replace(settings, options=options, limits=limits, deals=self.deals)


def _read_stages(node: Node, earlier: Earlier) -> list[Format]:
    if not node.items():
        raise node.expected("at least one stage")
    edition = for_contest(earlier["settings"].edition)
    return [edition.stored_stage(_read_stage(item)) for item in node.items()]


def _read_stage(node: Node) -> Format:
    fields = node.fields(
        ("name", "format"), ("smaller_tables", *stage_keys(), *StageConditions._fields)
    )
    stage = read_stage(fields)
    sizes = fields["smaller_tables"].items() if "smaller_tables" in fields else ()
    smaller = tuple(size.integer(2, stage.table) for size in sizes)
    return replace(stage, name=fields["name"].text(), smaller_tables=smaller)


def _read_conditions(node: Node, _: Earlier) -> list[StageConditions]:
    return [read_found(StageConditions, item.pairs()) for item in node.items()]


def _write_stages(record: "ContestRecord") -> list[dict[str, Any]]:
    return [
        record.edition.stage_json(stage) | write_keys(conditions)
        for stage, conditions in zip(record.stages, record.conditions, strict=True)
    ]


# Each item under `stages` holds a stage's format and its conditions.
_STAGES = Key(read=_read_stages, write=_write_stages)
_CONDITIONS = Key(name="stages", read=_read_conditions, write=_write_stages)
_RULINGS = Key(always=True, write=lambda record: list(map(write_keys, record.rulings)))
_UNTIL = Key(
    read=lambda node, earlier: node.parse(partial(read_until, earlier["stages"])),
    write=lambda record: record.address(record.until),
)


@dataclass(frozen=True, kw_only=True)
class ContestRecord(RunRecord):
    """The record of a contest.

    Its entrants are in seeding order, and then come the baselines and any late entries.
    """

    kind = "contest"

    name: str
    seed_hash: str
    stages: Annotated[Sequence[Format], _STAGES]
    conditions: Annotated[Sequence[StageConditions], _CONDITIONS]  # by stage
    has_roster: Annotated[bool, Key(name="roster")] = False
    salted: bool = False  # the entrants' hashes hold a secret, as they play under aliases
    rulings: Annotated[Sequence[Ruling], _RULINGS] = ()  # in the order made; none is ever removed
    moving_aside: bool = False  # the last redo's old logs may still be under games/
    until: Annotated[StageRound | None, _UNTIL] = None  # where play was told to stop

    @property
    def edition(self) -> ContestEdition:
        """The rules that it was made by."""
        return for_contest(self.settings.edition)

    @property
    def baselines(self) -> set[str]:
        """The names of the bots that benchmarks measure the entrants against."""
        return {baseline.bot for stage in self.stages for baseline in stage.baselines}

    @property
    def playing(self) -> list[str]:
        """The names of the bots that are ranked, which the baselines are not."""
        baselines = self.baselines
        return [name for name in super().playing if name not in baselines]

    def settings_of(self, stage: int) -> RunSettings:
        """Return the settings with the options, limits and deals of a stage, counted from 1."""
        return self.conditions[stage - 1].apply_to(self.settings)

    @property
    def first_settings(self) -> RunSettings:
        return self.settings_of(1)

    @property
    def all_settings(self) -> list[RunSettings]:
        return [stage.apply_to(self.settings) for stage in self.conditions]

    @property
    def pools(self) -> list[DealPool]:
        return list(dict.fromkeys(stage.deals for stage in self.conditions if stage.deals))

    @property
    def redos(self) -> list[Ruling]:
        """The redos, in the order made."""
        return [ruling for ruling in self.rulings if ruling.kind == REDO]

    @property
    def absences(self) -> list[Ruling]:
        """The withdrawals and disqualifications in force. A redo lifts any in what it replays."""
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == REDO:
                in_force = [earlier for earlier in in_force if not ruling.lifts(earlier)]
            elif ruling.kind in (WITHDRAWN, DISQUALIFIED):
                in_force.append(ruling)
        return in_force

    @property
    def admissions(self) -> list[Ruling]:
        """The admissions in force.

        A redo of the round that a late entry joined, or of an earlier one, lets it in there.
        """
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == ADMITTED:
                in_force = [*(other for other in in_force if other.name != ruling.name), ruling]
            elif ruling.kind == REDO and ruling.match is None:
                in_force = [
                    replace(earlier, at=ruling.at, played=None, gone=())
                    if ruling.lifts(earlier)
                    else earlier
                    for earlier in in_force
                ]
        playing = set(self.playing if in_force else ())
        return [ruling for ruling in in_force if ruling.name in playing]

    @property
    def regrades(self) -> list[Ruling]:
        """The regrades in force.

        A redo that begins their stage afresh lifts them. After one that begins the next stage
        afresh, the new marks decide who advances to it.
        """
        in_force: list[Ruling] = []
        for ruling in self.rulings:
            if ruling.kind == REGRADED:
                in_force.append(ruling)
            elif ruling.kind == REDO:
                in_force = [
                    replace(earlier, cut_stands=False)
                    if ruling.begins_afresh(StageRound(earlier.at.stage + 1, 1))
                    else earlier
                    for earlier in in_force
                    if not ruling.begins_afresh(StageRound(earlier.at.stage, 1))
                ]
        return in_force

    @property
    def joined_for_marks(self) -> list[Ruling]:
        """The regrades, latest first, that let in a bot which is not in the first stage's field."""
        since = takewhile(lambda ruling: not ruling.begins_afresh(START), reversed(self.rulings))
        return [ruling for ruling in since if ruling.joined]

    @property
    def statuses(self) -> dict[str, str]:
        """Why each bot that has left did so. A disqualification outweighs a withdrawal."""
        last_wins = sorted(self.absences, key=lambda ruling: ruling.kind == DISQUALIFIED)
        return {ruling.name: ruling.kind for ruling in last_wins if ruling.name}

    def attempt(self, position: StageRound, match: int | None = None) -> int:
        """Return the number of the latest redo that covers this match or whole round, or 0."""
        redos = enumerate(self.redos, 1)
        return max((number for number, redo in redos if redo.replays(position, match)), default=0)

    def salt(self, position: StageRound, match: int, players: Collection[str]) -> str | None:
        """Return the salt of the latest ruling that gives this match deals of its own."""
        latest = (r for r in reversed(self.rulings) if r.deals_afresh(position, match, players))
        return next((ruling.salt for ruling in latest), None)

    def has_more_games_than(self, stored: "ContestRecord") -> bool:
        """Return whether a longer stage, or a ruling that brings games, is new since the stored."""
        new_kinds = {ruling.kind for ruling in self.rulings[len(stored.rulings) :]}
        both = zip(self.stages, stored.stages, strict=True)
        is_longer = any(was.with_length_of(now) != was for now, was in both)
        return is_longer or not new_kinds.isdisjoint((REDO, ADMITTED, REGRADED))

    def hashes(self, position: StageRound) -> dict[str, str]:
        """Return the hash of the program with which each bot plays this round."""
        hashes = {entrant.name: entrant.hash for entrant in self.entrants}
        regrades = {r.salt for r in self.regrades if r.at.stage == position.stage}
        # Go back as far as the ruling that brought the round about.
        for ruling in reversed(self.rulings):
            if ruling.kind == REDO or (ruling.kind == REGRADED and ruling.salt in regrades):
                if ruling.replays(position):
                    break
                hashes.update(ruling.replaced)
        return {name: digest for name, digest in hashes.items() if digest}

    def hashes_before_regrades(self, name: str, stage: int) -> set[str | None]:
        """Return the other programs that a bot may have played a stage with.

        A regrade's program plays all the games that are left, even in a round that has begun.
        """
        if any((ruling.name, ruling.at.stage) == (name, stage) for ruling in self.regrades):
            return set()  # there, each round has its own program
        own = [r for r in self.rulings if r.kind == REGRADED and r.name == name]
        return {digest for ruling in own for digest in ruling.replaced.values()}

    def as_of(self, until: StageRound) -> "ContestRecord":
        """Return the record as it stood after a round, without later rulings or their programs."""
        first = {ruling.name: ruling for ruling in (*self.admissions, *self.joined_for_marks)}
        late = {name: ruling for name, ruling in first.items() if ruling.at > until}
        hashes, entrants = self.hashes(until), []
        for entrant in self.entrants:
            name = entrant.name
            if name not in late:
                entrants.append(entrant._replace(hash=hashes.get(name)))
            elif name in late[name].replaced:
                was = late[name].replaced[name]
                entrants.append(entrant._replace(hash=was, left_out="it did not build"))
        rulings = [
            ruling
            for ruling in self.rulings
            if (ruling.name not in late if ruling.kind == ADMITTED else ruling.at <= until)
        ]
        moving_aside = self.moving_aside and all(redo.at <= until for redo in self.redos[-1:])
        return replace(
            self, entrants=entrants, rulings=rulings, moving_aside=moving_aside, until=until
        )

    def address(self, position: StageRound) -> str:
        """Return a round as --until and --redo take it, such as finals/2."""
        name = self.stages[position.stage - 1].name
        return name if position.round == LAST_ROUND else f"{name}/{position.round}"

    def describe(self, position: StageRound) -> str:
        """Name a round in words."""
        stage = self.stages[position.stage - 1]
        whole = stage.shares_deals or position.round == LAST_ROUND
        return stage.name if whole else f"{stage.name}, round {position.round}"

    def ruling_in_words(self, ruling: Ruling) -> str:
        """Say what a ruling did."""
        place = self.describe(ruling.at)
        if ruling.match is not None:
            return f"played match {ruling.match} of {place} again, and all that depends on it"
        if ruling.kind == REGRADED:
            program = " with a new program" if ruling.replaced and not ruling.joined else ""
            cut = "; who advanced from it stands" if ruling.cut_stands else ""
            return f"{ruling.name} was regraded in {place}{program}{cut}"
        if ruling.kind != REDO:
            when = "before" if ruling.played is None else "in"
            return f"{ruling.name} was {ruling.kind} {when} {place}"
        if ruling.replaced:
            return f"played again from {place}, with a new program for {', '.join(ruling.replaced)}"
        return f"played again from {place}"


def read_address(stages: Sequence[Format], text: str, flag: str, parts: str) -> list[int]:
    """Read a flag's value, such as finals/2, as numbers. `parts` is its longest form."""
    names = [stage.name for stage in stages]
    # A stage's name may hold a slash.
    readings = [text.rsplit("/", cuts) for cuts in range(parts.count("/") + 1)]
    for stage, *words in readings:
        if (name := pick(stage, names)) is None:
            continue
        if not all(re.fullmatch(r"\s*0*[1-9][0-9]{0,7}\s*", word) for word in words):
            break
        return [names.index(name) + 1, *map(int, words)]
    stage = text.partition("/")[0]
    if not any(pick(reading[0], names) for reading in (*readings, [stage])):
        raise InputError(f"{flag}: {unknown('stage', stage, names)}")
    raise InputError(f"{flag} takes {parts}, or the start of that, not {quote(text)}")


def read_until(stages: Sequence[Format], text: str) -> StageRound:
    """Read the value of --until. A stage alone stands for all its rounds."""
    stage, round, *_ = *read_address(stages, text, "--until", "STAGE/ROUND"), LAST_ROUND
    return StageRound(stage, round)


def in_drawn_order(entrants: Iterable[Entrant], seed: str) -> list[Entrant]:
    """Shuffle the entries of each glob. Any two keep their order, whoever else is entered."""
    return [
        entrant
        for draw, group in groupby(entrants, key=lambda entrant: entrant.draw)
        for entrant in (
            sorted(group, key=lambda e: derive(seed, f"draw {e.name}")) if draw else group
        )
    ]
