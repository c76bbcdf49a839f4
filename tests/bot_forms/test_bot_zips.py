"""Bots that are a zip."""

import os
import stat
import zipfile
from pathlib import Path

import pytest
from authoring import built, said_by, write, write_zip

from referee.errors import BuildError

HELLO = "print('hello')"


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": HELLO},
        {"owl/": "", "owl/final/player.py": HELLO},
        {"owl/a.py": HELLO, "__MACOSX/owl/._a.py": "\0", ".DS_Store": ""},
        {"README.md": "", "owl/bot.yaml": "run: python b.py", "owl/a.py": "", "owl/b.py": HELLO},
        {"owl\\": "", "owl\\main.py": "import lib.a", "owl\\lib\\a.py": HELLO},
        {"player": "#!/bin/sh\necho hello"},
        {
            "bot.yaml": "build: ./b.sh\nrun: a.py",
            "b.sh": f'#!/bin/sh\necho "{HELLO}" > a.py',
            "a.py": "",
        },
    ],
    ids=["flat", "wrapped", "macos", "readme", "backslashes", "no-run-bit", "build-script"],
)
def test_a_zip_as_people_make_it(files, sandbox):
    assert said_by(write_zip("Zoë's entry.ZIP", files), sandbox) == "hello"
    assert os.listdir() == ["Zoë's entry.ZIP"]


def test_utf8_names_that_a_zip_does_not_declare():
    archive = Path(write_zip("a.zip", {"main.py": "print(open('é.txt').read())", "@@.txt": "7"}))
    archive.write_bytes(archive.read_bytes().replace(b"@@.txt", "é.txt".encode()))
    assert said_by(archive) == "7"


def test_a_changed_zip_is_unpacked_again():
    assert said_by(write_zip("a.zip", {"a.py": "print(1)"})) == "1"
    assert said_by(write_zip("a.zip", {"a.py": "print(2)"})) == "2"


@pytest.mark.parametrize(
    "name", ["../out.py", "a/../../out.py", "..\\out.py", "C:\\out.py", "{here}/out.py"]
)
def test_a_path_outside_the_folder_is_refused(name):
    write_zip("a.zip", {"main.py": "", name.format(here=Path.cwd()): ""})
    with pytest.raises(BuildError, match="outside its folder"):
        built("a.zip")
    assert not [*Path(os.environ["REFEREE_CACHE"]).rglob("out.py"), *Path().rglob("out.py")]


def test_a_link_is_refused():
    link = zipfile.ZipInfo("data")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(BuildError, match="holds a link, 'data'"):
        built(write_zip("a.zip", {"main.py": "", link: "../elsewhere"}))


def test_a_zip_that_unpacks_past_the_limit_is_refused_before_anything_is_written():
    with (
        zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("zeros", "w") as member,
    ):
        for _ in range(257):
            member.write(bytes(1 << 20))
    with pytest.raises(BuildError, match=r"a\.zip unpacks to more than 256 MB"):
        built("a.zip")
    assert not list(Path(os.environ["REFEREE_CACHE"]).rglob("zeros"))


def test_broken_zips_are_refused():
    whole = Path(write_zip("a.zip", {"main.py": HELLO * 9})).read_bytes()
    flags = whole.index(b"PK\1\2") + 8
    broken = {
        b"": "not a zip",
        whole[:-30]: "not a zip",
        whole[:40] + b"???" + whole[43:]: "not a zip",
        whole[:flags] + b"\1" + whole[flags + 1 :]: "needs a password",
    }
    for content, message in broken.items():
        with pytest.raises(BuildError, match=message):
            built(write("a.zip", content))
    with pytest.raises(BuildError, match="a file and a folder"):
        built(write_zip("a.zip", {"a": "", "a/main.py": ""}))
    with pytest.raises(BuildError, match="no file looks like the main file"):
        built(write_zip("a.zip", {}))
