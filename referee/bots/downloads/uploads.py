"""Puts one student's uploads together as the files of one bot."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path

from referee.base.text import quoted
from referee.bots.archive import unpacking
from referee.bots.downloads.interface import Platform, Upload
from referee.bots.file_kinds import is_archive, is_litter, is_paperwork
from referee.bots.members import Member, Unreadable

# What a browser or a file manager adds to a name that is taken.
_COPY = re.compile(r" ?\(\d\d?\)(?=(\.\w+)*$)")
_WHOLE_PROGRAM = re.compile(rb"\bmain\s*\(|stdin|\binput\(|\bread -r", re.IGNORECASE)
_MOST_SEARCHED = 50


def put_together(uploads: Sequence[Upload], platform: Platform) -> Path:
    """A cached folder with a student's files. Raises `BuildError` if there is no such thing."""
    with unpacking("the submission") as unpacker:
        files: dict[str, Member] = {}
        for _, attempt in groupby(sorted(uploads, key=upload_order), lambda u: u.student.time):
            files = _updated(files, _own_files(list(attempt), platform))
        if all(map(is_paperwork, files)):
            names = ", ".join(quoted(name) for name in list(files)[:3])
            found = f"only {names}" if files else "no files"
            raise Unreadable(f"has {found}; upload the bot's source files, or a zip of them")
        unpacker.add_bot(files.values())
    return unpacker.folder


def upload_order(upload: Upload) -> tuple[datetime, int]:
    return upload.student.time or datetime.min, upload.number


def _own_files(uploads: Sequence[Upload], platform: Platform) -> dict[str, Member]:
    """The files of one attempt under the student's names for them. Of two copies, the later."""
    members = []
    for upload in uploads:
        if upload.file is not None:
            found = [_renamed(member, upload.file) for member in upload.item.members()]
            members += sorted(found, key=lambda member: _copy_number(member.name))
    members = [member for member in members if member.name and not is_litter(member.name)]
    plain = {member.name: _without_additions(member.name, platform) for member in members}
    if any(name != plain[name] for name in plain):
        # A name such as level-2.txt may be the student's own, and then their code spells it.
        code = [m for m in members if not is_paperwork(m.name) and not is_archive(m.name)]
        texts = {member.name: member.head() for member in code[:_MOST_SEARCHED]}
        for name in [name for name in plain if name != plain[name]][:_MOST_SEARCHED]:
            if any(_spells(text, name) for other, text in texts.items() if other != name):
                plain[name] = name
    return {plain[m.name]: m._replace(name=plain[m.name]) for m in members}


def _spells(text: bytes, name: str) -> bool:
    """Whether code holds the name, or the start of it with the number left to be filled in."""
    start = re.escape(re.sub(r"\d+\)?(\.\w+)*$", "", name))
    pattern = rf"{re.escape(name)}|{start}([{{%$]|[\"'] *\+)"
    return bool(re.search(pattern.encode(errors="replace"), text))


def _renamed(member: Member, file: str) -> Member:
    within = member.name.partition("/")[2]
    return member._replace(name="/".join(filter(None, (file, within))))


def _copy_number(name: str) -> int:
    found = _COPY.search(name)
    return int(found[0].strip(" ()")) if found else 0


def _without_additions(name: str, platform: Platform) -> str:
    if "/" in name:
        return name
    if platform.additions:
        name = platform.additions.sub("", name)
    return _COPY.sub("", name)


def _updated(earlier: dict[str, Member], later: dict[str, Member]) -> dict[str, Member]:
    """A later attempt may be a whole new bot, or only a file that was mended or forgotten."""
    if not earlier or any(map(is_archive, later)):
        return later
    programs = {name for name, member in later.items() if _is_whole_program(member)}
    if programs and not programs & earlier.keys():
        earlier = {
            name: member
            for name, member in earlier.items()
            if not (is_archive(name) or _is_whole_program(member) or name.startswith("bot.y"))
        }
    return earlier | later


def _is_whole_program(member: Member) -> bool:
    return not is_paperwork(member.name) and bool(_WHOLE_PROGRAM.search(member.head(1 << 16)))
