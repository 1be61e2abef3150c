"""Every method of the Rust crate has a Python name, and every name has its types and its place in the manual."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import midq

ROOT = Path(__file__).parents[2]

# The crate's public functions that the binding does not call, by what does their job in Python.
OTHERWISE = {
    "median": "median Window::median",
    "quantile": "select select_many select_read_only quantile_read_only quantiles_read_only Lanes::skipping_nans",
    "running_quantile": "Window::filter_in_place Window::left_median Window::push_left_median",
    "hampel": "Window::push_hampel",
    "Sample": "sort_with_scratch",
    "Sample.mid_cdf": "mid_transform Window::position Window::position_ratio",
    "Sample.quantile_from_top": "mapped_quantile",
    "Summary.knots": "SummaryIn::knot_count SummaryIn::outline",
    "Summary.movement": "SummaryIn::movement_since_bare SummaryIn::movement_since_payload",
    "Summary.to_bytes": "SummaryIn::encoded_len",
    "Model": "Model::placed",
    "conditional_quantile": "conditional_quantile",
    "Dependence.density": "Conditional::tiles",
    "draw_by_rejection": "Simulation::through_comparison",
    "drift": "kolmogorov_smirnov",
    "health": "Period::fault",
    "mean_interval": "MeanConfidence::from_moments",
    "outliers": "QuartileSummary::is_outlier",
    "pivot_interval": "Bisection::is_done Bisection::report Bisection::solve",
    "series_density": "Scores::at",
    "only for chips without floats": "mad_fixed quantile_fixed_read_only trimmed_mean_fixed winsorised_mean_fixed",
    "no statistic": """Atom::middle GridPosterior::largest_cell Levels::length Product::ceil Sample::as_mut_slice
        Simulation::progress SummaryIn::borrowed Tail::both for_each_kernel""",
}


def sources(folder):
    return [path.read_text() for path in (ROOT / folder).rglob("*.rs") if "ffi" not in path.parts]


def public_functions():
    """The functions that modules export, and the methods of the types that they export."""
    code = re.sub(r"//.*", "", "\n".join(sources("src")))
    exported = set(re.findall(r"\w+", " ".join(re.findall(r"^pub use ([^;]*);", code, re.MULTILINE))))
    modules = re.findall(r"^pub mod (\w+);", code, re.MULTILINE)
    roots = [
        path for name in modules for glob in (f"{name}.rs", f"{name}/mod.rs") for path in ROOT.glob(f"src/**/{glob}")
    ]
    roots = "\n".join(path.read_text() for path in roots if "ffi" not in path.parts)
    exported |= set(re.findall(r"^pub (?:const fn|fn|struct|enum|trait) (\w+)", roots, re.MULTILINE))
    found = set(re.findall(r"^pub (?:const )?fn (\w+)", code, re.MULTILINE)) & exported
    for owner, body in re.findall(r"^impl(?:<.*?>)? (\w+)[^{]*\{\n((?s:.*?))^\}", code, re.MULTILINE):
        if owner in exported:
            found |= {f"{owner}::{name}" for name in re.findall(r"^    pub (?:const )?fn (\w+)", body, re.MULTILINE)}
    return found


def test_every_method_is_called_by_the_binding_or_done_otherwise():
    binding = re.sub(r"//.*|\bfn \w+", "", "\n".join(sources("python/native")))
    called = set(re.findall(r"(?:::|\.)(\w+)|(\w+)\(", binding))
    called = {name for pair in called for name in pair}
    functions = public_functions()
    assert {"penalised_loss", "best_points", "SummaryIn::mean_bounds", "Fleet::judge"} <= functions
    uncalled = {function for function in functions if function.rpartition(":")[2] not in called}
    assert uncalled == {function for functions in OTHERWISE.values() for function in functions.split()}


def test_the_other_ways_exist():
    for name in filter(lambda name: " " not in name, OTHERWISE):
        owner, _, method = name.partition(".")
        assert owner in midq.__all__ and (not method or hasattr(getattr(midq, owner), method))


def test_every_native_name_is_public_or_used_by_the_package():
    package = "\n".join(path.read_text() for path in Path(midq.__file__).parent.glob("*.py"))
    assert [name for name in midq._native.__all__ if not re.search(rf"\b{name}\b", package)] == []


def test_the_stubs_agree_with_the_extension(tmp_path):
    (tmp_path / "allowed").write_text("midq._native.__all__\n")
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-dask.*]\nfollow_imports = skip\n")
    options = ["--allowlist", "allowed", "--mypy-config-file", "mypy.ini"]
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "midq._native", *options], cwd=tmp_path, check=True)


def test_the_manual_has_every_name():
    page = runpy.run_path(ROOT / "python/reference.py")["page"]()
    assert (ROOT / "docs/python-reference.md").read_text() == page, "run python/reference.py"
    guide = (ROOT / "docs/python.md").read_text()
    calls = [name for name in midq.__all__ if name != "MethodName"]
    assert [name for name in calls if not re.search(rf"`(midq\.)?{name}\b", guide)] == []
