"""Bots in JavaScript."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from posixpath import normpath
from typing import Any

from referee.base.cache import cache_folder
from referee.bots.file_kinds import is_auxiliary
from referee.bots.languages.building import project_files, shipped_script
from referee.bots.languages.interface import (
    CHECK_BEGUN,
    CHECK_MEMORY_MB,
    DeclaredMain,
    Language,
    Starter,
    heap_mb,
    source_text,
)
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_NODE = Tool(("node", "nodejs"), "nodejs", ask_for_program=("-p", "process.execPath"))
_PACKAGE = "package.json"
_ENDINGS = ("", ".js", "/index.js")  # that node may add to a name in it
_MODULE_SYNTAX = r"""(?m)^\ufeff?(?:import[ \t]*+[\w{*"']|export\b)"""
_COMMONJS_SYNTAX = r"\brequire\(|\bmodule\.exports\b"
_EXPORTS = r"(?m)^(?:export\b|module\.exports\b|exports\.)"
# An unindented call, or a statement that may hold one.
_ACTION = r"(?m)^(?:(?:if|for|while|try|await|new|void)\b|[\w.$]++\(|[(;!]|\w.{0,300}\.on\()"


class JavaScript(Language):
    """Runs CommonJS and ES modules with node."""

    suffixes = (".js", ".mjs", ".cjs")
    runtime = _NODE
    stack_flag = "--stack-size={}"
    starter = Starter("bot.js", 'game.view["%s"]', ("js", "node", "nodejs", "node.js"))

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        mention = r"""\b(?:require|import|from)[\s(]*+["'](\.\.?/[^"'\n]+)"""
        for name in re.findall(mention, source_text(file)):
            yield from (file.parent / f"{name}{end}" for end in ("", ".js", ".json", "/index.js"))

    def can_start(self, path: Path) -> bool:
        text = source_text(path)
        return not re.search(_EXPORTS, text) or bool(re.search(_ACTION, text))

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        """Whether a file loads a package from node_modules/, such as a course's kit."""
        mention = r"""\b(?:require|from)[\s(]*+["']([\w@/-]++)"""
        names = re.findall(mention, source_text(files[file]))
        return any(f"node_modules/{name}/{_PACKAGE}" in files for name in names)

    def declared_mains(self, files: Mapping[str, Path]) -> list[DeclaredMain]:
        package = _package(files[_PACKAGE]) if _PACKAGE in files else {}
        scripts, programs = package.get("scripts"), package.get("bin")
        start = str(scripts.get("start")).split() if isinstance(scripts, dict) else []
        programs = list(programs.values()) if isinstance(programs, dict) else [programs]
        # `npm init` fills in "main" by itself, so that says less.
        for names, firm in ((start, True), (programs, True), ([package.get("main")], False)):
            places = (normpath(f"{name}{end}") for name in names for end in _ENDINGS)
            if named := [DeclaredMain(file, _PACKAGE, firm) for file in places if file in files]:
                return named
        return []

    def build_script(self, source: Source) -> str:
        """Add a package.json if there is none and node would mistake the kind of module."""
        if project_files(source, _PACKAGE) or not source.recipe.main.endswith(".js"):
            return ""
        main, text = source.recipe.main, source_text(source.main_file)
        around = _kind_at(source.places[main] if source.home else cache_folder() / "builds")
        if not re.search(_MODULE_SYNTAX, text):
            misread = around == "module" and re.search(_COMMONJS_SYNTAX, text)
            return f"echo {{}} >{_PACKAGE}" if misread else ""
        if source.home and (around == "module" or (around is None and _tells_modules())):
            return ""
        own = (name for name in source.files if name.endswith(".js") and not is_auxiliary(name))
        is_mixed = any(re.search(_COMMONJS_SYNTAX, source_text(source.files[name])) for name in own)
        kind = "{}" if is_mixed and _tells_modules() else '{"type": "module"}'
        return f"echo '{kind}' >{_PACKAGE}"

    def check_words(self, source: Source, folder: str, interpreter: str = "") -> list[str]:
        flags = ["--experimental-vm-modules", "--no-warnings"]
        flags.append(f"--max-old-space-size={heap_mb(CHECK_MEMORY_MB)}")
        script, main = shipped_script("check_javascript.js"), f"{folder}/{source.recipe.main}"
        return [interpreter or _NODE.path(), *flags, "-e", script, CHECK_BEGUN, main]

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        node, main = super().run_words(source, folder, memory_mb)
        return [node, f"--max-old-space-size={heap_mb(memory_mb)}", main]


def _package(path: Path) -> dict[str, Any]:
    """Read a package.json. A damaged one counts as empty."""
    import json

    try:
        package = json.loads(source_text(path).lstrip("\ufeff"))
    except (OSError, ValueError, RecursionError):
        return {}
    return package if isinstance(package, dict) else {}


def _kind_at(file: Path) -> object:
    """Return the `type` in the package.json nearest to a file, if there is one."""
    packages = (folder / _PACKAGE for folder in file.resolve().parents)
    return next((_package(path).get("type") for path in packages if path.is_file()), None)


def _tells_modules() -> bool:
    """Whether this machine's node recognises an ES module by its syntax."""
    version = _NODE.version_numbers()
    return version >= (22, 7) or (20, 19) <= version < (21, 0)
