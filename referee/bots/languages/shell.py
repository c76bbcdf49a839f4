"""Bots that are a shell script."""

import re
from collections.abc import Mapping
from pathlib import Path

from referee.bots.languages.interface import (
    CHECK_MEMORY_MB,
    Language,
    check_line_endings,
    shell_check,
    source_text,
)
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_BASH = Tool(("bash", "sh"), "bash")
_MOST_CHECKED = 50


class Shell(Language):
    """Runs a script with bash, or else with sh."""

    suffixes = (".sh",)
    runtime = _BASH

    def can_start(self, path: Path) -> bool:
        """Whether a script can work offline, which one that calls Maven or Gradle cannot."""
        return not re.search(r"\b(mvnw?|gradlew?)\b", source_text(path))

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        starts_one = r"\b(java|cargo|go|npm|node|make|python3?|ruby|perl)\b|\./|dirname"
        return bool(re.search(starts_one, source_text(files[file])))

    def check(self, source: Source) -> None:
        check_line_endings(source.main_file, source.recipe.main)

    def check_words(self, source: Source, folder: str, interpreter: str = "") -> list[str]:
        text = source_text(source.main_file)
        # The shell never reads what follows its last command, which may be data.
        if re.search(r"(?m)^(exit|exec)\b.*+\s*+\S", text):
            return []
        lines = re.findall(r"(?m)^(?:source|\.) (.{1,200})", text)
        sourced = {name for line in lines for name in re.findall(r"[\w.-]++", line)}
        files = [source.recipe.main]
        files += [file for file in source.files if file.rpartition("/")[2] in sourced]
        shell = interpreter or _BASH.path()
        flags = ["-O", "extglob", "-n"] if shell.endswith("bash") else ["-n"]
        checks = [
            ([shell, *flags, f"{folder}/{file}"], f"{file} has a syntax error")
            for file in files[:_MOST_CHECKED]
        ]
        return shell_check(checks, CHECK_MEMORY_MB)
