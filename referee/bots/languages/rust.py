"""Bots in Rust."""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import Any

from referee.bots.languages.building import first_that_works, project_files, recode_script
from referee.bots.languages.interface import PROGRAM, DeclaredMain, Language, Starter, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_CARGO = Tool(("cargo",), "cargo")
_MANIFEST = "Cargo.toml"
_LARGEST_MANIFEST = 1 << 14
_TARGET = ".referee-target"
# Offline, Cargo fails for want of a crate that only the tests use.
_DROP_TEST_CRATES = r"/^\[/ { drop = /dev-dependencies/ } !drop"


class Rust(Language):
    """Builds with Cargo where there is a Cargo.toml, and otherwise with rustc."""

    suffixes = (".rs",)
    compiler = Tool(("rustc",), "rustc", ask_for_root=("--print", "sysroot"))
    build_tools = (_CARGO,)
    starter = Starter("bot.rs", 'game.view["%s"]', ("rs",))
    missing_dependency = (
        r"(?:no matching package named|failed to download|failed to get|can't find crate for)"
        r" `([\w-]+)|searched package name: `([\w-]+)"
    )
    dependency_advice = (
        "run `cargo vendor`, and hand in vendor/ and the .cargo/config.toml it prints"
    )

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        text = source_text(file)
        for name in re.findall(r'(?:include\w{0,32}+!\s*+\(|#\[path\s*+=)\s*+"([^"\n]+)"', text):
            yield file.parent / name
        for name in re.findall(r"\bmod\s++(\w++)\s*+;", text):
            for folder in (file.parent, file.with_suffix("")):
                yield from (folder / f"{name}.rs", folder / name / "mod.rs")

    def declared_mains(self, files: Mapping[str, Path]) -> list[DeclaredMain]:
        manifest = _manifest(files[_MANIFEST]) if _MANIFEST in files else {}
        default = _package(manifest).get("default-run")
        if default is None and "src/main.rs" in files:
            return []
        programs = _programs(manifest, files).items()
        return [DeclaredMain(file, _MANIFEST) for file, name in programs if default in (None, name)]

    def project(self, source: Source) -> str:
        return "cargo" if project_files(source, _MANIFEST) else ""

    def compile_script(self, source: Source, compiler: str) -> str:
        def rustc(edition: object) -> str:
            flags = ["-O", f"--edition={edition}", "--crate-name=bot", "-Cstrip=debuginfo"]
            return shlex.join([compiler, *flags, "-o", PROGRAM, f"./{source.recipe.main}"])

        recoded = recode_script(source, filter(self.owns, source.files), strict=True)
        if not source.recipe.project:
            return recoded + rustc(2021)
        place = project_files(source, _MANIFEST)[0]
        manifest = _manifest(source.files[str(place)])
        # rustc alone still builds a project that lists a crate and never uses it.
        editions = dict.fromkeys([str(_package(manifest).get("edition", 2015)), "2021"])
        cargo = _cargo_script(source, compiler, place, manifest)
        return recoded + first_that_works([*cargo, *map(rustc, editions)], blamed=0)


def _cargo_script(
    source: Source, compiler: str, place: PurePosixPath, manifest: dict[str, Any]
) -> list[str]:
    """Return a list of one script that builds with Cargo, or none if Cargo has no such program."""
    main = str(PurePosixPath(source.recipe.main).relative_to(place.parent))
    if (name := _programs(manifest, {main: source.main_file}).get(main)) is None:
        return []
    beside_rustc = Path(compiler).with_name("cargo")
    cargo = str(beside_rustc) if beside_rustc.exists() else _CARGO.word()
    build = shlex.join([cargo, "build", "--quiet", "--release", "--offline", f"--bin={name}"])
    lines = [
        f"top=$PWD\ntrap 'rm -rf \"$top/{_TARGET}\"' EXIT\ncd {shlex.quote(f'./{place.parent}')}",
        f"awk '{_DROP_TEST_CRATES}' {_MANIFEST} >.referee.toml\nmv .referee.toml {_MANIFEST}",
        f'RUSTC={shlex.quote(compiler)} {build} --target-dir "$top/{_TARGET}"',
        f'cp "$top/{_TARGET}/release/"{shlex.quote(name)} "$top/{PROGRAM}"',
    ]
    return ["\n".join(lines)]


def _manifest(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(source_text(path).lstrip("\ufeff")[:_LARGEST_MANIFEST])
    except (ValueError, RecursionError):
        return {"package": {"name": "bot"}}  # Cargo will say what is wrong with it


def _package(manifest: dict[str, Any]) -> dict[str, Any]:
    table = manifest.get("package")
    return table if isinstance(table, dict) else {}


def _programs(manifest: dict[str, Any], files: Mapping[str, Path]) -> dict[str, str]:
    """Return Cargo's name for each program, by its main file."""
    programs = {"src/main.rs": str(_package(manifest).get("name"))}
    for file in files:
        if found := re.fullmatch(r"src/bin/([^/]+?)(?:/main)?\.rs", file):
            programs[file] = found[1]
    listed = manifest.get("bin")
    for program in listed if isinstance(listed, list) else ():
        if isinstance(program, dict) and "path" in program:
            programs[normpath(str(program["path"]))] = str(program.get("name"))
    return {file: name for file, name in programs.items() if file in files and name.isprintable()}
