//! Serde's traits, in the spellings of the protocol and of all our JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{
    Color, KingPlacement, Move, Outcome, Piece, Position, Reason, Rules, Square, Value, Variant,
};
use crate::text::quote;

/// Types that are written as their `name()`.
macro_rules! by_name {
    ($($type:ty: $all:expr),* $(,)?) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = String::deserialize(deserializer)?;
                let names = || $all.map(Self::name).join(", ");
                let unknown = || D::Error::custom(format!("{} is not one of {}", quote(&name), names()));
                $all.into_iter().find(|own| own.name() == name).ok_or_else(unknown)
            }
        }
    )*};
}

by_name! {
    Color: Color::ALL,
    Piece: Piece::ALL,
    Outcome: [Outcome::Win, Outcome::Draw, Outcome::Loss],
    Reason: [Reason::Checkmate, Reason::Stalemate, Reason::Elimination, Reason::QuietLimit, Reason::Blocked],
}

/// Types that are written as they are displayed, though more quickly, and read as they are parsed.
macro_rules! by_text {
    ($($type:ty: $own:ident => $text:expr),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $own = *self;
                serializer.serialize_str($text)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

by_text! {
    Square: square => square.name(),
    Move: mv => mv.spelled(&mut [0; 4]),
    Variant: variant => variant.name(),
    KingPlacement: placement => placement.name()
}

/// Types that are written as a plain struct, which is checked when it is read.
macro_rules! by_fields {
    ($($type:ty: $fields:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$fields>::of(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$fields>::deserialize(deserializer)?.checked().map_err(D::Error::custom)
            }
        }
    )*};
}

by_fields!(Value: ValueFields, Position: PositionFields);

/// An outcome, with the plies to the end unless it is a draw.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Value"))]
struct ValueFields {
    outcome: Outcome,
    plies: Option<u8>,
}

/// A value is written as those fields, and so has their type.
#[cfg(feature = "typescript")]
impl ts_rs::TS for Value {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        ValueFields::name(config)
    }

    fn decl(config: &ts_rs::Config) -> String {
        ValueFields::decl(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        ValueFields::inline(config)
    }

    fn inline_flattened(config: &ts_rs::Config) -> String {
        ValueFields::inline_flattened(config)
    }
}

impl ValueFields {
    fn of(value: Value) -> Self {
        Self { outcome: value.outcome(), plies: value.plies() }
    }

    fn checked(self) -> Result<Value, &'static str> {
        match (self.outcome, self.plies) {
            (Outcome::Win, Some(plies)) => Ok(Value::Win(plies)),
            (Outcome::Loss, Some(plies)) => Ok(Value::Loss(plies)),
            (Outcome::Draw, None) => Ok(Value::Draw),
            _ => Err("a win or a loss has plies, and a draw has none"),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct PositionFields {
    rules: Rules,
    fen: String,
}

impl PositionFields {
    fn of(position: Position) -> Self {
        Self { rules: position.rules(), fen: position.fen() }
    }

    fn checked(self) -> Result<Position, impl std::fmt::Display> {
        Position::from_fen(&self.fen, self.rules)
    }
}
