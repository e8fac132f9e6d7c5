"""Real Chromium, worked by the words on the screen as a thumb would."""

import os
import shutil
from functools import partial

import pytest

PHONE, LAPTOP = (390, 760), (1366, 768)
# The last such thing that shows, in the drawer on top if there is one.
_FIND = """
const [selector, words] = arguments;
const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const says = (node) => [node, ...node.querySelectorAll("bdi")].some((one) =>
    one.textContent.trim() === words) || node.ariaLabel === words;
if (top.closest?.(".deaf") || document.body.matches(".deaf")) return null;
const found = [...top.querySelectorAll(selector)].filter((node) => node.checkVisibility() &&
    !node.disabled && !node.ariaBusy && (words === null || says(node))).pop();
found?.scrollIntoView({block: "center"});
"""
_MIDDLE = """
if (!found) return null;
const box = found.getBoundingClientRect();
const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
return found.contains(document.elementFromPoint(x, y)) && {x, y};
"""


def launch():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync disable-dev-shm-usage no-proxy-server"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, driver):
        self.driver, self.taps = driver, 0
        self.resize(PHONE)

    def resize(self, size, scale=1):
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale}
        mobile = width < 700
        self.cdp("Emulation.setDeviceMetricsOverride", mobile=mobile, **metrics)
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=mobile)

    def cdp(self, command, **fields):
        return self.driver.execute_cdp_cmd(command, fields)

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, test, what=""):
        from selenium.common import TimeoutException
        from selenium.webdriver.support.wait import WebDriverWait

        try:
            return WebDriverWait(self.driver, 15, 0.03).until(lambda _: test())
        except TimeoutException:
            raise AssertionError(f"waited for {what!r}\n{self.text}\n{self.faults()}") from None

    @property
    def text(self):
        return self.js("return document.body.innerText")

    def sees(self, words):
        self.until(lambda: words in self.text, words)
        return self

    def find(self, selector, words=None):
        return self.until(
            lambda: self.js(_FIND + "return found", selector, words), words or selector
        )

    def tap(self, *labels, within=""):
        """A real click on the middle of each, once nothing covers it."""
        for words in labels:
            aim = partial(self.js, _FIND + _MIDDLE, f"{within} :is(button, a, summary)", words)
            at = self.until(aim, words)
            for half in ("mousePressed", "mouseReleased"):
                self.cdp("Input.dispatchMouseEvent", type=half, button="left", clickCount=1, **at)
            self.taps += 1
        return self

    def answer(self, *labels):
        """Each once the dock is listening again."""
        for words in labels:
            self.find(".dock:not(.deaf)")
            before = self.js("return document.querySelector('.dock').dataset.frame")
            self.tap(words, within=".dock")
            self.find(f".dock:not([data-frame='{before}'])")
        return self

    def start(self):
        """From the editor, whose odds name the combatants too."""
        self.tap("Save and start").find("#app[data-tab=fight]")
        return self

    def type(self, selector, text):
        box = self.find(selector)
        box.clear()
        box.send_keys(text)
        return self

    def fill(self, **fields):
        for name, text in fields.items():
            self.type(f"[data-field={name}] input", str(text))
        return self

    def upload(self, words, path):
        self.find("button", words)
        self.driver.find_element("css selector", f"input[aria-label='{words}']").send_keys(
            str(path)
        )
        return self

    def closed(self):
        self.until(lambda: not self.js("return document.querySelector('dialog')"), "no drawer")
        return self

    def enter(self, table):
        self.driver.get(table.url)
        self.tap("I'm the GM")
        assert self.find(".code").text == table.let_in()
        self.find("#app[data-tab]")
        self.taps = 0
        return self

    def faults(self):
        """Script errors and breaches of the policy. A refused request is neither."""
        entries = self.driver.get_log("browser")
        return [one["message"] for one in entries if one["source"] != "network"]

    def shot(self, path):
        self.driver.execute_async_script(
            "Promise.all([document.fonts.ready, ...document.getAnimations().map(a => a.finished)])"
            ".finally(arguments[0])"
        )
        self.driver.save_screenshot(str(path))
