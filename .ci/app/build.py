"""Builds the double-click app for this system, and packs it into one archive in dist/."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
DIST = HERE.parent.parent / "dist"
NAME = "Neuron Park"
LARGEST_MB = 80


def pack(built: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = DIST / f"neuron-park-{system}-{platform.machine().lower()}"
    if system == "macos":
        # Python's zip files lose the links that an app's signature covers.
        subprocess.run(["ditto", "-ck", "--keepParent", built / f"{NAME}.app", f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    return Path(shutil.make_archive(str(stem), "zip" if system == "windows" else "gztar", built, NAME))


def main() -> None:
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        built, work = Path(folder, "built"), Path(folder, "work")
        spec = str(HERE / "neuron-park.spec")
        PyInstaller.__main__.run([spec, f"--distpath={built}", f"--workpath={work}", "--log-level=WARN"])
        archive = pack(built)
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB")
    if megabytes > LARGEST_MB:
        sys.exit(f"That is more than {LARGEST_MB} MB.")


if __name__ == "__main__":
    main()
