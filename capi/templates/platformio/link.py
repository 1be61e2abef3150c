"""Links the archive that suits the board. PlatformIO runs this in the library's folder."""

import re
import subprocess
from pathlib import Path

from SCons.Script import Import

Import("env")
env = globals()["env"]

compiler = [str(word) for word in env.subst_list("$CC $CFLAGS $CCFLAGS")[0]]
compiler += [f"-DMIDQ_CHIP_{chip}" for chip in re.findall(r"xtensa-(esp32[a-z0-9]*)", Path(compiler[0]).name)]
probe = subprocess.run([*compiler, "-E", "target.c"], env=env["ENV"], capture_output=True, text=True, check=False)
answer = re.search(r'compiles for: ([^"]+)', probe.stderr)
archives = Path("lib").resolve()

if answer and (archives / answer[1]).is_dir():
    env.Append(LIBPATH=[str(archives / answer[1])], LIBS=["midq"], LINKFLAGS=["-Wl,--gc-sections"])
else:
    present = ", ".join(sorted(folder.name for folder in archives.iterdir()))
    target = answer[1] if answer else f"something unknown ({probe.stderr.strip()})"
    problem = f"The compiler makes code for {target}, but this copy of midq has archives only for {present}."
    # This script also runs for a project's boards that do not use midq, so only a link with it may fail.
    refusal = env.Action(lambda target, source, env: problem, "Choosing midq's archive")
    env.Append(LIBS=env.Command("$BUILD_DIR/midq/libmidq.a", [], refusal))
