"""How runs of the format referee-run/1 take in their entries: no downloads, and only plain zips."""

import stat
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from referee.base.text import quote, well_formed
from referee.bots.archives.members import Unreadable, open_zip, zip_member
from referee.bots.archives.unpack import unpacking
from referee.bots.downloads import Submission
from referee.bots.finding.intake import Intake
from referee.bots.spec import LONGEST_NAME, Entry

_UTF8_NAME = 0x800
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


class FirstIntake(Intake):
    """Takes every path as one entry, and follows links."""

    def name_of(self, entry: Entry) -> str:
        path = entry.target
        if isinstance(path, Path) and path.is_file() and not (entry.named or entry.sample):
            return well_formed(path.stem)[:LONGEST_NAME]
        return entry.name

    def is_junk(self, name: str) -> bool:
        return name in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", "referee-out")

    def download_at(self, path: Path, is_free: Callable[[Path], bool]) -> None:
        return None

    def download_among(
        self, matches: Sequence[Path], is_free: Callable[[Path], bool]
    ) -> tuple[list[Submission], list[Path]]:
        return [], list(matches)

    def barred_link(self, match: Path, top: Path) -> None:
        return None


def unzip(path: Path) -> Path | None:
    """Unpack a plain zip as it is, and return its cached folder. Any other path gives None."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        return None
    with unpacking(path.name) as unpacker, open_zip(path) as archive:
        files = []
        for info in archive.infolist():
            member = zip_member(archive, info)._replace(name=_name_of(info))
            if stat.S_ISLNK(member.mode) or info.compress_type not in _METHODS:
                raise Unreadable(f"holds {quote(member.name)}, which is not an ordinary member")
            if member.name.endswith(("/", "\\")):
                unpacker.place(member.name)
            else:
                files.append(member)
        unpacker.write(files)
    return unpacker.folder


def _name_of(info: zipfile.ZipInfo) -> str:
    """Return a member's name: as UTF-8 if it is that, and otherwise as code page 437."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename
