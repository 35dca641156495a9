import runpy
import shlex
import shutil
import sysconfig

import pytest
from helpers import ROOT, output_of

FLAGS = [
    *("-fPIC", "-w", "-finstrument-functions"),
    *("-D_CFFI_NO_LIMITED_API", "-DPYCARDS_SPARE_NODES=2048"),
    "-DPYCARDS_CHECKSUM=0",  # the copy has no sources beside it to check
    *(f"-I{ROOT / 'csrc'}", f"-I{sysconfig.get_path('include')}"),
]


@pytest.fixture(scope="session")
def build_with(tmp_path_factory):
    """Builds a copy of the package on a given card.c, and returns the folder to import it from.

    Its extension reports every C function that it enters, to trace.c.
    """
    folder = tmp_path_factory.mktemp("package")
    shutil.copytree(ROOT / "pycards", folder / "pycards", ignore=shutil.ignore_patterns("*.so"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        runpy.run_path("csrc/python/build.py")["ffi"].emit_c_code(str(folder / "native.c"))

    sources = [folder / "native.c", ROOT / "tests/c/trace.c", *ROOT.glob("csrc/**/*.c")]
    sources.remove(ROOT / "csrc/card.c")
    compiler = shlex.split(sysconfig.get_config_var("CC"))
    objects = [folder / f"{number}.o" for number in range(len(sources))]
    for source, target in zip(sources, objects, strict=True):
        output_of([*compiler, *FLAGS, "-c", source, "-o", target])

    def build(card_c, *flags):
        linker = shlex.split(sysconfig.get_config_var("LDSHARED"))
        extension = folder / "pycards/_native.so"
        output_of([*linker, *FLAGS, *flags, card_c, *objects, "-o", extension])
        return folder

    return build
