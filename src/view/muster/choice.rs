//! The party being chosen, and what it comes to.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::{Resource, default};
use serde::Serialize;

use super::recruit::Recruit;
use crate::{
    content::{Difficulty, Good, Id, Outfit, PartyFile, Recipe, Scenario, Sheet, Source, Within},
    rules::{Expedition, Game, site::Trade},
};

/// The party being chosen for a level.
#[derive(Resource)]
pub struct Muster {
    files: Recipe,
    pub(super) scenario: Scenario,
    pub(super) outfit: Outfit,
    pub(super) difficulty: Difficulty,
    pub(super) choice: Choice,
    /// A game begun with the choice as it last stood, to read its load and Speed from.
    pub(super) trial: (Game, Option<Choice>),
    pub(super) recruit: Option<Recruit>,
}

/// A party file.
#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Choice {
    #[serde(flatten)]
    pub(super) party: PartyFile,
    /// Those of the player's own making.
    pub(super) characters: BTreeMap<Id, Arc<Sheet>>,
}

impl Muster {
    pub fn new(files: Recipe, scenario: Scenario, outfit: Outfit) -> Self {
        let choice = Choice { party: scenario.level.party.clone(), characters: default() };
        Self {
            files,
            scenario,
            outfit,
            difficulty: default(),
            choice,
            trial: (Game::default(), None),
            recruit: None,
        }
    }

    pub(super) fn room(&self) -> usize {
        self.outfit.people.map_or(4, |people| people.unsigned_abs() as usize)
    }

    pub(super) fn price(&self, good: Good) -> i32 {
        let rule: Trade = crate::rules::Rule::from_content(&self.scenario.content);
        match good {
            Good::Food => rule.food,
            Good::Medicine => rule.medicine,
            Good::Wagon => rule.wagon,
            Good::Water | Good::Coin => 0,
        }
    }

    /// The coin that is left.
    pub(super) fn purse(&self) -> i32 {
        let party = &self.choice.party;
        let goods = party.supplies.iter().map(|(&good, amount)| self.price(good) * **amount);
        let beasts = party
            .beasts
            .iter()
            .filter_map(|id| self.scenario.content.creatures.get(id)?.price)
            .map(Within::get);
        *self.outfit.budget - goods.chain(beasts).sum::<i32>()
    }

    /// Brings the party file and the trial game up to date with what has been clicked.
    pub(super) fn settle(&mut self) {
        let (purse, party) = (self.purse(), &mut self.choice.party);
        party.supplies.insert(Good::Coin, Within::clamped(purse));
        party.tasks.retain(|who, _| party.members.contains(who));
        party.ranks.retain(|who, _| party.members.contains(who) || party.beasts.contains(who));
        party.carrier.iter_mut().for_each(|carrier| carrier.among.retain(|who| party.members.contains(who)));
        if self.trial.1.as_ref() == Some(&self.choice) {
            return;
        }
        let mut scenario = self.scenario.clone();
        Arc::make_mut(&mut scenario.level).party = self.choice.party.clone();
        Arc::make_mut(&mut scenario.content).characters.extend(self.choice.characters.clone());
        self.trial.0.begin(&scenario, 0);
        self.trial.1 = Some(self.choice.clone());
    }

    /// The level with this party. Each navigates, tracks or forages, as they are best at.
    pub(super) fn recipe(&self) -> Recipe {
        let (mut choice, known) = (self.choice.clone(), self.trial.0.known());
        choice.party.tasks =
            crate::playtest::fitting_tasks(known).map(|(who, task)| (who.key.clone(), task)).collect();
        let party = toml::to_string(&choice).map(|text| Source::new("the chosen party", &text)).ok();
        let rules =
            Source::difficulty(self.difficulty).into_iter().chain(self.files.rules.iter().cloned()).collect();
        Recipe { party, rules, ..self.files.clone() }
    }

    /// Adds someone of the player's own making, in place of the last in line if the party is full.
    pub(super) fn take_on(&mut self, sheet: Sheet) {
        let (room, Choice { party, characters }) = (self.room(), &mut self.choice);
        let word = Id::from(heck::ToKebabCase::to_kebab_case(&*sheet.name));
        let taken = self.scenario.content.sheet(&word).is_some() || characters.contains_key(&word);
        let id = if taken { Id::from(format!("own-{}", characters.len() + 1)) } else { word };
        party.members.truncate(room - 1);
        party.members.push(id.clone());
        characters.insert(id, sheet.into());
    }
}
