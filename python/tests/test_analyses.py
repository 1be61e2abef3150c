"""Each analysis reaches the right entry point and reads its result, against SciPy or the definition."""

import ctypes
import math
import pickle

import midq
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy import stats

NORMAL, UNIFORM = midq.Model("normal"), midq.Model("uniform")


@pytest.mark.parametrize(
    "model, law",
    [
        (midq.Model("normal", 3, 2), stats.norm(3, 2)),
        (midq.Model("weibull", 1, 2, 1.5), stats.weibull_min(1.5, 1, 2)),
        (midq.Model("beta", 0, 4, 2, 5), stats.beta(2, 5, 0, 4)),
    ],
)
def test_models(model, law):
    points = np.array([[1.5, 2], [2.5, 3]]).T
    for ours, theirs in (model.cdf, law.cdf), (model.survival, law.sf), (model.density, law.pdf):
        assert_allclose(ours(points), theirs(points))
    assert model.quantile(0.25) == approx(law.ppf(0.25)) == model.quartiles().q1
    assert model.interval(0.1) == approx(law.interval(0.9))
    assert model.loss(3, 2) == approx(law.cdf(3) - law.cdf(2))
    assert stats.kstest(midq.draw(model, 2000, seed=1), law.cdf).pvalue > 1e-3


def test_bad_models():
    for model, message in (midq.Model("gauss"), "one of beta"), (midq.Model("normal", 0, -1), "parameter"):
        with pytest.raises(midq.Error, match=message):
            model.cdf(0)


def test_counts_and_weights(dtype):
    values, counts = np.array([5, 1, 3], dtype), [1, 2, 5]
    expanded = np.repeat(values, counts)
    for sample in midq.Sample(expanded), midq.Sample(values, counts=counts), midq.Sample(values, weights=counts):
        for each in sample, pickle.loads(pickle.dumps(sample)):
            assert each.quantile([0.25, 0.5], "left").tolist() == [1, 3]
            assert (each.mean(), each.variance()) == approx((expanded.mean(), expanded.var()))
            assert (each.cdf(3), each.cdf(2.5), each.mid_cdf(3)) == (7 / 8, 2 / 8, 4.5 / 8)
    assert midq.Sample(values, weights=counts).quantile([0.25, 0.5]).tolist() == [1, 3]
    with pytest.raises(midq.Error, match="sample size"):
        midq.Sample(values, weights=counts).quantile(0.5, "linear")
    for bad in [1, -1, 1], [1, 0.5, 1], [1, 1]:
        with pytest.raises(ValueError):
            midq.Sample(values, counts=bad)


def test_a_sample_owns_its_values():
    data = np.array([3.0, 1.0, 2.0])
    sample = midq.Sample(data)
    midq.quartiles(data)
    assert data.tolist() == [3, 1, 2]
    data[:] = 0
    assert sample.quantile(0.5) == 2


def test_shape(random):
    data = random.normal(10, 2, 2000)
    q1, q2, q3 = np.quantile(data, [0.25, 0.5, 0.75], method="hazen")
    for found in midq.quartiles(data), midq.quartiles(midq.Sample(data)):
        assert found[:5] == approx((q1, q2, q3, (q1 + q3) / 2, 2 * (q3 - q1)))
        assert (found.left_tail, found.right_tail) == ("medium", "medium")
    middles, ordered = (np.arange(2000) + 0.5) / 2000, np.sort(data)
    assert_allclose(midq.qq_curve(data), [stats.norm.ppf(middles), ordered])
    assert_allclose(midq.quartile_curve(data), [middles, (ordered - (q1 + q3) / 2) / (2 * (q3 - q1))])
    band = midq.confidence_band(data, "logistic")
    assert_allclose(band.x, stats.logistic.ppf(middles))
    assert np.all(band.lower <= ordered) and np.all(ordered <= band.upper) and band.lower[1000] > 9.5
    assert midq.linear_scale(data) == approx(np.abs(data - data[:, None]).mean() / 4)
    assert midq.normal_scale(data) == approx(2, rel=0.05)
    assert midq.normality(np.exp(data)) < midq.normality(data) < 0
    assert midq.tail_exponent(data**2 / random.random(2000), "right") > 1.5 > midq.tail_exponent(data, "left")


def test_loss(dtype):
    data = np.arange(10, dtype=dtype)
    assert midq.loss(data, 7, 2) == midq.loss(midq.Sample(data), 2.5, 6.5) == 0.4
    assert midq.quantile_loss(data, 8, 0.5) == 0.3
    assert midq.rank_error(data, 7.5, 0.5) == approx(0.3)


