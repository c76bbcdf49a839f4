"""Keeps compiled templates in the cache, since compiling them takes longer than a small site."""

import os
from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket

from referee.base.cache import cache_folder


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """A cache that is damaged, or that cannot be written, only costs time."""

    def __init__(self, settings_file: str) -> None:
        super().__init__(str(cache_folder() / "templates"), "%s")
        self._origin = f"{jinja2.__version__} {os.stat(settings_file).st_mtime_ns}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._origin + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            os.makedirs(self.directory, exist_ok=True)
            super().dump_bytecode(bucket)
