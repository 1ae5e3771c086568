"""A Beam file system like an object store: bucket://a/b is one flat file in the folder $BUCKET.

So a path of this kind that is handed to the operating system finds nothing.
"""

import os
import posixpath
from pathlib import Path
from urllib.parse import quote, unquote

from apache_beam.io.filesystem import FileMetadata, FileSystem


def _stored(url):
    return Path(os.environ["BUCKET"], quote(url, safe=""))


class BucketFileSystem(FileSystem):
    @classmethod
    def scheme(cls):
        return "bucket"

    def join(self, basepath, *paths):
        return posixpath.join(basepath, *paths)

    def split(self, path):
        return posixpath.split(path)

    def has_dirs(self):
        return False

    def _list(self, dir_or_prefix):
        for entry in list(os.scandir(os.environ["BUCKET"])):
            if unquote(entry.name).startswith(dir_or_prefix):
                try:
                    yield FileMetadata(unquote(entry.name), entry.stat().st_size)
                except FileNotFoundError:
                    continue

    def create(self, path, *_, **__):
        return _stored(path).open("wb")

    def open(self, path, *_, **__):
        return _stored(path).open("rb")

    def rename(self, source_file_names, destination_file_names):
        for source, destination in zip(source_file_names, destination_file_names, strict=True):
            _stored(source).replace(_stored(destination))

    def exists(self, path):
        return _stored(path).exists()

    def delete(self, paths):
        for path in paths:
            for file in list(self._list(path)):
                _stored(file.path).unlink()

    def _unused(self, *_):
        raise NotImplementedError

    mkdirs = copy = size = last_updated = checksum = metadata = _unused
