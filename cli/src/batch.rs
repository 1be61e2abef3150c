//! Small payloads that wait to be merged.
//!
//! A merge passes over both summaries, so a small payload costs as much as the total that it joins.
//! A batch is summed in pairs, with nothing lost, and joins the total once.

use anyhow::Result;
use midq::ElementType;
use midq_cli::{Payload, Value};

use crate::summaries::{Summary, empty};

/// About the size of a small total, so that waiting takes no more memory than merging.
const MOST_BYTES: usize = 2048;

/// Payloads of one type and form.
pub struct Batch {
    pub element: ElementType,
    is_bare: bool,
    bytes: Vec<u8>,
    parts: Vec<Part>,
    count: u64,
}

struct Part {
    len: u32,
    capacity: u32,
}

impl Batch {
    pub fn of(payload: &Payload) -> Self {
        let Payload { info, is_bare, .. } = *payload;
        let (bytes, parts) = Default::default();
        let mut batch = Self { element: info.element, is_bare, bytes, parts, count: 0 };
        batch.push(payload);
        batch
    }

    pub fn can_take(&self, payload: &Payload) -> bool {
        (self.element, self.is_bare) == (payload.info.element, payload.is_bare)
            && self.bytes.len() + payload.bytes.len() <= MOST_BYTES
    }

    pub fn push(&mut self, Payload { bytes, info, .. }: &Payload) {
        self.bytes.extend(bytes);
        self.parts.push(Part { len: bytes.len() as u32, capacity: info.capacity as u32 });
        self.count = self.count.saturating_add(info.count);
    }

    pub fn is_single(&self) -> bool {
        self.parts.len() == 1
    }

    /// The most knots that one of them can have.
    pub fn largest(&self) -> usize {
        self.parts.chunks(1).map(most_knots).max().unwrap_or(0)
    }

    /// `T` must be the batch's element type.
    pub fn sum<T: Value>(&self) -> Result<Summary<T>> {
        let knots = match &self.parts[..] {
            [part] => part.capacity as usize,
            parts => most_knots(parts),
        };
        self.sum_of(&self.parts, &mut &self.bytes[..], knots)
    }

    fn sum_of<T: Value>(
        &self,
        parts: &[Part],
        unread: &mut &[u8],
        knots: usize,
    ) -> Result<Summary<T>> {
        if let [part] = parts {
            let bytes = unread.split_off(..part.len as usize).expect("each part has its bytes");
            let mut summary = empty(knots, self.count, Default::default())?;
            if self.is_bare { summary.decode_bare(bytes) } else { summary.decode(bytes) }?;
            return Ok(summary);
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        let mut sum = self.sum_of(first, unread, knots)?;
        sum.merge(&self.sum_of(second, unread, most_knots(second))?)?;
        Ok(sum)
    }
}

/// A summary has up to two knots for each unit of its capacity.
fn most_knots(parts: &[Part]) -> usize {
    parts.iter().map(|part| 2 * part.capacity as usize).sum()
}
