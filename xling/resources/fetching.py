"""Files that a catalogue names by address and checksum."""

from __future__ import annotations

import importlib.util
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xling import folders
from xling.errors import InputError
from xling.provenance import file_checksum
from xling.writing import write_whole


@dataclass(frozen=True)
class Asset:
    """A file that is inside an installed package, beside its catalogue entry, or downloaded."""

    name: str
    sha256: tuple[str, ...] = ()
    """The accepted checksums: more than one when several revisions circulate."""
    url: str = ""
    member: str = ""
    """When `url` is a zip archive, the name of the file inside it."""
    package: str = ""
    folder: Path | None = None

    @classmethod
    def from_toml(cls, fields: Mapping[str, Any], folder: Path) -> Asset:
        checksums = fields.get("sha256", ())
        return cls(
            fields["name"],
            (checksums,) if isinstance(checksums, str) else tuple(checksums),
            fields.get("url", ""),
            fields.get("member", ""),
            fields.get("package", ""),
            None if "url" in fields or "package" in fields else folder,
        )

    @property
    def path(self) -> Path:
        if self.package:
            # Only the package's files are read; its code is never imported.
            package = importlib.util.find_spec(self.package)
            if package is None or package.origin is None:
                raise InputError(f"The {self.package} package is missing. Run: pip install {self.package}")
            return Path(package.origin).parent / self.name
        return (self.folder or folders.home() / "downloads") / self.name

    @property
    def installed(self) -> bool:
        return self.path.is_file()

    def verify(self, cure: str) -> str:
        """The file's checksum, which must be an accepted one."""
        checksum = file_checksum(self.path)
        if self.sha256 and checksum not in self.sha256:
            raise InputError(f"{self.path} is damaged: its checksum is not the catalogue's. {cure}")
        return checksum

    def fetch(self) -> bool:
        """Download the file, or copy it from the mirror. False when a sound copy was there already."""
        if self.installed and (not self.url or file_checksum(self.path) in self.sha256):
            return False
        if mirror := folders.mirror():
            self.install(self._find_in(mirror))
        else:
            self._download()
        return True

    def install(self, file: Path) -> None:
        """Copy a file into place, or take it out of the maker's archive, if its checksum is right."""
        import zipfile

        with write_whole(self.path) as scratch:
            if self.member and zipfile.is_zipfile(file):
                with zipfile.ZipFile(file) as archive:
                    members = [name for name in archive.namelist() if Path(name).name == self.member]
                    if not members:
                        raise InputError(f"The archive {file.name} does not hold {self.member}.")
                    with archive.open(members[0]) as member:
                        scratch.write_bytes(member.read(_LARGEST_MEMBER))
            else:
                shutil.copyfile(file, scratch)
            if (checksum := file_checksum(scratch)) not in self.sha256:
                raise InputError(
                    f"{file.name} is not the file that the catalogue names: its SHA-256 is {checksum}, "
                    f"not {' or '.join(self.sha256)}. Nothing was installed."
                )

    def _find_in(self, mirror: Path) -> Path:
        if not mirror.is_dir():
            raise InputError(f"XLING_MIRROR is {mirror}, which is not a folder.")
        # Likely files first, so that a large mirror is seldom read whole.
        wanted = Path(self.name)
        files = sorted(
            (file for file in mirror.rglob("*") if file.is_file()),
            key=lambda file: (file.name != wanted.name, file.suffix != wanted.suffix),
        )
        for file in files:
            if file_checksum(file) in self.sha256:
                return file
        raise InputError(f"No file under XLING_MIRROR ({mirror}) has the checksum of {self.name}.")

    def _download(self) -> None:
        import tempfile

        import pooch

        download = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=60)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / Path(self.name).name
            try:
                download(self.url, str(file), None)
            except OSError as error:
                raise InputError(f"Could not download {self.url}: {error}") from error
            self.install(file)


_LARGEST_MEMBER = 256 * 2**20
