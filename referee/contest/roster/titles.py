"""Works out from its title what each column of a roster holds."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.base.text import quote
from referee.bots.downloads.platforms import CANVAS, GITHUB, SCHOOL
from referee.contest.roster.spelling import plain_words
from referee.errors import InputError

# The roles that a column can have.
NAME, FIRST, LAST, ID, ALIAS, TEAM, SEED = "name", "first", "last", "id", "alias", "team", "seed"
SECOND_LAST = "second last"  # as in Spanish names
GROUP = "group"  # Moodle's, whose members share an entry only if the group handed it in
ENTRY = "entry"  # the kind of id by which the teacher says which entry is a person's

# Titles without spaces or accents, in English, German, French and Spanish.
_TITLES_BY_ROLE = {
    NAME: "name fullname realname student studentname displayname sortablename participant person"
    " lastfirst namelastfirst lastnamefirstname firstnamelastname firstandlastname"
    " vollstandigername vollstaendigername namevorname nachnamevorname vornamenachname vornamename"
    " vorundnachname studentin studierende studierender teilnehmer teilnehmerin schuler schulerin"
    " nomcomplet nomprenom prenomnom nometprenom prenometnom etudiant etudiante eleve"
    " nomdeletudiant nombrecompleto nombreyapellido nombreyapellidos nombresyapellidos"
    " apellidoynombre apellidosynombre apellidosynombres apellidosnombre nombreapellidos"
    " estudiante alumno alumna alumnoa participante nombredelalumno nombredelestudiante",
    FIRST: "first firstname firstnames givenname givennames forename forenames studentfirstname"
    " vorname vornamen prenom prenoms prenomusuel nombre nombres nombredepila primernombre",
    LAST: "last lastname lastnames surname surnames familyname studentlastname"
    " nachname familienname zuname nom nomdefamille nomdusage nomusuel nomdenaissance"
    " nompatronymique apellido apellidos primerapellido apellidopaterno apellido1",
    SECOND_LAST: "segundoapellido apellidomaterno apellido2",
    ID: "entry user username userid studentid studentnumber studentno idnumber orgdefinedid"
    " sisuserid sisloginid loginid emailaddress githubusername matrikelnummer matrikelnr matrnr"
    " benutzername anmeldename identifiant nomdutilisateur numerodidentification numeroetudiant"
    " numerodetudiant identificador nombredeusuario matricula",
    ALIAS: "alias aliases",
    TEAM: "team teamname",
    GROUP: "group gruppe groupe grupo",
    SEED: "seed",
}
ROLES = {title: role for role, titles in _TITLES_BY_ROLE.items() for title in titles.split()}
KNOWN_TITLES = (
    "The titles of names include `name`, `full name`, or `first name` and `last name`;"
    " `Vollständiger Name`, or `Vorname` and `Nachname` or `Familienname`;"
    " `Nom complet`, or `Prénom` and `Nom`; and `Nombre completo`, or `Nombre` and `Apellidos`"
)
# Canvas's importer takes any column with another title for an assignment.
_CANVAS_TITLES = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
# A short title with one of these words names a column of ids.
_ID_WORDS = {"id", "sid", "uid", "eid", "netid", "identifier", "login", "username", "github"}
_ID_WORDS |= {"email", "mail", "courriel", "correo"}
# These rule that out, since many people share a "Course ID".
_SHARED_WORDS = {"course", "section", "group", "team", "assignment"}
# Synonyms of "alias", without spaces or accents. Display Name, Preferred Name, Short Name,
# Alternate Name, Anzeigename, Rufname and Nom d'usage are left out: platforms put real names there.
_ALIAS_TITLES_BY_LANGUAGE = {
    "English": "alias aliases aliasname pseudonym nickname nick handle screenname publicname"
    " codename leaderboardname scoreboardname rankingname anonymousname penname stagename gamertag",
    "German": "spitzname deckname tarnname kunstlername kuenstlername fantasiename"
    " offentlichername oeffentlichername ranglistenname bestenlistenname",
    "French": "pseudo pseudonyme surnom sobriquet nomdecode nompublic nomdemprunt nomdecran",
    "Spanish": "seudonimo pseudonimo apodo mote sobrenombre nombreenclave nombreclave"
    " nombrepublico nombredepantalla",
}
_ALIAS_TITLES = {title for titles in _ALIAS_TITLES_BY_LANGUAGE.values() for title in titles.split()}
# Words that a form puts round such a title, as in "Your nickname for the leaderboard".
_PADDING = re.compile(
    r"\b(what|is|choose|chosen|preferred|your|an?|for|on|the|public|leaderboard|scoreboard|optional"
    r"|contest|tournament|student|player|team|deine?|ihre?|votre|ton|tu|su)\b"
)
# A remark in brackets is ignored, unless it has a number: "Alias (3141)" is an assignment's marks.
_REMARK = re.compile(r"\([^()\d]*\)")
LONGEST_TITLE = 200  # a longer cell is not compared with the known titles


class Titles(NamedTuple):
    """The rules by which titles are read. Contests of older formats have their own."""

    roles: Mapping[str, str] = ROLES
    knows_aliases: bool = True  # or else only a column `alias` holds them
    needs_names: bool = True  # whether names under an unknown title are refused


def role_of(title: str, roles: Mapping[str, str] = ROLES) -> str | None:
    """Return what a column with this title holds, such as `NAME` or `ID`, or None if unknown."""
    words = plain_words(title) if "@" not in title else []
    if role := roles.get("".join(words)):
        return role
    # A longer title, or one with a number, is probably the name of an assignment.
    is_short = len(words) <= 3 and all(word.isalpha() for word in words)
    is_id = _ID_WORDS.intersection(words) and not _SHARED_WORDS.intersection(words)
    return ID if is_short and is_id else None


def kinds_of_ids(titles: Sequence[str]) -> list[str]:
    """Return, for each column, the kind of any ids that it holds."""
    # A teacher's own list may have Canvas's other titles, with the school's numbers under `ID`.
    has_sis_ids = any(title.casefold().startswith("sis ") for title in titles)
    is_canvas, kinds = has_sis_ids and _is_like_canvas(titles), []
    for title in titles:
        words = plain_words(title)
        if "canvas" in words or (is_canvas and words == ["id"]):
            kinds.append(CANVAS)
        elif "github" in "".join(words):
            kinds.append(GITHUB)
        else:
            kinds.append(ENTRY if words == [ENTRY] else SCHOOL)
    return kinds


def identifying_columns(titles: Sequence[str]) -> list[int]:
    """Return the indexes of the columns by which a course platform knows each person."""
    if _is_like_canvas(titles):
        return [at for at, title in enumerate(titles) if title.casefold() in _CANVAS_TITLES]
    return [
        at
        for at, title in enumerate(titles)
        if role_of(title) in (NAME, FIRST, LAST, SECOND_LAST, ID) and plain_words(title) != [ENTRY]
    ]


def _is_like_canvas(titles: Sequence[str]) -> bool:
    """Whether these have the titles that Canvas's importer needs."""
    found = {title.casefold() for title in titles}
    return {"id", "section"} <= found and not found.isdisjoint(("student", "lastname"))


