"""Seeded random evenings under every system: any order is done whole or refused in words."""

import os
import random

import pytest

from hitdice.campaign import Campaign, Order, Question, preview, read_line, risks
from hitdice.campaign.creature_cards import overview
from hitdice.campaign.json_export import archived, restored
from hitdice.campaign.sample import sample_party
from hitdice.campaign.state_rows import rows_of
from hitdice.errors import Refused
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import ACTIONS, systems

SEEDS = range(int(os.environ.get("HITDICE_EVENINGS", "2")))
VALUES = {
    "number": ["0", "1", "2", "5", "-3", "40"],
    "flag": ["yes"],
    "dice": ["1", "2", "1d4", "1d6", "2d6+1", "1d4-3", "1d6!"],
    "duration": ["1round", "2min", "1turn", "2h", "1d", "9d"],
    "text": ["0", "1", "3", "none", "yes", "auto", "-2", "Hob", "party", "str/wis"],
}
OFTEN = ["damage", "attack", "wait", "rest", "set"] * 4


def filled_in(rng, field, world):
    names = [each.name for each in world.creatures] or ["nobody"]
    if field.kind in ("creature", "group"):
        return rng.choice(names + ["party", "foes"] * (field.kind == "group"))
    if field.name == "key" and world.creatures:
        return rng.choice(list(values(rng.choice(world.creatures))))
    offered = (
        [*field.among.words(world.rules), *names * field.among.creatures] if field.among else []
    )
    return rng.choice(offered or field.options or VALUES[field.kind])


def random_order(rng, world):
    action = ACTIONS[rng.choice([name for name, e in ACTIONS.items() if e.suits(world)] + OFTEN)]
    if rng.random() < 0.4:
        return read_line(rng.choice(action.example)).but(yes=True)
    fields = [each for each in action.form.fields.values() if each.required or rng.random() < 0.2]
    args = {each.name: filled_in(rng, each, world) for each in fields}
    return Order(action.name, args, yes=True, wait=rng.random() < 0.3, overrule=rng.random() < 0.15)


def answered(rng, campaign, order):
    try:
        return campaign.do(order, ask=True)
    except Question as first:
        question = first
    assert len(risks(question, 0.01)) == len(options(question))
    while True:
        try:
            # Someone who rolls real dice is asked for them, and leaves it to the computer.
            answer = rng.choice(options(question) or ["?"])
            return campaign.answer(question.id, question.turn, str(answer))
        except Question as another:
            question = another


def options(question):
    return getattr(question.need, "options", ())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", systems())
def test_an_evening(system, seed, tmp_path):
    rng = random.Random(f"{system}{seed}")
    campaign = Campaign.create(tmp_path / "keep.hitdice", system, seed, sample_party())
    states = [rows_of(campaign.world)]
    for _ in range(90):
        world = campaign.world
        order = random_order(rng, world)
        print(order.line)
        try:
            if rng.random() < 0.2:
                preview(world, order, 0.01)
            answered(rng, campaign, order)
        except Refused as refusal:
            assert "damaged" not in str(refusal)
            assert rows_of(campaign.world) == states[-1]
        else:
            assert campaign.world.clock >= world.clock
            assert len(overview(campaign.world).creatures) == len(campaign.world.creatures)
            states.append(rows_of(campaign.world))
    assert len(states) > 15

    copy = restored(archived(campaign), tmp_path / "copy.hitdice")
    assert (copy.world, copy.log(undone=True)) == (campaign.world, campaign.log(undone=True))

    # Correcting an entry to itself plays the whole evening again, to the same end.
    again = campaign.correction(1, sample_party())
    assert rows_of(again.world) == states[-1]
    for state in reversed(states[:-1]):
        campaign.undo()
        assert rows_of(campaign.world) == state
