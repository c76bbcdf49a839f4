"""Where a contest keeps things in its folder, and what each match is dealt."""

import re
from pathlib import Path

from referee.base.seeds import derive
from referee.base.text import slug
from referee.contest.record import Position, Record
from referee.formats.match import Match, Pairing
from referee.store.series import Series

ENTRIES_FOLDER = "entries"
_ROUND_FOLDER = re.compile(r"([0-9]{1,9})-[^/]+/round-([0-9]{1,9})(/|$)")


def series_of(record: Record, stage: int, match: Pairing | Match) -> Series:
    settings = record.stages[stage - 1]
    deals = f"stage {stage} round {match.round}"
    if not settings.shares_deals:
        deals += f" match {match.number}"
    deals += f" attempt {record.attempt(Position(stage, match.round))}"
    return Series(
        match.players,
        derive(record.settings.seed, deals),
        f"{stage}-{slug(settings.name)}/round-{match.round:02d}/match-{match.number:03d}",
        {"stage": settings.name, "round": match.round, "match": match.number},
    )


def match_folder(game_id: str) -> str:
    return "/".join(game_id.split("/")[:3])


def position_of(path: str) -> Position | None:
    """The round that a path under games/ belongs to."""
    found = _ROUND_FOLDER.match(path)
    return Position(int(found[1]), int(found[2])) if found else None


def redo_folder(number: int) -> str:
    return f"set-aside/redo-{number}"


def entry_folder(out: Path, name: str, digest: str) -> Path:
    return out / ENTRIES_FOLDER / f"{slug(name)}-{digest[:12]}"


def build_output_path(out: Path, name: str) -> Path:
    return out / "builds" / f"{slug(name)}-{derive(name, 'file name')[:8]}.txt"
