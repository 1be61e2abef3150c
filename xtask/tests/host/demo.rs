use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, command, root, scratch};

static DEMO: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Program::new(Platform::HOST, "examples/c/summarise.c").variant("reader");
    program.sanitized().build().expect("the demo builds")
});

fn summarise(name: &str, recording: &[u8]) -> Result<String> {
    let path = scratch("recordings")?.join(name);
    fs::write(&path, recording)?;
    // The demo exits on bad input without freeing what it has read.
    Platform::HOST.command(&DEMO)?.env("ASAN_OPTIONS", "detect_leaks=0").arg(path).read()
}

fn value_of(report: &str, name: &str) -> f64 {
    let line = report.lines().find_map(|line| line.strip_prefix(name)).expect(name);
    line.split_whitespace().next().and_then(|word| word.parse().ok()).expect(line)
}

#[test]
fn the_bundled_recording_gives_what_counting_gives() -> Result<()> {
    let text = fs::read_to_string(root().join("examples/data/synthetic.txt"))?;
    let mut readings: Vec<f64> = text.lines().filter_map(|line| line.parse().ok()).collect();
    readings.sort_by(f64::total_cmp);
    let n = readings.len();
    let report = command(env!("CARGO_BIN_EXE_xtask")).arg("demo").read()?;
    assert_eq!(value_of(&report, "n ="), n as f64);
    let left = |percent: usize| readings[(n * percent).div_ceil(100) - 1];
    for percent in [50, 95, 99] {
        assert_eq!(value_of(&report, &format!("left quantile {percent}%")), left(percent));
    }
    let mean = readings.iter().sum::<f64>() / n as f64;
    let between = readings.iter().filter(|&&x| (x - mean) * (x - left(50)) < 0.0).count();
    assert!((value_of(&report, "probability loss") - between as f64 / n as f64).abs() < 1e-4);
    Ok(())
}

#[test]
fn reads_files_as_people_save_them() -> Result<()> {
    let plain = summarise("plain", b"-1.5\n20\n300\n")?;
    assert_eq!((value_of(&plain, "n ="), value_of(&plain, "left quantile 50%")), (3.0, 20.0));
    let long_comment = format!("# {}\n-1.5\n20\n300\n", "9,".repeat(999));
    for text in [
        "-1.5\r\n20\r\n300\r\n",
        "-1.5\r20\r300",
        "\u{feff}-1.5\n20\n300",
        "\n  -1.5 \t\n\n20\u{a0}\n300\n\n\u{1a}",
        "# 1000 Hz\n-1.5 # low\n#7\n20\n300\n",
        "Run 7, 12 May\n-----\nA0\n-1.5\n20\n300\n",
        "\"level\"\n\"-1.5\"\n\"20\"\n\"300\"\n",
        "-15e-1\n+020.\n3E+2\n",
        &long_comment,
    ] {
        assert_eq!(summarise("saved", text.as_bytes())?, plain, "{text:?}");
    }
    Ok(())
}

#[test]
fn names_the_line_that_it_cannot_be_sure_of() {
    let long_number = "1".repeat(999);
    #[rustfmt::skip]
    let doubtful = [
        "1,5", "1,234.5", "1;2", "1\t2", "1 234", "1.2.3", "12 V", "50%", "0x10", "\u{2212}5", "<0.5",
        "NaN", "inf", "N/A", "#N/A", "-", "1e999", "1e-999", "9007199254740993", &long_number,
    ];
    for text in doubtful {
        for (line, file) in [(1, format!("{text}\n7\n")), (3, format!("7\r\n\r\n{text}\r\n8"))] {
            let error = summarise("doubtful", file.as_bytes()).expect_err(text).to_string();
            assert!(error.contains(&format!("line {line}: \"")), "{error}");
        }
    }
}

#[test]
fn explains_a_file_that_is_no_recording() {
    let cases: [(&[u8], &str); 4] = [
        (b"", "has no numbers"),
        (b"level\n# nothing yet\n", "has no numbers"),
        (b"\xff\xfe1\0\n\0", "UTF-16"),
        (b"1\n2\ntotal 3\n", "line 3: \"total 3\" is not a number"),
    ];
    for (file, explanation) in cases {
        let error = summarise("other", file).unwrap_err().to_string();
        assert!(error.contains(explanation), "{error}");
    }
}

#[test]
fn one_reading_is_enough() -> Result<()> {
    let report = summarise("single", b"42")?;
    assert_eq!(value_of(&report, "mid-median"), 42.0);
    assert!(!report.contains("nan"), "{report}");
    Ok(())
}
