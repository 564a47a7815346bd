"""Which build is running."""

from warroom.odds import _band

COMPILED = not _band.__file__.endswith(".py")
