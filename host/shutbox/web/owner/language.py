"""The owner is answered in the language of the settings, whatever the table has chosen."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from shutbox.settings.file import SettingsFile
from shutbox.table.notice import Refused
from shutbox.words import notices
from shutbox.words.language import speak

_OWNERS = "/api/owner/", "/api/fingerprint", "/api/words?owner"


def owners_language(file: SettingsFile) -> Middleware:
    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not request.path_qs.startswith(_OWNERS):
            return await handler(request)
        speak(file.current.language)
        try:
            return await handler(request)
        except Refused as refused:
            refused.args = (notices.told(refused.why),)  # the box worded it for the table
            raise

    return answer
