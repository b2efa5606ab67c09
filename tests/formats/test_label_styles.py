"""One invented monster, in the styles that notes, wikis and converted books set a block in."""

import pytest

from hitdice.formats.bestiary.sources import read_source

FIELDS = {
    "Frequency": "Rare",
    "Armor Class": "5",
    "Move": '12"',
    "Hit Dice": "4+1",
    "No. of Attacks": "3",
    "Damage/Attack": "1-3/1-3/2-8",
    "Special Attacks": "Poison bite",
    "XP Value": "240",
}
NAME = "# Bog Cat\n\n"


def rows(form, between="\n", fields=None):
    return between.join(form.format(*each) for each in fields or FIELDS.items())


def across(fields):
    return "\n".join(f"|{rows(form, '|', fields)}|" for form in ("{0}", "---", "{1}"))


PLAIN = rows("- **{}:** {}")
STYLES = {
    "bold with no colon": NAME + rows("**{}** {}  "),
    "bullets between": NAME + rows("**{}** {}", " • "),
    "a callout": "> [!info] Bog Cat\n" + rows("> **{}** {}"),
    "dashes": NAME + rows("**{}** — {}"),
    "dots": NAME + rows("{} ........ {}"),
    "Dataview": NAME + rows("{}:: {}"),
    "definitions": NAME + rows("{}\n\n:   {}", "\n\n"),
    "headings": NAME + rows("#### {}\n{}", "\n\n"),
    "small capitals": NAME + rows("[{}:]{{.smallcaps}} {}"),
    "a forum": "[b]Bog Cat[/b]\n" + rows("[b]{}:[/b] {}"),
    "a wiki": "== Bog Cat ==\n" + rows("* '''{}:''' {}"),
    "a table's head": NAME + "| Property | Value |\n|--|--|\n" + rows("| {} | {} |"),
    "two tables": f"{NAME}{across([*FIELDS.items()][:4])}\n\n{across([*FIELDS.items()][4:])}",
    "subheadings": f"{NAME}## Overview\n\nA cat.\n\n## Game Statistics\n\n{PLAIN}",
    "a heading's attributes": f"## Bog Cat {{#cat .unnumbered}}\n\n{PLAIN}",
    "a picture": f"{NAME}![cat](cat.png)\n\n{PLAIN}",
    "tags": f"{NAME}#monster #beast\n\n{PLAIN}",
}


@pytest.mark.parametrize("style", STYLES)
def test_the_style_makes_no_difference(style):
    [cat] = read_source(f"{STYLES[style]}\n\nIt hunts at dusk.").monsters
    assert (cat.name, cat.ac, cat.hd, cat.xp) == ("Bog Cat", 15, "4+1", 240)
    assert [each.damage for each in cat.attacks] == ["1d3", "1d3", "2d4"]
    assert [each.split()[0] for each in cat.powers] == ["poison"]


@pytest.mark.parametrize(
    "line",
    [
        "Bog Cat AC 5/HD 4+1/hp 20/Dam 1d3/1d3/ML 8",
        "Bog Cat (AC5/HD4+1/MV 60'/120'/#AT2/D1-3/1-3/ML8)",
        "Bog Cat AC 5/HD 4+1, D 1-3/1-3",
        "Bog Cat (5AC/4HD+1/15THAC0/60'/2xClaw 1d3)",
    ],
)
def test_fields_may_be_parted_by_bare_slashes(line):
    [cat] = read_source(line, ac="descending").monsters
    assert (cat.name, cat.ac, cat.hd) == ("Bog Cat", 14, "4+1")
    assert [each.damage for each in cat.attacks] == ["1d3", "1d3"]


@pytest.mark.parametrize(
    ("gear", "weapons"), [("shield, mace +1, rope", ["mace"]), ("magic weapons only", [])]
)
def test_a_weapon_that_is_only_named_is_its_attack(gear, weapons):
    [guard] = read_source(f"Guard: HD 2, AC 4 [15], {gear}").monsters
    assert [each.name for each in guard.attacks or ()] == weapons
    assert guard.doubts
