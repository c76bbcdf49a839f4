"""Writes a starter: a template from templates/, headed by a comment about the game."""

from pathlib import Path

from referee.base.files import prepare_folder
from referee.base.text import pick, unknown
from referee.bots.languages import all_languages
from referee.bots.starters import introduction
from referee.errors import InputError
from referee.games import Game

TEMPLATES = Path(__file__).parent / "templates"
_PLACEHOLDER = "{introduction}"
STARTERS = {language.name: language.starter for language in all_languages() if language.starter}


def language_named(word: str) -> str:
    names = {alias: name for name, known in STARTERS.items() for alias in (name, *known.aliases)}
    if (spelling := pick(word.lstrip("."), names)) is None:
        raise InputError(unknown("language", word, STARTERS))
    return names[spelling]


def starter_text(language: str, game: Game) -> str:
    starter = STARTERS[language]
    template = (TEMPLATES / starter.file).read_text(encoding="utf-8")
    comment, _, code = template.partition(_PLACEHOLDER)
    lines = [(comment + line).rstrip() for line in introduction(game, starter.lookup)]
    return "\n".join(lines) + code


def create_starter(language: str, folder: Path, game: Game) -> Path:
    """Write the starter's one file into a new or empty folder, and return its path."""
    text = starter_text(language, game)
    prepare_folder(folder)
    # A second main file would spoil a bot that is already there.
    if present := sorted(path.name for path in folder.iterdir() if not path.name.startswith(".")):
        raise InputError(f"{folder} already holds {present[0]}; name a new or empty folder")
    path = folder / STARTERS[language].file
    with open(path, "x", encoding="utf-8") as file:
        file.write(text)
    return path
