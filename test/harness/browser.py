"""Debian's Chromium, which can reach only loopback."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pytest

from .process import ROOT

SCREENSHOTS = ROOT / "build/screenshots"


@contextmanager
def chromium(monkeypatch: pytest.MonkeyPatch, width: int, height: int,
             scheme: str) -> Iterator[Any]:
    # Here, so that the quick suite can collect its users without Selenium.
    from selenium.webdriver import Chrome, ChromeOptions
    from selenium.webdriver.chrome.service import Service

    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    options = ChromeOptions()
    for argument in ("--headless=new", "--disable-dev-shm-usage", "--no-proxy-server",
                     "--disable-background-networking", "--disable-component-update",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"):
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # without which it refuses to run as root
    with Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        yield driver
