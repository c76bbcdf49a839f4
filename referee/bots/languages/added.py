"""The languages that a contest file adds, each as a suffix and its commands."""

import re
import shlex

from referee.base.yaml_node import Node
from referee.base.yaml_script import script_from
from referee.bots.finding.manifest import words_from
from referee.bots.languages.interface import Language
from referee.bots.source import Recipe
from referee.bots.toolchains import Tool, programs_in

_MAIN = "{main}"


class AddedLanguage(Language):
    """A language that is known only by a suffix, a command to run and perhaps one to build."""

    def __init__(self, suffix: str, run: tuple[str, ...], build: str) -> None:
        super().__init__(suffix)
        self.suffixes, self._run, self._build = (suffix,), run, build
        self._in_shell = run[:2] == ("sh", "-c")

    @property
    def commands(self) -> dict[str, object]:
        """Its `run` and any `build`, as a contest file has them."""
        return {"run": list(self._run)} | ({"build": self._build} if self._build else {})

    def tools(self) -> list[Tool]:
        commands = f"{self._build}\n{self._run[-1 if self._in_shell else 0]}"
        return [Tool((program,)) for program in programs_in(commands)]

    def recipe(self, main: str, arguments: tuple[str, ...] = ()) -> Recipe:
        """Put the main file into the commands, safely, since an entrant chose its name."""
        file = f"./{main}"
        run: tuple[str, ...]
        if self._in_shell:
            run = (
                "sh",
                "-c",
                f"{_fill_in_main(self._run[-1], file)} {shlex.join(arguments)}".rstrip(),
            )
        else:
            run = (*(word.replace(_MAIN, file) for word in self._run), *arguments)
        needs = tuple(tool.programs[0] for tool in self.tools())
        return Recipe(main=main, run=run, build=_fill_in_main(self._build, file), needs=needs)


def _fill_in_main(script: str, file: str) -> str:
    """Replace `{main}` in a script with a variable, which is safe whatever quotes are round it."""
    if _MAIN not in script:
        return script
    quoted_or_bare = r"""(["']?)\{main\}\1"""
    return f"main={shlex.quote(file)}\n" + re.sub(quoted_or_bare, '"$main"', script)


def read_languages(node: Node) -> list[Language]:
    """Read the `languages` of a contest file."""
    languages: list[Language] = []
    for key, item in node.pairs().items():
        suffix = "." + key.strip().lower().removeprefix("*").removeprefix(".")
        if not re.fullmatch(r"\.[\w+-]+", suffix):
            raise item.error(
                'a language is listed by its suffix, as in `.rb: {run: "ruby {main}"}`'
            )
        fields = {"run": item} if isinstance(item.value, str) else item.fields(("run",), ("build",))
        run = words_from(fields["run"])
        build = script_from(fields["build"]) if "build" in fields else ""
        if not run or _MAIN not in "".join((*run, build)):
            raise item.error(f"neither `run` nor `build` uses {_MAIN}, the entry's main file")
        languages.append(AddedLanguage(suffix, run, build))
    return languages
