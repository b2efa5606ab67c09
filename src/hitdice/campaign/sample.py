"""A small party to try things on. Every action's example runs on it."""

from hitdice.campaign.orders import Order, read_line

LINES = (
    "add Brakka --class fighter --level 6 --scores 13,10,9,12,10,11 --armour chain --shield"
    " --attacks sword",
    "add Mira --class cleric --level 3 --scores 10,14,15,9,12,13 --armour chain --attacks mace"
    " --medical",
    "add Wick --class thief --level 1 --scores 9,12,10,16,8,11 --armour leather --attacks dagger",
    'add Orc --hd 1 --ac 13 --attacks "axe 1d6" --morale 6',
    "give party supplies 6",
    "give party rations 21",
    "give party gp 250",
)


def sample_party(healer_class: str = "cleric") -> Order:
    first, *more = (read_line(each.replace("cleric", healer_class)) for each in LINES)
    return first.but(more=tuple(more))
