"""Where a command's result goes: to a file that it may write, or to standard output."""

from pathlib import Path

from warroom.engine.errors import WarroomError
from warroom.files.text import write_bytes


def named_file(path: Path | None) -> Path | None:
    """None stands for standard output, which may also be asked for as `-`."""
    return None if str(path) == "-" else path


def refuse_pdf(path: Path | None) -> None:
    if path and path.suffix.casefold() == ".pdf":
        raise WarroomError(f"{path}: Write a .html file, and print that to PDF from a browser.")


def claim(path: Path, force: bool) -> None:
    """Refuses a file that may not be written, before any long work for it."""
    if path.is_dir():
        raise WarroomError(f"{path}: This is a folder. Name a file in it.")
    if path.is_file() and not force:
        raise WarroomError(f"{path}: This file exists. Name another, or add --force to replace it.")
    if not path.parent.is_dir():
        raise WarroomError(f"{path}: There is no such folder. Make it, or name another.")


def write_new(path: Path, data: bytes, force: bool) -> None:
    claim(path, force)
    write_bytes(path, data)
