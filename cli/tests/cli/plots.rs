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
fn every_plot_keeps_users_text_as_text() {
    let rows = lines((0..50).map(|i| format!("<script>&\x07,{}", i * i)));
    let folder = Folder::with(&[("x", &format!("k,v\n{rows}"))]);
    for kind in ["quantile", "shape", "qq", "pp"] {
        let svg = folder.run(&format!("plot {kind} x --by k --title </svg>"));
        assert!(svg.starts_with(r#"<svg width="860" height="480""#));
        assert!(svg.contains("&lt;script&gt;&amp;\\u{7}") && svg.contains("&lt;/svg&gt;"));
    }
}

#[test]
fn odd_data_is_drawn_or_refused() {
    let folder = Folder::with(&[]);
    for data in ["7", "0\n0", "1\n2\ninf", "inf", "1e-200\n3e-200", "-1e308\n1e308", "1e200\n2e200"]
    {
        folder.write("x", data);
        for kind in ["quantile", "shape", "qq", "pp"] {
            let output = folder.output(&format!("plot {kind} x"));
            let (status, svg) = (output.status.code(), crate::text(&output.stdout));
            assert!(matches!(status, Some(0 | 1)) && !svg.contains("NaN"), "{kind} of {data}");
        }
    }
    folder.write("x", lines((0..9).map(|name| format!("d{name},1"))));
    folder.refuses("plot quantile x --by 1", 1, "--only");
    assert!(!folder.run("plot quantile x --by 1 --only d1,d2").contains("d3"));
}
