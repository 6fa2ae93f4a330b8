//! Rule values, and the rulebook's pages that quote them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{
    Text,
    error::{Fault, Path},
    suggest,
    word::in_range,
    words,
};

/// A rule as its plugin declares it.
#[derive(Clone, Copy, Debug)]
pub struct RuleSpec {
    /// The public id, such as `navigate.check`.
    pub id: &'static str,
    /// Its numbers.
    pub values: &'static [ValueSpec],
}

/// One of a rule's numbers.
#[derive(Clone, Copy, Debug)]
pub struct ValueSpec {
    /// What follows the rule's id in its key.
    pub name: &'static str,
    /// What it means.
    pub about: &'static str,
    /// The least that it may be.
    pub low: i32,
    /// The most that it may be.
    pub high: i32,
}

words! {
    /// Where a rule comes from.
    #[derive(Default)]
    Origin, "an origin" {
        /// The tabletop games.
        Fixed = "fixed",
        /// Sixmile or a plugin.
        #[default]
        Ours = "ours",
    }
}

/// A rule in words. `{name}` stands for one of its values, and `{some.full.key}` for any other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// Its heading.
    pub title: Text,
    /// Where it comes from.
    #[serde(default)]
    pub origin: Origin,
    /// The rule.
    pub text: Text,
    /// How Sixmile settles what the rule leaves open.
    pub ruling: Option<Text>,
    /// Why.
    pub reason: Option<Text>,
}

/// A rule as the rulebook shows it.
#[derive(Clone, Debug)]
pub struct Chapter<'a> {
    /// Its id.
    pub id: &'static str,
    /// Its words.
    pub page: &'a Page,
    /// Its numbers.
    pub values: Vec<ValueInForce>,
}

/// One of a rule's numbers, as the files have set it.
#[derive(Clone, Debug)]
pub struct ValueInForce {
    /// What `--set` calls it.
    pub key: String,
    /// Its value.
    pub now: i32,
    /// Its meaning and limits.
    pub spec: ValueSpec,
}

impl super::Content {
    /// The rulebook for the rules that a manifest declares.
    pub fn chapters(&self, manifest: &super::Manifest) -> Vec<Chapter<'_>> {
        let chapters = self.rulebook.iter().filter_map(|(id, page)| {
            let rule = manifest.rules.iter().find(|rule| rule.id == &**id)?;
            let values = rule.values.iter().filter_map(|&spec| {
                let key = [rule.id, spec.name].join(".");
                Some(ValueInForce { now: *self.values.get(&key)?, key, spec })
            });
            Some(Chapter { id: rule.id, page, values: values.collect() })
        });
        chapters.collect()
    }
}

impl Page {
    /// The rule, its ruling and its reason, the last two with their labels.
    pub fn paragraphs(&self) -> impl Iterator<Item = (Option<&'static str>, &str)> {
        let parts = [
            (None, Some(&self.text)),
            (Some("Ruling"), self.ruling.as_ref()),
            (Some("Why"), self.reason.as_ref()),
        ];
        parts.into_iter().filter_map(|(label, text)| Some((label, text?.trim())))
    }

    /// Puts the values in force into the page's text.
    pub(super) fn fill(&mut self, id: &str, tree: &Table) -> Result<(), Fault> {
        let parts = [
            ("text", Some(&mut self.text)),
            ("ruling", self.ruling.as_mut()),
            ("reason", self.reason.as_mut()),
        ];
        for (field, text) in parts {
            let Some(text) = text else { continue };
            let mut pieces = text.split('{');
            let mut filled = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
                let key = if name.contains('.') { name.to_owned() } else { format!("{id}.{name}") };
                let value = lookup(tree, &key).and_then(Value::as_integer).ok_or_else(|| {
                    Path::of("rulebook").at(id).at(field).fault(format!("there is no value `{key}` to quote"))
                })?;
                filled.extend([&value.to_string(), rest]);
            }
            *text = filled.into();
        }
        Ok(())
    }
}

fn lookup<'a>(tree: &'a Table, key: &str) -> Option<&'a Value> {
    let mut keys = key.split('.');
    let first = tree.get(keys.next()?);
    keys.try_fold(first?, |value, key| value.get(key))
}

/// Every value in a tree that is not a table, under its dotted key.
pub(super) fn leaves(tree: &Table) -> Vec<(Path, &Value)> {
    fn walk<'a>(table: &'a Table, path: &Path, found: &mut Vec<(Path, &'a Value)>) {
        for (key, value) in table {
            match value {
                Value::Table(inner) => walk(inner, &path.at(key), found),
                _ => found.push((path.at(key), value)),
            }
        }
    }
    let mut found = Vec::new();
    walk(tree, &Path::default(), &mut found);
    found
}

/// Reads the rule values out of a tree. Only `known` keys are allowed, each within its limits.
pub(super) fn values(
    tree: &Table,
    known: &[String],
    rules: &[RuleSpec],
) -> Result<BTreeMap<String, i32>, Fault> {
    let specs: BTreeMap<String, ValueSpec> = rules
        .iter()
        .flat_map(|rule| rule.values.iter().map(|value| (format!("{}.{}", rule.id, value.name), *value)))
        .collect();
    let mut values = BTreeMap::new();
    for (path, value) in leaves(tree) {
        let key = path.0.join(".");
        if !known.contains(&key) {
            let sections = super::Content::SECTIONS.iter().copied();
            let nearest = match &path.0[..] {
                [first, ..]
                    if sections.clone().any(|name| strsim::osa_distance(first, name) <= 2)
                        && !known.iter().any(|key| key.split('.').next() == Some(first)) =>
                {
                    suggest(first, sections)
                }
                _ => suggest(&key, known),
            };
            return Err(path.fault(format!("there is no rule value `{key}`")).fix(nearest));
        }
        let (low, high) = specs.get(&key).map_or((i32::MIN, i32::MAX), |spec| (spec.low, spec.high));
        let number = value.as_integer().ok_or_else(|| format!("it must be a whole number, not {value}"));
        let number = number.and_then(|number| in_range(number, low, high));
        let number = number.map_err(|cause| path.fault(format!("`{key}`: {cause}")))?;
        values.insert(key, number);
    }
    match specs.keys().find(|key| !values.contains_key(*key)) {
        Some(key) => Err(Path::of(key).fault("a plugin declares this value, and no file gives it")),
        None => Ok(values),
    }
}
