# PyInstaller's recipe, which build.py runs. One folder starts sooner than one file, and unpacks nothing.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent.parent
sys.path.insert(0, str(ROOT))

import pygame

from game.shell.config import TITLE
from game.shell.icon import app_icon
from game.text.language import languages
from game.ui.fonts import NOTO_FILES

# PyInstaller turns it into an .ico or an .icns.
icon = str(Path(workpath, "icon.png"))
pygame.image.save(app_icon(1024), icon)


def is_needed(name, kind):
    path = Path(name)
    if path.parent.name == "locale-data":
        return path.stem in ("root", "en_US", "en_US_POSIX", *languages())
    if path.name.startswith("NotoSans"):
        return path.name in NOTO_FILES or path.name.startswith("NotoSans-")
    # A USB stick cannot hold links, and the libraries find each other without them.
    return kind != "SYMLINK" or sys.platform == "darwin"


found = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / folder), f"game/{folder}") for folder in ("assets", "levels")],
    # Rooms and commands are imported by name.
    hiddenimports=[
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in (ROOT / "game").rglob("[!_]*.py")
    ],
    # Libraries mention these, and would bring them along from the development environment.
    excludes=["tkinter", "setuptools", "pkg_resources", "pytest", "hypothesis", "mypy", "scipy", "rich", "yaml"],
)
code = PYZ(found.pure)
files = [entry for entry in found.binaries + found.datas if is_needed(entry[0], entry[2])]


def program(name, console):
    picture = None if sys.platform == "linux" else icon
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture, upx=False)


# On Windows a program has a console always or never, so the commands get one of their own.
if sys.platform == "win32":
    programs = [program(TITLE, console=False), program("neuron-park", console=True)]
else:
    programs = [program("neuron-park", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name=TITLE, upx=False)

if sys.platform == "darwin":
    any_file = {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate", "LSItemContentTypes": ["public.data"]}
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=icon,
        bundle_identifier="neuron-park",
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [any_file]},
    )
