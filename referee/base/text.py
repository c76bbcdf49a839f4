"""Makes text from users and programs safe to show, compares names, and words common messages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Terminal controls, line separators, direction overrides and halves of surrogate pairs.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_PLAIN_NAME = re.compile(r"(?=.*[A-Za-z0-9])[A-Za-z0-9 _.,'&@/()-]{1,40}")


def printable(text: str) -> str:
    """Return one line that is safe on a terminal, with control characters as visible escapes."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """Make each line `printable`, keeping the line breaks and expanding tabs."""
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join(printable(line.expandtabs(4)) for line in lines)


def well_formed(text: str) -> str:
    """Return text that can be written as UTF-8, which arguments and file names need not be."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def natural_sort_key(text: str) -> str:
    """Return a key that sorts `map2` before `map10`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), text)


def quote(value: object, limit: int = 60) -> str:
    """Put a value in quotes for a message, made printable and cut at `limit` characters."""
    text = str(value)
    return "'" + printable(text[:limit]) + ("…'" if len(text) > limit else "'")


def slug(name: str) -> str:
    """Return a file name of letters, digits and dashes that recalls `name`. Names may share one."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-") or "unnamed"


def address(name: str) -> str:
    """Return the form that a name takes in file names and URLs.

    A plain ASCII name gets its slug, so Bob and bob share an address. Any other gets a unique one.
    """
    name = to_nfc(name)
    return slug(name) if _PLAIN_NAME.fullmatch(name) else unique_address(name)


def unique_address(name: str) -> str:
    """Return an address that no other name has: a slug, an underscore and a hash."""
    from hashlib import sha256

    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return f"{slug(letters)}_{sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def to_nfc(text: str) -> str:
    """Join each accent to its letter, as keyboards type it. macOS stores the two apart."""
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=256)
def normalise(word: str) -> str:
    """Drop what people vary in a name: case, spaces, dashes, underscores and Unicode form."""
    return re.sub(r"[\s_-]+", "", to_nfc(unicodedata.normalize("NFKD", word).casefold()))


def pick(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` spells, however it was typed, or None."""
    wanted = normalise(word)
    return next((choice for choice in choices if normalise(choice) == wanted), None)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that `word` is most likely a misspelling of, or None."""
    from difflib import get_close_matches

    spellings = {normalise(choice): choice for choice in choices}
    close = get_close_matches(normalise(word)[:100], spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """Return the message for a word that is none of `choices`, with a suggestion."""
    known = list(choices)
    start = f"unknown {kind} {quote(word)}"
    if close := nearest(word, known):
        return f"{start}; did you mean {quote(close)}?"
    if not known:
        return f"{start}; there are none"
    return f"{start}; choose from {', '.join(known[:20])}{', …' if len(known) > 20 else ''}"


def plural(number: int, noun: str, nouns: str = "") -> str:
    """Return a number with its noun, as in `2 games`. `nouns` is an irregular plural."""
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def show_chance(probability: float) -> str:
    """Write a probability as a percentage that is never rounded to 0% or 100%."""
    if 0.001 <= probability <= 0.999:
        return f"{probability:.1%}"
    return "<0.1%" if probability < 0.5 else ">99.9%"
