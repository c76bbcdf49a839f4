"""What a bot's dialect changes in the command that starts it."""

import os
import re
import sys

from referee.bots.languages.building import shipped_script
from referee.bots.languages.interface import Language, source_text
from referee.bots.source import Source
from referee.engine.dialects import find_dialect
from referee.engine.dialects.signs import SIGNS, hint_from_source
from referee.engine.processes.child import NATIVE_DIALECT
from referee.errors import BuildError


def in_dialect(
    source: Source, language: Language | None, words: list[str], folder: str
) -> list[str]:
    """`words` start the bot as a program, from its files in `folder`."""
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
    """For a bot that looks as if it speaks another dialect than it is started in."""
    recipe = source.recipe
    if source.sample and recipe.dialect == NATIVE_DIALECT:
        return ""
    scripts = [recipe.main] if recipe.main else [w.removeprefix("./") for w in recipe.run[1:3]]
    texts = [source_text(source.files[name]) for name in scripts if name in source.files]
    program = os.path.basename(recipe.run[0]) if recipe.run else ""
    return hint_from_source("\n".join(texts) or program, recipe.dialect)


def _hosted_file(source: Source) -> str | None:
    """A folder's main file is one that runs, and may only be a harness for the one wanted."""
    defines = re.compile(SIGNS[source.recipe.dialect].in_source)
    scripts = (name for name in source.files if name.endswith(".py"))
    found = [name for name in scripts if defines.search(source_text(source.files[name]))]
    return found[0] if len(found) == 1 and source.choice else None
