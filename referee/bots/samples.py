"""The sample bots: those in a game's folder of sample_bots/, and those at its top for any game."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from referee.base.files import shipped_folder
from referee.base.text import quote
from referee.bots.source import Recipe, Source
from referee.games import Game
from referee.games.outside import require_listed_moves


@cache
def sample_files(game: str) -> Mapping[str, Path]:
    """Return the file of each sample bot that plays a game, by the bot's name."""
    root = shipped_folder("sample_bots")
    files = [*root.glob("*.py"), *sorted((root / game).glob("*.py"))]
    # A file called random.py would hide Python's own module of that name.
    return {file.stem.removesuffix("_bot"): file for file in files}


def sample_source(name: str, file: Path, alone: bool) -> Source:
    """Return a sample as a bot. With `alone` it runs in a copy of its one file."""
    home = None if alone else file.parent
    return Source(name, Recipe("python", file.name), {file.name: file}, home, sample=True)


def refuse_sample(game: Game, source: Source) -> None:
    """Refuse a sample bot for an outside game, whose protocol it does not speak."""
    if source.sample:
        advice = "name a bot that speaks that game's own protocol"
        require_listed_moves(game, f"the sample bot {quote(source.name)}", advice)


def sample_description(file: Path) -> str:
    """Return the first line of a sample's docstring."""
    return file.read_text(encoding="utf-8").split('"""')[1].strip().partition("\n")[0]
