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
LIBRARIES = ("attrs", "pluggy", "markdown")


def runtime_files(npm_package: Path = NPM_PACKAGE) -> dict[str, bytes]:
    """By their paths under `playground/runtime/`."""
    with TemporaryDirectory() as folder:
        (wheel,) = map(Path, WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"]))
        files = {wheel.name: wheel.read_bytes(), "libraries.zip": _libraries()}
    archives = [f"runtime/{name}" for name in files]
    version = json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"]
    pyodide = f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"
    if _version_in(npm_package) == version:
        files |= {f"pyodide/{name}": (npm_package / name).read_bytes() for name in PYODIDE_FILES}
        pyodide = "runtime/pyodide/"
    return files | {
        "manifest.json": json.dumps({"pyodide": pyodide, "archives": archives}).encode()
    }


def _version_in(package: Path) -> str | None:
    about = package / "package.json"
    return str(json.loads(about.read_text())["version"]) if about.exists() else None


def _libraries() -> bytes:
    """They are pure Python, so the installed files serve, with their licences."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for file in (it for name in LIBRARIES for it in distribution(name).files or ()):
            if ".." not in file.parts and file.suffix not in (".pyc", ".pyi"):
                archive.writestr(file.as_posix(), file.read_binary())
    return content.getvalue()
