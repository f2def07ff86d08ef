"""Listing and fetching dictionaries."""

from xling.resources import catalogue


def fetch(*names: str) -> None:
    for entry in catalogue.entries():
        if entry.file.url and not entry.file.installed:
            entry.file.fetch()
