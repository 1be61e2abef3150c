"""The rest of Parzen's and Hosseini's methods, against worked values and their definitions."""

import itertools
import math

import midq
import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

A = [9, 10, 11, 21, 26, 48, 56, 60, 60, 99]
B = [1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7]
G, F = [1, 2, 2, 3], [2, 3, 3, 3]
NORMAL, UNIFORM = midq.Model("normal"), midq.Model("uniform")


def test_losses():
    assert midq.penalised_loss(B, 4, 7, 3 / 11) == approx(6 / 11) and midq.penalised_loss(B, 4, 4.0, 1) == 0
    assert midq.penalised_loss(B, 2.5, 4.5, 1) == approx(16 / 11)
    pairs = [sum(min(a, b) < x < max(a, b) for x in B) / 11 + (a != b) / 2 for a, b in itertools.product(B, B)]
    assert midq.mean_loss(B, 0.5) == approx(np.mean(pairs))
    rows = np.column_stack([range(1, 12), B])
    assert (midq.box_loss(rows, (2, 2), (9, 6)), midq.box_loss(rows, (9, 2.5), (3.5, 6))) == (6 / 11, 5 / 11)
    with pytest.raises(midq.Error, match="each column"):
        midq.box_loss(rows, [2], [9])


def test_order_statistics():
    assert (midq.best_rank(10, 0.9), midq.best_order_statistic(A, 0.9)) == (10, 99)
    assert midq.expected_loss(10, 9, 0.9) == approx(stats.beta(9, 2).expect(lambda u: abs(u - 0.9)), rel=1e-6)
    assert midq.plotting_position(5, 2) == approx(stats.beta(2, 4).median())
    assert midq.plotting_position(5, 2, a=0.5) == 0.3


def test_too_much_or_too_little_data():
    assert midq.best_points(A, 5).tolist() == [9, 11, 26, 56, 60]
    assert_allclose(midq.best_points(NORMAL, 2), stats.norm.ppf([0.25, 0.75]))
    missing, bad = midq.with_missing(A, 2, 0.5), midq.with_contaminated(A, 2, 0.5)
    assert missing[:3] == bad[:3] == (26, 21, 48)
    assert (missing.rank_error, bad.rank_error, *bad.levels) == approx((1 / 12, 1 / 8, 3 / 8, 5 / 8))
    assert midq.with_missing(A, 2, 1)[1:3] == (99, math.inf)
    coarse = midq.Coarsening((range(start, start + 12) for start in (1, 13)), 3)
    assert (coarse.count, coarse.kept().tolist()) == (24, [3, 6, 9, 15, 18, 21])
    found = coarse.quantile(0.5)
    assert (found.value, found.rank_error) == (9, approx(1 / 8)) and found.lower <= 12 <= found.upper


def test_one_sample():
    sample = midq.Sample(B)
    assert (sample.pmf(4), sample.continuous_cdf(4.5)) == approx((3 / 11, 13 / 22))
    assert (sample.upper_quantile(1 / 11), sample.interval(0.2)) == (6, (2, 6))
    assert (sample.mid_cdf_variance(), sample.variance(adjusted=True)) == approx((107 / 1331, np.var(B, ddof=1)))
    assert midq.Sample(A).quantile_from_top(0.1) == 99
    assert midq.Sample(A).quantile_by_position(0.25, 3 / 8) == approx(np.quantile(A, 0.25, method="normal_unbiased"))
    assert_allclose(midq.mid_ranks(B[::-1]), (stats.rankdata(B[::-1]) - 0.5) / 11)
    assert midq.outliers([-500, *A, 400, 900]) == (1, 2)


def test_intervals():
    assert midq.large_sample_interval(A, 0.5) == approx((10.4010, 62.5734), abs=1e-4)
    assert midq.large_sample_test(A, 0.5, 10.4010).greater == approx(0.025, abs=1e-5)
    assert midq.exact_ranks(10, 0.5) == approx((2, 9, 501 / 512))
    assert midq.mean_test(A, 20).two_sided == approx(stats.ttest_1samp(A, 20).pvalue)
    known = stats.norm(40, 30 / math.sqrt(10)).interval(0.95)
    assert midq.mean_interval(A, sigma=30) == approx(known)
    assert midq.pivot_interval(lambda mean: (mean - 40) * math.sqrt(10) / 30, "normal", -99, 199) == approx(known)
    with pytest.raises(ZeroDivisionError):
        midq.pivot_interval(lambda mean: 1 / 0, "normal", 0, 1)


def test_precision():
    assert NORMAL.standard_error(100, 0.5) == approx(math.sqrt(math.pi / 200))
    assert UNIFORM.quantile_covariance(1000, 0.25, 0.5) == approx(0.125 / 1000)
    assert midq.quantile_covariance(np.linspace(0, 1, 1000), 0.25, 0.5) == approx(0.125 / 1000, rel=0.1)


def test_models():
    model, law, p = midq.Model("weibull", 1, 2, 1.5), stats.weibull_min(1.5, 1, 2), np.array([0.1, 0.7])
    assert_allclose(model.density_quantile(p), law.pdf(law.ppf(p)))
    assert_allclose(model.quantile_density(p), 1 / law.pdf(law.ppf(p)))
    assert (NORMAL.upper_quantile(1e-30), NORMAL.score(0.2)) == approx((stats.norm.isf(1e-30), stats.norm.ppf(0.2)))
    assert model.tail_exponents() == approx((1 / 3, 1))
    assert midq.wilson_hilferty(2.5, 0.95) == approx(5.521973)


