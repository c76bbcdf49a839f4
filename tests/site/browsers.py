"""Starts the system's Chromium or Firefox, so that neither contacts anything by itself."""

import os
import shutil

import pytest
from support import need

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
QUIET_FIREFOX = {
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
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # Whatever is left can reach no host by name.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    # Playwright cannot emulate media in a stock Firefox.
    "ui.prefersReducedMotion": 1,
    # Fewer processes start sooner.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}

# Runs a test that takes `page` once in each. Any other has Chromium alone.
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def launch_chromium(playwright):
    found = _installed(CHROMIUM_NAMES, "Chromium")
    return playwright.chromium.launch(executable_path=found, args=QUIET_CHROMIUM)


def launch_firefox(playwright, preferences=()):
    """The channel makes Playwright speak WebDriver BiDi, which needs no patched Firefox."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=_installed(("firefox-esr", "firefox"), "Firefox"),
        firefox_user_prefs=QUIET_FIREFOX | dict(preferences),
        env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
    )


def new_page(browser):
    """A laptop's window, with no animations."""
    return browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")


def _installed(names, browser):
    found = next(filter(None, map(shutil.which, names)), None)
    need(found, browser)
    return found
