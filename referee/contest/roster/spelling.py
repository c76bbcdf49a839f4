"""The forms in which names and ids are compared."""

import re
import unicodedata


def words_of(text: str) -> list[str]:
    """In lower case, and without punctuation."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def plain_words(text: str) -> list[str]:
    """Without accents as well."""
    return words_of(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def name_key(name: str) -> str:
    """The same for "Ana Lima", "ana_lima" and "Lima, Ana"."""
    last, _, first = name.partition(",")
    return "".join(words_of(f"{first} {last}"))


def rotations(words: list[str]) -> set[str]:
    """Joined up from each word on, as Canvas makes `limaana` of Ana Lima."""
    return {"".join(words[at:] + words[:at]) for at in range(min(len(words), 12))}


def id_key(text: str) -> str:
    """Brightspace puts # before an id, and a spreadsheet may take one for a number."""
    text = unicodedata.normalize("NFKC", text).casefold().strip().lstrip("#'")
    if number := re.fullmatch(r"(\d{1,3}(?:[ ,.']\d{3})+|\d+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0") or "0"
    return text
