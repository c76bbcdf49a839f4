"""Turns Markdown into HTML that can run nothing and asks nothing of the network."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from referee.base.text import to_nfc

_SCHEME = re.compile(r"\s*([A-Za-z][\w+.-]*):")
_ALLOWED_SCHEMES = ("http", "https", "mailto")


class _Parser(MarkdownIt):
    """CommonMark with tables and strikethrough. HTML in the text is text."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False})
        self.enable(["table", "strikethrough"])

    def validateLink(self, url: str) -> bool:
        scheme = _SCHEME.match(url)
        return not scheme or scheme[1].lower() in _ALLOWED_SCHEMES


def is_web_address(address: str) -> bool:
    """Whether an address leads to another site, and not to a file."""
    return address.startswith("//") or _SCHEME.match(address) is not None


def picture_addresses(text: str) -> list[str]:
    """Return the address of each picture in the text, once."""
    tokens = (token for block in _Parser().parse(text) for token in block.children or ())
    return list(dict.fromkeys(str(t.attrs["src"]) for t in tokens if t.type == "image"))


def to_html(
    text: str,
    section: str,
    pictures: Mapping[str, str] = {},
    redirect: Callable[[str], str | None] = str,
) -> str:
    """Render the text as one section of a page, so its headings begin at the second level.

    A heading's id is `section`, a dash, and its name as GitHub has it. `pictures` has the data: URL
    to show for a picture's address. `redirect` gives the target of a link to a file, or None to
    leave only its words.
    """
    parser = _Parser()
    blocks = parser.parse(text)
    ids: dict[str, int] = {}

    def target_of(address: str) -> str | None:
        if address.startswith("#"):
            return f"#{section}-{address[1:].lower()}"
        return address if is_web_address(address) else redirect(address)

    for at, block in enumerate(blocks):
        if block.type.startswith("heading"):
            block.tag = f"h{min(int(block.tag[1]) + 1, 6)}"
        if block.type == "heading_open":
            name = re.sub(r"[^\w -]", "", _words(blocks[at + 1]).lower()).replace(" ", "-")
            ids[name] = repeats = ids.get(name, -1) + 1
            block.attrSet("id", f"{section}-{name}" + f"-{repeats}" * bool(repeats))
        # A page's security policy forbids the attribute `style`.
        if alignment := block.attrs.pop("style", None):
            block.attrSet("class", str(alignment).replace("text-align:", "align-"))
        if block.children:
            block.children = list(_settle_addresses(block.children, pictures, target_of))
    return str(parser.renderer.render(blocks, parser.options, {}))


def _words(token: Token) -> str:
    return to_nfc("".join(child.content for child in token.children or ()))


def _settle_addresses(
    tokens: Sequence[Token], pictures: Mapping[str, str], target_of: Callable[[str], str | None]
) -> Iterator[Token]:
    """Yield a line's tokens with their final addresses. A picture on the web becomes a link."""
    is_in_link = False
    for token in tokens:
        if token.type == "link_open":
            if (target := target_of(str(token.attrs["href"]))) is None:
                continue
            token.attrs |= {"href": target, "rel": "noreferrer"}
            is_in_link = True
        elif token.type == "link_close":
            if not is_in_link:
                continue
            is_in_link = False
        elif token.type == "image":
            if (address := str(token.attrs["src"])) in pictures:
                token.attrSet("src", pictures[address])
            else:
                html = escape(_words(token) or "A picture")
                if is_web_address(address) and not is_in_link:
                    html = f'<a href="{escape(address)}" rel="noreferrer">{html}</a>'
                token = Token("html_inline", "", 0, content=html)
        yield token
