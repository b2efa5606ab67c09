"""Named countdowns."""

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.forms.scalars import read_name
from hitdice.names import fold
from hitdice.rules.core import Duration, Mark, Ongoing, World, action, span
from hitdice.rules.core.wording import Bookkeeping


class Timer(Ongoing, frozen=True, kw_only=True):
    name: str
    secret: bool = False
    every: int = 0
    """Seconds, if it starts again each time."""
    times: int = 0
    """How often it has run out."""

    @property
    def title(self) -> str:
        return self.name

    def interval(self, world: World) -> int:
        return self.every

    def ends(self, dice: Dice, world: World) -> World:
        dice.say(Bookkeeping(f"Time is up: {self.name}."), public=not self.secret)
        again = replace(self, left=self.every, times=self.times + 1)
        return world.with_(again) if self.every else world

    def describe(self, world: World) -> Mark:
        text = f"{self.title}, every {span(self.every)}" if self.every else self.title
        return Mark(text, self.left, secret=self.secret)


@action(example='timer "the patrol" 3turns --repeat')
def timer(
    dice: Dice,
    world: World,
    name: str,
    time: Duration,
    *,
    secret: bool = False,
    repeat: bool = False,
) -> World:
    """Start a named countdown, such as a spell or a patrol, or start it again.

    secret: The players are not shown it.
    repeat: It starts again each time that it runs out, until you `stop` it.
    """
    new = Timer(name=read_name(name), left=time, secret=secret, every=time if repeat else 0)
    for each in world.all(Timer):
        if fold(each.title) == fold(name):
            world = world.without(each)
    dice.say(Bookkeeping(f"{new.name}: {span(time)} left."), public=not secret)
    return world.with_(new)
