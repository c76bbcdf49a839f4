"""A frozen copy's recipe, kept beside it, to build the bot once its original is gone."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.base.files import write_whole
from referee.bots.source import Recipe, Source
from referee.errors import BuildError


def keep_recipe(copy: Path, source: Source) -> None:
    kept = {
        "recipe": source.recipe._asdict(),
        "files": list(source.files),
        "sample": source.sample,
        "checked": source.checked,
    }
    write_whole(_recipe_file(copy), json.dumps(kept))


def restored(copy: Path, name: str, digest: str) -> Source | None:
    """None if the copy is lost or has changed. The hash covers the recipe too."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, BuildError):
        kept = json.loads(_recipe_file(copy).read_bytes())
        recipe = Recipe(**{key: _tupled(value) for key, value in kept["recipe"].items()})
        files = {file: copy / file for file in kept["files"]}
        source = Source(
            name, recipe, files, sample=kept["sample"], checked=_tupled(kept["checked"])
        )
        if source.digest == digest:
            return source
    return None


def _recipe_file(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.json")


def _tupled(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
