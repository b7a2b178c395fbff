//! Serde's traits for [`Rules`]: a struct with the variant, and a field for each row of the table.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{HouseRule, PerHouseRule, Rules, Variant};

/// Some formats write the struct's name, so it stays as it was released.
const NAME: &str = "RuleFields";
const VARIANT: &str = "variant";
const FIELDS: [&str; 1 + HouseRule::ALL.len()] = {
    let mut fields = [VARIANT; 1 + HouseRule::ALL.len()];
    let mut index = 0;
    while index < HouseRule::ALL.len() {
        fields[1 + index] = HouseRule::ALL[index].key;
        index += 1;
    }
    fields
};

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self.variant(), self.house_values(), serializer)
    }
}

/// JSON that is the same for all the rules that share a book, and that reads back as them.
#[cfg(feature = "api")]
pub fn book_key(rules: Rules) -> String {
    let mut json = serde_json::Serializer::new(Vec::new());
    write(rules.variant(), rules.stored_values(), &mut json).expect("every key is a string");
    String::from_utf8(json.into_inner()).expect("JSON is UTF-8")
}

fn write<S: Serializer>(
    variant: Variant,
    values: impl Iterator<Item = (&'static HouseRule, u8)>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_struct(NAME, FIELDS.len())?;
    fields.serialize_field(VARIANT, &variant)?;
    for (rule, value) in values {
        match rule.choices() {
            Some(names) => fields.serialize_field(rule.key, names[usize::from(value)])?,
            None => fields.serialize_field(rule.key, &value)?,
        }
    }
    fields.end()
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (variant, values) = deserializer.deserialize_struct(NAME, &FIELDS, FieldsVisitor)?;
        Self::from_values(variant, values).map_err(D::Error::custom)
    }
}

/// Reads the fields by name, or in order. A later rule may be missing, as in all that was written
/// before it came, and then has its default.
struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = (Variant, PerHouseRule<u8>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {NAME}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut variant = None;
        let mut values = Rules::default().to_array();
        let mut is_given = [false; FIELDS.len()];
        while let Some(field) = map.next_key_seed(FieldIndex)? {
            match field {
                None => _ = map.next_value::<IgnoredAny>()?,
                Some(field) if is_given[field] => {
                    return Err(Error::duplicate_field(FIELDS[field]));
                }
                Some(0) => variant = Some(map.next_value()?),
                Some(field) => {
                    values[field - 1] = map.next_value_seed(ValueOf(&HouseRule::ALL[field - 1]))?
                }
            }
            if let Some(field) = field {
                is_given[field] = true;
            }
        }
        let variant = variant.ok_or_else(|| Error::missing_field(VARIANT))?;
        for (rule, &is_given) in HouseRule::ALL.iter().zip(&is_given[1..]) {
            if rule.is_original() && !is_given {
                return Err(Error::missing_field(rule.key));
            }
        }
        Ok((variant, values))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let variant = seq.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let mut values = Rules::default().to_array();
        for (index, rule) in HouseRule::ALL.iter().enumerate() {
            match seq.next_element_seed(ValueOf(rule))? {
                Some(value) => values[index] = value,
                None if rule.is_original() => return Err(Error::invalid_length(1 + index, &self)),
                None => break,
            }
        }
        Ok((variant, values))
    }
}

/// Reads a key as its index in [`FIELDS`], or as `None` if it is none of ours.
struct FieldIndex;

impl<'de> DeserializeSeed<'de> for FieldIndex {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldIndex {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        self.visit_bytes(key.as_bytes())
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        Ok(FIELDS.iter().position(|field| field.as_bytes() == key))
    }

    /// Packed formats number the fields.
    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(index).ok().filter(|&index| index < FIELDS.len()))
    }
}

/// Reads the value of a rule: a number, or the name of a choice.
struct ValueOf(&'static HouseRule);

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = u8;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<u8, D::Error> {
        match self.0.choices() {
            Some(_) => self.0.parse(&String::deserialize(deserializer)?).map_err(D::Error::custom),
            None => u8::deserialize(deserializer),
        }
    }
}
