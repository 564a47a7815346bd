"""Prints the oldest version that pyproject.toml allows of each library, as pip's constraints."""

import re
import tomllib
from pathlib import Path

EXTRAS = ("dask", "plot", "rl")

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = [line for extra in EXTRAS for line in project["optional-dependencies"][extra]]
for requirement in project["dependencies"] + extras:
    name, floor = re.fullmatch(r"([\w-]+)(?:\[\w+\])?>=([\d.]+).*", requirement).groups()
    print(f"{name}=={floor}")
