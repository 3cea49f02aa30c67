"""Stops a request that imports a module which the browser has yet to download. This module runs in the worker."""

import sys


class NotDownloaded(BaseException):
    """Not an `ImportError`, which the importer might catch, and go on another way."""


class _LastFinder:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        raise NotDownloaded(name)


def expect_more(_: str) -> None:
    """From now on, a module that is not found raises `NotDownloaded`."""
    sys.meta_path.append(_LastFinder)


def expect_no_more(_: str) -> None:
    sys.meta_path.remove(_LastFinder)
