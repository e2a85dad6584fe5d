"""Pack installed packages as wheels for the browser.

So the site runs the very cardlib that built it, from a clone or from pip, and each widget's Python
is of the same version as its JavaScript.
"""

from importlib import import_module
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardlib._engine.files import digest

# Compiled code is for this machine. psygnal has some, but also the Python that it was made from.
COMPILED = {".pyc", ".pyd", ".so"}
WHEEL = b"Wheel-Version: 1.0\nGenerator: cardlib\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_of(name: str) -> tuple[str, bytes]:
    """The name and the bytes of a wheel. The name changes with them, so no cache is ever stale."""
    folder, installed = Path(import_module(name).__path__[0]), distribution(name)
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix not in {*COMPILED, ".ipynb"}
    }
    stem = f"{name}-{installed.version}"
    for path in installed.files or []:
        if path.parts[0].endswith(".dist-info") and path.name.startswith(("LICEN", "METADATA")):
            files[path.as_posix()] = path.read_binary()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{path},,\n" for path in [*files, record]).encode()
    with ZipFile(packed := BytesIO(), "w") as archive:
        for member, data in files.items():
            archive.writestr(ZipInfo(member), data, ZIP_DEFLATED)
    data = packed.getvalue()
    return f"{stem}-0{digest(data)[:8]}-py3-none-any.whl", data
