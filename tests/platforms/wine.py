"""Run the tests on Windows' own Python, under Wine. Further words go to pytest.

It needs Linux on x86-64, with Wine, micromamba and MinGW's linker. Its files go in build/wine.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOME = ROOT / "build" / "wine"
PYTHON = HOME / "python"
VERSION = "3.12"
LINKER = "x86_64-w64-mingw32-ld"
WINE = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # numpy needs Microsoft's own C runtime, and Wine's WMI crashes Python's `platform`.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,mscoree,mshtml,winedbg.exe=",
}


def run(*command):
    subprocess.run([*map(str, command)], check=True, cwd=ROOT, env=os.environ | WINE)


def set_up():
    pins, stamp = (ROOT / "constraints.txt").read_text(encoding="utf-8"), HOME / "pins.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == pins:
        return
    shutil.rmtree(HOME, ignore_errors=True)
    conda = ("--quiet", "--yes", "--platform", "win-64", "--channel", "conda-forge")
    run("micromamba", "create", *conda, "--prefix", PYTHON, f"python={VERSION}")
    # pip would judge each marker by this machine. Of two pins, the later is for the newer Python.
    wanted = (f"{e}=={at}" for e, at in dict(re.findall(r"(?m)^([\w-]+)==(\S+)", pins)).items())
    wheels = ("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:")
    packages = PYTHON / "Lib" / "site-packages"
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    run(*pip, "--ignore-requires-python", *wheels, "--upgrade", "--target", packages, *wanted)
    (packages / "hitdice.pth").write_text(os.path.relpath(ROOT / "src", packages), "utf-8")
    # Wine 8 has no CopyFile2, and shutil does without it.
    (packages / "wine.pth").write_text("import _winapi; vars(_winapi).pop('CopyFile2', 0)", "utf-8")
    run(*pip, "--target", HOME / "own", ROOT)
    for each in (HOME / "own").glob("*.dist-info"):
        shutil.move(each, packages)
    # Rust's libraries need this part of Windows 10, which Wine 8 has only under an older name.
    (forward := HOME / "random.def").write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036")
    run(LINKER, "--shared", "--entry", "0", forward, "-o", PYTHON / "bcryptprimitives.dll")
    run("wine", "winecfg", "-v", "win10")
    stamp.write_text(pins, encoding="utf-8")


if __name__ == "__main__":
    if missing := [each for each in ("wine", "micromamba", LINKER) if not shutil.which(each)]:
        sys.exit(f"This needs {' and '.join(missing)}.")
    set_up()
    # Windows' browsers do not run under Wine.
    pytest = ("-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", "-m", "not browser")
    environment = os.environ | WINE | {"PYTHONDONTWRITEBYTECODE": ""}
    command = ["wine", PYTHON / "python.exe", *pytest, *sys.argv[1:]]
    # Windows' Python cannot start on a redirected file, so it is always given pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as tests:
        while printed := tests.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    sys.exit(tests.returncode)