def check_names_found(titles: Sequence[str], rows: Sequence[Sequence[str]], file: str) -> None:
    """Refuse a roster that lacks whole names, if a column with an unknown title may hold them."""
    roles = [role_of(title) for title in titles]
    if NAME in roles or {FIRST, LAST} <= set(roles):
        return
    halves = [at for at, role in enumerate(roles) if role in (FIRST, LAST)]
    # By itself, `Nom` or `Nombre` may well be the whole name.
    if halves and all(" " in row[halves[0]] for row in rows if row[halves[0]]):
        return
    for at, title in enumerate(titles):
        is_other = _means_alias(title) or {"status", "role", *_SHARED_WORDS} & set(
            plain_words(title)
        )
        if not (roles[at] or is_other) and _look_like_names([row[at] for row in rows]):
            raise InputError(
                f"{file}: no column is known to give whole names. If {quote(title)} holds any part"
                f" of them, change its title; if not, remove it. {KNOWN_TITLES}"
            )


def _look_like_names(cells: Sequence[str]) -> bool:
    """Whether cells are words without digits, and at least half of them differ."""
    names = {cell for cell in cells if re.fullmatch(r"[^\d@]+", cell) and plain_words(cell)}
    return bool(names) and 2 * len(names) >= len(cells)


def find_alias_column(
    titles: Sequence[str], rows: Sequence[Sequence[str]], file: str
) -> int | None:
    """Return the index of the column of aliases, or None. An empty column does not count.

    A column titled `alias` wins over one with a synonym, such as `nickname`. If that still leaves
    two, the user is asked to choose.
    """
    found = [at for at, title in enumerate(titles) if _means_alias(title)]
    filled = [at for at in found if any(row[at] for row in rows)]
    best = [at for at in filled if role_of(titles[at]) == ALIAS] or filled
    if len(best) > 1:
        raise InputError(
            f"{file} has two columns of aliases, {quote(titles[best[0]])} and"
            f" {quote(titles[best[1]])}; give the title `alias` to the one to publish"
        )
    return best[0] if best else None


def _means_alias(title: str) -> bool:
    """Whether a column's title is "alias", or a synonym of it, perhaps within a question."""
    if len(title) > LONGEST_TITLE or role_of(title) not in (None, ALIAS):
        return False
    words = plain_words(_REMARK.sub(" ", title))
    forms = ("".join(words), _PADDING.sub("", " ".join(words)).replace(" ", ""))
    return role_of(title) == ALIAS or not _ALIAS_TITLES.isdisjoint(forms)
