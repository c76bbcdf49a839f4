"""Makes the kit that entrants download: the game, starters, and a contest file to check a bot by.

It is made only from the run's conditions and from what `runs.about` chose to keep.
"""

import shlex
import textwrap
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.files import shipped_folder, write_whole
from referee.base.text import printable, slug
from referee.base.yaml_writer import document
from referee.base.zip_writer import Member, zip_bytes
from referee.bots.game_publishing import has_local_path
from referee.bots.starters import STARTERS, starter_text
from referee.bots.starters.example import play_example
from referee.engine.adjudication import rule_text
from referee.engine.limits import ADJUDICATION_KEYS, WRITTEN_LIMITS, Limits
from referee.errors import GameFault
from referee.games import Game, openspiel
from referee.games.catalog import entry_points, is_built_in
from referee.games.options import format_value
from referee.games.outside import OutsideGame
from referee.runs.about import GAME_FOLDER, About, read_members
from referee.runs.folder.own_files import not_ours_error
from referee.runs.record import RunSettings

KIT = "kit.zip"
CONTEST_FILE = "contest.yaml"
_MARK = b"referee-kit/1 "  # begins the zip's comment, which goes on with a hash of its files
_UNITS = {"ms": "ms", "mb": "MB"}
_WIDTH = 100


class Stage(NamedTuple):
    """The conditions of one stage of a contest, or of a league."""

    name: str
    table: int
    settings: RunSettings


class Step(NamedTuple):
    """One thing for an entrant to do with the kit, and any command that does it."""

    text: str
    command: str = ""


