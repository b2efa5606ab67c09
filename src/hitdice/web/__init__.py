"""The table in a browser: the GM's screen, the players' view and the lab."""

from hitdice.web.server import serve

__all__ = ["serve"]
