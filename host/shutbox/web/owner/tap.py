"""Asking for a tap on the box, so that a stolen password is not enough from afar."""

import asyncio

from aiohttp import web

from shutbox.box.box import Box
from shutbox.referee.commands import AskForTap
from shutbox.web.guard import refusal
from shutbox.words import owner
from shutbox.words.language import Sentence

ASKING = web.AppKey("asking", asyncio.Lock)
GLANCE = 0.1  # seconds


async def tapped(request: web.Request, box: Box, question: Sentence) -> None:
    if (asking := request.app[ASKING]).locked():
        raise refusal(web.HTTPConflict, owner.ALREADY_ASKING())
    async with asking:
        before = box.view().agreed
        box.submit(AskForTap(question))
        try:
            while (view := box.view()).menu and view.menu.question == question:
                await asyncio.sleep(GLANCE)
        finally:
            box.submit(AskForTap())  # the phone may have left
    if view.agreed == before:
        raise refusal(web.HTTPConflict, owner.NO_TAP())
