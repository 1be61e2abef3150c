//! The byte format, against payloads spelled out bit by bit from docs/format.md.

use midq::summary::{Focus, inspect};
use midq::{Certified, Element, ElementType, Error, MAX_COUNT};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::oracle::*;
use crate::pitfalls::permutation;

/// Appends the checksum, computed a bit at a time.
fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    let shift = |crc: u16, _| crc << 1 ^ if crc >> 15 == 1 { 0x1021 } else { 0 };
    let crc =
        bytes.iter().fold(0xFFFF, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift));
    bytes.extend(crc.to_be_bytes());
    bytes
}

/// The whole payload with these binary digits.
fn payload(fields: &[&str]) -> Vec<u8> {
    seal(filled(fields))
}

/// These binary digits, filled to a whole byte.
pub fn filled(fields: &[&str]) -> Vec<u8> {
    let bits: Vec<u8> = fields.concat().bytes().filter(|&digit| digit != b' ').collect();
    let byte =
        |digits: &[u8]| digits.iter().zip(0..).map(|(d, place)| (d - b'0') << (7 - place)).sum();
    bits.chunks(8).map(byte).collect()
}

/// Each knot's value, the most values below it and the fewest at or below it.
pub fn table<T: Element>(bytes: &[u8]) -> Vec<(T, u64, u64)> {
    let summary = decode::<T>(bytes, 16);
    summary.knots().map(|knot| (knot.value, *knot.below.end(), *knot.through.start())).collect()
}

/// Six 512s, three 513s and a 900.
const EXACT: [&str; 10] = [
    "0001 001 0",      // version 1, u16, even
    "000010001 010",   // count 10
    "1",               // no NaNs
    "0001001 1",       // 3 knots
    "00101 000000000", // minimum 512
    "1 110000100",     // maximum 900
    "000000 00",       // shift 0, exact
    "00110 10",        // gain 6
    "00111",           // key step 1
    "011 1",           // gain 3
];

const LOSSLESS: [&str; 13] = [
    "0001 000 0",    // version 1, i16, even
    "000010001 010", // count 10
    "00100 0",       // 2 NaNs
    "0001001 1",     // 3 knots
    "000010011 01",  // minimum −3, folded to 5
    "00110 01000",   // maximum 20, folded to 40
    "000011 01",     // shift 3, lossless
    "0011001000",    // tolerance 200
    "010",           // gain 1
    "00110 00",      // width 4
    "00101 0",       // key step 2, from −8 to 8
    "00100 10",      // gain 6
    "011 0",         // width 2
];

/// The same values in format 2.
const EXACT_2: [&str; 9] = [
    "0010 001 0",
    EXACT[1],
    EXACT[2],
    EXACT[4],
    EXACT[5],
    "00 00110 01", // exact; gain 6
    "010 1",       // gain 3
    "0001001 1",   // the next multiple of 2⁰
    "00101",       // the last knot
];

#[test]
fn an_exact_summary_has_the_documented_bytes() {
    let documented = [0x22, 0x08, 0xA9, 0x40, 0x1C, 0x20, 0x65, 0x44, 0xCA, 0x92, 0x4A];
    let values = [512u16, 512, 512, 512, 512, 512, 513, 513, 513, 900];
    assert_eq!(payload(&EXACT_2), documented);
    assert_eq!(encode(&summarise(&values, 8, Focus::Even), 51), documented);
    let (mut bare, spelled) = ([0; 11], filled(&[&["10 0"], &EXACT_2[1..]].concat()));
    let len = summarise(&values, 8, Focus::Even).encode_bare(&mut bare).unwrap();
    assert_eq!(bare[..len], spelled);
    for bytes in [payload(&EXACT), documented.into()] {
        assert_eq!(table::<u16>(&bytes), [(512, 0, 6), (513, 6, 9), (900, 9, 10)]);
        let info = inspect(&bytes).unwrap();
        assert_eq!((info.element, info.count, info.capacity), (ElementType::U16, 10, 8));
    }
}

#[test]
fn empty_and_constant_summaries_have_the_documented_bytes() {
    let nothing = payload(&["0010 110 1", "000011001", "1"]);
    assert_eq!(saved(&empty::<f32>(8, Focus::Tails)), nothing);
    // The key of 2.0 is C000…, which reverses to 3.
    let twos = payload(&["0010 111 0", "000010101 1", "1", "000010101 1", "1 1"]);
    assert_eq!(saved(&summarise(&[2.0f64; 3], 8, Focus::Even)), twos);
}

