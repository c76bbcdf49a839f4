"""The one list of files and folders that tools leave behind, and that referee passes over.

A name belongs here only if no program could need it. Libraries such as node_modules/ do not.
"""

_NAMES = {
    *(".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".directory"),  # file managers
    *(".git", ".hg"),  # version control
    *(".idea", ".vs", ".vscode"),  # editors
    *("__pycache__", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"),  # Python's tools
}
# macOS keeps a file's attributes in a second file with this prefix, on disks that lack them.
_PREFIX = "._"
# Windows and Dropbox attach these to a file, and they become files once it is copied to Linux.
# WSL writes the colon as a character of its own.
_SUFFIXES = tuple(
    colon + stream for colon in ":\uf03a" for stream in ("Zone.Identifier", "com.dropbox.attrs")
)


def is_junk(name: str) -> bool:
    """Whether a file or folder of this name is one that a tool left behind."""
    return name in _NAMES or name.startswith(_PREFIX) or name.endswith(_SUFFIXES)


def is_in_junk(path: str) -> bool:
    """Whether a relative path is junk, or lies in a folder that is."""
    return any(map(is_junk, path.split("/")))
