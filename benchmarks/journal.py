"""Open, act and undo on a campaign of 100 entries and on one of 100,000.

`first` is a day's first action, which copies and verifies the whole file.

Run: python benchmarks/journal.py
"""

import os
import tempfile
from pathlib import Path
from shutil import rmtree
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from hitdice.campaign import Campaign, store
from hitdice.campaign.backups import backup_folder
from hitdice.campaign.sample import sample_party

ROUNDS = 200


def campaign_of(entries, folder):
    """Its entries are copies of one real note, written in one transaction to save time."""
    campaign = Campaign.create(Path(folder, f"{entries}.hitdice"), "wounds", 1, sample_party())
    note = campaign.do("note the door is barred")
    with store.opened(campaign.path, write=True) as pages:
        for number in range(note.number + 1, entries + 1):
            pages.append(replace(note, number=number, parent=number - 1, head=number))
    return campaign


def main():
    work = {
        "open": lambda campaign: (campaign.snapshot(), campaign.log(20)),
        "act": lambda campaign: campaign.do("attack Orc Brakka --spend 1"),
        "undo": lambda campaign: campaign.undo(),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HITDICE_HOME"] = folder
        campaigns = {entries: campaign_of(entries, folder) for entries in (100, 100_000)}
        times = {(name, entries): [] for name in work for entries in campaigns}
        for _ in range(ROUNDS):
            for (name, entries), taken in times.items():
                start = perf_counter()
                work[name](campaigns[entries])
                taken.append(perf_counter() - start)
        for entries, campaign in list(campaigns.items()) * 9:
            rmtree(backup_folder(campaign.path))
            start = perf_counter()
            campaign.do("note a new day, so the whole file is copied and verified")
            times.setdefault(("first", entries), []).append(perf_counter() - start)
    for (name, entries), taken in times.items():
        print(f"{name:5} {entries:>8,} entries  {median(taken) * 1000:6.2f} ms")


if __name__ == "__main__":
    main()
