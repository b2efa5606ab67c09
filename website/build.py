"""Build the site: static files that run hitdice in the visitor's browser.

Use `python run.py site FOLDER`. It needs Node.js, with npm.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from resvg_py import svg_to_bytes

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "src" / "hitdice"
PYODIDE = Path("node_modules", "pyodide")
PLATFORM = "pyemscripten_2026_0_wasm32"
PACKS = {
    "table": (
        *("anyio", "idna", "jinja2", "lark", "markdown-it-py", "markupsafe", "mdurl", "msgspec"),
        *("python-multipart", "starlette", "tomli-w", "typing-extensions"),
    ),
    "files": ("charset-normalizer", "python-calamine", "pyyaml"),
    "arrays": ("numpy",),
    "fractions": ("python-flint",),
}
"""The first holds hitdice too. Each other is fetched when one of its modules is first imported."""
# These have no wheel for a browser, and work without their compiled parts.
PURE_PYTHON = {"markupsafe", "pyyaml"}
ANY_PLATFORM = "manylinux2014_x86_64"
FOR_PYODIDE = ("--python-version", "3.14", "--ignore-requires-python", "--only-binary", ":all:")
RUNTIME = {
    "pyodide.mjs": "pyodide.js",  # Many hosts do not know .mjs for a script.
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_OURS = re.compile(r"index\.html|service-worker\.js|licences\.txt|(app|python|pack)-[\w.-]+")


def build(folder: Path) -> None:
    there = [each for each in folder.glob("[!.]*") if each.name != "CNAME"]
    if others := [each.name for each in there if not _OURS.fullmatch(each.name)]:
        sys.exit(f"{folder} holds {others[0]}, which is not the site's; name an empty folder.")
    if there and not (folder / "service-worker.js").exists():
        sys.exit(f"{folder} holds {there[0].name}, and no earlier site; name an empty folder.")
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit("Building the site needs Node.js 18 or later, with npm.")
    with TemporaryDirectory() as scratch:
        work, site = Path(scratch, "work"), Path(scratch, "site")
        site.mkdir()
        _install(work)
        _run(npm, "ci", "--loglevel", "error", "--ignore-scripts", "--no-audit", cwd=work)
        _run(node, work / "pack.mjs", work)
        _assemble(work, site)
        for each in there:
            shutil.rmtree(each) if each.is_dir() else each.unlink()
        shutil.copytree(site, folder, dirs_exist_ok=True)
    print(f"The site is in {folder}. To try it: python -m http.server --directory {folder}")


def _run(*command: object, **options: Path) -> None:
    if status := subprocess.run([*map(str, command)], check=False, **options).returncode:
        sys.exit(status)


def _install(work: Path) -> None:
    """Each pack's libraries in a folder of its own, at the versions that the desktop has."""
    # Where a library has two pins, the later is for the newer Python.
    constraints = (HERE.parent / "constraints.txt").read_text(encoding="utf-8")
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", constraints))
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-deps")
    for pack, names in PACKS.items():
        pure = PURE_PYTHON.intersection(names)
        for chosen, platform in ((set(names) - pure, PLATFORM), (pure, ANY_PLATFORM)):
            if wanted := [f"{each}=={pins[each]}" for each in sorted(chosen)]:
                _run(
                    *pip,
                    *FOR_PYODIDE,
                    "--platform",
                    platform,
                    "--target",
                    work / "packs" / pack,
                    *wanted,
                )
    shutil.copytree(PACKAGE, work / "packs/table/hitdice", ignore=shutil.ignore_patterns("static"))
    for each in ("pack.mjs", "pack.py", "packs.py", "package.json", "package-lock.json"):
        shutil.copy(HERE / each, work)


def _assemble(work: Path, site: Path) -> None:
    runtime = site / "python"
    runtime.mkdir()
    for name, new_name in RUNTIME.items():
        shutil.copyfile(work / PYODIDE / name, runtime / new_name)
    shutil.copyfile(work / "python_stdlib.zip", runtime / "python_stdlib.zip")
    runtime = _named_by_content(runtime)
    packs = {
        pack: _named_by_content((work / f"{pack}.bin").rename(site / f"pack-{pack}.bin")).name
        for pack in PACKS
    }
    app = site / "app"
    shutil.copytree(PACKAGE / "web" / "static", app / "static")
    shutil.copytree(HERE / "app", app, dirs_exist_ok=True)
    for size in (192, 512):
        die = str(app / "static" / "die.svg")
        (app / f"icon-{size}.png").write_bytes(svg_to_bytes(svg_path=die, width=size, height=size))
    lock = json.loads((work / PYODIDE / "pyodide-lock.json").read_bytes())
    modules = json.loads((work / "modules.json").read_bytes())
    found = {"runtime": runtime.name, "packs": packs, "modules": modules, "info": lock["info"]}
    (app / "built.js").write_text(f"export default {json.dumps(found)};\n", encoding="utf-8")
    app = _named_by_content(app)

    page = (app / "index.html").read_text(encoding="utf-8").replace('"app/', f'"{app.name}/')
    for each in (app, site):
        (each / "index.html").write_text(page, encoding="utf-8")
    needed = [e.relative_to(site).as_posix() for top in (app, runtime) for e in _files(top)]
    listed = {"page": f"{app.name}/index.html", "needed": needed, "packs": packs}
    worker = (HERE / "service-worker.js").read_text(encoding="utf-8")
    (site / "service-worker.js").write_text(
        f"const BUILT = {json.dumps(listed)};\n{worker}", "utf-8"
    )
    (site / "licences.txt").write_text(_licences(work), encoding="utf-8")


def _files(path: Path) -> list[Path]:
    return [each for each in (path, *sorted(path.rglob("*"))) if each.is_file()]


def _named_by_content(path: Path) -> Path:
    """So that no cache can mix the files of two versions."""
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in _files(path))).hexdigest()
    return path.rename(path.with_stem(f"{path.stem}-{digest[:12]}"))


def _licences(work: Path) -> str:
    pyodide = json.loads((work / PYODIDE / "package.json").read_bytes())
    parts = [
        f"hitdice\n\n{(HERE.parent / 'LICENSE').read_text(encoding='utf-8')}",
        f"Pyodide {pyodide['version']}, under {pyodide['license']}: {pyodide['homepage']}\n"
        "It includes CPython, under the Python Software Foundation License.",
    ]
    for info in sorted(work.glob("packs/*/*.dist-info")):
        texts = (e for e in _files(info) if re.search("LICEN|COPYING", e.name, re.I))
        parts += (f"{info.stem}\n\n{each.read_text('utf-8', 'replace')}" for each in texts)
    return f"\n\n{'=' * 79}\n\n".join(parts)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-") or Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    build(Path(sys.argv[1]))
