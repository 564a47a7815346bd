"""The processor time that the pages' board takes: python benchmarks/board.py

It needs the extra `test`, and `chromium` on the PATH.
"""

import functools
import json
import shutil
import threading
import time
from dataclasses import replace
from http.server import ThreadingHTTPServer

from browser import Quiet
from playwright.sync_api import sync_playwright
from timing import duration, header, row

import warroom
from warroom.screens.maps import map_data
from warroom.web.pages import STATIC

REPEATS = 10
SHEETS = ("base", "board/board", "board/ground", "board/pieces", "board/owners")
PAGE = "".join(f'<link rel="stylesheet" href="/{sheet}.css">' for sheet in SHEETS)
PREPARE = """async (text) => {
  Object.assign(window, await import("/board/board.js"), { text });
}"""
FIRST = """
  window.board = createBoard(document.querySelector("main"), JSON.parse(text));
  const all = [...board.map.territories.keys()];
  window.position = { owners: all.map((t) => t % 4), armies: all.map(() => 3) };
  board.draw(position);"""
STEPS = (
    "position.owners[step] += 1; position.armies[step] += 1; board.draw(position);",
    "board.viewport.zoom(1, [0, 0], [20, 20]);",
    "board.zoom(1.05);",
)


def in_browser(page, url, text):
    """The time of the page's main thread, up to the frame that shows each change."""
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def seconds(script, repeats):
        start = busy()
        for step in range(repeats):
            frame = "await new Promise(requestAnimationFrame);"
            page.evaluate(f"async (step) => {{ {script} {frame} {frame} }}", step)
        return (busy() - start) / repeats

    page.goto(url)
    page.set_content(f'<!doctype html>{PAGE}<main style="height: 100vh"></main>')
    page.evaluate(PREPARE, text)
    return [seconds(FIRST, 1), *(seconds(script, REPEATS) for script in STEPS)]


def main():
    maps = {"Classic": warroom.load_map("classic")}
    maps |= {f"{size:,} territories": warroom.generate_map(size, seed=11) for size in (200, 1000)}
    maps["1,000 without outlines"] = replace(maps["1,000 territories"], shapes=())
    handler = functools.partial(Quiet, directory=STATIC)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, sync_playwright() as playwright:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        header("Map", "Laying out", "Sent", "First draw", "A move", "Panning", "Zooming")
        for name, map in maps.items():
            start = time.process_time()
            text = json.dumps(map_data(map), separators=(",", ":"))
            took = time.process_time() - start
            times = in_browser(
                browser.new_page(), f"http://127.0.0.1:{host.server_port}/board/", text
            )
            row(name, duration(took), f"{len(text) // 1000} kB", *(duration(t) for t in times))
        host.shutdown()


if __name__ == "__main__":
    main()
