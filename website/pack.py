"""Run inside Pyodide: compile the standard library, and each folder of /build/packs as one pack."""

import json
import marshal
import sys
import zipfile
import zlib
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path, PurePath

WORK = Path("/build")
_UNUSED_FOLDERS = {"__pycache__", "bin", "f2py", "include", "test", "tests", "_pyinstaller"}
# One for the help of each setting, and the other to put off its imports.
_READ_THEIR_SOURCE = ("hitdice", "anyio")
_UNUSED_SUFFIXES = (".a", ".c", ".h", ".pxd", ".pyi", ".pyx", "-linux-gnu.so")


def compiled(source: bytes, name: str) -> bytes:
    """A .pyc file that is never checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def standard_library() -> None:
    given = zipfile.ZipFile(next(each for each in sys.path if each.endswith(".zip")))
    files = {name: given.read(name) for name in sorted(given.namelist())}
    files["packs.py"] = (WORK / "packs.py").read_bytes()
    with zipfile.ZipFile(WORK / "python_stdlib.zip", "w") as made:
        for name, data in files.items():
            if name.endswith(".py"):
                name, data = f"{name}c", compiled(data, name)
            made.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def contents(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_unused = _UNUSED_FOLDERS.intersection(name.parts) or name.parts[0].endswith("-info")
        if is_unused or path.name.endswith(_UNUSED_SUFFIXES) or path.is_dir():
            continue
        if path.suffix != ".py":
            yield str(name), path.read_bytes()
        elif name.parts[0] in _READ_THEIR_SOURCE:
            yield str(name), path.read_bytes()
            yield cache_from_source(str(name)), compiled(path.read_bytes(), str(name))
        else:
            yield f"{name}c", compiled(path.read_bytes(), str(name))


if __name__ == "__main__":
    standard_library()
    modules = {}
    for folder in sorted((WORK / "packs").iterdir()):
        files = dict(contents(folder))
        (WORK / f"{folder.name}.bin").write_bytes(zlib.compress(marshal.dumps(files)))
        modules |= {PurePath(each).parts[0].partition(".")[0]: folder.name for each in files}
    (WORK / "modules.json").write_text(json.dumps(modules))
