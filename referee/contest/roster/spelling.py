"""Normalises names and ids, so that different spellings of the same one compare equal."""

import re
import unicodedata


def words_of(text: str) -> list[str]:
    """Split text into lower-case words, dropping punctuation."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def plain_words(text: str) -> list[str]:
    """Split text into lower-case words, dropping punctuation and accents."""
    return words_of(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def name_key(name: str) -> str:
    """Normalise a name, so that "Ana Lima", "ana_lima" and "Lima, Ana" are the same."""
    last, _, first = name.partition(",")
    return "".join(words_of(f"{first} {last}"))


def rotations(words: list[str]) -> set[str]:
    """Join a name's words in each rotation, since Canvas writes Ana Lima as `limaana`."""
    return {"".join(words[at:] + words[:at]) for at in range(min(len(words), 12))}


def id_key(text: str) -> str:
    """Normalise an id, ignoring case, a leading `#` and the formatting of a number.

    Brightspace puts `#` before an id. A spreadsheet may take one for a number, and so drop its
    leading zeros or add separators and `.0`.
    """
    text = unicodedata.normalize("NFKC", text).casefold().strip().lstrip("#'")
    if number := re.fullmatch(r"(\d{1,3}(?:[ ,.']\d{3})+|\d+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0") or "0"
    return text
