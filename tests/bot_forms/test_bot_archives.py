"""Archives of every kind, sound, odd and hostile."""

import bz2
import errno
import gzip
import io
import os
import random
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import inflate64
import pytest
from authoring import write, write_folder, write_zip

from referee.bots.archives import members, unpack
from referee.bots.archives.unpack import unpack_if_archive
from referee.bots.spec import load, resolve
from referee.errors import BuildError, RunError

CODE = b"print('hello')\n" * 9


def files_in(path):
    source = load(resolve(str(path), "dominoes"))
    return {name: file.read_bytes() for name, file in source.files.items()}


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return data.getvalue()


def tar_of(files, compression=""):
    """A content that is a pair is a kind of member and its target."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=f"w:{compression}") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                (member.type, member.linkname), content = content, b""
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return data.getvalue()


def packed_zip(packed, method, content):
    """A zip that says that `packed` is `content`, compressed by `method`."""
    data = bytearray(zip_of({"bot.py": packed}, zipfile.ZIP_STORED))
    for at in (8, data.rindex(b"PK\1\2") + 10):
        struct.pack_into("<H", data, at, method)
        struct.pack_into("<I", data, at + 6, zlib.crc32(content))
        struct.pack_into("<I", data, at + 14, len(content))
    return bytes(data)


def deflate64(content):
    deflater = inflate64.Deflater()
    return packed_zip(deflater.deflate(content) + deflater.flush(), 9, content)


SOUND = {
    **{f"a.tar.{kind}": tar_of({"./a/bot.py": CODE}, kind) for kind in ("gz", "bz2", "xz")},
    "a.tar": tar_of({"bot.py": CODE, "pipe": (tarfile.FIFOTYPE, "")}),
    "renamed.zip": tar_of({"bot.py": CODE}, "gz"),
    "bot.py.gz": gzip.compress(CODE),
    "bzip2.zip": zip_of({"bot.py": CODE}, zipfile.ZIP_BZIP2),
    "lzma.zip": zip_of({"bot.py": CODE}, zipfile.ZIP_LZMA),
    "deflate64.zip": deflate64(CODE),
    "dropbox.zip": zip_of({"/": "", "bot.py": CODE, "bot.py:Zone.Identifier": ""}),
    "dots.zip": zip_of({".": "", "..zip": zip_of({"bot.py": CODE}), "...zip": zip_of({})}),
    "nested.zip": zip_of({"a.pdf": "", "x/b.tgz": tar_of({"y/bot.py": CODE}, "gz")}),
}


@pytest.mark.parametrize("name", SOUND)
def test_each_kind_of_archive_gives_the_bot(name):
    assert files_in(write(name, SOUND[name])) == {"bot.py": CODE}


def test_deflate64_reaches_further_back_than_deflate():
    start = random.Random(1).randbytes(50_000)
    stored = struct.pack("<BHH", 0, len(start), len(start) ^ 0xFFFF) + start
    # A last block with fixed codes, which repeats all that: length code 285, distance code 31.
    length, distance = f"{len(start) - 3:016b}"[::-1], f"{len(start) - 49_153:014b}"[::-1]
    bits = "110" + "11000101" + length + "11111" + distance + "0000000"
    content = start * 2
    data = packed_zip(stored + int(bits[::-1], 2).to_bytes(7, "little"), 9, content)
    assert (unpack_if_archive(write("a.zip", data)) / "bot.py").read_bytes() == content


def test_an_archive_beside_code_is_data_and_one_alone_in_a_folder_is_the_bot():
    book = zip_of({"main.py": ""})
    assert files_in(write_zip("a.zip", {"bot.py": CODE, "book.zip": book}))["book.zip"] == book
    assert files_in(write_folder("b", {"report.pdf": "", "b.zip": book})) == {"main.py": b""}


def zip_in_code_page(page, name, code):
    raw = name.encode(page)
    data = zip_of({"bot.py": code, "@" * len(raw): ""})
    return write("a.zip", data.replace(b"@" * len(raw), raw))


def test_an_undeclared_name_is_read_as_code_page_850():
    archive = zip_in_code_page("cp850", "posições.txt", "open('posições.txt'); open('saída.txt')")
    assert "posições.txt" in files_in(archive)


@pytest.mark.parametrize(
    ("page", "name", "code", "wanted"),
    [
        ("cp866", "веса.txt", "open('веса.txt')", "веса.txt"),
        ("cp866", "веса_1.txt", "open(f'data/веса_{n}.txt')", "веса_{n}.txt"),
        ("cp866", "данные/a.txt", "open(join('данные', 'a.txt'))", "данные"),
        ("cp866", "поиск.py", "from поиск import best", "поиск"),
        ("cp932", "評価表.txt", "open('評価表.txt')", "評価表.txt"),
        ("gbk", "搜索.py", "import 搜索", "搜索"),
    ],
)
def test_a_misread_name_that_the_code_needs_is_refused(page, name, code, wanted):
    with pytest.raises(BuildError, match="which encoding its file names are in") as refusal:
        files_in(zip_in_code_page(page, name, code))
    assert f"so '{wanted}' cannot be found" in str(refusal.value)


@pytest.mark.parametrize("name", ["заметки.txt", "отчёт.pdf", "старое/a.txt"])
def test_a_misread_name_that_the_code_never_uses_does_no_harm(name):
    code = "# заметки.txt\nprint('ход', 'мой ход', 'см. отчёт.pdf')"
    assert "bot.py" in files_in(zip_in_code_page("cp866", name, code))


def test_the_folder_that_holds_the_whole_bot_may_have_any_name():
    raw = "работа".encode("cp866")
    data = zip_of({"@@@@@@/bot.py": "print('победа/ничья')", "@@@@@@/a.txt": ""})
    assert "bot.py" in files_in(write("a.zip", data.replace(b"@@@@@@", raw)))


def test_a_link_within_an_archive_is_a_copy_and_a_virtual_environments_are_passed_over():
    links = {
        "a/soft.txt": (tarfile.SYMTYPE, "../bot.py"),
        "a/hard.txt": (tarfile.LNKTYPE, "bot.py"),
        "loop": (tarfile.SYMTYPE, "loop"),
        "env/bin/python": (tarfile.SYMTYPE, "/usr/bin/python3"),
    }
    files = files_in(write("a.tar", tar_of({"bot.py": CODE, "env/pyvenv.cfg": b"", **links})))
    assert files == dict.fromkeys(("bot.py", "a/soft.txt", "a/hard.txt"), CODE)


def nested(depth):
    return zip_of({"a.zip": nested(depth - 1)} if depth else {"bot.py": CODE})


REFUSED = {
    "RAR archive": b"Rar!\x1a\x07\x00",
    "7z archive": b"7z\xbc\xaf\x27\x1c",
    "rare zip method 98": packed_zip(b"", 98, b""),
    "too many other archives": nested(5),
    "is damaged": packed_zip(bz2.compress(bytes(5_000_000)), zipfile.ZIP_BZIP2, CODE),
    "leads outside": tar_of({"bot.py": (tarfile.LNKTYPE, "../secret.py")}),
    "too long": zip_of({"a/" * 2000 + "bot.py": ""}),
    "too long or too odd": zip_of({"a" * 300 + ".py": ""}),
    "too many files": tar_of({"a" * 100_000: b""}, "gz"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_gives_its_reason_and_leaves_nothing(reason, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", "cache")
    with pytest.raises(BuildError, match=reason):
        unpack_if_archive(write("a.zip", REFUSED[reason]))
    assert os.listdir("cache/archives") == []


def test_archives_share_their_bots_limits(monkeypatch):
    monkeypatch.setattr(unpack, "LARGEST_BOT", 1500)
    inner = zip_of({"bot.py": bytes(1000)})
    assert unpack_if_archive(write("one.zip", zip_of({"a.zip": inner})))
    with pytest.raises(BuildError, match="unpacks to more than"):
        unpack_if_archive(write("two.zip", zip_of({"a.zip": inner, "b.zip": inner})))
    monkeypatch.setattr(members, "MOST_SECONDS", -1)
    with pytest.raises(BuildError, match="s to unpack"):
        unpack_if_archive(Path("one.zip"))


@pytest.mark.parametrize("name", SOUND)
def test_damage_anywhere_is_the_entrys_fault_at_worst(name):
    dice = random.Random(name)
    for _ in range(25):
        data = bytearray(SOUND[name])
        data[dice.randrange(min(len(data), 600))] = dice.randrange(256)
        with suppress(BuildError):
            assert unpack_if_archive(write(name, bytes(data))).is_dir()
    with pytest.raises(BuildError):
        unpack_if_archive(write(name, SOUND[name][:20]))


def test_a_full_disk_is_not_the_entrys_fault(monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(unpack.Unpacker, "_write", no_room)
    with pytest.raises(RunError, match="No space left"):
        unpack_if_archive(write("a.tar", SOUND["a.tar"]))


def test_a_swept_cache_is_mended():
    path = write("a.tar", SOUND["a.tar"])
    (unpack_if_archive(path) / "bot.py").unlink()
    assert files_in(path) == {"bot.py": CODE}


def test_a_python_without_lzma_or_bz2_reads_the_rest():
    script = """import sys
sys.modules.update(_lzma=None, _bz2=None, lzma=None, bz2=None)
from referee.runs.entries import BotLine, find_entries
entries = find_entries([BotLine("all/*")], "dominoes")
print(*entries.sources, *entries.failures.values(), sep="\\n")
"""
    write_folder("all", {name: SOUND[name] for name in ("a.tar.xz", "bzip2.zip", "dropbox.zip")})
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert lines[0] == "dropbox"
    assert "needs the module lzma" in lines[1]
    assert "needs the module bz2" in lines[2]
