"""What the grades say of how entries were handed in: which were late, and which are identical.

It is kept in OUT/private/, since the logs do not show it and it must not be published.
"""

import json
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.contest.record import ContestRecord
from referee.contest.roster.private import PRIVATE_FOLDER
from referee.errors import InputError
from referee.runs.entries import Entries

_FILE = f"{PRIVATE_FOLDER}/submissions.json"


class Submission(NamedTuple):
    """How one entry was handed in."""

    late: bool = False  # as its platform marked it
    content: str | None = None  # a hash, which is the same for entries whose files are the same


def keep_submissions(out: Path, record: ContestRecord, entries: Entries) -> None:
    """Store how the entries were handed in, if the contest gives grades."""
    if not (record.baselines and record.edition.has_gradebook):
        return
    kept = read_submissions(out) or {}  # a withdrawn entrant's files may have gone
    baselines = record.baselines
    for name, digest in record.names_and_hashes:
        if name in entries.draws and name not in baselines and digest == entries.hash(name):
            has_own_files = name in entries.sources and not entries.sources[name].sample
            is_late = name in entries.students and entries.students[name].late
            # A regrade's files may come from elsewhere, and do not undo that the first were late.
            is_late |= kept.get(name, Submission()).late
            kept[name] = Submission(is_late, entries.content(name) if has_own_files else None)
    data = {name: kept[name]._asdict() for name in sorted(kept)}
    write_whole(out / _FILE, json.dumps(data, indent=1) + "\n")


def read_submissions(out: Path) -> dict[str, Submission] | None:
    """Read how each entry was handed in, or return None if the folder does not say."""
    path = out / _FILE
    try:
        return {name: Submission(**own) for name, own in json.loads(path.read_bytes()).items()}
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged; delete it, and a resume will rebuild it") from None
