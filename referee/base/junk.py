"""Junk."""

_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory"}


# What Windows and Dropbox attach to a file, once it is copied to Linux. WSL has its own colon.
_STREAMS = tuple(
    colon + stream for colon in ":\uf03a" for stream in ("Zone.Identifier", "com.dropbox.attrs")
)


def is_junk(name: str) -> bool:
    """Whether a file is one that file managers leave wherever they have looked."""
    return name in _CLUTTER or name.startswith("._") or name.endswith(_STREAMS)


def is_in_junk(path: str) -> bool:
    """Whether a file manager, an editor or version control left it there."""
    return any(part in _TOOLS_FOLDERS or is_junk(part) for part in path.split("/"))
