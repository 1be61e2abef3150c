//! The decoder, with the checksum as it comes and with it repaired. Whatever decodes must be a summary
//! of some data, and must stay one when it is queried, fed, merged and encoded again.

use crc::{CRC_16_IBM_3740, Crc};
use midq::summary::{Focus, Limits, inspect};
use midq::{Certified, Element, ElementType, Error, MAX_COUNT, Ratio};

use crate::oracle::{Owned, Truth, decode, empty, encode, saved, summarise};

const CHECKSUM: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

pub fn check(bytes: &[u8]) {
    crate::for_type!(bytes.len() as u8, check_bare(bytes));
    for bytes in [bytes, &[bytes, &CHECKSUM.checksum(bytes).to_be_bytes()].concat()] {
        let element = inspect(bytes).map_or(ElementType::U16, |info| info.element);
        crate::for_type!(element as u8, check_as(bytes));
    }
}

/// The bare payload at the start of the bytes, if there is one, must describe some data too.
fn check_bare<T: Element>(bytes: &[u8]) {
    let mut summary = empty::<T>(1 << 9, Focus::Even);
    let later = summarise(&[T::LOWEST, T::default()], 8, Focus::Even);
    let limits = Limits { distance: 0, level: Ratio::HALF, shift: T::default() };
    let decodes = |len| {
        let (direct, decoded) =
            (later.movement_since_bare(&bytes[..len], limits), summary.decode_bare(&bytes[..len]));
        assert_eq!(direct.ok(), decoded.and_then(|()| later.movement(&summary, limits)).ok());
        decoded.is_ok()
    };
    if (1..=bytes.len().min(40)).any(decodes) {
        let gains =
            summary.knots().map(|knot| (knot.value, knot.through.start() - knot.below.start()));
        Truth::weighted(gains.collect()).check(&summary);
    }
}

fn check_as<T: Element>(bytes: &[u8]) {
    let info = inspect(bytes);
    let capacity = info.map_or(8, |info| info.capacity + bytes.len() % 3);
    let mut summary = summarise(&[T::LOWEST, T::HIGHEST], capacity, Focus::Even);
    let before = saved(&summary);
    assert_eq!(summary.decode(bytes), info.map(drop));
    let Ok(info) = info else { return assert_eq!(saved(&summary), before) };
    assert_eq!((summary.count(), summary.focus()), (info.count, info.focus));
    if info.capacity > 8 {
        assert_eq!(
            empty::<T>(info.capacity - 1, Focus::Even).decode(bytes),
            Err(Error::BufferTooSmall)
        );
    }

    // Data that fits the bounds: at each knot, all that the knot's least count gains.
    let gains = summary.knots().map(|knot| (knot.value, knot.through.start() - knot.below.start()));
    let mut pairs: Vec<_> = gains.collect();
    let truth = Truth::weighted(pairs.clone());
    truth.check(&summary);
    let restored: Owned<T> = decode(&saved(&summary), capacity);
    assert!(restored.knots().eq(summary.knots()));
    let mut short = [0; 64];
    if let Ok(written) = summary.encode(&mut short[..bytes.len().min(65) - 1]) {
        truth.check(&decode::<T>(&short[..written], 1 << 8));
    }
    truth.check(&decode::<T>(&encode(&summary, 64), 1 << 9));

    for value in bytes.iter().take(20).map(|&byte| T::from_f64(f64::from(byte).powi(2))) {
        let has_room = summary.count() < MAX_COUNT;
        assert_eq!(summary.push(value).is_ok(), has_room);
        pairs.extend(has_room.then_some((value, 1)));
    }
    Truth::weighted(pairs.clone()).check(&summary);
    let has_room = summary.count() + restored.count() <= MAX_COUNT;
    let merged = if bytes.len().is_multiple_of(2) {
        summary.merge(&restored)
    } else {
        summary.merge_payload(bytes)
    };
    assert_eq!(merged.is_ok(), has_room);
    pairs.extend_from_within(..if has_room { restored.knot_count() } else { 0 });
    Truth::weighted(pairs).check(&summary);
}
