"""Writes a working bot to start from, in any language and for any game.

A starter is a file from templates/, headed by a comment that shows a real turn of the game.
"""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from referee.base.files import prepare_folder
from referee.base.text import pick, printable, unknown
from referee.bots.languages import all_languages
from referee.bots.starters.example import Example, count_keys, play_example
from referee.errors import InputError
from referee.games import Game
from referee.games.options import settle_options
from referee.games.sides import table_sizes

TEMPLATES = Path(__file__).parent / "templates"
_PLACEHOLDER = "{introduction}"
STARTERS = {language.name: language.starter for language in all_languages() if language.starter}


def parse_language(word: str) -> str:
    """Return the language that a user means by a word such as `py` or `c++`."""
    names = {alias: name for name, known in STARTERS.items() for alias in (name, *known.aliases)}
    if (spelling := pick(word.lstrip("."), names)) is None:
        raise InputError(unknown("language", word, STARTERS))
    return names[spelling]


def starter_text(language: str, game: Game, example: Example | None = None) -> str:
    """Return the source code of a language's starter for a game.

    It shows `example`, or else one that is played with the game's default options.
    """
    if example is None:
        options = settle_options(game.options, {})
        example = play_example(game, options, table_sizes(game, options))
    starter = STARTERS[language]
    template = (TEMPLATES / starter.file).read_text(encoding="utf-8")
    comment, _, code = template.partition(_PLACEHOLDER)
    lines = [(comment + line).rstrip() for line in _introduction(game, example, starter.lookup)]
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


_WIDTH = 96
_CUT = " (and so on)"
_EVENTS_SHOWN = 6
_LINES_AFTER_VIEW = 2
_MOST_KEYS = 100  # a view's lines may begin with anything, as the rows of a map do


def _introduction(game: Game, example: Example, lookup: str) -> list[str]:
    """Return the starter's opening comment, as lines of plain text.

    `lookup` is the code that reads the view's line whose key is %s.
    """
    start, turn, view, move, keys_by_seat = example
    counts = count_keys(view)
    roles: dict[frozenset[str], list[int]] = {}
    for seat, keys in keys_by_seat.items():
        roles.setdefault(frozenset(keys), []).append(seat)
    shown = turn[-(_EVENTS_SHOWN + len(view) + _LINES_AFTER_VIEW) :]
    sent = [_shorten(f"  > {line}") for line in (start, *shown)]
    parsed = "The events, the legal moves and the options in `start` are parsed for you."
    if len(roles) > 1:
        parsed += " So is the view, whose keys depend on the seat."
        for seats in roles.values():
            parsed += f" {_seats_get(seats)} {_list_keys(keys_by_seat[seats[0]])}."
    elif any(roles):
        parsed += f" So is the view, whose keys are {_list_keys(keys_by_seat[min(keys_by_seat)])}."
    if counts:
        # The rarest key, but not one that other turns lack, as OpenSpiel's `seen`.
        single = min(counts, key=lambda key: (key == "seen", counts[key]))
        repeated = max(counts, key=counts.__getitem__)
        every = lookup.replace("view", "lines").replace("View", "Lines")
        if counts[single] == 1:
            parsed += f" {lookup % single} holds the words after `{single}`."
        parsed += f" Where a key repeats, {every % repeated} lists the words of each of its lines."
    if game.legal_is_examples:
        parsed += " The legal moves are only examples: you may send others, of several words."
    lines = [
        *textwrap.wrap(f"A bot for {game.name}. {game.description}".rstrip(". ") + ".", _WIDTH),
        "",
        "Edit `choose`. The rest talks to the referee (>), which asks for each move like this:",
        "",
        sent[0],
        "  < ready reuse",
        *sent[1:],
        _shorten(f"  < move {move}"),
        "",
        *textwrap.wrap(parsed, _WIDTH, break_long_words=False),
    ]
    # Even in a comment, a backslash can continue a line of C or begin an escape in Java.
    return [printable(line).replace("\\", "∖") for line in lines]


def _seats_get(seats: Sequence[int]) -> str:
    *others, last = map(str, seats)
    return f"Seats {', '.join(others)} and {last} get" if others else f"Seat {last} gets"


def _list_keys(keys: Sequence[str]) -> str:
    return (", ".join(keys[:_MOST_KEYS]) or "none") + _CUT * (len(keys) > _MOST_KEYS)


def _shorten(line: str) -> str:
    """Cut a long line at a word. A `start` line stays whole, since it lists every option."""
    if len(line) <= _WIDTH + len(_CUT) or line.startswith("  > start "):
        return line
    return line[: _WIDTH - len(_CUT)].rpartition(" ")[0] + _CUT
