"""Firefox and WebKit as they are installed, which Selenium can drive and Playwright cannot."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from pages import lacking
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

# Firefox talks to nothing but the test's server, which it reaches by number.
OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    """Selenium is always told where a program is, so that it never looks for one to download."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or lacking(f"this browser's tests need {names[0]} on PATH")


class Window:
    """`resize(width, height)` sizes the page, and `errors()` lists what its scripts have raised."""

    def __init__(self, driver, resize, errors):
        self.driver, self.resize, self.errors = driver, resize, errors

    def until(self, found, what):
        """Tries again while the page is still loading, or has just redrawn what was found."""
        wait = WebDriverWait(self.driver, 60, 0.1, [WebDriverException])
        return wait.until(lambda _: found(), f"never saw {what}")

    def visible(self, selector, text=""):
        return self.driver.execute_script(
            """return [...document.querySelectorAll(arguments[0])].find((node) =>
              node.checkVisibility() && !node.disabled
              && node.textContent.includes(arguments[1]))""",
            selector,
            text,
        )

    def see(self, selector, text=""):
        return self.until(lambda: self.visible(selector, text), f"{selector} {text}")

    def click(self, selector, text=""):
        def clicked():
            if node := self.visible(selector, text):
                node.click()
            return node

        self.until(clicked, f"{selector} {text} take a click")

    def pick(self, selector):
        """Clicks where a counter is drawn, as WebDriver refuses to click the element itself."""
        box = self.driver.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.see(selector)
        )
        mouse = ActionBuilder(self.driver, duration=0)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.pointer_action.move_to_location(x, y).click()
        mouse.perform()

    def overflow(self):
        return self.driver.execute_script(
            """return Math.max(...[...document.querySelectorAll("html, main")]
              .map((node) => node.scrollWidth - node.clientWidth))"""
        )


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    # Without this variable, a released Firefox ignores `services.settings.server`.
    env = {**os.environ, "HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(program("geckodriver"), env=env)
    with webdriver.Firefox(options, service) as driver:
        errors = []
        driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))

        def resize(width, height):
            viewport = {"width": width, "height": height}
            driver.browsing_context.set_viewport(driver.current_window_handle, viewport=viewport)

        yield Window(driver, resize, errors.copy)


@contextmanager
def virtual_screen():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x1000x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class ListeningWebKit(webdriver.WebKitGTK):
    """WebKit's driver tells of no script's error, so each page keeps its own once it has loaded."""

    def get(self, url):
        super().get(url)
        self.execute_script(
            """window.raised = [];
            addEventListener("error", (event) => raised.push(event.message));
            addEventListener("unhandledrejection", (event) => raised.push(`${event.reason}`));"""
        )


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    # The toolbar's buttons would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with virtual_screen() as display:
        env = {**os.environ, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        env |= {"DISPLAY": display, "GDK_BACKEND": "x11"}
        with ListeningWebKit(options, webdriver.WebKitGTKService(path, env=env)) as driver:
            seen = []

            def errors():
                seen.extend(driver.execute_script("return window.raised?.splice(0) ?? []"))
                return seen.copy()

            yield Window(driver, driver.set_window_size, errors)
