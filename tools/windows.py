"""Builds a zip for 64-bit Windows that runs by double-click, with no Python, network or administrator.

    python tools/windows.py [FILE.zip]

It runs on any system that has micromamba and uv. The Python in it is conda-forge's.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
PYTHON = "3.11"
_NOT_NEEDED = (
    "conda-meta", "etc", "include", "libs", "share", "Scripts", "Tools", "Library/include", "Library/lib",
    "Library/share", "Lib/test", "Lib/idlelib", "Lib/tkinter", "Lib/ensurepip", "Lib/site-packages/bin",
)  # fmt: skip
# These come with conda-forge's Python, and a table uses none of them.
_UNUSED_PACKAGES = ("pip", "setuptools", "wheel", "packaging", "tk")
_PUBLIC_DOMAIN = "blessing"  # what SQLite has in place of a licence
_CARRIED_BY_WHEELS = {
    "win-64": "libwinpthread",
    "linux-64": "aom cairo fontconfig freetype harfbuzz lcms2 libarchive libexpat libffi libhwy "
    "libjpeg-turbo libpng libtiff libwebp-base libxml2 pixman zlib-ng",
}
"""The wheels of pillow-heif and libvips hold these without their notices. conda-forge's builds have them."""
_RUN = """@echo off
set "PATH=%~dp0python;%~dp0python\\Library\\bin;%PATH%"
"%~dp0python\\python.exe" -I -X utf8 -m companion %*
"""
# With arguments it is the `sobremesa` command, so that advice such as "run `sobremesa doctor`" holds.
_DOUBLE_CLICK = """@echo off
if not "%~1"=="" "%~dp0terminal.cmd" %*
call "%~dp0terminal.cmd" start
if errorlevel 1 pause
"""
_FILES = {
    "Sobremesa.cmd": _DOUBLE_CLICK,
    "terminal.cmd": _RUN,
    "LEEME - README.txt": (
        "Extraé toda la carpeta del zip y hacé doble clic en Sobremesa. El juego se abre en el navegador.\n"
        "Si el firewall de Windows pregunta por Python, permitilo solo si vas a usar celulares o netbooks.\n"
        "Para terminar, cerrá la ventana negra.\n\n"
        "Extract the whole folder from the zip, and double-click Sobremesa. The game opens in the browser.\n"
        "If the Windows firewall asks about Python, allow it only if phones or netbooks are to join.\n"
        "To stop, close the black window. In a terminal, terminal.cmd is the sobremesa command.\n"
    ),
}


def conda_install(prefix: Path, platform: str, *wanted: str) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--always-copy", "--no-pyc", "--platform", platform]
    subprocess.run([*create, "--prefix", prefix, "--channel", "conda-forge", *wanted], check=True)


def packages_in(prefix: Path) -> list[dict[str, Any]]:
    return [json.loads(record.read_text(encoding="utf-8")) for record in prefix.glob("conda-meta/*.json")]


def licence_folder_of(package: dict[str, Any]) -> Path:
    """conda leaves a package's licences in its cache, and does not install them."""
    return Path(package["extracted_package_dir"], "info", "licenses")


def sort_out_packages(python: Path, licences: Path) -> None:
    """Remove conda's unused packages, and copy the licences of the rest."""
    for package in packages_in(python):
        name = package["name"]
        if name in _UNUSED_PACKAGES:
            for file in package["files"]:
                (python / file).unlink(missing_ok=True)
            continue
        texts = licence_folder_of(package)
        if texts.is_dir():
            shutil.copytree(texts, licences / f"{name}-{package['version']}")
        elif package["license"] == _PUBLIC_DOMAIN:
            continue
        elif any(file.endswith((".dll", ".exe", ".pyd")) for file in package["files"]):
            sys.exit(f"conda-forge's {name} has no licence text, so its code cannot be passed on.")


def fetch_missing_notices(licences: Path) -> None:
    """Copy the notices of what the wheels carry. Nothing else is taken from these packages."""
    for platform, names in _CARRIED_BY_WHEELS.items():
        with TemporaryDirectory() as scratch:
            prefix = Path(scratch, "packages")
            conda_install(prefix, platform, "--no-deps", *names.split())
            for package in packages_in(prefix):
                shutil.copytree(licence_folder_of(package), licences / package["name"])


def install_libraries(site_packages: Path) -> None:
    # Unlike pip, uv takes the dependencies that only Windows has.
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    install += ["--target", str(site_packages)]
    subprocess.run([*install, f"{PROJECT}[pcsc]", "typing-extensions"], check=True)
    # The PN532's library is used without Blinka, on which it says that it depends.
    pn532 = PROJECT / "systemd" / "locks" / "readers" / "pn532.txt"
    subprocess.run([*install, "--no-deps", "--requirement", pn532], check=True)


def unlicensed_wheels(site_packages: Path) -> list[str]:
    """Return the libraries that hold compiled code and no licence text."""
    names = []
    for record in site_packages.glob("*.dist-info/RECORD"):
        files = [line.partition(",")[0].lower() for line in record.read_text(encoding="utf-8").splitlines()]
        is_compiled = any(file.endswith((".dll", ".pyd")) for file in files)
        has_licence = any(word in file for file in files for word in ("license", "licence", "copying"))
        if is_compiled and not has_licence:
            names.append(record.parent.name)
    return names


def remove_empty_folders(top: Path) -> None:
    for path in sorted(top.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def build(folder: Path) -> None:
    python = folder / "python"
    site_packages = python / "Lib" / "site-packages"
    conda_install(python, "win-64", f"python={PYTHON}")
    shutil.copytree(PROJECT / "docs" / "licences", folder / "licences")
    sort_out_packages(python, folder / "licences" / "python")
    fetch_missing_notices(folder / "licences" / "wheels")
    install_libraries(site_packages)
    if unlicensed := unlicensed_wheels(site_packages):
        sys.exit(f"These have no licence text, so their code cannot be passed on: {', '.join(unlicensed)}.")
    for part in _NOT_NEEDED:
        shutil.rmtree(python / part, ignore_errors=True)
    for symbols in python.rglob("*.pdb"):
        symbols.unlink()
    remove_empty_folders(python)
    for name, text in _FILES.items():
        encoding = "utf-8-sig" if name.endswith(".txt") else "ascii"
        (folder / name).write_text(text, encoding=encoding, newline="\r\n")
    shutil.copy(PROJECT / "LICENSE", folder / "LICENSE.txt")


if __name__ == "__main__":
    target = Path(sys.argv[1] if len(sys.argv) > 1 else "dist/Sobremesa-windows.zip").resolve()
    if shutil.which("micromamba") is None:
        sys.exit("This needs micromamba on the path, to fetch Python for Windows.")
    with TemporaryDirectory() as scratch:
        build(Path(scratch, "Sobremesa"))
        print(shutil.make_archive(str(target.with_suffix("")), "zip", scratch, "Sobremesa"))
