"""The teacher's page. It can reach no game that is still being played, and so no secret."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.base.text import _, spoken
from companion.base.uploads import LARGEST_PART
from companion.play.game import Game
from companion.play.history_words import added_file_of, exported, result_of, title_of
from companion.storage import history
from companion.storage.pictures import keep_picture
from companion.storage.pin import set_pin
from companion.storage.records import ABANDONED
from companion.storage.unused_pictures import PictureSweep
from companion.web import assets
from companion.web.backups import receive_backup, send_backup
from companion.web.downloads import named
from companion.web.editing import EditorRoutes
from companion.web.guard import read_message
from companion.web.host import Host, in_loop
from companion.web.language import language_of
from companion.web.listener import patiently
from companion.web.long_work import LongWork, received
from companion.web.paired import TeachersDoor
from companion.web.pdf import send_pdf
from companion.web.public import review_of
from companion.web.pupils import PupilRoutes
from companion.web.tagging import TaggingRoutes

MOST_LISTED = 200
_FILE = "{name:[^/]+}"  # aiohttp's own pattern leaves out braces, which a file's name may have
_POLLED = ("/api/teacher/choices", "/api/teacher/history", "/api/teacher/tags")


class TeacherRoutes:
    """The teacher's page, and all that it can change."""

    def __init__(self, daemon: Host, paired: TeachersDoor) -> None:
        self._daemon = daemon
        self._desk = daemon.desk
        self._paired = paired
        self._one_upload = asyncio.Lock()
        self._long_work = LongWork()

    def routes(self) -> list[web.RouteDef]:
        handlers: list[tuple[str, str, Handler]] = [
            ("GET", "/choices", self._choices),
            ("POST", "/choices", self._choose),
            ("POST", "/classroom", self._join),
            ("POST", "/pin", self._set_pin),
            ("POST", "/pin/check", self._check_pin),
            ("POST", "/lock", self._lock_now),
            ("POST", "/here", self._note_presence),
            ("POST", "/end", self._end),
            ("POST", f"/pictures/{_FILE}", self._add_picture),
            ("POST", "/games/{game}/start", self._start),
            ("GET", "/games/{game}/print.pdf", self._print),
            ("POST", "/games/{game}/options", self._set_options),
            ("POST", "/games/{game}/teach", self._teach),
            ("POST", "/games/{game}/files/" + _FILE, self._add_file),
            ("DELETE", "/games/{game}/files/" + _FILE, self._remove_file),
            ("GET", "/progress", self._long_work.progress),
            ("GET", "/backup.zip", self._back_up),
            ("POST", f"/restore/{_FILE}", self._restore),
            ("GET", "/history", self._history),
            ("DELETE", "/history", self._erase),
            ("GET", "/history.csv", self._export),
            ("GET", "/review/{number:[0-9]{1,15}}", self._review),
            *TaggingRoutes(self._daemon).handlers(),
            *EditorRoutes(self._daemon, self._one_upload).handlers(),
            *PupilRoutes(self._daemon, self._paired.access, self._change).handlers(),
        ]
        guarded = [
            web.route(method, f"/api/teacher{path}", self._only_paired(run)) for method, path, run in handlers
        ]
        return [assets.page("/teacher", "teacher"), assets.page("/teacher/edit", "edit"), *guarded]

    def _only_paired(self, handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            self._paired.require_teacher(request)
            is_polling = request.method == "GET" and request.path in _POLLED
            if not is_polling:
                self._paired.note_activity(request)
            with self._long_work.following(request):
                return await handler(request)

        return checked

    async def _change(self, request: web.Request, change: Callable[[], object], **news: Any) -> web.Response:
        """Make it in the daemon's loop, and answer with the choices once they are stored."""
        choices = await self._choices_after(request, change)
        self._desk.require_saved()
        return web.json_response(choices | news)

    async def _change_material(self, request: web.Request, change: Callable[[], object]) -> web.Response:
        """Like `_change`, and then delete the pictures that it has left unused."""
        async with self._one_upload:
            sweep = await asyncio.to_thread(PictureSweep, self._desk.folder)
            try:
                return await self._change(request, change)
            finally:
                await asyncio.to_thread(sweep.finish, self._desk.unsaved_pictures)

    async def _choices_after(self, request: web.Request, change: Callable[[], object]) -> Any:
        def work() -> Any:
            change()
            return self._desk.choices()

        choices = await in_loop(self._daemon, work)
        return spoken(choices | {"page_language": language_of(request)}, language_of(request))

    def _game(self, request: web.Request) -> Game[Any]:
        if request.match_info["game"] not in self._desk.games:
            raise web.HTTPNotFound
        return self._desk.games[request.match_info["game"]]

    async def _choices(self, request: web.Request) -> web.Response:
        return web.json_response(await self._choices_after(request, lambda: None))

    async def _choose(self, request: web.Request) -> web.Response:
        message = await read_message(request)
        return await self._change(request, lambda: self._desk.choose(message))

    async def _set_options(self, request: web.Request) -> web.Response:
        game = self._game(request)
        message = await read_message(request)
        return await self._change(request, lambda: self._desk.set_options(game, message))

    async def _teach(self, request: web.Request) -> web.Response:
        game = self._game(request)
        message = await read_message(request)
        lesson = message.get("lesson")
        return await self._change_material(request, lambda: self._desk.teach(game, lesson))

    async def _join(self, request: web.Request) -> web.Response:
        message = await read_message(request)
        return await self._change(request, lambda: self._desk.join_classroom(message))

    async def _set_pin(self, request: web.Request) -> web.Response:
        """An empty one unlocks the table."""
        pin = str((await read_message(request)).get("pin"))
        await asyncio.to_thread(set_pin, self._desk.folder, pin or None)
        return await self._change(request, lambda: None)

    async def _check_pin(self, request: web.Request) -> web.Response:
        """The page asks for the PIN again before it changes or removes it."""
        await self._paired.require_pin(request, str((await read_message(request)).get("pin")))
        return web.json_response({})

    async def _lock_now(self, request: web.Request) -> web.Response:
        self._paired.lock_now()
        await in_loop(self._daemon, self._daemon.shell.lock_now)
        return web.json_response({})

    async def _note_presence(self, request: web.Request) -> web.Response:
        """The page says this when it is touched or typed in. Like any request, it puts off the lock."""
        return web.json_response({})

    async def _start(self, request: web.Request) -> web.Response:
        """Start with the options that are offered, and any in the message over them."""
        game = self._game(request)
        message = await read_message(request)
        given = {name: str(value) for name, value in message.items()}
        return await self._change(
            request, lambda: self._daemon.shell.start(game, self._desk.offers.offered(game) | given)
        )

    async def _end(self, request: web.Request) -> web.Response:
        return await self._change(request, self._daemon.shell.end_game)

    async def _print(self, request: web.Request) -> web.StreamResponse:
        return await send_pdf(request, self._desk, self._game(request))

    async def _add_file(self, request: web.Request) -> web.Response:
        game = self._game(request)
        if (material := game.material) is None:
            raise web.HTTPNotFound
        folder = self._desk.folder
        async with received(request, folder, material.most_bytes) as upload, self._one_upload:
            name = await patiently(request, asyncio.to_thread(material.take_in, upload, folder))
        offer = partial(self._desk.set_options, game, {material.kind: name})
        return await self._change(request, offer, remarks=self._long_work.remarks_of(request))

    async def _add_picture(self, request: web.Request) -> web.Response:
        async with received(request, self._desk.folder, LARGEST_PART) as upload, self._one_upload:
            name = await patiently(request, asyncio.to_thread(keep_picture, upload, self._desk.folder))
        return web.json_response({"image": name})

    async def _remove_file(self, request: web.Request) -> web.Response:
        shelf = self._desk.materials.shelf(self._game(request))
        return await self._change_material(request, lambda: shelf.remove(request.match_info["name"]))

    async def _back_up(self, request: web.Request) -> web.StreamResponse:
        return await send_backup(request, self._desk.folder)

    async def _restore(self, request: web.Request) -> web.Response:
        async with self._one_upload:
            staged = await receive_backup(request, self._desk.folder)
            restoring = self._change(request, self._daemon.follow_restore, kept_own_pin=staged.leaves_out_pin)
            return await patiently(request, restoring)

    async def _history(self, request: web.Request) -> web.Response:
        listed = await asyncio.to_thread(history.entries, self._desk.folder)
        options = await asyncio.to_thread(history.latest_options, self._desk.folder, MOST_LISTED)
        known = self._desk.games
        games = [
            asdict(entry)
            | {"game": title_of(known, entry.game), "result": result_of(known, entry.game, entry.result)}
            | {"finished": entry.result != ABANDONED}
            | {"file": added_file_of(known, entry.game, options.get(entry.number, {}))}
            for entry in reversed(listed[-MOST_LISTED:])
        ]
        totals = [
            {"game": title_of(known, game), "level": level, "team": team}
            | {"results": [(result_of(known, game, result), count) for result, count in results.items()]}
            for (game, level, team), results in history.totals(listed).items()
        ]
        return web.json_response(spoken({"games": games, "totals": totals}, language_of(request)))

    async def _export(self, request: web.Request) -> web.Response:
        listed = await asyncio.to_thread(history.entries, self._desk.folder)
        records = history.records_of(self._desk.folder, listed)
        delimiter = ";" if "semicolons" in request.query else ","
        games = self._desk.games
        return web.Response(
            body=await asyncio.to_thread(exported, listed, games, language_of(request), delimiter, records),
            content_type="text/csv",
            headers=named(request, "sobremesa", _("History"), suffix=".csv"),
        )

    async def _erase(self, request: web.Request) -> web.Response:
        await asyncio.to_thread(history.erase, self._desk.folder)
        return await self._change(request, self._desk.recount)

    async def _review(self, request: web.Request) -> web.Response:
        return await review_of(self._desk, int(request.match_info["number"]), language_of(request))
