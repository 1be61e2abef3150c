//! The state kind of payload, which is an image of the table.

use super::super::scale::Rough;
use super::super::table::{Entry, Form, Key, TableMut};
use super::bits::Writer;
use super::decode::{Coding, Knots};
use super::encode::Encoder;

const FORM_BITS: u32 = 4;

impl<K: Key> Encoder<'_, K> {
    /// Returns how many bytes it takes. If they are too few, it only counts.
    #[inline(never)]
    pub fn write_state(&self, out: &mut [u8]) -> usize {
        let (table, state, mut writer) = (&self.table, self.table.state, Writer::new(out));
        self.write_header(&mut writer);
        writer.bits(FORM_BITS, state.form().0.into());
        for code in [state.gaps, state.limit.0, state.settled.0] {
            writer.bits(u16::BITS, code.into());
        }
        let (start, key_bytes) =
            (writer.align(), if table.is_short() { 2 } else { size_of::<K>() });
        let words = state.len() * state.form().stride();
        let len = start + 4 * words + (state.len() - 2) * key_bytes;
        if let Some(mut rest) = out.get_mut(start..len) {
            for (bytes, word) in
                rest.as_chunks_mut().0.iter_mut().zip(table.words.iter().rev()).take(words)
            {
                *bytes = word.to_le_bytes();
            }
            rest = rest.get_mut(4 * words..).unwrap_or_default();
            let mut index = 0;
            while let Some(bytes) = rest.split_off_mut(..key_bytes) {
                index += 1;
                let mut key = table.key(index);
                for byte in bytes {
                    (*byte, key) = (key.into() as u8, key >> 8);
                }
            }
        }
        len
    }
}

/// The records and inner keys that are still to be read.
#[derive(Clone)]
pub(in super::super) struct Image<'a> {
    records: &'a [[u8; 4]],
    keys: &'a [u8],
    key_bytes: usize,
}

impl<'a> Image<'a> {
    /// Reads what follows the kind.
    pub(super) fn open(Knots { reader, state, .. }: &mut Knots<'a>, key_bytes: u32) -> Self {
        let (form, gaps) = (Form(reader.bits(FORM_BITS) as u8), reader.bits(u16::BITS));
        if reader.require(form.is_at_rest(state.count) && gaps > 0) {
            state.set_form(form);
        }
        state.limit = Rough(reader.bits(u16::BITS) as u16);
        state.settled = Rough(reader.bits(u16::BITS) as u16);
        reader.align();
        let records = reader.bytes((gaps + 1) * 4 * form.stride() as u32).as_chunks().0;
        let keys = reader.bytes(gaps.saturating_sub(1) * key_bytes);
        Self { records, keys, key_bytes: key_bytes as usize }
    }

    /// Copies an image that has been checked into a table that has the room.
    #[inline(never)]
    pub(super) fn restore<K: Key>(&self, knots: &Knots, table: &mut TableMut<K>) {
        *table.state = knots.state;
        for (word, bytes) in table.words.iter_mut().rev().zip(self.records) {
            *word = u32::from_le_bytes(*bytes);
        }
        let (mut rest, [min, max]) = (self.clone(), knots.extremes);
        table.set_key(0, K::truncate(min));
        for index in 1..knots.state.len() {
            table.set_key(index, K::truncate(rest.next_key().unwrap_or(max)));
        }
    }

    #[inline(always)]
    fn next_key(&mut self) -> Option<u64> {
        let bytes = self.keys.split_off(..self.key_bytes)?;
        Some(bytes.iter().rfold(0, |key, &byte| key << 8 | u64::from(byte)))
    }
}

impl Coding for Image<'_> {
    #[inline(always)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) {
        if knots.pace.rank > 0
            && let Some(key) = self.next_key()
        {
            knots.reader.require(key < entry.key);
            entry.key = key;
        }
        let form = knots.state.form();
        let record = self.records.split_off(..form.stride()).unwrap_or_default();
        knots.reader.require(!record.is_empty());
        *entry = form.entry(entry.key, record.iter().map(|&word| u32::from_le_bytes(word)));
    }
}
