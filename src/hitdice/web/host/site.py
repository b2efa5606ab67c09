"""On the site: one thread, Web Workers, and files that the browser stores.

The module `browser` is what `website/app/python.js` offers to Python.
"""

import asyncio
import pickle
from collections.abc import Callable
from typing import Any, TypeVar

import anyio.to_thread
import browser
from pyodide.ffi import JsException, to_js
from starlette.responses import HTMLResponse, Response

from hitdice.engine.solve_options import Progress
from hitdice.engine.workers import REPORT_SECONDS, WorkerLost, throttled
from hitdice.errors import Refused

T = TypeVar("T")

ON_SITE, STATIC = True, "static/"
_turn = asyncio.Lock()


async def run(function: Callable[[], T]) -> T:
    """Call it on the stored files, and store what it changes before anyone sees its result."""
    async with _turn:
        while True:
            await _stored(browser.files.load())
            try:
                result = function()
            except Exception:
                if await _stored(browser.files.save()):
                    raise
            else:
                if await _stored(browser.files.save()):
                    return result
            # Another tab stored a change first, so this one is dropped and made again after it.


async def _stored(promise: Any) -> Any:
    try:
        return await promise
    except JsException as error:
        if error.name == "QuotaExceededError":
            raise Refused(
                "This browser has no room left for hitdice, so nothing was changed. "
                "Save a copy of the campaign, and free some disk space."
            ) from None
        raise Refused(f"This browser's storage failed ({error}); nothing was changed.") from None


async def _at_once(function: Callable[..., T], *args: Any, **options: Any) -> T:
    return function(*args)


# Starlette reads a large upload in a thread, and there are none.
anyio.to_thread.run_sync = _at_once  # type: ignore[assignment]


class Worker:
    grace = 4.0

    def __init__(self) -> None:
        self._solver: Any = None

    async def call(self, work: Callable[[Progress], T], progress: Progress) -> T:
        self._solver = solver = self._solver or browser.startSolver()
        reply = solver.call(to_js(pickle.dumps(work)))
        try:
            while not reply.done():
                progress(solver.doing, solver.share)
                await asyncio.wait([reply], timeout=REPORT_SECONDS)
            result: T = pickle.loads(reply.result().to_bytes())
        except BaseException as error:
            reply.cancel()
            self.stop()
            if isinstance(error, JsException):
                raise WorkerLost from error
            raise
        return result

    def stop(self) -> None:
        if self._solver:
            self._solver.stop()
        self._solver = None


def stream(view: Callable[[], str], allowed: Callable[[], bool]) -> Response:
    """The view as it is now. The page asks again whenever any tab stores a change."""
    return HTMLResponse(view())


def work_in_solver(work: Any, progress: Progress) -> Any:
    """The other end of `Worker.call`."""
    return to_js(pickle.dumps(pickle.loads(work.to_bytes())(throttled(progress))))
