"""What a contest under aliases keeps out of run.yaml, because it would show whose a program is.

A program's plain hash is the same in a ladder under real names, and its commit leads to its
repository. The seed cannot hide them, since it is published with the logs.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.base.seeds import new_seed
from referee.contest.record import read_record
from referee.contest.roster.private import PRIVATE_FOLDER
from referee.errors import InputError
from referee.runs.record import is_run

_SECRET_FILE = f"{PRIVATE_FOLDER}/aliases.secret"


class AliasSecret(NamedTuple):
    """The key that each program's hash is salted from, and the commits of those that have one."""

    key: str
    commits: Mapping[str, str] = {}

    def with_commits(self, commits: Mapping[str, str | None]) -> "AliasSecret":
        merged = {**self.commits, **commits}
        return self._replace(commits={name: commit for name, commit in merged.items() if commit})

    def keep(self, out: Path) -> None:
        write_whole(out / _SECRET_FILE, json.dumps(self._asdict()) + "\n", private=True)


def alias_secret(out: Path | None, has_aliases: bool) -> AliasSecret | None:
    """A new contest's secret, or the stored one's. None if its hashes are plain."""
    if not (out and is_run(out)):
        return AliasSecret(new_seed()) if has_aliases else None
    if not read_record(out).salted:
        return None
    try:
        return AliasSecret(**json.loads((out / _SECRET_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"{out / _SECRET_FILE} is missing or damaged, and the contest cannot recognise its"
            " programs without it; put it back, or start afresh with another --out"
        ) from None
