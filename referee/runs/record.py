"""What every run.yaml holds. Each kind of run adds its own keys."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple, Self

from referee.base.yaml_node import Node
from referee.engine.bot_settings import NO_SETTINGS, OWN_FIELDS, BotSettings, params_from
from referee.engine.limits import Limits
from referee.engine.logs.read import limits_from
from referee.runs.deals.pool import DealPool
from referee.runs.settings import RunSettings


class Entrant(NamedTuple):
    name: str
    hash: str | None  # None if its files do not make a bot
    draw: int | None = None  # entrants with the same number were put in order by the seed
    left_out: str | None = None  # why it could not be built
    earlier_hash: str | None = None  # of a sample that changed when the run had kept no copy
    own: BotSettings = NO_SETTINGS
    chosen: str | None = None  # a folder's main file, and why
    commit: str | None = None  # of a git revision
    arguments: list[str] | None = None

    def in_words(self, clock: bool) -> str:
        commit = self.commit and f"commit {self.commit[:10]}"
        parts = (commit, shlex.join(self.arguments or ()), self.own.in_words(clock))
        return "; ".join(filter(None, parts))

    def to_json(self) -> dict[str, Any]:
        return {**without_nulls({**self._asdict(), "own": None}), **self.own.to_json()}


@dataclass(frozen=True, kw_only=True)
class RunRecord:
    settings: RunSettings
    entrants: Sequence[Entrant]
    digest: str | None = None  # of the logs, once the run is over

    @property
    def playing(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if not entrant.left_out]

    @property
    def own(self) -> dict[str, BotSettings]:
        """The settings of the bots that have any."""
        return {e.name: e.own for e in self.entrants if e.own != NO_SETTINGS}

    @property
    def sealed(self) -> bool:
        return self.digest is not None

    def limits_by_bot(self) -> dict[str, Limits]:
        return {e.name: e.own.limits_over(self.settings.limits) for e in self.entrants}

    def own_in_words(self) -> dict[str, str]:
        """For each bot that has a commit, arguments, parameters or limits, what they are."""
        words = {each.name: each.in_words(self.settings.limits.clock) for each in self.entrants}
        return {name: text for name, text in words.items() if text}

    @property
    def pools(self) -> list[DealPool]:
        return [self.settings.deals] if self.settings.deals else []

    @property
    def extent(self) -> object:
        """A value that changes whenever games are added to those that the run was to have."""
        return None

    def with_digest(self, digest: str | None) -> Self:
        return replace(self, digest=digest)

    def own_json(self) -> dict[str, Any]:
        """The keys that this kind of run adds."""
        return {}

    def to_json(self) -> dict[str, Any]:
        return {
            **self.settings.to_json(),
            "entries": [entrant.to_json() for entrant in self.entrants],
            **self.own_json(),
            **without_nulls({"digest": self.digest}),
        }


def shared_fields(settings: RunSettings, found: Mapping[str, Node]) -> dict[str, Any]:
    """The arguments that every record takes, from what `read_run` gives."""
    entrants = [entrant_from(node, settings.limits) for node in found["entries"].items()]
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise found["entries"].error("two entries have the same name")
    return {"settings": settings, "entrants": entrants, "digest": _text(found, "digest")}


def hash_of_seed(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def without_nulls(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}


def entrant_from(node: Node, shared: Limits) -> Entrant:
    keys = [key for key in Entrant._fields[1:] if key != "own"]
    fields = node.fields(("name",), (*keys, *BotSettings._fields))
    params = params_from(fields["params"]) if "params" in fields else {}
    limits = fields["limits"].fields((), OWN_FIELDS) if "limits" in fields else {}
    if limits:
        limits_from(fields["limits"], shared)  # so that an error names its line
    return Entrant(
        fields["name"].text(),
        _text(fields, "hash"),
        fields["draw"].integer(1) if "draw" in fields else None,
        _text(fields, "left_out"),
        _text(fields, "earlier_hash"),
        chosen=_text(fields, "chosen"),
        commit=_text(fields, "commit"),
        arguments=_words(fields["arguments"]) if "arguments" in fields else None,
        own=BotSettings(params, {key: value.integer(0) for key, value in limits.items()}),
    )


def _words(node: Node) -> list[str]:
    return [word.text() for word in node.items()]


def _text(fields: Mapping[str, Node], key: str) -> str | None:
    return fields[key].text() if key in fields else None
