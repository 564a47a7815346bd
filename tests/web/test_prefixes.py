"""Safari on iOS ignores some CSS properties unless they are also given with `-webkit-`."""

import re

import pytest

from warroom.web.pages import STATIC

# Some of these lost their prefix only in iOS 17 or 18, which many phones at a table do not have.
PREFIXED = {
    "backdrop-filter",
    "box-decoration-break",
    "hyphens",
    "initial-letter",
    "line-clamp",
    "text-size-adjust",
    "user-select",
}


def unpaired(css):
    """The declarations whose twin, with or without the prefix, is missing from the same rule."""
    alone = []
    for rule in re.findall(r"\{([^{}]*)\}", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)):
        given = [(name, value.strip()) for name, value in re.findall(r"([\w-]+)\s*:([^;]*)", rule)]
        for name, value in given:
            plain = name.removeprefix("-webkit-")
            if plain in PREFIXED and not {(plain, value), (f"-webkit-{plain}", value)} <= {*given}:
                alone.append(f"{name}: {value}")
    return alone


@pytest.mark.parametrize("sheet", sorted(STATIC.rglob("*.css")), ids=lambda sheet: sheet.name)
def test_a_style_sheet_pairs_each_property_with_its_prefix(sheet):
    assert unpaired(sheet.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("css", "count"),
    [
        ("a { -webkit-user-select: none; user-select: none }", 0),
        ("@media print { a { color: red; user-select: none; } }", 1),
        ("a { /* -webkit-hyphens: auto; */ hyphens: auto; }", 1),
        ("a { -webkit-user-select: none; } b { user-select: none; }", 2),
        ("a { -webkit-user-select: text; user-select: none; }", 2),
    ],
)
def test_a_twin_counts_only_in_the_same_rule_with_the_same_value(css, count):
    assert len(unpaired(css)) == count
