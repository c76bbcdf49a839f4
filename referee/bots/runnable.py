"""Works out the words that start a bot, and refuses a command that could never start."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from referee.base.text import nearest, quote
from referee.bots.languages import all_languages, check_known_tool, language_of
from referee.bots.languages.building import shipped_script
from referee.bots.languages.interface import Language, check_line_endings, source_text
from referee.bots.source import Source
from referee.bots.toolchains import MissingToolchain, installed_programs, programs_in
from referee.engine.dialects import find_dialect
from referee.engine.processes.child import NATIVE_DIALECT
from referee.engine.processes.sandbox import BOT_FOLDER, ENGINE_FOLDER
from referee.engine.wrong_dialect import SIGNATURES, hint_from_source
from referee.errors import BuildError

_OTHER_INTERPRETERS = ("env", "ruby", "perl", "php", "lua")
_OTHER_SCRIPTS = (".jar", ".rb", ".pl", ".php", ".lua")
_CODE = (".py", ".js", ".mjs", ".cjs", ".sh", ".rb", ".pl", ".lua", ".jar", ".class", ".so")
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def command_words(words: tuple[str, ...], folder: Path, sandbox_path: str | None) -> list[str]:
    """Check a command that runs in `folder`, and return it with its program's full path.

    In a sandbox, `sandbox_path` is its PATH.
    """
    program = _program(words[0], folder, sandbox_path)
    _check_script_exists(words, folder)
    # A command with an `||` may do without one of its programs.
    if words[:2] == ("sh", "-c") and "||" not in words[-1]:
        for named in programs_in(words[-1]):
            check_known_tool(named)
    return [program, *words[1:]]


def find_program(name: str, sandbox_path: str | None = None) -> str | None:
    """Look for a program on the PATH, and then where Debian keeps chess and Go engines."""
    return shutil.which(name, path=sandbox_path) or shutil.which(name, path=ENGINE_FOLDER)


def _program(word: str, folder: Path, sandbox_path: str | None) -> str:
    """Check the first word of a command, and return it as the system must be given it."""
    if "/" not in word:
        found = find_program(word, sandbox_path)
        if found == f"{ENGINE_FOLDER}/{word}" and os.path.isfile(folder / word):
            found = shutil.which(word)  # only the PATH comes before the bot's own program
        if found or word in ("python", "python3"):
            return os.path.abspath(found or sys.executable)
        if not os.path.isfile(folder / word):
            check_known_tool(word)
            where = " where a sandbox can see it" if sandbox_path else ", or not on the PATH"
            if sandbox_path and shutil.which(word):
                where += "; if it is one file, name it by its path, and it is copied in"
            raise MissingToolchain(f"{quote(word)} is not installed{where}")
    path = folder / word
    if sandbox_path and os.path.isabs(word):
        if os.path.dirname(word) not in sandbox_path.split(":"):
            raise MissingToolchain(f"a sandbox cannot see {path.name} there; use one on the PATH")
    elif sandbox_path and path.is_symlink():
        return os.path.join(BOT_FOLDER, word)  # a build's link, which only the sandbox may follow
    _check_executable(path, path.name if os.path.isabs(word) else word, sandbox_path)
    return os.path.join(BOT_FOLDER, word) if sandbox_path else str(path)


def _check_executable(path: Path, label: str, search_path: str | None) -> None:
    """Raise `BuildError` unless this machine can execute the file. `label` names it."""
    if not os.path.isfile(path):
        raise BuildError(f"{label} does not exist")
    if not os.access(path, os.X_OK):
        raise BuildError(f"{label} is not executable; run `chmod +x` on it")
    if not os.access(path, os.R_OK):
        return
    head = _head(path)
    if head.startswith(b"#!"):
        check_line_endings(path, label)
        program, *arguments = _shebang_words(head) or [""]
        if program.endswith("/env") and arguments and not arguments[0].startswith("-"):
            program = arguments[0]
        if not shutil.which(program, path=search_path):
            check_known_tool(os.path.basename(program))
            raise BuildError(f"{label} starts with #! for {quote(program)}, which is not installed")
    elif sys.platform == "darwin" and head.startswith(_MACH_O):
        return
    elif not head.startswith(b"\x7fELF") or head[18:20] != _head(Path(sys.executable))[18:20]:
        raise BuildError(
            f"{label} is not a program for this machine; compile it here,"
            " or start a script with a line such as #!/bin/sh"
        )


def is_interpreter(program: str) -> bool:
    """Whether a program, such as python3.11 or env, runs a script that it is given."""
    name = os.path.basename(program).rstrip("0123456789.")
    return name in _OTHER_INTERPRETERS or any(name in one.interpreters() for one in all_languages())


def script_argument(words: Sequence[str]) -> str | None:
    """Return the file that a command such as `python -u a.py` gives its interpreter to run."""
    if not is_interpreter(words[0]):
        return None
    word = next((word for word in before_code(words) if not word.startswith("-")), "")
    return word if language_of(word) or word.endswith(_OTHER_SCRIPTS) else None


def before_code(words: Sequence[str]) -> Iterator[str]:
    """Yield a command's arguments, up to a flag that gives code or a module in place of a file."""
    return takewhile(lambda word: word not in ("-c", "-e", "-m"), words[1:])