def test_intervals(random):
    data = random.normal(size=200)
    peer = stats.quantile_test(data, q=0.5, p=0.75)
    interval = midq.quantile_interval(data, 0.75)
    assert interval[:2] == tuple(peer.confidence_interval()) and 0.95 <= interval.coverage < 0.98
    assert midq.quantile_test(data, 0.75, 0.5).two_sided == approx(peer.pvalue)
    assert midq.quantile_interval([1, 2, 3], 0.5)[:2] == (-math.inf, math.inf)
    for given in data, midq.Sample(data):
        assert midq.mean_interval(given, 0.1) == approx(tuple(stats.ttest_1samp(data, 0).confidence_interval(0.9)))
    assert midq.standard_error(data, 0.5) == approx(math.sqrt(math.pi / 2 / 200), rel=0.3)


def test_fits():
    middles = (np.arange(1000) + 0.5) / 1000
    normal, weibull = stats.norm.ppf(middles, 5, 2), stats.weibull_min.ppf(middles, 1.5, 0, 3)
    found = midq.fit(normal, "normal")
    assert found.model[:3] == ("normal", approx(5), approx(2, rel=0.01))
    assert_allclose(found.unit_covariance, [[4, 0], [0, 2]], atol=0.2)
    assert midq.fit(normal, midq.Model("normal", 0, 7), "location").model[1:3] == approx((5, 7))
    assert midq.fit(weibull, "exponential").unit_covariance is None
    assert midq.fit_shapes(weibull, "weibull").model.shape == approx(1.5, rel=0.01)
    ranking = midq.rank_families(weibull)
    assert len(ranking) == 10 and ranking[0].model.family == "weibull"
    for target in normal, midq.Model("normal", 5, 2):
        assert midq.closest(target, "normal", levels=[(0.1, 0.9)]).model[1:3] == approx((5, 2), rel=0.01)


def test_comparison(random):
    first, second = random.integers(0, 50, 300).astype(np.int16), random.normal(30, 9, 200).astype(np.float32)
    assert midq.wasserstein(first, second) == approx(stats.wasserstein_distance(first, second))
    assert midq.pp_summary(first, second).area == approx(stats.mannwhitneyu(first, second).statistic / 60_000)
    assert_allclose(midq.pp_curve([1, 3], [2, 3]), [[0, 0.5, 0.5, 1], [0, 0, 0.5, 1]])
    assert_allclose(midq.pp_curve([1, 3], [2, 3], pooled=True).x, [0, 0.25, 0.5, 1])
    assert_allclose(midq.pp_curve(UNIFORM, [0.2, 0.6]), [[0, 0.2, 0.6, 1], [0, 0.25, 0.75, 1]])
    assert midq.distance([1, 2], [3, 4]) == (0.5, 0.5)
    assert midq.distance([1, 2], [3, 4], levels=(0, 0.25)).integral == 0.125
    assert midq.distance(UNIFORM, [0.5]) == midq.distance([0.5], UNIFORM) == approx((0.5, 0.25))
    assert midq.distance(NORMAL, midq.Model("normal", 1)).sup == approx(2 * stats.norm.cdf(1) - 1)


def test_drift(random):
    before, after = random.normal(size=3000), random.normal(0.5, 1, 3000)
    truth = stats.ks_2samp(before, after).statistic
    assert midq.drift(before, after, 0.1).distance == approx((truth, truth))
    for early in before, midq.Summary(before, capacity=128):
        for late in after, midq.Summary(after, capacity=128):
            found = midq.drift(early, late, 0.1)
            assert found.distance.lower - 1e-12 <= truth <= found.distance.upper + 1e-12
            assert (found.verdict, found.direction, found.shift_direction) == ("drifted", "up", "up")
    assert midq.drift(after, before, 0.5)[::3][:2] == ("not_drifted", "down")


@pytest.mark.parametrize("first", [np.asarray, midq.Summary])
@pytest.mark.parametrize("second", [np.asarray, midq.Summary])
def test_the_same_readings_as_singles_and_doubles_have_not_drifted(first, second):
    doubles = np.repeat([0.1, 0.3], 50)
    for early, late in (doubles, doubles.astype(np.float32)), (doubles.astype(np.float32), doubles):
        found = midq.drift(first(early), second(late), 0.1)
        assert (found.verdict, found.distance, found.shift) == ("not_drifted", (0, 0), (0, 0))
        assert midq.drift(first(early), second(late + 1), 0.1).direction == "up"


def test_doubles_are_rounded_to_compare_with_singles():
    singles = np.repeat(np.float32([0.1, 0.3]), [70, 30])
    assert midq.pp_summary(singles, np.repeat([0.1, 0.3], [70, 30])).area == approx(0.5)


def test_one_outlier_is_no_shift():
    before, after = np.arange(100.0), np.append(np.arange(99.0), 1e6)
    assert midq.drift(before, after, 0.1).shift == (0, 0)
    assert midq.drift(before, after, 0.1, levels=(0, 1)).shift.lower == 1e6 - 99


