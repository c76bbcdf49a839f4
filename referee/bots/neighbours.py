"""Copies a bot into a scratch folder in such a way that it still finds what lay near it.

A bot may open anything near it, which is too much to copy. So the scratch folder repeats the path
that leads to the bot. The bot's own files there are copies, and all else is a link.
"""

import os
import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from referee.base.disks import lost_file
from referee.bots.exclusions import is_left_out
from referee.bots.source import Source

# In a folder far above a bot, such as /tmp, only so many entries are linked.
_MOST_DISTANT_LINKS = 2000


def copy_among_neighbours(source: Source, home: Path, root: Path) -> Source:
    """The bot as it is to be run under `root`. `home` is the folder that its original runs in."""
    home = home.resolve()
    places = {name: place.parent.resolve() / place.name for name, place in source.places.items()}
    copies = {place.resolve(): source.files[name] for name, place in places.items()}
    near = {home, home.parent, *(folder.resolve() for folder in source.nearby.folders)}
    near |= {path.parent for path in (*copies, *places.values())}
    folders = near.union(*(folder.parents for folder in near))
    for folder in folders:
        _image(root, folder).mkdir(parents=True, exist_ok=True)
    for real, file in copies.items():
        # With its date, so that even the quickest write by the bot shows as a change.
        shutil.copy2(file, _image(root, real))
    for place in set(places.values()) - copies.keys():
        _image(root, place).symlink_to(_image(root, place.resolve()))
    made = {str(path) for path in (*folders, *copies, *places.values())}
    for folder in () if source.sample else folders:
        is_own = source.whole_folder and folder.is_relative_to(home)
        _link_the_rest(root, folder, made, is_own, None if folder in near else _MOST_DISTANT_LINKS)
    files = {name: _image(root, place) for name, place in places.items()}
    copy = replace(source.with_copies(files), home=_image(root, home))
    if copy.digest != source.digest:
        raise lost_file(f"a file of {source.name}", "has changed")
    return copy


def is_link_to_a_neighbour(link: str, root: Path) -> bool:
    """Whether `copy_among_neighbours` made this link under `root`."""
    target = os.readlink(link)
    return f"{root}{target}" == link or target.startswith(f"{root}/")


def _image(root: Path, path: Path) -> Path:
    return root / path.relative_to("/")


def _link_the_rest(
    root: Path, folder: Path, made: set[str], is_own: bool, most: int | None
) -> None:
    """Link to each thing in `folder` that is not yet `made` under `root`.

    In a bot's own folder, a file that its author has added since the snapshot is not linked.
    """
    unreadable = (PermissionError, FileNotFoundError, NotADirectoryError)
    with suppress(*unreadable), os.scandir(folder) as entries:
        for entry in islice(entries, most):
            if entry.path in made or entry.name == "__pycache__":
                continue
            if is_own and not is_left_out(Path(entry.path)):
                continue
            real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
            os.symlink(f"{root}{real}" if real in made else entry.path, f"{root}{entry.path}")