def test_shape():
    assert midq.quantile_density(A, 0.5) == approx(96.4602, abs=1e-4)
    assert_allclose(midq.quantile_density(np.arange(100), [0.3, 0.6], 0.1), 100)
    assert midq.score_scale(A, lambda u: u * (u - 1) / 2) == approx(7.66)
    normal = stats.norm.ppf((np.arange(1000) + 0.5) / 1000, 5, 2)
    assert_allclose(*midq.aligned_qq_curve(normal), atol=1e-5)
    lines = midq.line_test(normal)
    assert 1.5 < lines.least_slope < 2 < lines.greatest_slope < 2.5 and midq.line_test(np.exp(normal)) is None
    assert midq.line_in_band(midq.confidence_band(A))[:2] == approx((16.2714, 115.2525), abs=1e-4)
    band = midq.confidence_band(normal)
    assert midq.band_contains(band, 5 + 2 * band.x) and not midq.band_contains(band, band.x)


def test_estimates_from_a_few_quantiles():
    levels, efficiency = midq.best_levels("normal", 3, "location")
    assert (*levels, efficiency) == approx((0.1631, 0.5, 0.8369, 0.8825), abs=1e-4)
    assert midq.information("normal", levels)[0, 0] == approx(efficiency)
    assert midq.fit_quantiles(levels, stats.norm.ppf(levels, 5, 2), "normal").model[1:3] == approx((5, 2))
    assert midq.fit(A, "normal", "location", levels=[0.5]).model.location == approx(37)
    assert midq.quartile_fit(A, "uniform")[1:3] == approx((11 - (176 / 3 - 11) / 2, 2 * (176 / 3 - 11)))
    with pytest.raises(midq.Error):
        midq.best_levels("normal", 10**15)


def test_comparisons():
    found = midq.compare(G, F, [0.125, 0.5, 0.875])
    assert (found.share.tolist(), found.density.tolist(), found.unmatched) == ([0, 0.125, 0.625], [0, 0.5, 3], 0)
    assert midq.compare(G, F, 0.5, pooled=True).inverse == approx(2 / 3)
    assert midq.compare(NORMAL, midq.Model("normal", 1), 0.5)[:2] == approx((stats.norm.cdf(-1), math.exp(-0.5)))
    assert midq.compare(NORMAL, [0, 0, 1], 0.5).share == approx(2 / 3)
    assert midq.conditional_quantile([0] * 4 + [1] * 4, G + F, 1, [0.25, 0.5], "left").tolist() == [2, 3]
    assert midq.chance_distance(100, 400) == approx(stats.kstwobign.isf(0.05) / math.sqrt(80), rel=1e-3)
    # To the first order, the copula of a column with itself is 1 + 12 (u - 1/2) (v - 1/2).
    assert midq.series_density(range(1000), range(1000), 0.75, 0.25, 1) == approx(0.25, abs=1e-5)


def test_simulations(random):
    draws = midq.draw_by_rejection(UNIFORM, lambda u: 2 * u, 2, 2000, seed=1)
    assert stats.kstest(draws, stats.beta(2, 1).cdf).pvalue > 1e-3
    assert set(midq.draw_by_rejection(G, lambda u: float(u > 0.25), 1, 99, seed=1).tolist()) == {2, 3}
    assert_allclose(midq.discrete_posterior(G, math.log).pmf([1, 2, 3]), [1 / 8, 4 / 8, 3 / 8])
    found = midq.simulate_loss_between(NORMAL, min, max, 2, repeats=2000, seed=1)
    assert abs(found.mean - 1 / 3) < 4 * found.standard_error < 0.03
    x, noise = random.normal(size=(2, 5000))
    assert np.median(midq.Dependence(x, x + noise).draw(1, 2000, seed=1)) == approx(1, abs=0.2)
    with pytest.raises(MemoryError):
        midq.posterior_quantile(UNIFORM, math.log, 0.5, cells=10**18)


def test_a_fleets_sick_sensors(random):
    def days(*levels):
        return [random.normal(level, 5, 500).astype(np.float32) for level in levels]

    fleet = {f"well {index}": days(*[20] * 10) for index in range(5)}
    fleet["moved"] = [midq.Summary(day, capacity=50) for day in days(*[20] * 9, 40)]
    fleet["stuck"] = [*days(*[20] * 9), np.full(500, 19.5)]
    fleet["silent"] = dict(enumerate([*days(*[20] * 6), None, midq.Summary()]))
    latest = {name: findings[-1] for name, findings in midq.health(fleet).items()}
    sick = {name: finding.condition for name, finding in latest.items() if finding.is_sick}
    assert sick == {"moved": "drifted", "stuck": "stuck"}
    assert (latest["moved"].usual_median, latest["moved"].median) == approx((20, 40), abs=1.5)
    assert (latest["stuck"].pile_at, latest["stuck"].pile_share) == (19.5, 1)
    assert (latest["silent"].period, latest["silent"].silence) == (5, 4)
