"""What the playground loads: this checkout's wheel, what that needs, and Pyodide."""

import json
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
NPM_PACKAGE = ROOT / "node_modules" / "pyodide"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
LIBRARIES = ("attrs", "pluggy", "markdown", "tomli-w")


def runtime_files(npm_package: Path = NPM_PACKAGE) -> dict[str, bytes]:
    """Return the files to put under `playground/runtime/`, by their paths there.

    Pyodide is among them if `npm ci` has fetched the pinned version. Otherwise the manifest
    sends the page to Pyodide's CDN.
    """
    with TemporaryDirectory() as folder:
        (wheel,) = map(Path, WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"]))
        files = {wheel.name: wheel.read_bytes(), "libraries.zip": _zip_libraries()}
    archives = [f"runtime/{name}" for name in files]
    version = json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"]
    pyodide = f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"
    if _installed_version(npm_package) == version:
        files |= {f"pyodide/{name}": (npm_package / name).read_bytes() for name in PYODIDE_FILES}
        pyodide = "runtime/pyodide/"
    return files | {
        "manifest.json": json.dumps({"pyodide": pyodide, "archives": archives}).encode()
    }


def _installed_version(npm_package: Path) -> str | None:
    metadata = npm_package / "package.json"
    return str(json.loads(metadata.read_bytes())["version"]) if metadata.exists() else None


def _zip_libraries() -> bytes:
    """Zip the installed `LIBRARIES` with their licences. Being pure Python, they run on Pyodide."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for file in (it for name in LIBRARIES for it in distribution(name).files or ()):
            if ".." not in file.parts and file.suffix not in (".pyc", ".pyi"):
                archive.writestr(file.as_posix(), file.read_binary())
    return content.getvalue()
