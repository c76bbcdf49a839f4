"""Bots in Python."""

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from referee.bots.file_kinds import is_auxiliary, stem_of
from referee.bots.languages.building import shipped_script
from referee.bots.languages.interface import (
    CHECK_BEGUN,
    CHECK_MEMORY_MB,
    DeclaredMain,
    Language,
    Starter,
    scanned_files,
    source_text,
)
from referee.bots.source import Source

_IMPORT = r"(?m)^[ \t]*+(?:from ++(\.?)([\w.]*+) ++)?import ++(?:\(([^)]*)|([\w., ]+))"
_DEEPEST_PACKAGE = 32
# An unindented statement, or a call that does more than configure something.
_ACTION = (
    r"(?m)^(?:(?:if|for|while|try|with|match|raise|await)\b|[\[(]|@\w+\."
    r"|(?!(?:np\.)?random\.|sys\.(?:path|set)|logging\.|warnings\.)[\w.]++ *+\()"
)
_SCRIPT = r"""(?m)^[ \t"']*+[\w-]++["']?[ \t]*+=[ \t"']*+([\w.]++):(\w++)"""
_OWN_PACKAGE = "referee_bot"


class Python(Language):
    """Runs a script as it is, or a project as if it were installed."""

    suffixes: tuple[str, ...] = (".py",)
    starter: Starter | None = Starter("bot.py", 'game.view["%s"]', ("py", "python3"))

    def interpreters(self) -> tuple[str, ...]:
        return ("python", "pypy")

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        for relative, parts in _imports(file):
            module = file.parent if relative else top
            for part in parts:
                module /= part
                yield from (module.with_suffix(".py"), module / "__init__.py")

    def can_start(self, path: Path) -> bool:
        text = source_text(path).lstrip("\ufeff")
        if re.search(_ACTION, text):
            return True
        assigned = " ".join(re.findall(r"(?m)^\w[\w., :\[\]]*+=(.*)", text))
        called = {*re.findall(r"\b(\w++)\(", assigned)}
        if called & {"input", "print", *re.findall(r"(?m)^(?:def|class) (\w+)", text)}:
            return True
        # What only imports may be started by what it imports.
        return not (assigned or re.search(r"(?m)^(def|class) ", text) or path.name == "__init__.py")

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        """Whether a file imports an installed package, such as a course's kit."""
        imported = {parts[0] for relative, parts in _imports(files[file]) if not relative}
        return bool(imported - sys.stdlib_module_names - {stem_of(name) for name in files})

    def declared_mains(self, files: Mapping[str, Path]) -> Iterator[DeclaredMain]:
        return (DeclaredMain(file, by, called=True) for file, by, _ in _scripts(files))

    def project(self, source: Source) -> str:
        """Return the words that tell scripts/start_python.py how to start the bot.

        `relative` runs the main file as a module, `call=NAME` calls a function of it, `paths` adds
        the project's folders to the path, and `as=NAME` makes the bot's folder a package. A file
        that runs as it is needs none.
        """
        main, text = source.recipe.main, source_text(source.main_file)
        is_relative = bool(re.search(r"(?m)^\ufeff?from +\.", text))
        words = ["relative"] if is_relative else []
        if not self.can_start(source.main_file):
            calls = [f"call={name}" for file, _, name in _scripts(source.files) if file == main]
            words += calls[:1]
        if "sys.path" in text and not words:
            return ""
        own = {
            name: at
            for name, at in source.files.items()
            if self.owns(name) and not is_auxiliary(name)
        }
        imports = {
            parts[:2]
            for name in {main, *scanned_files(own)}
            for relative, parts in _imports(source.files[name])
            if not relative and parts[0] not in sys.stdlib_module_names
        }
        folders = PurePosixPath(main).parents
        beside = _modules_in(folders[0], source)
        roots = [*folders, *(folder / "src" for folder in folders)]
        further = {name for root in roots for name in _modules_in(root, source)}
        if any(parts[0] in further - beside for parts in imports):
            words.append("paths")
        # The folder may itself be the package, under a name that a copy of it has lost.
        top = _modules_in(folders[-1], source)
        own_name = source.main_file.parents[len(folders) - 1].name
        aliases = {
            first
            for first, *rest in imports
            if first not in further and (top.intersection(rest) or first == own_name)
        }
        names = sorted(aliases)[:_DEEPEST_PACKAGE] + [_OWN_PACKAGE] * is_relative
        return " ".join(words + [f"as={name}" for name in names])

    def main_script(self, source: Source) -> str:
        """Return the Python file to start, within the bot's build."""
        return source.recipe.main

    def check_words(self, source: Source, folder: str, interpreter: str = "") -> list[str]:
        script = shipped_script("arrange.py", "check_python.py")
        scope = "all" if source.checked is None else "main"
        bot = [folder, f"{folder}/{self.main_script(source)}", source.recipe.project]
        program = interpreter or source.python or sys.executable
        # Else a module in the bot's folder could stand in for one that `-c` itself needs.
        python = ["/usr/bin/env", "PYTHONSAFEPATH=1", program, "-B", "-W", "ignore"]
        return [*python, "-c", script, CHECK_BEGUN, str(CHECK_MEMORY_MB), scope, *bot]

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        # Samples need nothing from site-packages, and start faster without looking.
        isolated = ["-I", "-S"] if source.sample else []
        python = [source.python or sys.executable, "-u", "-B", *isolated]
        main = f"{folder}/{self.main_script(source)}"
        if not source.recipe.project:
            return [*python, main]
        script = shipped_script("arrange.py", "start_python.py")
        return [*python, "-c", script, folder, main, source.recipe.project]


def _imports(file: Path) -> Iterator[tuple[bool, tuple[str, ...]]]:
    """Yield, for each name that a file imports, whether it is relative and its parts."""
    for dot, package, *listed in dict.fromkeys(re.findall(_IMPORT, source_text(file))):
        for name in dict.fromkeys(re.findall(r"[\w.]+", "".join(listed))):
            parts = f"{package[:1000]}.{name}".split(".", _DEEPEST_PACKAGE)[:_DEEPEST_PACKAGE]
            if any(parts):
                yield bool(dot), tuple(filter(None, parts))


def _modules_in(folder: PurePosixPath, source: Source) -> set[str]:
    """Return the names of the bot's modules and packages in one of its folders."""
    prefix = "" if folder == PurePosixPath() else f"{folder}/"
    within = (name[len(prefix) :] for name in source.files if name.startswith(prefix))
    return {name.partition("/")[0].removesuffix(".py") for name in within if name.endswith(".py")}


def _scripts(files: Mapping[str, Path]) -> Iterator[tuple[str, str, str]]:
    """Yield the file, the settings file and the function of each command to be installed."""
    for settings in files.keys() & {"pyproject.toml", "setup.cfg", "setup.py"}:
        text = source_text(files[settings]).replace("[", "\n")
        for module, function in re.findall(_SCRIPT, text):
            path = module.replace(".", "/")
            places = (
                f"{top}{path}{end}" for top in ("", "src/") for end in (".py", "/__init__.py")
            )
            yield from ((file, settings, function) for file in places if file in files)
