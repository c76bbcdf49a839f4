"""A run's copy of one bot, which stays as it was when the bot joined the run."""

import filecmp
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.base.files import write_whole
from referee.base.text import quote
from referee.bots.source import Nearby, Recipe, Source
from referee.errors import BuildError, InputError
from referee.version import __version__


@dataclass(frozen=True)
class Snapshot:
    """A bot's files in `folder`, with a JSON file beside it that says how to build and run them."""

    folder: Path

    def keep(self, source: Source) -> Source:
        """Copy the bot, unless a sound copy is there, and return it as read from the copy."""
        if (kept := self.as_it_was(source, source.digest)) is None:
            source.copy_to(self.folder)
            kept = self.as_it_was(source, source.digest)
        if kept is None:
            raise InputError(
                f"the bot {quote(source.name)} changed while it was being read; run again"
            )
        description = {
            "recipe": source.recipe._asdict(),
            "files": list(source.files),
            "sample": source.sample,
            "checked": source.checked,
            "whole_folder": source.whole_folder,
            "salt": source.salt,
            "found_by": source.found_by,
            "home": source.home,
            "nearby": kept.nearby._asdict(),
        }
        write_whole(self._description, json.dumps(description, default=str))
        return kept

    def restore(self, name: str, digest: str) -> Source | None:
        """Return the bot from this copy alone, or None if the copy is lost or has changed."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            kept = json.loads(self._description.read_bytes())
            nearby = kept.get("nearby") or Nearby()._asdict()
            source = Source(
                name,
                Recipe(**{key: _list_to_tuple(value) for key, value in kept["recipe"].items()}),
                {file: self.folder / file for file in kept["files"]},
                home=Path(kept["home"]) if kept.get("home") else None,
                sample=kept["sample"],
                whole_folder=kept.get("whole_folder", False),
                checked=_list_to_tuple(kept["checked"]),
                salt=kept.get("salt", ""),
                found_by=kept.get("found_by", __version__),
                nearby=Nearby(
                    {file: Path(place) for file, place in nearby["places"].items()},
                    tuple(map(Path, nearby["folders"])),
                    nearby["watched"],
                ),
            )
            return source if _has_digest(source, digest) else None
        return None

    def as_it_was(self, source: Source, digest: str) -> Source | None:
        """Return `source` with this copy's files, if those give it the hash `digest`."""
        earlier = source.with_copies({name: self.folder / name for name in source.files})
        return earlier if _has_digest(earlier, digest) else None

    def found_by_other_rules(self, source: Source, digest: str) -> Source | None:
        """Return the kept bot, if `source` is that bot unedited, as another release finds it.

        A release may choose other files or another recipe, and so give a bot another hash.
        """
        kept = self.restore(source.name, digest)
        if kept is None or kept.found_by == source.found_by:
            return None
        was, now = kept.recipe, source.recipe
        is_same_folder = kept.whole_folder and was.main in source.files
        if (was.run, was.dialect) != (now.run, now.dialect) or not (
            was.main == now.main or is_same_folder
        ):
            return None
        originals = {**kept.places, **source.files}
        is_unedited = kept.nearby.watched == source.nearby.watched and all(
            originals[name].is_file() and filecmp.cmp(copy, originals[name], shallow=False)
            for name, copy in kept.files.items()
        )
        return replace(kept, python=source.python) if is_unedited else None

    def differences(self, source: Source, digest: str) -> Iterator[str]:
        """Yield a phrase for each file in which `source` differs from the bot that was kept."""
        if (kept := self.restore(source.name, digest)) is None:
            return
        for name in {**kept.files, **source.files}:
            if name not in kept.files:
                yield f"{source.places[name].name} is new"
            elif name not in source.files:
                yield f"{kept.places[name].name} is gone"
            elif not filecmp.cmp(kept.files[name], source.files[name], shallow=False):
                yield f"{source.places[name].name} has changed"
        for path, _ in source.nearby.watched.items() - kept.nearby.watched.items():
            yield f"{path} has changed"

    @property
    def _description(self) -> Path:
        return self.folder.with_name(f"{self.folder.name}.json")


def _has_digest(source: Source, digest: str) -> bool:
    with suppress(BuildError):
        return source.digest == digest
    return False


def _list_to_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
