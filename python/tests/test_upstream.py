"""NumPy's and pandas' own tests of quantiles and rolling medians, with midq in their place."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

# Those that fail by design, beside those that the adapter skips. docs/python.md lists the differences.
NUMPY_DIFFERENCES = {
    "test_subclass": "a subclass is read as a plain array",
    "test_subclass2": "a subclass is read as a plain array",
    "test_quantile_gh_29003_Fraction": "the answer is a float, not a Fraction",
    "test_nan_q": "the error has other words",
    "test_inf_zeroes_err": "the error has other words",
    "test_quantile_weights_raises_negative_weights": "the error has other words",
}
PANDAS_DIFFERENCES = {
    "test_invalid_quantile_value": "the error has other words",
    "test_rolling_quantile_param": "the error has other words",
}


@pytest.mark.parametrize(
    "modules, differences, least",
    [
        (["numpy.lib.tests.test_function_base", "numpy.lib.tests.test_nanfunctions"], NUMPY_DIFFERENCES, 450),
        (["pandas.tests.window"], PANDAS_DIFFERENCES, 650),
    ],
    ids=["numpy", "pandas"],
)
def test_only_the_deliberate_differences_fail(tmp_path, modules, differences, least):
    options = ["-q", "--tb=line", "-p", "adapter", "--junit-xml=report.xml", "-k", "quantile or percentile or median"]
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    command = [sys.executable, "-m", "pytest", *options, "--pyargs", *modules]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=False)
    cases = list(ElementTree.parse(tmp_path / "report.xml").iter("testcase"))
    failed = {case.get("name").partition("[")[0] for case in cases if any(part.tag != "skipped" for part in case)}
    assert failed == set(differences)
    assert sum(len(case) == 0 for case in cases) >= least
