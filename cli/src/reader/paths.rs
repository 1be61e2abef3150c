//! Picking fields out of a JSON record by their paths, in one pass and with no tree.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The keys and array indices that lead to a field.
pub type Path = Vec<String>;

/// The wanted paths, as a tree.
#[derive(Default)]
pub struct Paths {
    children: Vec<(String, Paths)>,
    /// Where the field that ends here goes.
    slot: Option<usize>,
}

impl Paths {
    /// Adds a path, and returns its slot. A new one takes `slots`, which counts them.
    pub fn add(&mut self, path: &[String], slots: &mut usize) -> usize {
        let Some((first, rest)) = path.split_first() else {
            return *self.slot.get_or_insert_with(|| std::mem::replace(slots, *slots + 1));
        };
        let known = self.children.iter().position(|(key, _)| key == first);
        let index = known.unwrap_or_else(|| {
            self.children.push((first.clone(), Self::default()));
            self.children.len() - 1
        });
        self.children[index].1.add(rest, slots)
    }

    /// Each slot's text, without the quotes of a string. A field that is null or absent is empty.
    pub fn pick<'a>(&self, record: &'a str, slots: usize) -> serde_json::Result<Vec<Cow<'a, str>>> {
        let mut found = vec![Cow::Borrowed(""); slots];
        let mut parser = serde_json::Deserializer::from_str(record);
        Picker(self, &mut found).deserialize(&mut parser)?;
        parser.end().map(|()| found)
    }

    fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|(own, _)| own == key).map(|(_, child)| child)
    }
}

struct Picker<'a, 'de>(&'a Paths, &'a mut [Cow<'de, str>]);

impl<'de> DeserializeSeed<'de> for Picker<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        let Some(slot) = self.0.slot else { return parser.deserialize_any(self) };
        // Numbers stay text, so that every digit reaches the one parser of numbers.
        let raw = <&RawValue as serde::Deserialize>::deserialize(parser)?.get();
        self.1[slot] = match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if !inner.contains('\\') => inner.into(),
            Some(_) => Cow::Owned(serde_json::from_str(raw).map_err(serde::de::Error::custom)?),
            None if raw == "null" => "".into(),
            None => raw.into(),
        };
        Ok(())
    }
}

impl<'de> Visitor<'de> for Picker<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(child) = map.next_key_seed(Child(self.0))? {
            match child {
                Some(child) => map.next_value_seed(Picker(child, self.1))?,
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        for index in 0usize.. {
            let element = match self.0.child(&index.to_string()) {
                Some(child) => array.next_element_seed(Picker(child, self.1))?,
                None => array.next_element::<IgnoredAny>()?.map(drop),
            };
            if element.is_none() {
                break;
            }
        }
        Ok(())
    }
}

/// Looks a key up without copying it.
struct Child<'a>(&'a Paths);

impl<'de, 'a> DeserializeSeed<'de> for Child<'a> {
    type Value = Option<&'a Paths>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for Child<'a> {
    type Value = Option<&'a Paths>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(self.0.child(key))
    }
}