class Kit:
    """The kit of one contest or league. Its `steps` are both its README and part of the site."""

    def __init__(
        self, title: str, game: Game, stages: Sequence[Stage], sandbox: bool, about: About
    ) -> None:
        self.folder = f"{slug(title)}-kit"
        self._title, self._game, self._stages, self._about = title, game, stages, about
        self._sandbox = sandbox
        self._is_file = bool(stages[0].settings.game_hash)
        self._game_word = self._name_game()
        self._starters = self._make_starters()
        self.steps = self._list_steps()

    def write(self, out: Path, site: Path) -> None:
        """Write the kit into the site of the run in `out`, unless it is there already."""
        members = [Member(name, text.encode()) for name, text in self._texts().items()]
        members += read_members(out, GAME_FOLDER)
        digest = sha256()
        for name, content, is_executable in sorted(members):
            digest.update(f"{self.folder}/{name} {len(content)} {is_executable}".encode())
            digest.update(content)
        comment, path = _MARK + digest.hexdigest().encode(), site / KIT
        if path.exists():
            if (found := _read_comment(path)) == comment:
                return
            if not found.startswith(_MARK) and path.read_bytes().strip(b"\0"):
                raise not_ours_error(path, "give it another name")
        members = [each._replace(name=f"{self.folder}/{each.name}") for each in members]
        write_whole(path, zip_bytes(members, comment=comment))

    def _name_game(self) -> str:
        """Return the game as a command in the kit's folder names it."""
        if not self._is_file:
            return self._game.name
        suffix = ".yaml" if isinstance(self._game, OutsideGame) else ".py"
        return GAME_FOLDER + (self._about.game or self._game.name + suffix)

    def _make_starters(self) -> dict[str, str]:
        if isinstance(self._game, OutsideGame):
            return {}
        options = self._stages[0].settings.with_defaults(self._game).options
        first = self._stages[0].settings.options
        tables = [stage.table for stage in self._stages if stage.settings.options == first]
        try:
            example = play_example(self._game, options, list(dict.fromkeys(tables)))
        except GameFault:  # a fault that only random moves meet must not cost the run its site
            return {}
        return {
            f"starters/{language}/{starter.file}": starter_text(language, self._game, example)
            for language, starter in STARTERS.items()
        }

    def _list_steps(self) -> list[Step]:
        steps = [Step(self._needs())]
        if self._is_file and not self._about.game:
            steps.append(Step(f"Ask the organiser for the game, and save it as {self._game_word}."))
        elif not self._about.is_game_whole:
            steps.append(
                Step(
                    "Some files that the game may read are not in the kit. If it does not run, ask"
                    " the organiser for them."
                )
            )
        if self._starters:
            text = (
                f"Copy the starter for your language: {', '.join(STARTERS)}. Its first comment"
                " shows a turn and lists the view's keys. Edit the function that is called choose."
            )
            steps.append(Step(text, "cp -r starters/python my_bot"))
        else:
            steps.append(Step("Write your bot, and put its files in a folder called my_bot."))
        check = ["referee", "check", self._game_word, "my_bot", "--contest", CONTEST_FILE]
        text = "Check your bot under the options and limits that it will play by."
        return [*steps, Step(text, shlex.join(check))]

    def _needs(self) -> str:
        """Say what has to be installed."""
        name, python = self._game.name, self._stages[0].settings.python
        needs = "referee"
        if name.startswith(openspiel.PREFIX):
            needs += ", with its extra openspiel"
        elif not self._is_file and name in entry_points() and (dist := entry_points()[name].dist):
            needs += f", and the package {dist.name} {dist.version}, which has the game"
        return (
            f"Install {needs}. Referee is not on PyPI, so ask the organiser where to get it."
            f" Unzip the kit, and open a terminal in {self.folder}."
        ) + (f" Bots in Python will be run by Python {python}." if python else "")

    def _texts(self) -> dict[str, str]:
        texts = {"README.md": self._readme(), CONTEST_FILE: self._contest_file(), **self._starters}
        for name, text in protocol_pages(self._game, self._is_file).items():
            texts[f"protocols/{name}.md"] = text
        return texts

    def _readme(self) -> str:
        parts = [f"# The kit for {printable(self._title)}"]
        for step in self.steps:
            parts.append(textwrap.fill(printable(step.text), _WIDTH, break_on_hyphens=False))
            parts += [f"    {step.command}"] if step.command else []
        return "\n\n".join([*parts, "The rules are on the site, in rules.html.\n"])

    def _contest_file(self) -> str:
        first = _written_conditions(self._stages[0].settings)
        stages = []
        for stage in self._stages:
            own = _written_conditions(stage.settings)
            # A limit that a stage leaves out would be the first stage's.
            own["limits"] = {**dict.fromkeys(first["limits"], 0), **own["limits"]}
            differences = {key: value for key, value in own.items() if value != first.get(key)}
            stages.append(
                {"name": stage.name, "format": "round-robin", "table": stage.table, **differences}
            )
        keys = {"name": self._title, "game": self._game_word, **first, "sandbox": self._sandbox}
        keys |= {"languages": dict(self._about.languages)} if self._about.languages else {}
        return (
            "# The conditions that bots play under, for `referee check`.\n"
            "# A stage is here only for its conditions, and may be played in another format.\n"
            + document({**keys, "stages": stages})
        )


def protocol_pages(game: Game, is_file: bool) -> dict[str, str]:
    """Return the Markdown that referee has on a game and on how bots talk to it, by name."""
    if isinstance(game, OutsideGame):
        return {}
    names = [game.name, "wire"] if is_built_in(game.name) and not is_file else ["wire"]
    return {name: (shipped_folder("protocols") / f"{name}.md").read_text("utf-8") for name in names}


def _written_conditions(settings: RunSettings) -> dict[str, Mapping[str, Any]]:
    """Return a stage's options, limits and adjudication as a contest file has them."""
    options = {
        name: value
        for name, value in settings.options.items()
        if not has_local_path(format_value(value))
    }
    limits = _written_limits(settings.limits)
    adjudicate = {key: limits.pop(key) for key in ADJUDICATION_KEYS if key in limits}
    parts = {"options": options, "limits": limits, "adjudicate": adjudicate}
    return {key: part for key, part in parts.items() if part}


def _written_limits(limits: Limits) -> dict[str, Any]:
    stored, written = limits.to_json(), {}
    for key, (field, _) in WRITTEN_LIMITS.items():
        if field in stored:
            value, unit = stored[field], _UNITS.get(field.rpartition("_")[2])
            is_rule = isinstance(value, dict)
            written[key] = f"{value}{unit}" if unit else rule_text(value) if is_rule else value
    return written


def _read_comment(path: Path) -> bytes:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment
    return b""
