"""A checksum of the extension's sources, by which a build is known to be out of date.

The build runs this file alone, so it imports nothing from the package.
"""

import os
from zlib import crc32

_KINDS_BY_FOLDER = {
    "csrc": (".c", ".h"),
    "csrc/engine": (".c", ".h"),
    "csrc/python": (".c", ".h", ".py"),
    "pycards/bots": (".inc",),
}


def checksum(root: str) -> int:
    total = 0
    for folder, kinds in _KINDS_BY_FOLDER.items():
        for name in sorted(os.listdir(f"{root}/{folder}")):
            if name.endswith(kinds):
                with open(f"{root}/{folder}/{name}", "rb", buffering=0) as file:
                    total = crc32(file.read(), total)
    return total
