//! Which files make up a game, and the order in which they lie over each other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{
    Content, Error, LEVEL_FORMAT, Level, PartyFile, RuleSpec, Source,
    error::{Fault, Path},
    layers::{Layers, typed},
    rulebook,
    source::shipped_rules,
    validate,
};

/// The shipped files that give each rule its values and its page.
const DECLARATIONS: [&str; 2] = ["assets/rules/values.toml", "assets/rules/rulebook.toml"];

/// What the plugins in play declare: their rules' values, and content of their own.
#[derive(bevy::prelude::Resource, Clone, Debug, Default)]
pub struct Manifest {
    /// Their rules.
    pub rules: Vec<RuleSpec>,
    /// Rules files that lie over the shipped ones and beneath a user's.
    pub content: Vec<Source>,
}

/// A user's files and settings. Each lies over the ones before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The rules that shipped when a saved game began, in place of those that ship now.
    pub shipped: Option<Vec<Source>>,
    /// The level, whose `[rules]` table is a rules file of its own.
    pub level: Option<Source>,
    /// A party to replace the level's. Its `[characters]` and `[creatures]` add to the content.
    pub party: Option<Source>,
    /// Rules files.
    pub rules: Vec<Source>,
    /// Single values, each `KEY=VALUE`.
    pub settings: Vec<String>,
}

/// A level with the content in force for it.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The level.
    pub level: Arc<Level>,
    /// The content and rule values.
    pub content: Arc<Content>,
}

impl Recipe {
    /// A level under the shipped rules.
    pub fn of(level: Source) -> Self {
        Self { level: Some(level), ..Self::default() }
    }

    /// The same, with one more value set.
    #[must_use]
    pub fn with(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// The same, with one more rules file that lies over all of it, the settings too.
    ///
    /// # Errors
    /// If a setting is not `KEY=VALUE`.
    pub fn under(mut self, rules: Source) -> Result<Self, Error> {
        for setting in self.settings.drain(..) {
            self.rules.push(setting_source(&setting)?);
        }
        self.rules.push(rules);
        Ok(self)
    }

    /// The same, holding its own copy of the shipped rules, so that no later rebalancing changes it.
    #[must_use]
    pub fn sealed(mut self) -> Self {
        self.shipped.get_or_insert_with(|| shipped_rules().collect());
        self
    }

    /// The files that were read from disk.
    pub fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        self.level.iter().chain(&self.party).chain(&self.rules).filter_map(Source::path)
    }

    /// The same recipe, with every file that is on disk read again.
    ///
    /// # Errors
    /// If one can no longer be read.
    pub fn reread(&self) -> Result<Self, Error> {
        let mut fresh = self.clone();
        for source in fresh.level.iter_mut().chain(&mut fresh.party).chain(&mut fresh.rules) {
            if let Some(path) = source.path() {
                *source = Source::read(path)?;
            }
        }
        Ok(fresh)
    }

    /// The content alone, which needs no level.
    ///
    /// # Errors
    /// The first fault in any file.
    pub fn content(&self, manifest: &Manifest) -> Result<Content, Error> {
        Ok(self.read(manifest)?.content)
    }

    /// The level and its content.
    ///
    /// # Errors
    /// The first fault in any file, or that there is no level.
    pub fn load(&self, manifest: &Manifest) -> Result<Scenario, Error> {
        let Read { content, level, party } = self.read(manifest)?;
        let (Some(layers), Some(source)) = (level, &self.level) else {
            return Err(Error::new("sixmile", "no level was given"));
        };

        let level = typed(layers.tree.clone()).and_then(|file| Level::new(&file, source.stem(), &content));
        let mut level = level.map_err(|fault| layers.trace(fault))?;
        level.party = party.unwrap_or(level.party);
        Ok(Scenario { level: Arc::new(level), content: Arc::new(content) })
    }

