"""What each page is told, as JSON: the game, the real board and the review.

A screen chooses whose view it gets, and the game's own filter does the hiding. Nothing here uses
HTTP, files, threads or processes, so that it can also run in a browser.
"""

from typing import Any

Json = dict[str, Any]
