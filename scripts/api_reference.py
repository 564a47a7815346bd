"""Writes docs/api.md from the docstrings of everything that `warroom` exports.

Run it from the project's root. With `--check` it only says whether the page is up to date.
"""

import sys
from pathlib import Path

import griffe

import warroom

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "api.md"
PARTS = {
    "Odds": ("odds", "dice"),
    "Rules and maps": ("rules", "maps"),
    "Games and positions": ("game", "formats", "judge"),
    "Plans": ("plan",),
    "Bots and tournaments": ("bots", "arena"),
    "The site, and errors": ("web", "errors"),
}
INTRODUCTION = """# API reference

Everything here is imported from `warroom`, and will keep working in later releases. This page is
made from the docstrings by `python scripts/api_reference.py`. `warroom.rl` has
[a page of its own](learning.md).

A `Count` is a whole number, or text such as `"1,200"`. A type that ends in `Like` is whatever its
`load_` function takes. Every result prints as a report, in a terminal or a notebook, and its
`to_dict()` is what the command prints with `--json`.
"""


def signature(name, function):
    words, starred = [], False
    for parameter in function.parameters:
        kind = parameter.kind.value
        if parameter.name in ("self", "cls") or parameter.name.startswith("_"):
            continue
        if kind == "keyword-only" and not starred:
            words.append("*")
        starred = starred or kind in ("keyword-only", "variadic positional")
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(kind, "")
        typed = f": {parameter.annotation}" if parameter.annotation else ""
        default = f" = {parameter.default}" if parameter.default and not stars else ""
        words.append(f"{stars}{parameter.name}{typed}{default}")
    returns = "" if str(function.returns) == "None" else f" -> {function.returns}"
    return f"{name}({', '.join(words)}){returns}"


def text(item):
    return item.docstring.value if item.docstring else ""


def member_line(member):
    if member.is_function:
        shown = signature(member.name, member)
    else:
        shown = member.name + (f": {member.annotation}" if member.annotation else "")
    return f"- `{shown}` {' '.join(text(member).split())}".rstrip()


def entry(name, item):
    blocks = [f"### {name}"]
    made_by = item.members.get("__init__") if item.is_class else item
    # Only a class whose docstring speaks of its first argument is one for users to make.
    if made_by is not None and made_by.is_function and made_by.lineno:
        names = [parameter.name for parameter in made_by.parameters]
        if not item.is_class or any(f"`{name}`" in text(item) for name in names[1:2]):
            blocks.append(f"```python\n{signature(name, made_by)}\n```")
    elif item.is_attribute:
        blocks.append(f"`{item.value}`")
    blocks.append(text(item))
    if item.is_class:
        own = [m for key, m in item.all_members.items() if key[0] != "_" and key != "to_dict"]
        blocks.append("\n".join(map(member_line, own)))
    return "\n\n".join(filter(None, blocks))


def page():
    package = griffe.load("warroom", search_paths=[ROOT / "src"], allow_inspection=False)
    items = {name: package[name].final_target for name in warroom.__all__}
    blocks = [INTRODUCTION.strip()]
    for title, homes in PARTS.items():
        names = [name for name, item in items.items() if item.path.split(".")[1] in homes]
        names.sort(key=lambda name: (name[0].isupper(), name))
        blocks += [f"## {title}", *(entry(name, items.pop(name)) for name in names)]
    if items:
        sys.exit(f"No part of the page has {', '.join(items)}.")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(page(), "utf-8")
    elif PAGE.read_text("utf-8") != page():
        sys.exit("docs/api.md is out of date. Run: python scripts/api_reference.py")
