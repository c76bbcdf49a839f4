"""Puts one student's uploads together as the files of one bot."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path

from referee.base.junk import is_in_junk
from referee.base.text import quote
from referee.bots.archives.members import Member, Unreadable, path_members
from referee.bots.archives.unpack import unpacking
from referee.bots.downloads.platforms import Platform, Upload
from referee.bots.file_kinds import is_archive, is_document
from referee.errors import BuildError

# What a browser or a file manager adds to a name that is taken.
_COPY = re.compile(r" ?\(\d\d?\)(?=(\.\w+)*$)")
_WHOLE_PROGRAM = re.compile(rb"\bmain\s*\(|stdin|\binput\(|\bread -r", re.IGNORECASE)
_MOST_SEARCHED = 50
_MOST_TRIED = 3


def put_together(uploads: Sequence[Upload], platform: Platform) -> Path:
    """Write a student's files into a cached folder, and return it.

    Raises `BuildError` if the uploads hold no program, or cannot be unpacked.
    """
    with unpacking("the submission") as unpacker:
        files: dict[str, Member] = {}
        for _, attempt in groupby(sorted(uploads, key=upload_order), lambda u: u.student.time):
            files = _apply_attempt(files, _own_files(list(attempt), platform))
        if all(map(is_document, files)):
            names = ", ".join(quote(name) for name in list(files)[:3])
            found = f"only {names}" if files else "no files"
            raise Unreadable(f"has {found}; upload the bot's source files, or a zip of them")
        unpacker.add_bot(files.values(), _to_open(files))
    return unpacker.folder


def upload_order(upload: Upload) -> tuple[datetime, int]:
    """Return a key that sorts uploads from the earliest to the latest."""
    return upload.student.time or datetime.min, upload.number


def _own_files(uploads: Sequence[Upload], platform: Platform) -> dict[str, Member]:
    """Return one attempt's files under their original names. Of two copies, the later wins."""
    numbered = [
        (upload.number, _rename(member, upload.file))
        for upload in uploads
        if upload.file is not None
        for member in upload.item.members()
    ]
    numbered.sort(key=lambda pair: (pair[0], _copy_number(pair[1].name)))
    members = [member for _, member in numbered if member.name and not is_in_junk(member.name)]
    plain = {member.name: _without_additions(member.name, platform) for member in members}
    # A name such as level-2.txt may be the student's own.
    plain |= {name: name for name in _names_in_code([n for n in plain if n != plain[n]], members)}
    return {plain[m.name]: m._replace(name=plain[m.name]) for m in members}


def _to_open(files: dict[str, Member]) -> list[str]:
    """Return the uploaded archives that are the bot's code, and not its data or another bot."""
    archives = [name for name in files if is_archive(name) and "/" not in name]
    data = _names_in_code(archives, files.values())
    archives = [name for name in archives if name not in data]
    if not (programs := archives and _programs(files)):
        return archives
    return [name for name in archives[:_MOST_TRIED] if _completes(files[name], programs)]


def _completes(archive: Member, programs: set[str]) -> bool:
    """Whether an archive adds to these programs: it holds one of them too, or no program at all."""
    try:
        with unpacking(archive.name) as unpacker:
            unpacker.add_bot([archive])
    except BuildError:
        return False
    inside = path_members(unpacker.folder, lambda _: True)
    others = _programs({member.name.partition("/")[2]: member for member in inside})
    return not others or bool(others & programs)


def _names_in_code(names: Sequence[str], members: Iterable[Member]) -> set[str]:
    """Return the names that other files' code holds, whole or with a number to be filled in."""
    code = (m for m in members if names and not (is_document(m.name) or is_archive(m.name)))
    texts = {member.name: member.head() for member in islice(code, _MOST_SEARCHED)}
    spelled = set()
    for name in names[:_MOST_SEARCHED]:
        start = re.escape(re.sub(r"\d+\)?(\.\w+)*$", "", name))
        pattern = rf"{re.escape(name)}|{start}([{{%$]|[\"'] *\+)".encode(errors="replace")
        if any(re.search(pattern, text) for other, text in texts.items() if other != name):
            spelled.add(name)
    return spelled


def _rename(member: Member, file: str) -> Member:
    within = member.name.partition("/")[2]
    return member._replace(name="/".join(filter(None, (file, within))))


def _copy_number(name: str) -> int:
    found = _COPY.search(name)
    return int(found[0].strip(" ()")) if found else 0


def _without_additions(name: str, platform: Platform) -> str:
    """Remove from a file's name what the platform or a browser added to it."""
    if "/" in name:
        return name
    if platform.additions:
        name = platform.additions.sub("", name)
    return _COPY.sub("", name)


def _apply_attempt(earlier: dict[str, Member], later: dict[str, Member]) -> dict[str, Member]:
    """Return a student's files after a later attempt.

    That attempt may be a whole new bot, or only a file that was mended or forgotten.
    """
    if not earlier or any(map(is_archive, later)):
        return later
    if (programs := _programs(later)) and not programs & earlier.keys():
        replaced = {*_programs(earlier), *filter(is_archive, earlier), "bot.yaml", "bot.yml"}
        earlier = {name: member for name, member in earlier.items() if name not in replaced}
    return earlier | later


def _programs(files: dict[str, Member]) -> set[str]:
    """Return the files that look like a whole program, and not like a part of one."""
    code = (name for name in files if not (is_document(name) or is_archive(name)))
    return {name for name in code if _WHOLE_PROGRAM.search(files[name].head(1 << 16))}
