"""Finds the column of a roster that holds the names to publish."""

import re
from collections.abc import Sequence

from referee.base.text import quote
from referee.contest.roster import table
from referee.contest.roster.spelling import plain_words
from referee.errors import InputError

# Without spaces or accents. Platforms put real names under Display Name, Preferred Name, Short
# Name and Alternate Name, and under Anzeigename, Rufname and Nom d'usage, so those are not here.
_TITLES_BY_LANGUAGE = {
    "English": "alias aliases aliasname pseudonym nickname nick handle screenname publicname"
    " codename leaderboardname scoreboardname rankingname anonymousname penname stagename gamertag",
    "German": "spitzname deckname tarnname kunstlername kuenstlername fantasiename"
    " offentlichername oeffentlichername ranglistenname bestenlistenname",
    "French": "pseudo pseudonyme surnom sobriquet nomdecode nompublic nomdemprunt nomdecran",
    "Spanish": "seudonimo pseudonimo apodo mote sobrenombre nombreenclave nombreclave"
    " nombrepublico nombredepantalla",
}
_TITLES = {title for titles in _TITLES_BY_LANGUAGE.values() for title in titles.split()}
# What a form puts round such a title, as in "Your nickname for the leaderboard".
_PADDING = re.compile(
    r"\b(what|is|choose|chosen|preferred|your|an?|for|on|the|public|leaderboard|scoreboard|optional"
    r"|contest|tournament|student|player|team|deine?|ihre?|votre|ton|tu|su)\b"
)
# One with a number is an assignment's, as in "Alias (3141)".
_REMARK = re.compile(r"\([^()\d]*\)")


def find_alias_column(titles: Sequence[str], rows: Sequence[table.Line], file: str) -> int | None:
    """The index of the column of aliases, if any has one in it.

    A column titled `alias` comes before the others. Between any other two, the user must choose.
    """
    found = [at for at, title in enumerate(titles) if _means_alias(title)]
    filled = [at for at in found if any(row.cells[at] for row in rows)]
    best = [at for at in filled if table.role_of(titles[at]) == table.ALIAS] or filled
    if len(best) > 1:
        raise InputError(
            f"{file} has two columns of aliases, {quote(titles[best[0]])} and"
            f" {quote(titles[best[1]])}; give the title `alias` to the one to publish"
        )
    return best[0] if best else None


def _means_alias(title: str) -> bool:
    if len(title) > table.LONGEST_TITLE or table.role_of(title) not in (None, table.ALIAS):
        return False
    words = plain_words(_REMARK.sub(" ", title))
    forms = ("".join(words), _PADDING.sub("", " ".join(words)).replace(" ", ""))
    return table.role_of(title) == table.ALIAS or not _TITLES.isdisjoint(forms)
