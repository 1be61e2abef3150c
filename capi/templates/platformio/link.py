"""Links the archive that suits the board. PlatformIO runs this in the library's folder."""

import re
import subprocess
import sys
from pathlib import Path

from SCons.Script import Import

Import("env")
env = globals()["env"]

compiler = [str(word) for word in env.subst_list("$CC $CFLAGS $CCFLAGS")[0]]
probe = subprocess.run([*compiler, "-E", "target.c"], env=env["ENV"], capture_output=True, text=True, check=False)
answer = re.search(r'compiles for: ([^"]+)', probe.stderr)
if not answer:
    sys.exit(f"midq could not ask the compiler for its target:\n{probe.stderr}")

archives = Path("lib").resolve()
if not (archives / answer[1]).is_dir():
    present = ", ".join(sorted(folder.name for folder in archives.iterdir()))
    sys.exit(f"The compiler makes code for {answer[1]}, but this copy of midq has archives only for {present}.")
env.Append(LIBPATH=[str(archives / answer[1])], LIBS=["midq"], LINKFLAGS=["-Wl,--gc-sections"])
