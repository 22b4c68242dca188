"""Headless Chromium. As a command, takes the README's picture: python -m tests.report.browser PAGE PICTURE"""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def executable():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable(), args=FLAGS)


if __name__ == "__main__":
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 1100, "height": 1000}, timezone_id="UTC")
        tab.goto(Path(sys.argv[1]).resolve().as_uri())
        tab.screenshot(path=sys.argv[2])
