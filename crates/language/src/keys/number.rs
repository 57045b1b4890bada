//! The kinds of number that a scenario holds, each with its range.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{Deserializer, Error};
use std::borrow::Cow;

/// A whole number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Whole<const LOW: i32, const HIGH: i32>(pub i32);

/// A decimal from `LOW` to `HIGH`, kept exactly as written: 45 x 1.4 is 63.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exact<const LOW: i32, const HIGH: i32>(pub Decimal);

/// A chance or a part of a whole: `0.5` or `"50%"`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share(pub f64);

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for Whole<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let whole = i64::deserialize(reader)?;
        let fits = i32::try_from(whole).ok().filter(|whole| (LOW..=HIGH).contains(whole));
        fits.map(Self).ok_or_else(|| out_of_range(whole, LOW, HIGH))
    }
}

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for Exact<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let number = exact(reader)?;
        let fits = (Decimal::from(LOW)..=Decimal::from(HIGH)).contains(&number);
        if fits { Ok(Self(number)) } else { Err(out_of_range(number, LOW, HIGH)) }
    }
}

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let number = exact(reader)?;
        let share = number.to_f64().filter(|share| (0.0..=1.0).contains(share));
        share
            .map(Self)
            .ok_or_else(|| Error::custom(format!("{number} is not a share: write 0 to 1, or \"0%\" to \"100%\"")))
    }
}

fn out_of_range<E: Error>(number: impl std::fmt::Display, low: i32, high: i32) -> E {
    E::custom(format!("{number} is out of range: the limits here are {low} and {high}"))
}

fn exact<'de, D: Deserializer<'de>>(reader: D) -> Result<Decimal, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename = "$exact")]
    struct Digits(String);

    Digits::deserialize(reader)?.0.parse().map_err(Error::custom)
}

/// Any number may also be text, which holds an expression.
fn number_or_text(kind: &str, low: i32, high: i32) -> Schema {
    json_schema!({ "type": [kind, "string"], "minimum": low, "maximum": high })
}

macro_rules! number_schema {
    ([$($generics:tt)*] $type:ty, $json:literal, $low:expr, $high:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $json.into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                number_or_text($json, $low, $high)
            }
        }
    };
}
number_schema!([const LOW: i32, const HIGH: i32] Whole<LOW, HIGH>, "integer", LOW, HIGH);
number_schema!([const LOW: i32, const HIGH: i32] Exact<LOW, HIGH>, "number", LOW, HIGH);
number_schema!([] Share, "number", 0, 1);