def test_p_values(random):
    first, second = random.normal(size=60), random.normal(0.5, 1, 40)
    found = midq.two_sample_test(first, second)
    assert found.shift.greater == approx(stats.mannwhitneyu(second, first, alternative="greater").pvalue)
    assert found.any_difference == approx(stats.kstwobign.sf(stats.ks_2samp(first, second).statistic * math.sqrt(24)))
    assert midq.normality_test(np.exp(first)) < 1e-3 < midq.normality_test(first.round())


def test_ties_and_thin_tails():
    readings = midq.Sample([511, 512, 513, 514], counts=[55, 601, 336, 8])
    # The mid-median and its standard error by the delta method.
    assert midq.standard_error(readings, 0.5) == approx(0.0179, rel=0.05)
    assert midq.mid_interval(readings, 0.5) == approx((512.273, 512.343), abs=0.003)
    with pytest.raises(midq.Error, match="more values"):
        midq.standard_error(np.arange(100), 0.99)
    assert midq.Sample([1, 2], weights=[1, 1e-20]).survival(1) == 1e-20


def test_identify():
    normal = stats.norm.ppf((np.arange(1000) + 0.5) / 1000, 5, 2)
    found = midq.identify(normal)
    assert found.suitable[0].model[:3] == ("normal", approx(5, rel=0.01), approx(2, rel=0.01))
    assert "cauchy" in [fit.model.family for fit in found.unsuitable] and found.normal_with_outliers is None
    assert midq.identify([*normal, 40, 55]).normal_with_outliers[1:3] == approx((5, 2), rel=0.01)


def test_galtons_example(random):
    x, noise = random.normal(size=(2, 100_000))
    dependence = pickle.loads(pickle.dumps(midq.Dependence(x, 0.9 * x + math.sqrt(0.19) * noise)))
    assert_allclose(dependence.quantile(2, [0.05, 0.5, 0.95]), [1.08, 1.8, 2.52], atol=0.05)


def test_dependence(random):
    x = random.integers(-100, 100, 3000)
    y = x**2 + random.normal(0, 300, 3000)
    matrix = midq.correlations(x, y, 2)
    assert matrix[0, 0] == approx(stats.spearmanr(x, y).statistic) and matrix[0, 1] > 0.9 > abs(matrix[1, 0])
    dependence = pickle.loads(pickle.dumps(midq.Dependence(x, y, classes=5)))
    assert dependence.quantile(0, 0.5) < 1000 and dependence.quantile(-95, 0.5) > 6000
    densities = dependence.density(95, [0.1, 0.3, 0.5, 0.7, 0.9])
    assert densities.mean() == approx(1) and densities.argmax() == 4 and densities[0] < 0.01
    for call in midq.correlations, midq.Dependence:
        with pytest.raises(midq.Error, match="lengths"):
            call(x, y[1:])


def test_draws(dtype):
    data = np.array([7, 9], dtype)
    for source in data, midq.Sample(data):
        draws = midq.draw(source, 100, seed=3)
        assert draws.dtype == dtype and set(draws.tolist()) == {7, 9}
        assert_array_equal(draws, midq.draw(source, 100, seed=3))
        assert not np.array_equal(midq.draw(source, 100), midq.draw(source, 100))


def seven_in_ten(rate):
    return 7 * math.log(rate) + 3 * math.log(1 - rate)


def test_posteriors():
    law = stats.beta(8, 4)
    compiled = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, ctypes.c_double)(lambda _, rate: seven_in_ten(rate))
    for likelihood in seven_in_ten, compiled:
        draws = midq.draw_posterior(UNIFORM, likelihood, seven_in_ten(0.7), 1000, seed=5)
        assert stats.kstest(draws, law.cdf).pvalue > 1e-3
        assert_allclose(midq.posterior_quantile(UNIFORM, likelihood, [0.1, 0.9]), law.ppf([0.1, 0.9]), atol=1e-4)
    with pytest.raises(midq.Error, match="tries"):
        midq.draw_posterior(UNIFORM, seven_in_ten, 50, 1, max_tries=100)


def test_an_exception_in_a_callback_ends_the_run():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        midq.draw_posterior(UNIFORM, interrupted, 0, 10)
    with pytest.raises(TypeError):
        midq.simulate_loss(NORMAL, 0.5, lambda sample: None, 5)


def test_simulated_loss():
    # One draw lies at a uniform probability, on average a quarter from the median's.
    found = midq.simulate_loss(NORMAL, 0.5, midq.median, 1, repeats=2000, seed=1)
    assert abs(found.mean - 0.25) < 4 * found.standard_error < 0.02
