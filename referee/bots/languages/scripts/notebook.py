"""Writes a notebook's code cells as one Python file."""

import ast
import json
import os
import re
import sys

LARGEST_MB = 64
PYTHON_CELLS = ("time", "capture", "writefile")  # other cell magics hold no Python


def plain_python(text, place):
    """Return a cell without its lines for Jupyter, such as `%matplotlib` and `!pip install`."""
    try:
        ast.parse(text)
    except SyntaxError:
        text = re.sub(r"(?m)^([ \t]*)(?:!(?!=)|%(?=\w)|pip install ).*", r"\1pass", text)
    try:
        ast.parse(text)
    except SyntaxError as error:
        sys.exit(f"{place}, line {error.lineno}: SyntaxError: {error.msg}")
    return text


def code_of(cell, place, folder):
    """Return a cell's Python. A `%%writefile` cell also writes its file."""
    text = "".join(cell["source"]).replace("\r\n", "\n").strip("\n")
    if not text.startswith("%%"):
        return plain_python(text, place)
    first, _, text = text[2:].partition("\n")
    magic, *words = first.split() or [""]
    if magic == "writefile" and words:
        name = os.path.basename(words[-1])
        with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
            file.write(text + "\n")
        if not name.endswith(".py"):
            return ""
    return plain_python(text, place) if magic in PYTHON_CELLS else ""


path, product = sys.argv[1:]
if os.path.getsize(path) >= LARGEST_MB << 20:
    sys.exit(f"{path}: error: a notebook must be under {LARGEST_MB} MB; clear its outputs")
try:
    with open(path, "rb") as file:
        # Any other JSON could take many times its size to read.
        notebook = json.loads(file.read()) if b"{" in file.peek().lstrip()[:8] else None
    language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        sys.exit(f"{path}: error: the notebook is in {language}; export it as a source file")
    cells = [
        code_of(cell, f"{path}, cell {number}", os.path.dirname(path))
        for number, cell in enumerate(notebook["cells"], 1)
        if cell["cell_type"] == "code"
    ]
except (ValueError, LookupError, TypeError, AttributeError, RecursionError, MemoryError):
    sys.exit(f"{path}: error: not a notebook; save it again from Jupyter, or export it as .py")
if not any(cells):
    sys.exit(f"{path}: error: the notebook has no code cells")
with open(product, "w", encoding="utf-8", errors="replace") as file:
    file.write("\n\n".join(cells) + "\n")