/// The knots of [`LOSSLESS`] in format 2.
const STATE: [&str; 10] = [
    "0010 000 0 000010001 010 00100 0",
    "000010011 01 00110 01000",
    "01 0010 0000000000000010", // a state, in the narrowest form, with 3 knots
    "0000000000000000 0000000000000000", // no limit, and nothing settled
    "000",                      // filling
    "00000001 00000000 00000000 00000000", // gain 1
    "00000110 00000000 00000100 00000000", // gain 6, width 4
    "00000011 00000000 00000010 00000000", // gain 3, width 2
    "00001000 10000000",        // the key of 8
    "",
];

#[test]
fn a_lossless_payload_reads_and_writes_as_documented() {
    for bytes in [payload(&LOSSLESS), payload(&STATE)] {
        assert_eq!(table::<i16>(&bytes), [(-3, 0, 1), (8, 5, 7), (20, 9, 10)]);
        let summary = decode::<i16>(&bytes, 8);
        assert_eq!((summary.refused(), saved(&summary)), (2, payload(&STATE)));
    }
}

#[test]
fn a_wide_state_reads_as_documented() {
    // Each record starts with another word: the last gain is 2¹⁶ + 3, and its width 2¹⁵ + 2. The
    // bits that only steer are set in the first.
    let (count, zeros) = (number(12, 65_546), "00000000".repeat(4));
    let start = format!("0010 000 0 {count} 00100 0");
    let marks = "00000000 10000000 00000000 10000000";
    let last = "00000001 00000000 00000000 00000000 00000011 00000000 00000010 10000000";
    let header = "01 0100 0000000000000010";
    let fields =
        [&start, STATE[1], header, STATE[3], "", marks, STATE[5], &zeros, STATE[6], last, STATE[8]];
    assert_eq!(table::<i16>(&payload(&fields)), [(-3, 0, 1), (8, 5, 7), (20, 32_777, 65_546)]);
}

/// A hundred `u32` values from 0 to 200.
const HUNDRED: &str = "0010 011 0 0001011 100100 1 000011001 000010000 1001000";

const STEPPED: [&str; 9] = [
    HUNDRED,
    "10 1 0111 010", // stepped; c = 23, a limit of 40, which falls to 20 in the tails
    "010",           // gain 2
    "1",             // regular: a gain of 10 and a width of 20
    "00100 1",       // the next multiple of 2⁵
    "011 00100 010 010 00", // a gain of 10 steps of 20 / 8, and a width of 2 more
    "011 010 1",     // the third multiple of 2⁴ after that
    "00100 0 1 1",   // a gain of twice 32 / 2, and the next multiple of 2⁴
    "00101 0001001 00100 1010", // the last knot; its width, 13 steps of 27 / 8, passes the count
];

#[test]
fn stepped_and_counted_payloads_read_as_documented() {
    let bytes = payload(&STEPPED);
    let knots = [(0, 0, 2), (32, 22, 12), (80, 36, 32), (96, 64, 64), (200, 99, 100)];
    assert_eq!(table::<u32>(&bytes), knots);
    assert!(!inspect(&bytes).unwrap().is_lossless);
    // With no taper, the last 38 values are within the limit, and their knot is left out.
    let plain = [HUNDRED, "10 1 0111 1", "010", "010 1", "00100 1"];
    assert_eq!(table::<u32>(&payload(&plain)), [(0, 0, 2), (32, 42, 62), (200, 99, 100)]);
    let counted = [
        HUNDRED,
        "11 010",                // counted, in steps of 2
        "010",                   // gain 2
        "00100 010",             // a gain of 10 steps
        "010 10",                // a width of 3 more
        "00100 1",               // key 32
        "1 111 011 1",           // a gain of 15 steps, and a width of 2 fewer
        "011 010 1",             // key 80
        "0001001 0001000 01000", // the last knot, with a width of 20 steps
    ];
    assert_eq!(
        table::<u32>(&payload(&counted)),
        [(0, 0, 2), (32, 28, 22), (80, 48, 52), (200, 92, 100)]
    );
}

