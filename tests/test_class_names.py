import re
from collections import Counter

from support import ROOT


def test_no_two_classes_share_a_name():
    files = [path for path in (ROOT / "referee").rglob("*.py") if "templates" not in path.parts]
    names = Counter(
        name for path in files for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text())
    )
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
