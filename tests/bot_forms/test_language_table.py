import pytest

from referee.bots.languages import all_languages, language_of
from referee.engine.forfeit_details import _OUT_OF_MEMORY


def test_each_suffix_has_one_language():
    owners = [(suffix, language) for language in all_languages() for suffix in language.suffixes]
    assert len(owners) >= 8
    assert [(suffix, language_of(f"a{suffix.upper()}")) for suffix, _ in owners] == owners


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (b"Traceback\nMemoryError", True),
        (b"FATAL ERROR: JavaScript heap out of memory", True),
        (b"what():  std::bad_alloc", True),
        (b"memory allocation of 8 bytes failed", True),
        (b"java.lang.OutOfMemoryError: Java heap space", True),
        (b"fatal error: runtime: out of memory", True),
        (b"    except MemoryError:\nKeyError: 'hand'", False),
        (b"", False),
    ],
)
def test_what_runtimes_say_when_out_of_memory(said, expected):
    assert bool(_OUT_OF_MEMORY.search(said)) is expected