    fn read(&self, manifest: &Manifest) -> Result<Read, Error> {
        let mut layers = Layers::default();
        // A save's own copy cannot know of later rules, so today's values and pages lie beneath it.
        let today =
            shipped_rules().filter(|file| self.shipped.is_none() || DECLARATIONS.contains(&file.name()));
        today
            .chain(self.shipped.iter().flatten().chain(&manifest.content).cloned())
            .try_for_each(|source| layers.add(&source))?;
        let values = rulebook::leaves(&layers.tree).into_iter().map(|(path, _)| path.0);
        let known: Vec<_> = values.filter(|path| !is_section(&path[0])).map(|path| path.join(".")).collect();

        let level = self.level.as_ref().map(|source| split_level(source, &mut layers)).transpose()?;
        let party = self.party.as_ref().map(|source| split_party(source, &mut layers)).transpose()?;
        self.rules.iter().try_for_each(|source| layers.add(source))?;
        self.settings.iter().try_for_each(|setting| layers.add(&setting_source(setting)?))?;

        let content = assemble(&layers.tree, &known, manifest).map_err(|fault| layers.trace(fault))?;
        let party = party.map(|file| {
            let party = typed(file.tree.clone())
                .and_then(|party: PartyFile| party.validate(&Path::default(), &content).map(|()| party));
            party.map_err(|fault| file.trace(fault))
        });
        Ok(Read { party: party.transpose()?, content, level })
    }
}

struct Read {
    content: Content,
    level: Option<Layers>,
    party: Option<PartyFile>,
}

fn is_section(key: &str) -> bool {
    Content::SECTIONS.contains(&key)
}

/// Moves a level's own rules into the layers, and returns the rest of it.
fn split_level(source: &Source, layers: &mut Layers) -> Result<Layers, Error> {
    let mut level = Layers::of(source)?;
    if let Some(format) =
        level.tree.get("format").and_then(Value::as_integer).filter(|&format| format > LEVEL_FORMAT.into())
    {
        let fault = Path::of("format")
            .fault(format!("this level is in format {format}, and this Sixmile reads up to {LEVEL_FORMAT}"));
        return Err(level.trace(fault.fix("get a newer Sixmile")));
    }
    match level.tree.remove("rules") {
        Some(Value::Table(rules)) => layers.add_part(source, "rules", rules),
        Some(_) => {
            return Err(
                level.trace(Path::of("rules").fault("`rules` must be a table of rule values and content"))
            );
        }
        None => {}
    }
    Ok(level)
}

/// Moves a party file's own sheets into the layers, and returns the rest of it.
fn split_party(source: &Source, layers: &mut Layers) -> Result<Layers, Error> {
    let mut party = Layers::of(source)?;
    let sheets = ["characters", "creatures"].into_iter().filter_map(|key| party.tree.remove_entry(key));
    layers.add_table(source, sheets.collect());
    Ok(party)
}

fn setting_source(setting: &str) -> Result<Source, Error> {
    let name = format!("--set {setting}");
    let pair = setting.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
    let Some((key, value)) = pair.filter(|(key, value)| !key.is_empty() && !value.is_empty()) else {
        return Err(Error::new(name, "a setting is KEY=VALUE")
            .fix("for example: --set travel.enter.stamina=2".to_owned()));
    };
    let key: Vec<_> = key.split('.').map(|part| Value::from(part).to_string()).collect();
    let value = value.parse::<Value>().unwrap_or_else(|_| value.into());
    Ok(Source::new(&name, &format!("{} = {value}", key.join("."))))
}

fn assemble(tree: &Table, known: &[String], manifest: &Manifest) -> Result<Content, Fault> {
    let (mut sections, values): (Table, Table) =
        tree.clone().into_iter().partition(|(key, _)| is_section(key));
    let values = rulebook::values(&values, known, &manifest.rules)?;
    let traps = sections.get_mut("traps").and_then(Value::as_table_mut).into_iter().flatten();
    for trap in traps.filter_map(|(_, trap)| trap.as_table_mut()) {
        let rule = trap.get("rule").and_then(Value::as_str).unwrap_or_default().to_lowercase();
        for name in ["detection", "avoidance", "stun", "cards"] {
            if let Some(&value) = values.get(&format!("{rule}.{name}")) {
                trap.entry(name).or_insert(value.into());
            }
        }
    }
    let mut content = Content { values, ..typed(sections)? };
    content.rulebook.iter_mut().try_for_each(|(id, page)| page.fill(id, tree))?;
    if let Some(rule) = manifest.rules.iter().find(|rule| !content.rulebook.contains_key(rule.id)) {
        return Err(Path::of("rulebook")
            .at(rule.id)
            .fault(format!("the rule `{}` has no page in the rulebook", rule.id)));
    }
    validate::content(&content)?;
    if !content.party.ranks.is_empty() || content.party.carrier.is_some() {
        return Err(Path::of("party.ranks")
            .fault("ranks are secret, and rules are not")
            .fix("give them in a level or a party file"));
    }
    content.party.validate(&Path::of("party"), &content)?;
    Ok(content)
}
