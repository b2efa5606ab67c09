"""What must hold of every action. Registering one with an example enrols it here."""

from collections import Counter
from math import sqrt

import pytest
from gm import Table

from hitdice import play
from hitdice.campaign import Campaign, read_line
from hitdice.campaign.perform_order import BoundAction
from hitdice.campaign.sample import sample_party
from hitdice.campaign.state_rows import rows_of
from hitdice.engine import advised
from hitdice.rules.core import ACTIONS, CHOICES, Task, systems

SHIPPED = {name: each for name, each in ACTIONS.items() if not each.book.startswith("own_")}
CASES = [
    pytest.param(action, system, id=f"{name}-{system}")
    for name, action in SHIPPED.items()
    for system in ([action.only] if action.only else systems())
]
PLAYS = 80


def unasked(line):
    """The order, with the advice taken wherever it gives no answer."""
    order = read_line(line)
    return order.but(answers=dict.fromkeys(CHOICES, "advised") | order.answers, yes=True)


def led_up_to(action, system):
    table = Table(system)
    for line in action.example[:-1]:
        table.do(unasked(line))
    return table


@pytest.mark.parametrize("action", SHIPPED.values(), ids=SHIPPED)
def test_it_has_help_and_an_example_that_reads_back(action):
    assert action.form.summary.endswith(".")
    order = read_line(action.example[-1])
    assert order.action == action.name
    assert read_line(order.line).line == order.line


@pytest.mark.parametrize(("action", "system"), CASES)
def test_its_odds_sum_to_one_and_agree_with_play(action, system):
    table = led_up_to(action, system)
    order = read_line(action.example[-1]).but(rolls="", answers={})
    foreseen = table.preview(order, patience=20)
    for chances in filter(None, [foreseen.verdicts, *(each.headlines for each in foreseen.fates)]):
        assert sum(chances.values()) == pytest.approx(1, abs=1e-9)

    first = play(BoundAction(order, table.world), seed=0, policy=advised).result.world
    begins_a_task = any(each not in table.world.ongoing for each in first.all(Task))
    bound = BoundAction(
        order.but(wait=order.wait or (begins_a_task and not action.passes_time)), table.world
    )
    plays = 3 if foreseen.lines else PLAYS
    ends = [play(bound, seed=seed, policy=advised).result for seed in range(plays)]
    expected = {each.name: each.headlines for each in foreseen.fates}
    for each in table.world.creatures:
        expected.setdefault(each.name, {each.summary.headline: 1.0})
    seen = {
        name: Counter(end.world[name].summary.headline for end in ends if name in end.world)
        for name in expected
    }
    expected[""], seen[""] = foreseen.verdicts, Counter(end.verdict for end in ends if end.verdict)
    for name, counts in seen.items():
        for outcome in counts.keys() | (expected[name].keys() if counts else set()):
            p = min(1, expected[name].get(outcome, 0))
            spread = sqrt(p * (1 - p) * (1 / plays + 1 / (foreseen.trials or 1e18)))
            slack = 2 / plays if foreseen.trials or 0 < p < 1 else 1e-9
            assert abs(counts[outcome] / plays - p) <= 4.5 * spread + slack, (name, outcome)


@pytest.mark.parametrize(("action", "system"), CASES)
def test_undo_restores_the_identical_state(action, system, tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", system, 1, sample_party())
    for line in action.example[:-1]:
        campaign.do(unasked(line))
    before = rows_of(campaign.world)
    campaign.do(unasked(action.example[-1]))
    after = rows_of(campaign.world)
    campaign.undo()
    assert rows_of(campaign.world) == before
    campaign.redo()
    assert rows_of(campaign.world) == after
