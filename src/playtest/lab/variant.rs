//! The sets of rules that an experiment compares.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::{
    content::{Error, Manifest, Recipe, Scenario, Source, ValueInForce, suggest},
    rules::Family,
};

/// The most variants in a sweep.
const LIMIT: usize = 400;

/// One set of rules.
#[derive(Clone, Debug)]
pub struct Variant {
    /// How it differs from the reference: rule values by key, a `rules` file, or plugins that it goes `without`.
    pub set: Map<String, Value>,
    /// Its files.
    pub files: Recipe,
    /// The plugins that it leaves out.
    pub without: BTreeSet<Family>,
    /// What the files come to.
    pub scenario: Scenario,
}

impl Variant {
    /// The rules that others are set against.
    ///
    /// # Errors
    /// The first fault in the files.
    pub fn new(files: Recipe, manifest: &Manifest) -> Result<Self, Error> {
        Ok(Self { set: Map::new(), scenario: files.load(manifest)?, files, without: BTreeSet::new() })
    }

    /// How it differs from the reference, in a few words.
    pub fn name(&self) -> String {
        let part = |(key, value): (&String, &Value)| match value {
            Value::String(file) if key == "rules" => file.clone(),
            Value::Array(_) if key == "without" => format!(
                "without {}",
                self.without.iter().map(|one| one.word()).collect::<Vec<_>>().join(", ")
            ),
            _ => format!("{key}={value}"),
        };
        if self.set.is_empty() {
            "as it stands".into()
        } else {
            self.set.iter().map(part).collect::<Vec<_>>().join(" ")
        }
    }

    pub(super) fn left_out(&self) -> Vec<Family> {
        self.without.iter().copied().collect()
    }

    fn changed(
        &self,
        files: Recipe,
        (key, value): (&str, Value),
        manifest: &Manifest,
    ) -> Result<Self, Error> {
        let mut other = Self {
            scenario: files.load(manifest)?,
            files,
            set: self.set.clone(),
            without: self.without.clone(),
        };
        other.set.insert(key.into(), value);
        // A game that is begun on the very same level keeps its hexes.
        if other.scenario.level == self.scenario.level {
            other.scenario.level = self.scenario.level.clone();
        }
        Ok(other)
    }

    /// The same with one value changed.
    ///
    /// # Errors
    /// If there is no such key, or the value does not fit it.
    pub fn with(&self, key: &str, value: &str, manifest: &Manifest) -> Result<Self, Error> {
        let json = serde_json::from_str(value).unwrap_or_else(|_| json!(value));
        self.changed(self.files.clone().with(&format!("{key}={value}")), (key, json), manifest)
    }

    /// The same with one more rules file.
    ///
    /// # Errors
    /// The first fault in it.
    pub fn under(&self, rules: Source, manifest: &Manifest) -> Result<Self, Error> {
        let name = json!(rules.name());
        self.changed(self.files.clone().under(rules)?, ("rules", name), manifest)
    }

    /// The same without these plugins.
    #[must_use]
    pub fn without(mut self, families: &[Family]) -> Self {
        self.without.extend(families);
        self.set.extend((!families.is_empty()).then(|| ("without".into(), json!(self.without))));
        self
    }

    /// Every combination of the values in these sweeps, each written `KEY=A,B,C` or `KEY=A..C`.
    ///
    /// # Errors
    /// If a sweep cannot be read, or they come to too many variants.
    pub fn sweep(&self, sweeps: &[String], manifest: &Manifest) -> Result<Vec<Self>, Error> {
        let sweeps = sweeps.iter().map(|sweep| read_sweep(sweep)).collect::<Result<Vec<_>, _>>()?;
        if sweeps.iter().fold(1, |all: usize, (_, values)| all.saturating_mul(values.len())) > LIMIT {
            return Err(Error::new("--sweep", format!("a sweep can have at most {LIMIT} variants")));
        }
        if sweeps.iter().map(|(key, _)| key).collect::<BTreeSet<_>>().len() < sweeps.len() {
            return Err(Error::new("--sweep", "a key is swept twice")
                .fix("list all its values in one sweep".to_owned()));
        }
        let blame = |error: Error| {
            let (cause, fix) = error.into_parts();
            Error::new("--sweep", cause).fix(fix)
        };
        sweeps.iter().try_fold(vec![self.clone()], |variants, (key, values)| {
            let grid = variants
                .iter()
                .flat_map(|variant| values.iter().map(|value| variant.with(key, value, manifest)));
            grid.collect::<Result<_, _>>().map_err(blame)
        })
    }

    /// Each rule value whose key starts like this, nudged down and up by a fifth, and at least by 1.
    ///
    /// # Errors
    /// If there is no such value.
    pub fn nudges(&self, prefix: &str, manifest: &Manifest) -> Result<Vec<Self>, Error> {
        let values = self.scenario.content.chapters(manifest).into_iter().flat_map(|rule| rule.values);
        let (values, others): (Vec<_>, Vec<_>) =
            values.partition(|value| value.key.starts_with(&prefix.trim().to_lowercase()));
        if values.is_empty() {
            let nearest = suggest(prefix, others.iter().map(|value| &value.key));
            return Err(
                Error::new("--sensitivity", format!("no rule value starts with `{prefix}`")).fix(nearest)
            );
        }
        let nudged = values.iter().flat_map(|ValueInForce { key, now, spec }| {
            let both = [-1, 1].map(|way| (now + way * (now.abs() / 5).max(1)).clamp(spec.low, spec.high));
            both.into_iter()
                .filter(move |value| value != now)
                .map(move |value| self.with(key, &value.to_string(), manifest))
        });
        nudged.collect()
    }
}

fn read_sweep(sweep: &str) -> Result<(String, Vec<String>), Error> {
    let (key, values) = sweep.split_once('=').unwrap_or_default();
    let range = values
        .split_once("..")
        .and_then(|(low, high)| Some(low.trim().parse::<i32>().ok()?..=high.trim().parse().ok()?));
    let values: Vec<_> = match range {
        Some(range) => range.take(LIMIT + 1).map(|value| value.to_string()).collect(),
        None => {
            values.split(',').map(str::trim).filter(|value| !value.is_empty()).map(String::from).collect()
        }
    };
    if key.trim().is_empty() || values.is_empty() {
        let error = Error::new(format!("--sweep {sweep}"), "a sweep is KEY=A,B,C or KEY=A..C");
        return Err(error.fix("for example: --sweep navigate.check.base_difficulty=4,5,6".to_owned()));
    }
    Ok((key.trim().to_lowercase(), values))
}
