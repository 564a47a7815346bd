"""The curves are written twice, for the interpreter and for C."""

import re
from pathlib import Path

from warroom.evaluate import curves


def formulas(path):
    """Each function's name and statements, without their types."""
    text = re.sub(r'""".*?"""', "", path.read_text("utf-8"), flags=re.DOTALL)
    text = text.replace("cdef double ", "").replace("<int>x", "int(x)")
    return re.findall(r"^(?:def|cdef inline \w+) (\w+)|^    (\S.*)", text, flags=re.MULTILINE)


def test_compiled_callers_get_the_same_formulas():
    source = Path(curves.__file__).with_name("curves.py")
    assert ("upper_hand", "") in formulas(source)
    assert formulas(source.with_suffix(".pxd")) == formulas(source)
