//! The small pieces that every file is made of: ids, bounded numbers and fixed words.

use std::{borrow::Cow, sync::Arc};

use derive_more::{Deref, Display};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Prose or a name, shared between the content and the journal entries that quote it.
pub type Text = Arc<str>;

/// The name by which files and orders refer to a piece of content. Letter case is ignored.
#[derive(
    Clone, Debug, Display, Deref, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "String")]
#[deref(forward)]
pub struct Id(Text);

impl Id {
    /// The same as one word, which an order can hold among others.
    pub fn hyphenated(&self) -> String {
        let words = self.split(|letter: char| letter.is_whitespace() || ",;#".contains(letter));
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self(name.trim().to_lowercase().into())
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl AsRef<str> for Id {
    fn as_ref(&self) -> &str {
        self
    }
}

impl std::borrow::Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

/// A whole number that a file must keep between `LOW` and `HIGH`.
#[derive(Clone, Copy, Debug, Display, Deref, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LOW: i32, const HIGH: i32>(i32);

impl<const LOW: i32, const HIGH: i32> Within<LOW, HIGH> {
    /// The nearest allowed value.
    pub fn clamped(value: i32) -> Self {
        Self(value.clamp(LOW, HIGH))
    }

    /// The number itself.
    pub fn get(self) -> i32 {
        self.0
    }
}

impl<const LOW: i32, const HIGH: i32> Default for Within<LOW, HIGH> {
    fn default() -> Self {
        Self::clamped(0)
    }
}

impl<const LOW: i32, const HIGH: i32> TryFrom<i64> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        in_range(value, LOW, HIGH).map(Self)
    }
}

impl<const LOW: i32, const HIGH: i32> JsonSchema for Within<LOW, HIGH> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{LOW} to {HIGH}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": LOW, "maximum": HIGH })
    }
}

/// Reads a count from a save. One that no game could reach is damage, and would overflow.
pub(crate) fn count<'de, D: serde::Deserializer<'de>>(save: D) -> Result<i32, D::Error> {
    Within::<-1_000_000, 1_000_000>::deserialize(save).map(Within::get)
}

pub(super) fn in_range(value: i64, low: i32, high: i32) -> Result<i32, String> {
    i32::try_from(value)
        .ok()
        .filter(|value| (low..=high).contains(value))
        .ok_or_else(|| format!("{value} is out of range: use {low} to {high}"))
}

/// Points from a mistyped name to the nearest valid one or, if none is near and there are few, to them all.
pub fn suggest<S: AsRef<str>>(typed: &str, valid: impl IntoIterator<Item = S>) -> String {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let likeness = |name: &S| {
        let name = name.as_ref().to_lowercase();
        strsim::jaro_winkler(&typed, &name) + strsim::normalized_damerau_levenshtein(&typed, &name)
    };
    let valid: Vec<_> = valid.into_iter().collect();
    match valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none to choose from".into(),
        Some(nearest) if likeness(nearest) < 1.1 && (2..=12).contains(&valid.len()) => {
            format!("use one of `{}`", valid.iter().map(S::as_ref).collect::<Vec<_>>().join("`, `"))
        }
        Some(nearest) => format!("did you mean `{}`?", nearest.as_ref()),
    }
}

/// Declares an enum that files and orders spell as one of a few words, in any letter case.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident, $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(try_from = "String")]
        #[schemars(!try_from)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word that files and orders use.
            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }

            /// The word as a heading: `Soft Strength`.
            #[allow(dead_code, reason = "not every word is shown")]
            pub fn title(self) -> String {
                heck::ToTitleCase::to_title_case(self.word()).replace(" The ", " the ")
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(typed: &str) -> Result<Self, String> {
                let word = typed.trim().to_lowercase().replace([' ', '-'], "_");
                Self::ALL.iter().copied().find(|one| one.word() == word).ok_or_else(|| {
                    let nearest = $crate::content::suggest(&word, [$($word),+]);
                    format!("`{typed}` is not {}: {nearest}", $what)
                })
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(typed: String) -> Result<Self, String> {
                typed.parse()
            }
        }
    };
}
pub(crate) use words;