#[test]
fn format_1s_coarse_payloads_read_as_documented() {
    let start = ["0001011 100100", "1", "0001001 1", "000011001", "000010000 1001000"];
    // 100 values from 0 to 200. Fineness 168 is 56/64 of a quarter: a step of 21.
    let shared = ["000100 10", "0010101000", "011 11110", "00100 0", "011 01", "1 0"];
    let bytes = payload(&[&["0001 011 0"], &start[..], &shared].concat());
    assert_eq!(table::<u32>(&bytes), [(0, 0, 2), (80, 64, 44), (200, 99, 100)]);
    assert!(!inspect(&bytes).unwrap().is_lossless);
    // Fineness 96 is the tail's whole mass: a step of 10 above rank 10, and of 40 above rank 40.
    let own = ["000100 11", "0001100000", "0001000 010", "00110 00", "011 01", "00101 1", "00101"];
    let bytes = payload(&[&["0001 011 1"], &start[..], &own].concat());
    assert_eq!(table::<u32>(&bytes), [(0, 0, 10), (80, 50, 40), (200, 80, 100)]);
}

#[test]
fn format_1s_steps_halve_with_each_octave_of_fineness() {
    // Ten of 1,000 values are at the minimum, so that is the scale of the tails focus just above it.
    let start =
        ["0001 011 1", &number(12, 1000), "1", &number(6, 3), &number(12, 0), &number(0, 200)]
            .concat();
    // A width and a gain of one step at the key 80, and no width at the maximum.
    let knots = [&number(0, 10), &number(0, 1), "011 01", &number(4, 1), &number(1, 0)].concat();
    for (fineness, step) in [(16, 56), (32, 40), (48, 28), (64, 20), (96, 10), (128, 5), (224, 1)] {
        let bytes = payload(&[&start, &format!("000100 11 {fineness:010b}"), &knots]);
        let rank = 10 + step;
        assert_eq!(table::<u32>(&bytes), [(0, 0, 10), (80, rank, rank), (200, rank, 1000)]);
    }
}

#[test]
fn format_1s_coarsest_steps_are_capped() {
    let (count, rank) = (u64::from(u32::MAX), 1 + 2 * ((1 << 29) - 1));
    let start = [header(count, 2), number(12, 0), number(0, 200)].concat();
    // A fineness of 64, a gain of 1, and a width of one step.
    let bytes = payload(&[&start, "000000 11 0001000000", &number(0, 1), &number(0, 1)]);
    assert_eq!(table::<u16>(&bytes), [(0, 0, 1), (200, rank, count)]);
}

#[test]
fn a_key_that_wraps_into_range_is_refused() {
    let error = |key: &str| inspect(&payload(&[HUNDRED, "10 1 0111 1", "010", "010 1", key])).err();
    assert_eq!(error(&format!("00100 {}", number(1, 1))), None);
    assert_eq!(error(&format!("00100 {}", number(1, (1 << 59) + 1))), Some(Error::Corrupt));
    assert_eq!(error("000000 1111010 1"), Some(Error::Corrupt), "a shift of 64");
}

