"""Firefox and WebKit, which Playwright can drive only in builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection


def program(unavailable, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or unavailable(f"this test needs {names[0]} on PATH")


class Service(webdriver.WebKitGTKService):
    """Starts either driver, as both take a port alike."""

    def send_remote_shutdown_command(self):
        """Neither has one, and Selenium would leave the refusal unclosed."""


@contextmanager
def session(path, options, env):
    service = Service(path, env=env)
    service.start()
    try:
        connection = RemoteConnection(client_config=ClientConfig(service.service_url))
        with webdriver.Remote(connection, options=options) as driver:
            yield driver
    finally:
        service.stop()


@contextmanager
def firefox(unavailable):
    options = webdriver.FirefoxOptions()
    options.binary_location = program(unavailable, "firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("widget.gtk.overlay-scrollbars.enabled", True)
    with session(program(unavailable, "geckodriver"), options, os.environ) as driver:
        yield driver


@contextmanager
def webkit(unavailable):
    path = program(unavailable, "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with screen(program(unavailable, "Xvfb")) as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with session(path, options, env) as driver:
            yield driver


@contextmanager
def screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request, unavailable):
    with request.param(unavailable) as driver:
        driver.set_script_timeout(60)
        yield driver
