"""What someone carries, or the party holds in common: plain counts of items and coins."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hitdice.names import fold

SUPPLIES = "supplies"
RATIONS = "rations"
BANDAGES = "bandages"
BANKED = "banked gp"
"""Coin that is left in town. It weighs nothing, and cannot be spent in a dungeon."""
LOOTED = "looted "
"""Before a coin's name: it has yet to be brought home and split."""


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int = 1
    oversized: bool = False


@lru_cache(maxsize=4096)
def _same(name: str) -> str:
    """`Ration` and `rations` are one thing, as are `torch` and `torches`."""
    plain = fold(name).removeprefix("medical-")
    return plain.removesuffix("s").removesuffix("e").removesuffix("i").removesuffix("y")


def is_kind(name: str, kind: str) -> bool:
    """Whether an item is of that kind, as `iron spike` is of `spikes`."""
    return f"-{_same(name)}".endswith(f"-{_same(kind)}")


class Pack(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """Coins are items too, under their short names (`gp`), because each has weight."""

    items: tuple[Item, ...] = ()

    def count(self, name: str) -> int:
        wanted = _same(name)
        return sum(item.count for item in self.items if _same(item.name) == wanted)

    def add(self, name: str, count: int = 1, oversized: bool = False) -> "Pack":
        """The pack with more of something or, for a negative count, less: down to none."""
        wanted = _same(name)
        items = [
            replace(item, count=item.count + count) if _same(item.name) == wanted else item
            for item in self.items
        ]
        if not self.count(name):
            items.append(Item(name, count, oversized))
        return Pack(tuple(item for item in items if item.count > 0))

    def worth(self, coins: Mapping[str, int]) -> int:
        """All its coin, in the smallest kind."""
        return sum(self.count(coin) * value for coin, value in coins.items())

    def pay(self, price: int, coins: Mapping[str, int]) -> "Pack":
        """Pay with small coins first, and take change."""
        pack = self
        for coin in sorted(coins, key=coins.__getitem__):
            used = min(pack.count(coin), max(0, -(-price // coins[coin])))
            pack, price = pack.add(coin, -used), price - used * coins[coin]
        for coin, count in in_coins(max(0, -price), coins).items():
            pack = pack.add(coin, count)
        return pack

    def __str__(self) -> str:
        return ", ".join(f"{item.count} {item.name}" for item in self.items) or "nothing"


def in_coins(amount: int, coins: Mapping[str, int]) -> dict[str, int]:
    """An amount as people count it, which is never in platinum or electrum."""
    counts = {}
    for coin in sorted(coins.keys() - {"pp", "ep", BANKED}, key=lambda coin: -coins[coin]):
        counts[coin], amount = divmod(amount, coins[coin])
    return {coin: count for coin, count in counts.items() if count}


def money(amount: int, coins: Mapping[str, int]) -> str:
    parts = in_coins(amount, coins).items()
    return " ".join(f"{count} {coin}" for coin, count in parts) or "no coin"
