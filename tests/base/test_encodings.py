"""A user's text is read in the encoding that it was saved in."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

from referee.base.textfile import decode_own_file, decode_text, text_lines
from referee.errors import InputError

WORDS = [
    *("Zoë", "Łukasz", "Ñandú", "Çağrı", "Nguyễn Văn", "Zoe\u0308", "O’Neil", "ÉÈ", "é", "ß"),
    *("王伟", "田中さん", "김민수", "Иван", "Νίκος", "محمد", "שרה", "สมชาย", "प्रिया"),
    *("🦉", "👩\u200d💻", "❤\ufe0f", "€5", "½", "×", "✓", "™", "°", "“x”", "\u00a0x"),
]
SHORT_FILES = [
    "{}",
    "name: {}\n",
    "name\n{}\n",
    "name;id\r\n{};1\r\n",
    "# {}\n0..\n.#.\n..1\n",
    "# coding: cp1252\nname: {}\n",
    '8/8/8/8/8/8/8/K6k w - - id "{}";\n',
]


@pytest.mark.parametrize("decode", [decode_text, decode_own_file])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_short_unicode_files_are_never_misread(decode, encoding):
    texts = [file.format(word) for file in SHORT_FILES for word in WORDS]
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_short_files_in_windows_1252():
    words = [word for word in WORDS if word.encode("cp1252", "replace").decode("cp1252") == word]
    texts = [file.format(word) for file in SHORT_FILES for word in words]
    assert [decode_text(text.encode("cp1252")) for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late_in_a_large_file(encoding):
    text = "Ana Lima\n" * 100_000 + "Zoë\n"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(7))
def test_the_sample_of_a_large_file_never_ends_inside_a_character(encoding, shift):
    text = "x" * shift + "🦉王伟,1\n" * 30_000
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_lines_in_utf16_with_no_byte_order_mark_are_refused(encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        list(text_lines(io.BytesIO("name\nŁukasz\n".encode(encoding)), "roster.csv"))


def test_our_own_files_and_plain_ascii_need_no_library():
    code = (
        "import sys, referee\n"
        "for _ in range(2): referee.match('dominoes', ['Zoë=a.py', 'heavy'], games=2, out='m')\n"
        "referee.load_log(next(__import__('pathlib').Path('m/games').rglob('*.yaml')))\n"
        "sys.exit('charset_normalizer' in sys.modules)"
    )
    subprocess.run([sys.executable, "-m", "referee", "new", "python", "b", "--game", "dominoes"])
    Path("a.py").write_bytes(Path("b/bot.py").read_text().encode("ascii", "replace"))
    subprocess.run([sys.executable, "-c", code], check=True)
