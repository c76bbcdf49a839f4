"""Bots that are one file, or a command line."""

import shutil
from pathlib import Path

import pytest
from authoring import built, need_language, said_by, write

from referee.bots.spec import load, resolve
from referee.errors import BuildError

HELLO = {
    "python": ("py", "print('hello')"),
    "javascript": ("js", "console.log('hello')"),
    "shell": ("sh", "echo hello"),
    "c": ("c", '#include <stdio.h>\nint main(void) { puts("hello"); }'),
    "cpp": ("cpp", '#include <cstdio>\nint main() { [] { std::puts("hello"); }(); }'),
    "rust": ("rs", 'fn main() { println!("hello"); }'),
    "go": ("go", 'package main\nfunc main() { println("hello") }'),
    "java": (
        "java",
        'public class Owl { public static void main(String[] a) { System.out.println("hello"); } }',
    ),
}


@pytest.mark.parametrize("language", HELLO)
def test_a_source_file_runs_whatever_it_is_called(language, sandbox):
    need_language(language)
    suffix, code = HELLO[language]
    assert said_by(write(f"my bots/-Zoë's bot (2).{suffix}", code), sandbox) == "hello"


def test_any_executable_runs(sandbox):
    assert said_by(write("a b/player", "#!/bin/sh\necho hello", 0o755), sandbox) == "hello"
    shutil.copy(shutil.which("uname"), "a b/native")
    assert said_by("a b/native", sandbox) == said_by("uname")


def test_a_file_runs_in_its_own_folder_or_alone():
    write("bots/data.txt")
    bot = write("bots/a.py", "import os; print(sorted(os.listdir()))")
    assert said_by(bot) == "['a.py', 'data.txt']"
    assert said_by(bot, alone=True) == said_by(bot, sandbox=True) == "['a.py']"


def test_a_compiled_file_runs_in_its_own_folder_and_leaves_nothing_there():
    need_language("c")
    write("bots/data.txt")
    said_by(
        write("bots/a.c", '#include <stdio.h>\nint main(void) { return !fopen("data.txt", "r"); }')
    )
    assert sorted(path.name for path in Path("bots").iterdir()) == ["a.c", "data.txt"]


@pytest.mark.parametrize("spec", ["a.py", "python a.py"])
def test_python_is_unbuffered(spec, sandbox):
    write("a.py", "import os; print('kept'); os._exit(0)")
    assert said_by(spec, sandbox) == "kept"


@pytest.mark.parametrize("start", ["python bots/a.py", "python3 -u bots/a.py", "bots/a.py"])
def test_a_command_is_split_but_never_given_to_a_shell(start, sandbox):
    write("bots/a.py", "import sys; print(sys.argv[1:])")
    said = said_by(f"{start} 'two words' $HOME '*' ; > out", sandbox)
    assert said == "['two words', '$HOME', '*', ';', '>', 'out']"


def test_a_command_takes_the_files_that_it_names_into_the_sandbox():
    write_to = {"data/w.txt": "7", "v.txt": "8", "secret.txt": "9"}
    for name, text in write_to.items():
        write(name, text)
    write("a.py", "import glob; print(sorted(glob.glob('**/*.txt', recursive=True)))")
    assert said_by("python a.py data/w.txt --more=v.txt", sandbox=True) == "['data/w.txt', 'v.txt']"


def test_a_source_file_with_arguments_is_compiled_with_its_includes():
    need_language("c")
    write("bots/say.h", "#include <stdio.h>")
    write("bots/a.c", '#include "say.h"\nint main(int n, char **words) { puts(words[n - 1]); }')
    assert said_by("bots/a.c --depth 3") == "3"


@pytest.mark.parametrize(
    ("name", "content", "mode", "message"),
    [
        ("notes.txt", "hello", 0o644, "not a source file.*chmod"),
        ("player", "echo hello", 0o755, "start a script with a line such as #!"),
        ("player.exe", b"MZ\x90\0" * 20, 0o755, "not a program for this machine"),
        ("player", "#!/usr/bin/env no-such-language\n", 0o755, "'no-such-language'.*not installed"),
        ("player", b"#!/bin/sh\r\necho\r\n", 0o755, "Windows line endings"),
        ("player.sh", b"while read a; do\r\necho\r\ndone\r\n", 0o644, "Windows line endings"),
        ("player.py", "x = 1\ndef f(:\n", 0o644, "player.py, line 2: SyntaxError"),
    ],
    ids=range(7),
)
def test_a_file_that_could_never_start_is_refused(name, content, mode, message, sandbox):
    with pytest.raises(BuildError, match=message):
        built(write(name, content, mode), sandbox)


@pytest.mark.parametrize(
    ("main", "code", "helper"),
    [
        ("a.py", "import os, helper", "helper.py"),
        ("a.py", "from brain import (\n  eyes,\n  search as s)", "brain/search.py"),
        ("a.js", "const h = require('./lib/helper')", "lib/helper.js"),
        ("a.mjs", 'import h from "./helper.mjs"', "helper.mjs"),
    ],
)
def test_a_hash_follows_what_a_script_imports_and_nothing_else(main, code, helper):
    def digest():
        return load(resolve(main, "dominoes")).digest

    write(main, code)
    write(helper, "1")
    before = digest()
    write("rival.py")
    assert digest() == before
    write(helper, "2")
    assert digest() != before
