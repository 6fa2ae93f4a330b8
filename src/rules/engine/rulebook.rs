//! A rule's id and numbers, as a type.

use std::{
    any::{Any, TypeId},
    borrow::Cow,
    sync::Arc,
};

use bevy::utils::TypeIdMap;
use derive_more::{Deref, Display, From};
use serde::{Deserialize, Serialize};

use crate::content::{Content, Id, RuleSpec};

/// A rule's public id, such as `travel.enter`.
#[derive(Clone, Debug, Deref, Display, From, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[from(&'static str, String)]
#[deref(forward)]
pub struct RuleId(Cow<'static, str>);

impl From<&Id> for RuleId {
    fn from(id: &Id) -> Self {
        id.to_string().into()
    }
}

/// A rule and its values. Declare one with [`rule!`](crate::rule).
pub trait Rule: Copy + Default + Send + Sync + 'static {
    /// Its public id.
    const ID: &'static str;
    /// Its id and the limits of its values.
    const SPEC: RuleSpec;

    /// Fills in its values, given each one's name.
    fn read(value: impl Fn(&str) -> i32) -> Self;

    /// Its values in some content.
    fn from_content(content: &Content) -> Self {
        Self::read(|name| content.values.get(&[Self::ID, name].join(".")).copied().unwrap_or_default())
    }
}

/// Declares rules: for each, a struct of values, the id that they go under, and their limits.
///
/// ```
/// sixmile::rule! {
///     /// frost takes Stamina at dawn.
///     Frost = "weather.frost" {
///         /// The Stamina that it takes.
///         stamina: 0..=5,
///     }
/// }
/// ```
#[macro_export]
macro_rules! rule {
    ($($(#[$meta:meta])* $name:ident = $id:literal {
        $(#[doc = $about:literal] $field:ident: $low:literal..=$high:literal),* $(,)?
    })+) => {$(
        #[doc = concat!("`", $id, "`:")]
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name {
            $(#[doc = $about] pub $field: i32),*
        }

        impl $crate::rules::Rule for $name {
            const ID: &'static str = $id;
            const SPEC: $crate::content::RuleSpec = $crate::content::RuleSpec {
                id: $id,
                values: &[$($crate::content::ValueSpec {
                    name: stringify!($field), about: $about, low: $low, high: $high,
                }),*],
            };

            #[allow(unused_variables, reason = "a rule may have no values")]
            fn read(value: impl Fn(&str) -> i32) -> Self {
                Self { $($field: value(stringify!($field))),* }
            }
        }
    )+};
}

pub(super) type Values = Box<dyn Any + Send + Sync>;

/// The content and the rule values in force.
#[derive(Clone, Default, Deref)]
pub struct Rulebook {
    #[deref(forward)]
    content: Arc<Content>,
    rules: Arc<TypeIdMap<Values>>,
}

impl Rulebook {
    pub(super) fn new(content: Arc<Content>, rules: TypeIdMap<Values>) -> Self {
        Self { content, rules: Arc::new(rules) }
    }

    /// Whether the rule's plugin is in play.
    pub fn has<R: Rule>(&self) -> bool {
        self.rules.contains_key(&TypeId::of::<R>())
    }

    /// A rule's values. They are all 0 if its plugin is left out.
    pub fn of<R: Rule>(&self) -> R {
        self.rules
            .get(&TypeId::of::<R>())
            .and_then(|values| values.downcast_ref())
            .copied()
            .unwrap_or_default()
    }
}

impl std::fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Rulebook of {} rules", self.rules.len())
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.content, &other.content) || self.content == other.content)
            && self.rules.len() == other.rules.len()
    }
}
