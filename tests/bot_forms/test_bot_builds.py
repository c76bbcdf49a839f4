"""Compiling once, and again whenever it matters."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from authoring import built, need_language, said_by, write, write_folder
from support import leftovers, run

from referee.bots.languages.c import C
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError, InputError, RunError

PRINT_N = '#include <stdio.h>\nint main(void) { printf("%d", N); }'


@pytest.fixture
def compilations(monkeypatch):
    """Puts a gcc that counts its work first on the PATH. `install` changes its version."""
    need_language("c")
    real, tally = C.compiler.path(), write("tally").absolute()

    class Compilations:
        def install(self, version):
            answer = f'[ "$1" = --version ] && exec echo {version}'
            script = write(
                "bin/gcc", f'#!/bin/sh\n{answer}\necho >>{tally}\nexec {real} "$@"', 0o755
            )
            os.utime(script, (version, version))

        def __len__(self):
            return len(tally.read_text())

    Compilations().install(1)
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    monkeypatch.setenv("REFEREE_CACHE", str(Path("cache").absolute()))
    return Compilations()


def test_a_file_is_compiled_once_wherever_it_is(compilations):
    write("a/bot.c", "#define N 1\n" + PRINT_N)
    shutil.copytree("a", "b")
    assert [said_by("a/bot.c"), said_by("a/bot.c"), said_by("b/bot.c")] == ["1"] * 3
    assert len(compilations) == 1


def test_builds_at_the_same_moment_share_one_compilation(compilations):
    write("bot.c", "#define N 1\n" + PRINT_N)
    with ThreadPoolExecutor(3) as pool:
        assert len({command.words for command in pool.map(built, ["bot.c"] * 3)}) == 1
    assert len(compilations) == 1


def test_a_change_of_the_same_size_and_date_in_a_nested_include_is_seen(compilations):
    write("bots/bot.c", '#include "../shared/outer.h"\n' + PRINT_N)
    write("shared/outer.h", '#  include "inner.h"')
    for number in "121":
        os.utime(write("shared/inner.h", f"#define N {number}"), (0, 0))
        assert said_by("bots/bot.c") == number
    assert len(compilations) == 2


@pytest.mark.parametrize("bot", ["owl/a.c", "owl"])
def test_a_new_compiler_compiles_again(bot, compilations):
    files = {"a.c": "#define N 1\n" + PRINT_N, "bot.yaml": "build: gcc a.c\nrun: ./a.out"}
    write_folder("owl", files)
    built(bot)
    compilations.install(2)
    built(bot)
    assert len(compilations) == 2


def test_new_flags_compile_again(compilations):
    for number in "122":
        files = {"a.c": PRINT_N, "bot.yaml": f"build: gcc -DN={number} a.c\nrun: ./a.out"}
        assert said_by(write_folder("owl", files)) == number
    assert len(compilations) == 2


def test_a_cache_that_was_partly_deleted_is_filled_again(compilations):
    program = built(write("bot.c", "#define N 1\n" + PRINT_N)).words[0]
    shutil.rmtree(Path(program).parent)
    assert said_by("bot.c") == "1"


@pytest.mark.parametrize(
    ("language", "main", "code", "helper", "template"),
    [
        (
            "rust",
            "a.rs",
            'mod n; fn main() { print!("{}", n::N); }',
            "n/mod.rs",
            "pub const N: u8 = %s;",
        ),
        (
            "java",
            "A.java",
            "class A { public static void main(String[] a) { System.out.print(N.n); } }",
            "N.java",
            "class N { static int n = %s; }",
        ),
    ],
    ids=["rust", "java"],
)
def test_a_changed_module_is_seen(language, main, code, helper, template):
    need_language(language)
    write(main, code)
    for number in "12":
        write(helper, template % number)
        assert said_by(main) == number


@pytest.mark.parametrize("suffix", ["c", "cpp"])
def test_builds_are_optimised(suffix):
    need_language(suffix)
    assert said_by(write(f"a.{suffix}", "#define N __OPTIMIZE__\n" + PRINT_N)) == "1"


@pytest.mark.parametrize(
    ("language", "file", "code"),
    [
        ("c", "owl.c", "int main(void) {\n  return missing; }"),
        ("rust", "owl.rs", "fn main() {\n  missing; }"),
        ("go", "owl.go", "package main\nfunc main() { missing() }"),
        ("java", "Owl.java", "public class Owl {\n  int n = missing; }"),
    ],
    ids=["c", "rust", "go", "java"],
)
def test_a_compile_error_names_the_authors_file_and_line(language, file, code):
    need_language(language)
    with pytest.raises(BuildError) as caught:
        built(write(file, code))
    assert not isinstance(caught.value, MissingToolchain)
    assert f"{file}:2" in caught.value.output
    assert "missing" in caught.value.output
    assert os.environ["REFEREE_CACHE"] not in str(caught.value)


def test_a_compile_error_stops_play_with_status_2(sandbox):
    need_language("c")
    write("owl.c", "int main(void) { return missing; }")
    said = run("play", "dominoes", "owl.c", "random", *["--sandbox"] * sandbox, expect=2).stderr
    assert "owl: the build exited" in said
    assert "owl.c:1" in said


@pytest.mark.parametrize(
    ("file", "program"),
    [
        ("a.c", "gcc"),
        ("a.cpp", r"g\+\+"),
        ("a.rs", "rustc"),
        ("a.go", "go"),
        ("a.java", "javac"),
        ("a.js", "node"),
    ],
)
def test_a_missing_toolchain_says_what_to_install(file, program, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent / "nothing"))
    with pytest.raises(MissingToolchain, match=f"a: {program} is not installed.*apt install"):
        built(write(file))


def test_a_build_is_stopped_at_the_time_limit_and_not_remembered(sandbox, monkeypatch):
    write_folder("owl", {"bot.yaml": "build: sleep 600 & sleep 1\nrun: a.py", "a.py": "print(7)"})
    monkeypatch.setenv("REFEREE_BUILD_TIME", "100ms")
    with pytest.raises(BuildError, match=r"time limit of 0\.1 s; REFEREE_BUILD_TIME"):
        built("owl", sandbox)
    assert not leftovers()
    monkeypatch.setenv("REFEREE_BUILD_TIME", "soon")
    with pytest.raises(InputError, match="REFEREE_BUILD_TIME: 'soon' is not a time"):
        built("owl", sandbox)
    monkeypatch.delenv("REFEREE_BUILD_TIME")
    assert said_by("owl", sandbox) == "7"
    assert not leftovers()


def test_a_sandboxed_build_is_not_taken_from_an_open_one():
    secret = write("secret.txt").absolute()
    script = f"test -e {secret} && echo 'print(1)' >a.py || echo 'print(0)' >a.py"
    write_folder("owl", {"bot.yaml": f"build: {script}\nrun: python a.py"})
    assert [said_by("owl"), said_by("owl", sandbox=True)] == ["1", "0"]


def test_a_cache_that_cannot_be_made_is_not_the_bots_fault(monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(write("file").absolute()))
    with pytest.raises(RunError, match="set REFEREE_CACHE"):
        built(write("a.py"), alone=True)
