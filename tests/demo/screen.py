"""The demo's page in Chromium, used as a person would use it."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE_MS = 120_000  # only a failure waits this long


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


class Screen:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article.channel-message")
        self.last = self.messages.last
        self.person = page.locator("#demo-person option:checked")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    @classmethod
    @asynccontextmanager
    async def showing(cls, url, size=PHONE, scale=1):
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium(), args=_OFFLINE)
            screen = cls(await browser.new_page(viewport=size, device_scale_factor=scale))
            screen.page.set_default_timeout(PATIENCE_MS)
            await screen.page.goto(url)
            await screen.settle()
            yield screen
            await browser.close()

    async def settle(self):
        """Until the bot has answered, and the page has drawn it all."""
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    def button(self, start):
        """The newest whose label begins so."""
        label = re.compile(f"^{re.escape(start)}")
        return self.page.locator("button:visible, a:visible").filter(has_text=label).last

    async def press(self, start):
        await self.button(start).click()
        await self.settle()

    async def open_menu(self, start):
        """Return its options."""
        await self.press(start)
        return self.page.locator(".is-open .select-option")

    async def choose(self, menu, option):
        """An option by its text, or by its place in the menu."""
        options = await self.open_menu(menu)
        by_place = isinstance(option, int)
        await (options.nth(option) if by_place else options.filter(has_text=option).first).click()
        await self.settle()

    async def begin_command(self, name):
        """Choose a command, such as `carcassonne move`, without sending it."""
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        entry = self.page.locator(".command-entry").filter(has_text=name)
        await entry.first.click()
        await self.settle()

    async def suggestions(self, option):
        """Add an option to the command, and return what is suggested for it."""
        await self.page.locator(".command-ghost").click()
        await self.page.get_by_role("option").filter(has_text=re.compile(f"^{option}")).click()
        return self.page.locator("[role=option]:visible")

    async def send(self):
        await self.page.locator("#send-message").click()
        await self.settle()

    async def seat(self):
        return await self.person.inner_text()

    async def become(self, name):
        await self.page.locator("#demo-person").select_option(label=name)
        await self.settle()

    async def go_to(self, channel):
        await self.press("☰")
        await self.page.locator("#demo-sidebar button").filter(has_text=channel).click()
        await self.settle()
