//! The SVG plots.

use crate::{Folder, lines};

/// The longest line's points, as shares of the way from its first to its last.
fn curve(svg: &str) -> Vec<[f64; 2]> {
    let polylines = svg.lines().filter(|line| line.starts_with("<polyline"));
    let longest = polylines.max_by_key(|line| line.len()).unwrap();
    let pairs = longest.split('"').nth_back(1).unwrap().split_whitespace();
    let parse = |(x, y): (&str, &str)| [x, y].map(|text| text.parse::<f64>().unwrap());
    let points: Vec<_> = pairs.map(|pair| parse(pair.split_once(',').unwrap())).collect();
    let (first, last) = (points[0], points[points.len() - 1]);
    points.iter().map(|at| [0, 1].map(|i| (at[i] - first[i]) / (last[i] - first[i]))).collect()
}

#[test]
fn curves_follow_the_data() {
    let squares = lines((0..=1000u64).map(|i| 1_700_000_000_000_000_001 + i * i));
    let even = lines((0..=1000u64).map(|i| 1_700_000_000_000_000_001 + i * 1000));
    let folder = Folder::with(&[("squares", &squares), ("even", &even)]);
    let quantiles = folder.run("plot quantile squares");
    assert!(
        quantiles.contains("value less 1700000000000000001") && quantiles.contains("confidence")
    );
    for svg in [quantiles, folder.run("plot pp squares even")] {
        let points = curve(&svg);
        assert!(points.len() > 100 && points.iter().all(|[x, y]| (x * x - y).abs() < 0.005));
    }
    folder.run("summarise squares --bytes 51 -o payload");
    assert!(folder.run("plot quantile payload").contains("certified bounds"));
}

#[test]
fn an_exponential_tail_is_straight_on_the_tail_axis() {
    let latencies = (0..100_000).map(|i| -(1.0 - (f64::from(i) + 0.5) / 1e5).ln());
    let folder = Folder::with(&[("x", &lines(latencies))]);
    let svg = folder.run("plot tail x");
    // At p99.99 one rank is a hundredth of the height.
    assert!(curve(&svg).iter().all(|[x, y]| (x - y).abs() < 0.02) && svg.contains("p99.99"));
    // What is certain is filled, and what is only likely is not.
    assert!(svg.contains("95% confidence") && !svg.contains("<polygon"));
    folder.run("summarise x --focus tails --capacity 100 -o summary");
    assert!(folder.run("plot tail summary").contains("<polygon"));
}

#[test]
fn every_plot_keeps_users_text_as_text() {
    let rows = lines((0..50).map(|i| format!("<script>&\x07,{}", i * i)));
    let folder = Folder::with(&[("x", &format!("k,v\n{rows}"))]);
    for kind in ["quantile", "shape", "qq", "pp", "tail"] {
        let svg = folder.run(&format!("plot {kind} x --by k --title </svg>"));
        assert!(svg.starts_with(r#"<svg width="860" height="480""#));
        assert!(svg.contains("&lt;script&gt;&amp;\\u{7}") && svg.contains("&lt;/svg&gt;"));
    }
}

#[test]
fn odd_data_is_drawn_or_refused() {
    let folder = Folder::with(&[]);
    // Why the quantile function is refused, if it is, and why the plots that need a scale are.
    let (drawn, tied, infinite) = (None, Some("values that differ"), Some("finite values"));
    let vast = Some("too large");
    for (data, plain, scaled) in [
        ("7", drawn, tied),
        ("0\n0", drawn, tied),
        ("1\n2\ninf", drawn, infinite),
        ("inf", vast, infinite),
        ("1e-200\n3e-200", drawn, drawn),
        ("-1e308\n1e308", vast, vast),
        ("1e200\n2e200", drawn, drawn),
    ] {
        folder.write("x", data);
        for kind in ["quantile", "shape", "qq", "pp", "closest"] {
            let arguments = format!("plot {kind} x");
            match if kind == "quantile" { plain } else { scaled } {
                Some(cause) => folder.refuses(&arguments, 1, cause),
                None => assert!(!folder.run(&arguments).contains("NaN"), "{kind} of {data}"),
            }
        }
    }
    folder.write("x", lines((0..9).map(|name| format!("d{name},1"))));
    folder.refuses("plot quantile x --by 1", 1, "--only");
    assert!(!folder.run("plot quantile x --by 1 --only d1,d2").contains("d3"));
}

#[test]
fn a_pooled_plot_follows_each_sets_share() {
    let folder = Folder::with(&[("low", &lines(0..300)), ("high", &lines(300..600))]);
    let points = curve(&folder.run("plot pp low high --pooled"));
    let on = |line: fn(f64) -> f64| points.iter().all(|&[x, y]| (line(x) - y).abs() < 0.005);
    assert!(on(|x| (2.0 * x).min(1.0)) || on(|x| (2.0 * x - 1.0).max(0.0)));
    folder.refuses("plot pp low --pooled", 1, "two sets");
    folder.refuses("plot qq low --pooled", 1, "only a pp plot");
    folder.refuses("plot qq low --model normal,cauchy", 1, "any other plot one");
    folder.refuses("plot conditional low", 2, "--given");
}