def _check_script_exists(words: Sequence[str], folder: Path) -> None:
    if (script := script_argument(words)) and not os.path.lexists(folder / script):
        close = nearest(script, os.listdir(folder), cutoff=0.7)
        advice = f"; did you mean {quote(close)}?" if close else ""
        raise BuildError(f"its command runs {quote(script)}, which does not exist{advice}")


def adapt_to_dialect(
    source: Source, language: Language | None, words: list[str], folder: str
) -> list[str]:
    """Change a bot's command as its dialect needs, by adding flags or putting a host round it.

    `words` start the bot as a program, from its files in `folder`.
    """
    recipe, dialect = source.recipe, find_dialect(source.recipe.dialect)
    if not dialect.host:
        return dialect.command(words)
    from referee.bots.languages.python import Python

    hint = dialect_hint(source)
    if hint or not isinstance(language, Python):
        advice = hint or "name the file itself, with no command"
        wanted = f"a Python file that defines {dialect.terms.go}"
        raise BuildError(f"the dialect {recipe.dialect} takes {wanted}; {advice}")
    script = shipped_script("arrange.py", dialect.host)
    main = f"{folder}/{_hosted_file(source) or language.main_script(source)}"
    python = [source.python or sys.executable, "-u", "-B"]
    return [*python, "-c", script, folder, main, recipe.project, *recipe.run]


def dialect_hint(source: Source) -> str:
    """Return a hint if a bot looks as if it speaks another dialect than its recipe says."""
    recipe = source.recipe
    if source.sample and recipe.dialect == NATIVE_DIALECT:
        return ""
    texts = map(source_text, _main_scripts(source))
    program = os.path.basename(recipe.run[0]) if recipe.run else ""
    return hint_from_source("\n".join(texts) or program, recipe.dialect)


def _hosted_file(source: Source) -> str | None:
    """Return the one file that defines the function which the dialect's host calls.

    The main file that was guessed for a folder may be only a harness for that file.
    """
    defines = re.compile(SIGNATURES[source.recipe.dialect].in_source)
    scripts = (name for name in source.files if name.endswith(".py"))
    found = [name for name in scripts if defines.search(source_text(source.files[name]))]
    return found[0] if len(found) == 1 and source.choice else None


def required_programs(source: Source, words: Sequence[str]) -> list[str]:
    """Return the installed programs that a bot's command starts, itself or through a script."""
    program = words[0]
    if not os.path.isabs(program) or program.startswith(f"{BOT_FOLDER}/"):
        return []
    if os.path.basename(program) not in ("sh", "bash"):
        named = _shebang_words(_head(program))[:2]
    elif tuple(words[1:2]) == ("-c",):
        named = programs_in("".join(words[2:3]))
    else:
        named = programs_in("\n".join(map(source_text, _main_scripts(source))))
    return [program, *installed_programs(named)]


def _main_scripts(source: Source) -> list[Path]:
    """Return a bot's main file, or those of its files that its command's first arguments name."""
    recipe = source.recipe
    names = [recipe.main] if recipe.main else [word.removeprefix("./") for word in recipe.run[1:3]]
    return [source.files[name] for name in names if name in source.files]


def is_code(path: str | Path) -> bool:
    """Whether a file is a script, a program or a library, and not data."""
    if str(path).endswith(_CODE):
        return True
    return os.access(path, os.X_OK) and _head(path).startswith((b"\x7fELF", b"#!"))


def _shebang_words(head: bytes) -> list[str]:
    """Return the words of the #! line that a file begins with, if it has one."""
    line = head[2:].partition(b"\n")[0] if head.startswith(b"#!") else b""
    return os.fsdecode(line).replace("\0", "").split()


def _head(path: str | Path) -> bytes:
    """Return a file's first bytes, or none if it cannot be read."""
    with suppress(OSError), open(path, "rb") as file:
        return file.read(256)
    return b""
