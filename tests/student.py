"""Driving the app as a student does: by keys, typed lines and the mouse."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from textual import events
from textual.keys import _character_to_key

from labworks.assignments.work import Work
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.tui.app import Workbench
from labworks.tui.preferences import Preferences
from labworks.tui.screens.lab import LabScreen


class Student:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lab(self):
        return next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, LabScreen))

    @property
    def run(self):
        return self.lab.bench.run

    @property
    def text(self):
        """What is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys, settle=True):
        """All at once, as the fastest typist would."""
        for key in keys:
            self._send(key)
        await self.pilot.pause(0)
        await self.until(lambda: not self.app.typed_ahead or self.app._exit)
        if settle:
            await self.settle()

    async def write(self, text):
        await self.press(*text, settle=False)

    async def say(self, *lines):
        for line in lines:
            await self.write(line)
            await self.press("enter")

    def _send(self, key):
        char = " " if key == "space" else key if len(key) == 1 else None
        self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, char))

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.005)

    async def settle(self):
        """Wait until the screen has nothing more to do, unless a run is playing."""
        for _round in range(3):  # a tick may change the layout, which asks for another
            await self.pilot.pause(0)
            await self.app.workers.wait_for_complete()
            if self.is_in_a_lab:
                await self.until(lambda: self.lab.bench.player.playing or self.is_asleep)

    @property
    def is_in_a_lab(self):
        return any(isinstance(screen, LabScreen) for screen in self.app.screen_stack)

    @property
    def is_asleep(self):
        return self.lab._timer and not self.lab._timer._active.is_set()


def workbench(lab=None, language="en", theme="dark", opening=None, **recipe):
    preferences = replace(Preferences.load(), language=language, theme=theme)
    return Workbench(preferences, (lambda app: app.open_work(Work(Run(Recipe(lab, **recipe))))) if lab else opening)


@asynccontextmanager
async def sitting(lab=None, size=(80, 24), **options):
    async with workbench(lab, **options).run_test(size=size, notifications=True) as pilot:
        student = Student(pilot)
        await student.settle()
        yield student
