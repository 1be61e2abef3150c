//! Payloads of each format, which every later release must open. Never change these.
//!
//! The knots beside each were read from its bytes by a separate decoder that follows docs/format.md.

use midq::summary::{Focus, inspect};
use midq::{Certified, Element, ElementType, Error};

use crate::bytes::table;
use crate::oracle::{Truth, decode, empty, summarise};

fn from_hex(hex: &str) -> Vec<u8> {
    let digits = hex.replace(' ', "");
    let byte = |start| u8::from_str_radix(&digits[start..start + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// Each line of a corpus has a payload's capacity, a digest of its knots, and its bytes, all as the
/// release that brought its format wrote and read them.
#[test]
fn the_corpus_opens_in_the_same_storage_with_the_same_bounds() {
    fn check<T: Element>(bytes: &[u8], capacity: usize, digest: &str) {
        assert_eq!(inspect(bytes).unwrap().capacity, capacity);
        let mut summary = decode::<T>(bytes, capacity);
        let fields = summary
            .knots()
            .flat_map(|knot| [knot.value.key().into(), *knot.below.end(), *knot.through.start()]);
        let fnv = fields.fold(0xCBF2_9CE4_8422_2325, |hash: u64, field| {
            (hash ^ field).wrapping_mul(0x100_0000_01B3)
        });
        assert_eq!(format!("{fnv:016x}"), digest);
        assert!(
            capacity == 8
                || empty::<T>(capacity - 1, Focus::Even).decode(bytes)
                    == Err(Error::BufferTooSmall)
        );

        // Data that fits the bounds: each gain at its knot.
        let gains =
            summary.knots().map(|knot| (knot.value, knot.through.start() - knot.below.start()));
        let mut pairs: Vec<_> = gains.collect();
        let values: Vec<_> =
            (0..300).map(|step| T::from_f64(f64::from(step * 7919 % 5000))).collect();
        let mut merged = summarise(&values, capacity, Focus::Even);
        merged.merge_payload(bytes).unwrap();
        summary.extend(&values).unwrap();
        pairs.extend(values.iter().map(|&value| (value, 1)));
        let truth = Truth::weighted(pairs);
        [merged, summary].iter().for_each(|summary| truth.check(summary));
    }
    let lines: Vec<_> = [include_str!("version_1.txt"), include_str!("version_2.txt")]
        .into_iter()
        .flat_map(str::lines)
        .collect();
    assert_eq!(lines.len(), 224);
    for line in lines {
        let [capacity, digest, hex] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let bytes = from_hex(hex);
        let check = match inspect(&bytes).unwrap().element {
            ElementType::I16 => check::<i16>,
            ElementType::U16 => check::<u16>,
            ElementType::I32 => check::<i32>,
            ElementType::U32 => check::<u32>,
            ElementType::I64 => check::<i64>,
            ElementType::U64 => check::<u64>,
            ElementType::F32 => check::<f32>,
            ElementType::F64 => check::<f64>,
        };
        check(&bytes, capacity.parse().unwrap(), digest);
    }
}

/// Each knot is its value, the most values below it and the fewest at or below it.
fn opens<T: Element>(hex: &str, (focus, refused): (Focus, u64), knots: &[(T, u64, u64)]) {
    let bytes = from_hex(hex);
    let summary = decode::<T>(&bytes, inspect(&bytes).unwrap().capacity);
    let count = knots.last().map_or(0, |knot| knot.2);
    assert_eq!((summary.focus(), summary.refused(), summary.count()), (focus, refused, count));
    assert_eq!(table::<T>(&bytes), knots);
}

#[test]
fn exact_payloads_open() {
    opens::<u32>("170CC680 9651", (Focus::Tails, 0), &[]);
    opens::<i16>("1009F162 3FFF80D4 09", (Focus::Even, 0), &[(-32_768, 0, 7)]);
    opens::<f32>(
        "1C08824E 1C03FEB0 857F23FE 8068FB",
        (Focus::Even, 3),
        &[(f32::NEG_INFINITY, 0, 1), (0.0, 1, 3), (1.5, 3, 7), (f32::INFINITY, 7, 8)],
    );
    opens::<u64>(
        "1B030000 00000000 00068986 40407FFF FFFFFFFF FFFF3047 03B00000 00000000 0017FC",
        (Focus::Tails, 0),
        &[
            (0, 0, 1),
            (4_096, 1, 576_460_752_303_423_489),
            (18_446_744_073_709_551_615, 576_460_752_303_423_489, 576_460_752_303_423_494),
        ],
    );
}

#[test]
fn lossless_payloads_open() {
    opens::<i32>(
        "141724A0 870F9920 24914228 A5E3645D B4650BE9 521136C8 72EDCE5D B99E3FDC",
        (Focus::Even, 0),
        &[
            (-5_000, 0, 1),
            (-3_600, 14, 15),
            (-1_700, 33, 34),
            (-1_200, 38, 39),
            (700, 57, 58),
            (2_600, 76, 77),
            (4_500, 95, 96),
            (4_900, 99, 100),
        ],
    );
    opens::<f64>(
        "1F1B2941 3FF84600 7821AA9E 61122740 80A72675 025FDA74 C0858E",
        (Focus::Tails, 0),
        &[
            (-2.5, 0, 1),
            (-2.375, 1, 2),
            (-2.125, 6, 4),
            (-1.75, 8, 7),
            (-0.875, 15, 13),
            (-0.125, 19, 20),
            (1.25, 32, 27),
            (3.625, 49, 50),
        ],
    );
    opens::<i64>(
        "18075B00 00000013 C0EB46A5 287FFF46 30B8A000 5A430128 00000000 00A04000 00000018 \
         0BB2C972 10000000 00E80000 0000BA43 B74C0000 00001A00 0000003A 352947C0 00000003 40000000 045D964B C8000000 00440000 00000002 B6",
        (Focus::Even, 0),
        &[
            (-1_000_000_000_000, 0, 68_719_476_736),
            (-700_000_000_000, 687_194_767_360, 377_957_122_048),
            (-300_000_000_000, 824_633_720_832, 790_273_982_464),
            (200_000_000_000, 1_236_950_581_248, 1_305_670_057_984),
            (500_000_000_000, 1_477_468_749_824, 1_614_907_703_296),
            (900_000_000_000, 1_924_145_348_608, 2_027_224_563_712),
        ],
    );
}

#[test]
fn coarse_payloads_with_a_shared_width_open() {
    opens::<u16>(
        "12E109D1 720ACE60 45508675 0E67AD9F A8A02E99",
        (Focus::Even, 0),
        &[
            (100, 0, 1),
            (1_538, 1_438, 760),
            (2_257, 2_197, 1_519),
            (2_931, 2_956, 2_278),
            (3_699, 3_599, 3_600),
        ],
    );
    opens::<f32>(
        "1C074EDC 00000013 8D83086C 386AC4E0 10AF6000 06FF83E0 00000028 1E970196",
        (Focus::Even, 0),
        &[
            (20.0, 0, 1_073_741_824),
            (112.0, 957_777_710_591, 453_907_578_880),
            (192.0, 1_410_611_547_647, 906_741_415_936),
            (269.75, 1_610_075_865_087, 1_610_075_865_088),
        ],
    );
}

#[test]
fn coarse_payloads_with_their_own_widths_open() {
    opens::<u16>(
        "13E109C1 720ACE65 66FA0B30 A7093285 FE37B931 68",
        (Focus::Tails, 0),
        &[(100, 0, 1), (1_024, 1_414, 715), (2_048, 3_599, 1_405), (3_699, 3_599, 3_600)],
    );
    opens::<i32>(
        "15074EDC 00000013 A5F3FCC3 E3D83E00 0000002D A09C1AF8 98C8897E 2A3CA173",
        (Focus::Tails, 0),
        &[
            (-500, 0, 1_073_741_824),
            (-384, 1_575_826_855_936, 27_362_027_520),
            (256, 1_610_075_865_087, 43_407_951_872),
            (384, 1_610_075_865_087, 94_052_899_840),
            (499, 1_610_075_865_087, 1_610_075_865_088),
        ],
    );
}
