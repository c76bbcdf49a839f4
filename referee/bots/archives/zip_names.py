"""Works out the names in a zip, which often does not say how they are encoded."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath
from zipfile import ZipInfo

_UTF8_NAME = 0x800  # among a member's flags
_UNICODE_PATH = 0x7075  # among its extra fields
# Those that Windows zips in, and then those that some other tools use.
_CODE_PAGES = (
    *("cp850", "cp437", "cp852", "cp866", "cp857", "cp737", "cp775", "cp862", "cp720", "cp874"),
    *("cp932", "gbk", "cp949", "cp950", "cp1258", "cp1252", "cp1250", "cp1251"),
)


def zip_names(members: Sequence[ZipInfo], texts: Iterable[bytes]) -> list[str]:
    """`texts` are the files' contents, which are read only if a code page must be guessed."""
    names = [_unicode_name(member) for member in members]
    unknown = [name for name in names if isinstance(name, bytes)]
    page = _code_page(unknown[:50], b"\n".join(islice(texts, 200))) if unknown else ""
    return [name if isinstance(name, str) else name.decode(page, "replace") for name in names]


def _unicode_name(member: ZipInfo) -> str | bytes:
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    raw = member.orig_filename.encode("cp437")
    with suppress(UnicodeError):
        # macOS writes UTF-8 without saying so.
        return (_unicode_path(member.extra, raw) or raw).decode()
    return raw


def _unicode_path(extra: bytes, raw: bytes) -> bytes | None:
    """The second spelling that WinRAR, WinZip and Info-ZIP add."""
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        field = extra[at + 4 : at + 4 + size]
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, zlib.crc32(raw)):
            return field[5:]
        at += 4 + size
    return None


def _code_page(names: Sequence[bytes], text: bytes) -> str:
    """The one in which the bot's own code spells the most names."""

    def mentions(page: str) -> int:
        paths = [PurePosixPath(name.decode(page, "replace").replace("\\", "/")) for name in names]
        words = {PurePosixPath(part).stem for path in paths for part in path.parts[-3:]}
        return sum(len(word) for word in words if not word.isascii() and word.encode() in text)

    return max(_CODE_PAGES, key=mentions)
