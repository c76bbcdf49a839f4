"""Writes a record's fields as the keys of run.yaml, and reads them back.

A record is a dataclass or a named tuple, and a field is declared once, by its type:

    fresh: bool = False
    games: Annotated[int, Key(least=1)]

A field that has its default is left out of the file. A `Key` says whatever the type does not.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from referee.base.text import pick
from referee.base.yaml_node import Node

T = TypeVar("T")
# The fields that have been read so far, by name, with those of any enclosing record.
Earlier = Mapping[str, Any]
_NOTHING: Earlier = {}


@dataclass(frozen=True, eq=False)
class Key:
    """How one field is kept in the file."""

    name: str = ""  # the key, if it is not the field's name
    least: int = 0  # the smallest whole number that may be read
    always: bool = False  # it is written even when it has its default
    flat: bool = False  # the field is a record, whose keys stand among its owner's
    read: Callable[[Node, Earlier], object] | None = None
    write: Callable[[Any], object] | None = None  # is given the whole record


class _Field(NamedTuple):
    """One field of a record, with all that is declared about it."""

    attribute: str
    name: str  # in the file
    type: Any
    default: object
    key: Key

    @property
    def is_required(self) -> bool:
        """Whether a file that lacks this key is refused."""
        return self.default is MISSING or (self.key.always and self.default is not None)


def write_keys(record: Any) -> dict[str, Any]:
    """Return a record as JSON-like data."""
    data: dict[str, Any] = {}
    for attribute, name, _, default, key in _fields_of(record.__class__):
        value = getattr(record, attribute)
        if key.flat:
            data |= write_keys(value)
        elif key.always or value != default:
            data[name] = key.write(record) if key.write else _as_data(value)
    return data


def read_keys(kind: type[T], node: Node, earlier: Earlier = _NOTHING) -> T:
    """Read a record from a mapping, and refuse any key that is missing or unknown."""
    return read_found(kind, find_keys(kind, node), earlier)


def read_part(kind: type[T], node: Node) -> T:
    """Read a record from a mapping that also holds the keys of others."""
    names = [field.name for field in _unnested(kind)]
    own = {key: value for key, value in node.pairs().items() if pick(key, names)}
    return read_keys(kind, replace(node, value=own))


def find_keys(kind: type, node: Node) -> dict[str, Node]:
    """Return the values in a mapping, under the record's own spelling of each key."""
    declared = list(_unnested(kind))
    required = [field.name for field in declared if field.is_required]
    optional = [field.name for field in declared if not field.is_required]
    return node.fields(required, optional)


def read_found(kind: type[T], found: Mapping[str, Node], earlier: Earlier = _NOTHING) -> T:
    """Read a record from values that have been found by key. Other keys are ignored."""
    values: dict[str, Any] = {}
    so_far = ChainMap(values, dict(earlier))
    for attribute, name, hint, _, key in _fields_of(cast(Any, kind)):
        if key.flat:
            values[attribute] = read_found(hint, found, so_far)
        elif name in found and key.read:
            values[attribute] = key.read(found[name], so_far)
        elif name in found:
            values[attribute] = _read_value(hint, found[name], key, so_far)
    return kind(**values)


def _read_value(hint: Any, node: Node, key: Key, earlier: Earlier) -> object:
    container, inner = get_origin(hint), get_args(hint)
    if container in (Union, UnionType):  # only `X | None` is supported
        return None if node.is_null else _read_value(inner[0], node, key, earlier)
    if container is Mapping:
        return {k: _read_value(inner[1], item, key, earlier) for k, item in node.pairs().items()}
    if container:
        items = [_read_value(inner[0], item, key, earlier) for item in node.items()]
        return items if container is Sequence else container(items)
    if hint is int:
        return node.integer(key.least)
    read_simple = {str: Node.text, bool: Node.flag, float: Node.number}.get(hint)
    return read_simple(node) if read_simple else read_keys(hint, node, earlier)


def _as_data(value: Any) -> object:
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value) or hasattr(value, "_fields"):
        return write_keys(value)
    if isinstance(value, Mapping):
        return {name: _as_data(item) for name, item in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return list(map(_as_data, sorted(value) if isinstance(value, frozenset) else value))
    return value


def _unnested(kind: type) -> Iterator[_Field]:
    for field in _fields_of(kind):
        yield from _unnested(field.type) if field.key.flat else [field]


@cache
def _fields_of(kind: Any) -> list[_Field]:
    if is_dataclass(kind):
        defaults = {
            field.name: field.default
            if field.default_factory is MISSING
            else field.default_factory()
            for field in fields(kind)
        }
    else:
        defaults = dict.fromkeys(kind._fields, MISSING) | kind._field_defaults
    hints, declared = get_type_hints(kind, include_extras=True), []
    for attribute, default in defaults.items():
        hint, key = hints[attribute], Key()
        if get_origin(hint) is Annotated:
            hint, key = get_args(hint)
        declared.append(_Field(attribute, key.name or attribute, hint, default, key))
    return declared
