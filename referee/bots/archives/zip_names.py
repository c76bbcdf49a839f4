"""Reads the names in a zip, which older tools write in a code page that they do not declare."""

import re
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from unicodedata import east_asian_width
from zipfile import ZipInfo

_UTF8_NAME = 0x800  # among a member's flags
_UNICODE_PATH = 0x7075  # among its extra fields
_MOST_MENTIONS = 200
_CODE_PAGE = "cp850"  # the one that Windows zips in, in western Europe and Latin America


# Where code may name a file: in quotes with a suffix or a folder, or in a path, import or command.
_NAMING = (
    r"""(?m)["'`]([^"'`\n]{1,200}\.\w{1,8}|[^"'`\s/]{0,200}/[^"'`\s]{0,200})(?=["'`])"""
    r"|(?:^[ \t]*+(?:import|from|run:|build:) |\b(?:join|Path)\()([^#\n]{1,200})"
)


def zip_name(member: ZipInfo) -> str:
    """Return a member's name. One that is not in Unicode is read as code page 850."""
    return _unicode_name(member) or member.orig_filename.encode("cp437").decode(_CODE_PAGE)


def is_in_code_page(member: ZipInfo) -> bool:
    """Whether a member's name is in an undeclared code page, so that `zip_name` may be wrong."""
    return _unicode_name(member) is None


def find_misread_name(
    doubtful: Sequence[str], every: Sequence[str], code: Iterable[tuple[str, str]]
) -> str | None:
    """Return the name, as the bot's code spells it, of a file whose name `zip_name` misread.

    The `doubtful` names are those in a code page, among `every` name in the zip. `code` is the name
    and text of each source file. A misread name that no other file mentions does no harm.
    """
    # Code never names the folder that holds the whole bot.
    top = every[0].partition("/")[0] + "/"
    top = top if all(name.startswith(top) for name in every) else ""
    present = "/".join(every)
    mentions = {
        (file, piece)
        for file, text in code
        for quoted, command in re.findall(_NAMING, text)
        for piece in (*re.split(r"[/\\]", quoted), *re.split(r"""[\s,/"'()]""", command))
        if not piece.isascii()
    }
    found = {PurePosixPath(piece).stem for _, piece in mentions if piece in present}
    lacking = sorted(mention for mention in mentions if mention[1] not in present)
    for name in doubtful:
        for part in map(PurePosixPath, name.removeprefix(top).split("/")):
            if not part.name.isascii() and part.stem not in found:
                for file, piece in lacking[:_MOST_MENTIONS]:
                    if file != name and _looks_alike(PurePosixPath(piece), part):
                        return piece
    return None


def _looks_alike(spelled: PurePosixPath, read: PurePosixPath) -> bool:
    """Whether a name in code could, in some other code page, be the one that was `read`."""
    ascii_starts = {re.split(r"[^\x00-\x7f]", name.stem)[0] for name in (spelled, read)}
    if len(ascii_starts) > 1:
        return False
    if spelled.suffix:
        return spelled.suffix == read.suffix
    # A code page takes two bytes for an East Asian character, and one for any other.
    return len(read.stem) == sum(1 + (east_asian_width(each) == "W") for each in spelled.stem)


def _unicode_name(member: ZipInfo) -> str | None:
    """Return a member's name, if the zip has it in UTF-8."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    raw = member.orig_filename.encode("cp437")  # which zipfile took it to be
    try:
        # macOS writes UTF-8 without saying so.
        return (_unicode_path(member.extra, raw) or raw).decode()
    except UnicodeError:
        return None


def _unicode_path(extra: bytes, raw: bytes) -> bytes | None:
    """Return the UTF-8 name that WinRAR, WinZip and Info-ZIP add in an extra field, if any."""
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        field = extra[at + 4 : at + 4 + size]
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, zlib.crc32(raw)):
            return field[5:]
        at += 4 + size
    return None