#[test]
fn inconsistent_payloads_are_refused_despite_their_checksums() {
    let altered = |fields: &[&'static str], index: usize, field| {
        let mut fields = fields.to_vec();
        fields[index] = field;
        inspect(&payload(&fields)).err()
    };
    for (fields, index, field, why) in [
        (&EXACT[..], 0, "0000 001 0", "version 0"),
        (&EXACT, 1, "000010001 001", "a count of 9 leaves nothing for the maximum"),
        (&EXACT, 1, "00000000 1", "a length code that is too long"),
        (&EXACT, 1, "000011011", "a negative length"),
        (&EXACT, 3, "0001101", "values without knots"),
        (&EXACT, 3, "00101 011", "more knots than values"),
        (&EXACT, 4, "00101 111111111", "the minimum above the maximum"),
        (&EXACT, 5, "0001110 0000000000000000", "a maximum of 17 bits"),
        (&EXACT, 6, "010000 00", "a shift as wide as the keys"),
        (&EXACT, 8, "0001001", "a repeated key"),
        (&EXACT, 8, "0001010 10000100", "an inner key at the maximum"),
        (&EXACT, 9, "00111", "a gain of zero"),
        (&EXACT, 9, "011 1 1", "padding that is not zero"),
        (&EXACT, 9, "011 1 00000000", "a byte too many"),
        (&LOSSLESS, 12, "011 1", "every value below the maximum"),
        (&EXACT_2, 3, "00101 111111111", "the minimum above the maximum"),
        (&EXACT_2, 6, "00100 00", "nothing left for the maximum"),
        (&STATE, 2, "01 0011 0000000000000010", "a form in which no table rests"),
        (&STATE, 2, "01 0010 0000000000000000", "a state of one knot"),
        (&STATE, 4, "001", "filling that is not zero"),
        (&STATE, 5, "00000001 00000000 00000001 00000000", "values below the minimum"),
        (&STATE, 6, "00000101 00000000 00000100 00000000", "gains that fall short of the count"),
        (&STATE, 6, "00000110 00000000 00001001 00000000", "an upper bound past the count"),
        (&STATE, 8, "00010100 10000000", "an inner key at the maximum"),
        (&STATE, 9, "00000000", "a byte too many"),
        (&STEPPED, 1, "10 00110 0000000 010", "a limit below none"),
        (&STEPPED, 1, "10 1 0111 00000100000", "a taper of 16"),
        (&STEPPED, 4, "00100 011", "a key that does not move"),
        (&STEPPED, 6, "011 00110 011", "an inner key past the maximum"),
    ] {
        assert_eq!(altered(fields, index, field), Some(Error::Corrupt), "{why}");
    }
    let mut falling = LOSSLESS;
    (falling[9], falling[12]) = ("0001000 000", "0001001");
    assert_eq!(inspect(&payload(&falling)), Err(Error::Corrupt), "an upper bound that falls");
    let mut hollow = STATE;
    hollow[5] = "00000000 00000000 00000000 00000000";
    let seven = "00000111 00000000 00000100 00000000";
    assert_eq!(altered(&hollow, 6, seven), Some(Error::Corrupt), "no value at the minimum");
    assert_eq!(altered(&EXACT, 0, "0011 001 0"), Some(Error::NewerVersion));
    assert_eq!(inspect(&payload(&EXACT[..5])), Err(Error::Truncated));
    // The key of a NaN: nine ones and then a tenth, reversed.
    let nan = ["0001 110 0", "000010111", "1", "0001011", "00101 111111111"];
    assert_eq!(inspect(&payload(&nan)), Err(Error::Corrupt));
}

/// A number in its code, given the length of the one before.
fn number(context: u32, value: u64) -> String {
    let length = u64::BITS - value.leading_zeros();
    let change = if length > context { 2 * (length - context) } else { 2 * (context - length) + 1 };
    format!("{}{change:b}{}", "0".repeat(change.ilog2() as usize), &format!("{value:b}")[1..])
}

/// The header of a `u16` payload, up to its extremes.
fn header(count: u64, knots: u64) -> String {
    format!("0001 001 0 {} 1 {}", number(12, count), number(6, knots))
}

/// A lossless payload with the even focus, given its type's bits, its folded extremes and its
/// [`table`] of two or more keys.
pub fn lossless(element: &str, extremes: [u64; 2], knots: &[(u64, u64, u64)]) -> Vec<u8> {
    let in_context = |mut context: u32| {
        move |value: u64| {
            number(std::mem::replace(&mut context, u64::BITS - value.leading_zeros()), value)
        }
    };
    let [mut extreme, mut width, mut key_step, mut gain] = [12, 0, 4, 0].map(in_context);
    let (count, len) = (knots[knots.len() - 1].2, knots.len() as u64);
    let mut bits = format!("0001 {element} 0 {} 1 {}", number(12, count), number(6, len));
    bits.extend(extremes.map(&mut extreme));
    bits += &format!("000000 01 0000000000 {}", gain(knots[0].2));
    for (&(last_key, _, passed), &(key, below, through)) in knots.iter().zip(&knots[1..]) {
        bits += &width(below - passed);
        if through < count {
            bits.extend([key_step(key - last_key), gain(through - passed)]);
        }
    }
    payload(&[&bits])
}

