"""Compiles a copy of the file in a scratch folder, so that nothing is written elsewhere."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .cases import FUNCTIONS, OPTIONAL
from .other_header import differences

HERE = Path(__file__).parent
CSRC = HERE.parents[2] / "csrc"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g", "-O0"]
WARNINGS = ["-Wall", "-Wextra", "-Werror=implicit-function-declaration"]
AS_LIBRARY = ["-w", "-Dmain=mainOfCardFile"]  # the warnings are given once, and main is ours


class BuildError(Exception):
    """Holds what the compiler or linker said, and any signs of another card.h."""

    def __init__(self, said: str, differences: Sequence[str] = ()) -> None:
        super().__init__(said)
        self.differences = differences


class CardFile:
    """A card.c, compiled once for the compiler's warnings and the names that it defines."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.folder = folder
        # Beside the original there may be another card.h, which the compiler would prefer.
        self.copy = folder / "source" / path.name
        self.copy.parent.mkdir(parents=True)
        shutil.copyfile(path, self.copy)

        # Some mistakes, such as too small a block, come to light only with optimization.
        # Inlining would repeat a warning for each caller.
        # Position-independent code would keep constant tables of pointers among the variables.
        flags = "-O2", "-fno-inline", "-fno-pic"
        try:
            self.warnings = self._compile(folder / "plain.o", *flags, *WARNINGS)
        except BuildError as error:
            found = differences(self._syntax_errors(), CSRC / "card.h", path.with_name("card.h"))
            raise BuildError(str(error), found) from None
        symbols = self._symbols(folder / "plain.o")
        self.functions = [name for kind, name in symbols if kind == "T"]
        self.variables = [name for kind, name in symbols if kind in "bBCdD"]
        self.missing = [name for name in FUNCTIONS if name not in [*self.functions, OPTIONAL]]

    def link_driver(self) -> Path:
        watch = ["-include", str(HERE / "watch.h")]
        watched, list_c = self.folder / "watched.o", self.folder / "list.o"
        self._compile(watched, *AS_LIBRARY, *SANITIZERS, *watch)
        # A file that began as ours takes its nodes from list.c.
        self._cc(*SANITIZERS, *watch, "-c", CSRC / "list.c", "-o", list_c)
        sources = [HERE / "driver.c", self._stand_ins()]
        return self._link("driver", *SANITIZERS, *sources, watched, list_c)

    def link_stopwatch(self) -> Path:
        library = [CSRC / "list.c", CSRC / "scatter.c"]
        optimized = self.folder / "optimized.o"
        self._compile(optimized, *AS_LIBRARY, "-O3")
        return self._link("stopwatch", "-O3", HERE / "stopwatch.c", optimized, *library)

    def _syntax_errors(self) -> str:
        """With a blank for each header that is missing, at which the compiler would stop."""
        blanks = self.folder / "blanks"
        blanks.mkdir()
        for name in re.findall(rb'#\s*include\s*"(\w{1,99}\.h)"', self.copy.read_bytes()):
            (blanks / name.decode()).touch()
        folders = "-idirafter", str(self.path.parent), "-idirafter", str(blanks)
        try:
            return self._compile(self.folder / "none.o", "-w", "-fsyntax-only", *folders)
        except BuildError as error:
            return str(error)

    def _stand_ins(self) -> Path:
        """Defines the functions that the file lacks, so that its others can be checked."""
        absent = [name for name in FUNCTIONS if name not in self.functions]
        lines = ["#include <stdio.h>", "#include <stdlib.h>"]
        for name in absent:
            lines.append(f'void {name}(void) {{ fputs("\\nLACKS {name}\\n", stderr); abort(); }}')
        source = self.folder / "stand_ins.c"
        source.write_text("\n".join(lines), encoding="utf-8")
        return source

    def _compile(self, target: Path, *flags: str) -> str:
        headers = ["-include", str(CSRC / "card.h"), "-idirafter", str(self.path.parent)]
        return self._cc(*flags, *headers, "-x", "c", "-c", self.copy, "-o", target)

    def _link(self, name: str, *arguments: str | Path) -> Path:
        program = self.folder / name
        self._cc(*arguments, "-lm", "-o", program)
        return program

    def _symbols(self, target: Path) -> list[tuple[str, str]]:
        """Each one's kind and name. macOS puts _ before a name, and gcc a number after some."""
        rows = [line.split() for line in self._run("nm", target).splitlines()]
        return [(row[-2], re.sub(r"^_|\.\d+$", "", row[-1])) for row in rows]

    def _cc(self, *arguments: str | Path) -> str:
        return self._run(*shlex.split(os.environ.get("CC", "cc")), f"-I{CSRC}", *arguments)

    def _run(self, *command: str | Path) -> str:
        try:
            done = subprocess.run(
                command,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env={**os.environ, "LC_ALL": "C"},  # other_header.py reads English
                check=False,
            )
        except FileNotFoundError:
            raise BuildError(f"There is no {command[0]}. Install gcc or clang.") from None
        said = (done.stdout + done.stderr).replace(str(self.copy), str(self.path))
        if done.returncode:
            raise BuildError(said)
        return said
