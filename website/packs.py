"""In the browser: putting a pack of libraries in place, and fetching one when it is imported."""

import marshal
import os
import sys
import zlib
from importlib import invalidate_caches
from importlib.machinery import PathFinder

import browser

FOLDER = "/libraries"


def install(pack) -> None:
    files = marshal.loads(zlib.decompress(pack.to_bytes()))
    for folder in {name.rpartition("/")[0] for name in files}:
        os.makedirs(f"{FOLDER}/{folder}", exist_ok=True)  # noqa: PTH103
    # There are hundreds, and pathlib would triple the time.
    for name, data in files.items():
        with open(f"{FOLDER}/{name}", "wb", buffering=0) as file:  # noqa: PTH123
            file.write(data)
    invalidate_caches()


class Fetcher:
    """The last of the finders, and so asked only for a module that is not there yet."""

    def find_spec(self, name, path, target=None):
        if not browser.isInAPack(name):
            return None
        if not (pack := browser.fetchPackOf(name)):
            from hitdice.errors import Refused

            raise Refused(
                "That needs a part of hitdice which this browser has not fetched yet. "
                "Go online and ask again, or reload the page."
            )
        install(pack)
        return PathFinder.find_spec(name)


sys.path.insert(0, FOLDER)
sys.meta_path.append(Fetcher())
