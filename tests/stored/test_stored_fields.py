"""No field that a release stored, and no setting or option that it read, has lost its name.

The stored campaigns hold only the fields that their play happened to set. fields-1.json lists
every one, as `stored_names` gave them in the release of format 1.
"""

import json
from pathlib import Path

from msgspec import inspect

from hitdice.campaign import Entry, Pending
from hitdice.rules.core import ACTIONS, Creature, House, systems
from hitdice.rules.core.settings import SECTIONS
from hitdice.rules.core.world import ONGOING


def paths(kind, path, within=()):
    if isinstance(kind, inspect.StructType) and kind.cls not in within:
        for field in kind.fields:
            yield f"{path}.{field.encode_name}"
            yield from paths(field.type, f"{path}.{field.encode_name}", (*within, kind.cls))
    inner = [getattr(kind, each, None) for each in ("type", "item_type", "value_type")]
    for each in filter(None, (*inner, *getattr(kind, "types", ()))):
        yield from paths(each, path, within)


def stored_names():
    roots = {each.__name__: each for each in (Creature, House, Entry, Pending)} | ONGOING
    roots |= {f"{name} health": each.State for name, each in systems().items()}
    roots |= {f"{name} settings": each for name, each in SECTIONS.items()}
    found = {f"{name} --{field}" for name, each in ACTIONS.items() for field in each.form.fields}
    for name, root in roots.items():
        found.update(paths(inspect.type_info(root), name, () if root is Creature else (Creature,)))
    return found


def test_every_stored_name_is_still_read():
    released = json.loads(Path(__file__).with_name("fields-1.json").read_text("utf-8"))
    assert "olog health.battle" in released
    assert sorted(set(released) - stored_names()) == []
