"""Builds the C extension. Everything else about the package is in pyproject.toml."""

import re
import sys
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext


class FreshBuild(build_ext):
    """Deletes the last build first, so that a failed compile cannot pass for a good one."""

    def run(self) -> None:
        # Python run in a clone imports the source folder, so that needs the extension too.
        self.inplace = True
        for folder in Path(self.build_lib), Path():
            for pattern in ("pycards/_native*.so", "pycards/_native*.pyd"):
                for stale in folder.glob(pattern):
                    stale.unlink()
        super().run()

    def get_ext_filename(self, fullname: str) -> str:
        name: str = super().get_ext_filename(fullname)  # type: ignore[no-untyped-call]
        # Python 3.15 adds the platform to the name, under which older ones would not find it.
        return re.sub(r"\.abi3-[^.]+", ".abi3", name)


# The extension's safety rests on CPython's locking and reference counts.
is_cpython = sys.implementation.name == "cpython"
has_stable_abi = is_cpython and not sysconfig.get_config_var("Py_GIL_DISABLED")
# A build is safe on the Python whose headers made it and on later ones, but not on earlier ones.
oldest_python = f"cp3{sys.version_info.minor}"

setup(
    cffi_modules=["csrc/python/build.py:ffi"] if is_cpython else [],
    cmdclass={"build_ext": FreshBuild},
    options={"bdist_wheel": {"py_limited_api": oldest_python}} if has_stable_abi else {},
)
