"""The lab in a browser, under /lab."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import BaseRoute

ROUTES: list[BaseRoute] = []


@asynccontextmanager
async def lifespan(app: Starlette) -> AsyncIterator[None]:
    yield
