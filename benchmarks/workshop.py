"""The processor time of a stroke in the workshop: python benchmarks/workshop.py

It draws loops and cuts at random places on generated maps, in Chromium, against a server and in the
static site. It needs the extra `test`, and `chromium` on the PATH.
"""

import functools
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import ThreadingHTTPServer
from pathlib import Path

import psutil
from browser import Quiet
from playwright.sync_api import sync_playwright
from timing import duration, header, row

import warroom
from warroom.web.respond import respond

SIZES = (20, 200, 800)
STROKES = 20
DRAW = """async (points) => {
  const frame = document.querySelector(".board-frame");
  frame.setPointerCapture = () => {};
  const paper = frame.querySelector(".paper").getBoundingClientRect();
  const send = (type, [x, y]) => frame.dispatchEvent(new PointerEvent(type, {
    clientX: paper.x + x * paper.width, clientY: paper.y + y * paper.height,
    isPrimary: true, buttons: 1, bubbles: true,
  }));
  const count = () => frame.querySelectorAll("[data-land]").length;
  const before = count();
  send("pointerdown", points[0]);
  for (const point of points) send("pointermove", point);
  send("pointerup", points.at(-1));
  while (frame.querySelector(".waiting")) await new Promise((done) => setTimeout(done, 20));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return count() > before;
}"""


def strokes(territories):
    """Shaky loops and lines, a territory or two across, as shares of the sheet's sides."""
    chance, radius = random.Random(territories), 0.6 / math.sqrt(territories)
    while True:
        x, y, turn = chance.uniform(0.1, 0.9), chance.uniform(0.1, 0.9), chance.uniform(0, math.pi)
        if chance.random() < 0.5:
            way = [(math.tau * at / 80, radius) for at in range(81)]
        else:
            way = [(turn, radius * at / 20) for at in range(-40, 41)]
        shaky = [(angle + chance.gauss(0, 0.02), far * chance.gauss(1, 0.02)) for angle, far in way]
        yield [(x + far * math.cos(angle), y + far * math.sin(angle)) for angle, far in shaky]


def summary(times):
    seconds = [next(times) for _ in range(STROKES)]
    return f"{duration(statistics.median(seconds))} ({duration(max(seconds))})"


def in_python(map):
    def ask(route, **body):
        question, start = json.dumps(body).encode(), time.process_time()
        text = respond(f"POST play/workshop/{route}", body=question)[1]
        return time.process_time() - start, json.loads(text)

    sheet = ask("start", map=map.to_dict())[1]["sheet"]
    left, top, width, height = sheet["bounds"]
    for stroke in strokes(len(map.territories)):
        points = [(left + x * width, top + y * height) for x, y in stroke]
        change = {"kind": "draw", "points": points, "reach": width / 160}
        took, answer = ask("edit", sheet=sheet, change=change)
        if "sheet" in answer:
            sheet = answer["sheet"]
            yield took


def time_of_children():
    """The processor time of each of the browser's processes, and of the server."""
    return {child.pid: sum(child.cpu_times()[:2]) for child in psutil.Process().children(True)}


def in_browser(page, url, path, territories):
    page.goto(f"{url}?maps")
    page.get_by_label("Open a map…").set_input_files(path)
    page.get_by_role("button", name="Draw", exact=True).click()
    for stroke in strokes(territories):
        before = time_of_children()
        if page.evaluate(DRAW, stroke):
            yield sum(now - before.get(pid, 0) for pid, now in time_of_children().items())


def measure(page, urls, folder):
    header("Territories", "The route alone", "With a server", "In the static site")
    for size in SIZES:
        map = warroom.generate_map(size, seed=size)
        map.save(path := Path(folder, f"{size}.json"))
        pages = (in_browser(page, url, path, size) for url in urls)
        row(size, summary(in_python(map)), *(summary(times) for times in pages))


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        warroom.write_site(Path(folder, "site"))
        command = [sys.executable, "-m", "warroom", "serve", "--no-open", "--port=0"]
        environment = os.environ | {"WARROOM_DATA": folder}
        handler = functools.partial(Quiet, directory=folder)
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server,
            ThreadingHTTPServer(("127.0.0.1", 0), handler) as host,
        ):
            threading.Thread(target=host.serve_forever, daemon=True).start()
            try:
                served = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
                urls = f"{served}/play", f"http://127.0.0.1:{host.server_port}/site/play/"
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.set_default_timeout(120_000)
                measure(page, urls, folder)
            finally:
                server.terminate()
                host.shutdown()


if __name__ == "__main__":
    main()
