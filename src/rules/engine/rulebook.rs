//! A rule's id and numbers, as a type.

use std::{any::TypeId, borrow::Cow, sync::Arc};

use bevy::platform::{collections::HashMap, hash::NoOpHash};
use derive_more::{Deref, Display, From};
use serde::{Deserialize, Serialize};

use crate::content::{Content, Id, RuleSpec};

/// A rule's public id, such as `travel.enter`.
#[derive(
    Clone, Debug, Deref, Display, From, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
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

    /// Fills in its values, given in the order of its [`SPEC`](Self::SPEC).
    fn read(values: &[i32]) -> Self;

    /// Its values in some content.
    fn from_content(content: &Content) -> Self {
        Self::read(&values(Self::SPEC, content))
    }
}

fn values(rule: RuleSpec, content: &Content) -> Box<[i32]> {
    let value = |name| content.values.get(&[rule.id, name].join(".")).copied().unwrap_or_default();
    rule.values.iter().map(|spec| value(spec.name)).collect()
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

            #[inline]
            fn read(values: &[i32]) -> Self {
                let &[$($field),*] = values else { return Self::default() };
                Self { $($field),* }
            }
        }
    )+};
}

/// The content and the rule values in force.
#[derive(Clone, Default, Deref)]
pub struct Rulebook {
    #[deref(forward)]
    content: Arc<Content>,
    rules: Arc<HashMap<TypeId, Box<[i32]>, NoOpHash>>,
}

impl Rulebook {
    pub(super) fn new(content: Arc<Content>, rules: &[(TypeId, RuleSpec)]) -> Self {
        Self {
            rules: Arc::new(rules.iter().map(|&(kind, rule)| (kind, values(rule, &content))).collect()),
            content,
        }
    }

    /// Whether it is of this very content, and not only of its equal.
    pub(in crate::rules) fn is_of(&self, content: &Arc<Content>) -> bool {
        Arc::ptr_eq(&self.content, content)
    }

    /// Whether the rule's plugin is in play.
    pub fn has<R: Rule>(&self) -> bool {
        self.rules.contains_key(&TypeId::of::<R>())
    }

    /// A rule's values. They are all 0 if its plugin is left out.
    #[inline]
    pub fn of<R: Rule>(&self) -> R {
        self.rules.get(&TypeId::of::<R>()).map_or_else(R::default, |values| R::read(values))
    }
}

impl std::fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Rulebook of {} rules", self.rules.len())
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        (self.is_of(&other.content) || self.content == other.content) && self.rules.len() == other.rules.len()
    }
}
