"""The unguessable parts of the GM's link and the players' links."""

import hmac
import os
import secrets

from hitdice.errors import Refused
from hitdice.home import folder

PLAYERS = "/players/"
KEY_LENGTH = 32


class Keys:
    """`origin` is where other devices reach the server; with none, only this machine does."""

    def __init__(self, origin: str = "") -> None:
        self.origin = origin
        # Kept on disk, so that the players' phones carry on after a restart.
        self._file = folder("keys") / "links"
        self._secret = self._file.read_bytes() if origin and self._file.exists() else b""
        if origin and not self._secret:
            self.renew()

    def renew(self) -> None:
        """Make every link that has been given out useless."""
        secret = secrets.token_bytes(32)
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with open(self._file, "wb", opener=lambda at, how: os.open(at, how, 0o600)) as file:
                file.write(secret)
        except OSError as error:
            raise Refused(f"{self._file} cannot be written: {error.strerror}.") from error
        self._secret = secret

    @property
    def gm(self) -> str:
        return self._key("gm")

    def campaign(self, campaign: str) -> str:
        """How each character's key starts, so that no other campaign need be read to check one."""
        return self._key(f"campaign:{campaign}")

    def players(self, campaign: str, character: str = "") -> str:
        if not character:
            return self._key(f"players:{campaign}")
        return self.campaign(campaign) + self._key(f"character:{campaign}/{character}")

    def for_gm(self, page: str) -> str:
        return f"{page}?key={self.gm}" if self.origin else page

    def for_players(self, campaign: str, character: str = "") -> str:
        return f"{PLAYERS}{self.players(campaign, character)}/"

    def _key(self, purpose: str) -> str:
        return hmac.new(self._secret, os.fsencode(purpose), "sha256").hexdigest()[:KEY_LENGTH]


def fits(given: str, key: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, key)
