"""A table for tests: typed lines played on a world in memory, stored and read back each time."""

import hitdice.rulebooks  # noqa: F401
from hitdice.campaign import perform, preview, read_line
from hitdice.campaign.sample import LINES
from hitdice.campaign.state_rows import rows_of, world_of
from hitdice.rules.core import House, World, by_the_book


def _order(line):
    return read_line(line) if isinstance(line, str) else line


class Table:
    """`Table("wounds")` seats the sample party; `Table("wounds", "add Ada …")` only those lines."""

    def __init__(self, health, *lines):
        variant = by_the_book(health).variant if isinstance(health, str) else health
        self.world, self.count = World(House(variant)), 0
        self.do(*(lines or LINES))

    def do(self, *lines):
        """Play lines, and return the story of the last. Dice not given with --rolls are seeded."""
        for line in lines:
            self.count += 1
            step = perform(self.world, _order(line), seed=self.count)
            self.world, self.verdict = world_of(rows_of(step.world)), step.verdict
            assert self.world == step.world, "the world does not survive being stored"
        return "\n".join(map(str, step.story))

    def preview(self, line, patience=100):
        return preview(self.world, _order(line), patience)

    def __getitem__(self, name):
        return self.world[name]
