"""Release 0.1.0, taken from this repository's history, to time beside the source as it is."""

import compileall
import io
import subprocess
import tarfile
from pathlib import Path

ROOT, RELEASE = Path(__file__).resolve().parent.parent, "0247302"


def sources(folder):
    """The old source, unpacked in the folder, and the new. Both are compiled."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for source in (folder / "src", ROOT / "src"):
        compileall.compile_dir(source, quiet=1)
    return folder / "src", ROOT / "src"