#[test]
fn each_limit_in_the_header_is_exact() {
    let error = |fields: &[&str]| inspect(&payload(fields)).err();
    let constant = |count| error(&[&header(count, 1), &number(12, 5)]);
    assert_eq!((constant(MAX_COUNT), constant(MAX_COUNT + 1)), (None, Some(Error::Corrupt)));
    assert_eq!((error(&[&header(0, 0)]), error(&[&header(1, 0)])), (None, Some(Error::Corrupt)));

    // Ten values at two knots: the minimum is 5, with a gain of 1.
    let pair =
        |max, way: &str| error(&[&header(10, 2), &number(12, 5), &number(3, max), way, "010"]);
    assert_eq!(pair(6, "001111 00"), None);
    for (max, way) in [(5, "000000 00"), (4, "000000 00"), (6, "010000 00")] {
        assert_eq!(pair(max, way), Some(Error::Corrupt), "{max}, {way}");
    }
    let shared = |width| pair(6, &format!("000000 10 0000000000 {}", number(7, width)));
    assert_eq!((shared(9), shared(10)), (None, Some(Error::Corrupt)));
}

#[test]
fn a_knot_needs_two_slots_once_shrinking_is_surely_over() {
    let capacity = |count| {
        // The keys 0 to 8, each with a gain of 1 but the last.
        let knots = ["010", "00111 1", &"1 1".repeat(6)].concat();
        let start = [header(count, 9), number(12, 0), number(0, 8)].concat();
        inspect(&payload(&[&start, "000000 00", &knots])).unwrap().capacity
    };
    let surely = (1 << 31) + (1 << 16);
    assert_eq!([capacity(surely - 1), capacity(surely)], [9, 18]);
}

#[test]
fn damaged_bytes_leave_the_target_unchanged() {
    let bytes = saved(&summarise(&(1..=1000).collect::<Vec<u32>>(), 64, Focus::Even));
    let mut target = summarise(&[5u32, 6], 64, Focus::Tails);
    let before = saved(&target);
    let body = &bytes[..bytes.len() - 2];
    for len in 0..bytes.len() {
        assert!(matches!(target.decode(&bytes[..len]), Err(Error::Truncated | Error::Corrupt)));
    }
    for len in 0..body.len() {
        assert_eq!(target.decode(&seal(body[..len].to_vec())), Err(Error::Truncated));
    }
    for bit in 0..8 * bytes.len() {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(target.decode(&flipped), Err(Error::Corrupt));
    }
    for place in (1..bytes.len()).filter(|&place| bytes[place] != bytes[place - 1]) {
        let mut swapped = bytes.clone();
        swapped.swap(place, place - 1);
        assert_eq!(target.decode(&swapped), Err(Error::Corrupt));
    }
    assert_eq!(target.decode(&payload(&EXACT)), Err(Error::WrongType));
    let larger = saved(&summarise(&permutation(), 80, Focus::Even));
    assert_eq!(target.decode(&larger), Err(Error::BufferTooSmall));
    assert_eq!(saved(&target), before);
}

#[test]
fn whatever_decodes_is_consistent_and_usable() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let values: Vec<f32> = permutation()[..3000].iter().map(|&x| x as f32 - 5e4).collect();
    let mut accepted = 0;
    let [even, tails] = [Focus::Even, Focus::Tails].map(|focus| summarise(&values, 12, focus));
    let again = decode::<f32>(&encode(&even, 40), 32);
    for bytes in [encode(&even, 200), encode(&even, 24), encode(&tails, 30), encode(&again, 30)] {
        for _ in 0..3000 {
            let mut body = bytes[..bytes.len() - 2].to_vec();
            let [one, another] = [(); 2].map(|()| random.random_range(0..body.len()));
            match random.random() {
                true => body.swap(one, another),
                false => body[one] ^= 1 << (another % 8),
            }
            let mut summary = empty::<f32>(32, Focus::Even);
            if summary.decode(&seal(body)).is_err() {
                continue;
            }
            accepted += 1;
            // Consistent means that some data fits the bounds: here, each gain at its knot.
            let gains = summary.knots().map(|k| (k.value, k.through.start() - k.below.start()));
            let mut pairs: Vec<_> = gains.collect();
            Truth::weighted(pairs.clone()).check(&summary);
            summary.extend(&values[..40]).unwrap();
            pairs.extend(values[..40].iter().map(|&value| (value, 1)));
            Truth::weighted(pairs).check(&summary);
        }
    }
    assert!((1000..11_000).contains(&accepted), "{accepted}");
}
