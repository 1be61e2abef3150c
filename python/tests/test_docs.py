"""The examples in the manual, and the Dask example on worker processes."""

import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import midq
import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", ["docs/python.md", "docs/cluster.md", "python/DESCRIPTION.md"])
def test_python_examples(page):
    assert blocks(page, "python")
    exec("\n".join(blocks(page, "python")), {})  # noqa: S102


@pytest.mark.parametrize("page", ["docs/python.md", "docs/cluster.md"])
def test_commands_print_what_the_page_shows(page):
    """`python/check` has done the installing."""
    (commands,), (shown,) = blocks(page, "sh"), blocks(page, "text")
    (command,) = (line for line in commands.splitlines() if "pip install" not in line)
    command = f'"{sys.executable}"' + command.removeprefix("python")
    assert shown in subprocess.run(command, shell=True, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_package_has_the_version_of_the_header():
    assert midq.__version__ == importlib.metadata.version("midq")
    assert midq.kernel_name() in ("avx512", "avx2", "neon", "scalar")
