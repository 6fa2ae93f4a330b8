//! Gaining injuries, and healing the treated ones.

use super::Incapacitated;
use crate::{
    content::{Sheet, Talent},
    rules::{day::Wake, party::Down, prelude::*},
};

rule! {
    /// an injury hinders one Talent.
    InjuryGain = "injury.gain" {
        /// The dice that each costs on its Talent's rolls.
        dice: 0..=5,
        /// The flips that each costs on its Talent's Aspect.
        flips: 0..=5,
    }
    /// treated injuries go with rest.
    InjuryHeal = "injury.heal" {
        /// The hours of rest that it takes.
        rest_hours: 0..=48,
        /// How many of them must be asleep.
        sleep_hours: 0..=24,
        /// The most injuries that go in a day.
        per_day: 0..=20,
        /// What a town's doctor charges for each injury.
        doctor_price: 0..=1000,
    }
}

/// One injury.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injury {
    /// The Talent that it hinders.
    pub talent: Talent,
    /// What it is called.
    pub name: Text,
    /// The rest had since it was treated, if it has been.
    pub rested: Option<Seconds>,
}

/// A character's injuries.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Injuries {
    #[deref]
    pub(super) list: Vec<Injury>,
    /// For each Talent, when injuries last reached its score, or it was last treated since.
    pub(super) untreated_since: [Seconds; 4],
    /// Whether anyone has tried to treat them today.
    pub tried: bool,
}

impl Injuries {
    /// How many hinder this Talent.
    pub fn count(&self, talent: Talent) -> i32 {
        self.iter().map(|injury| i32::from(injury.talent == talent)).sum()
    }

    /// How many there are in all.
    pub fn total(&self) -> i32 {
        self.iter().map(|_| 1).sum()
    }

    /// The Talents whose injuries have reached their score.
    pub fn crippled(&self, sheet: &Sheet) -> impl Iterator<Item = Talent> {
        Talent::ALL.iter().copied().filter(|&talent| self.count(talent) >= sheet.talent(talent))
    }

    /// Of the injuries that pass the filter, the one in the Talent nearest to giving out.
    pub(super) fn worst(&self, sheet: &Sheet, filter: impl Fn(&Injury) -> bool) -> Option<usize> {
        let margin = |talent| sheet.talent(talent) - self.count(talent);
        let candidates = self.iter().enumerate().filter(|(_, injury)| filter(injury));
        candidates.min_by_key(|(_, injury)| margin(injury.talent)).map(|(index, _)| index)
    }
}

/// Someone is to gain an injury.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Injure {
    /// Who.
    pub who: MemberId,
    /// In which Talent, unless it is left to chance.
    pub talent: Option<Talent>,
}

pub(super) fn gain_injury(
    injure: Res<Injure>,
    known: Res<Known>,
    mut bodies: Roster<&mut Injuries>,
    mut table: Table,
) {
    let (Some(who), Some(mut injuries)) = (known.member(injure.who), bodies.get(injure.who)) else { return };
    let dice = table.dice.of(InjuryGain::ID);
    let Some(talent) = injure.talent.or_else(|| dice.pick(Talent::ALL).copied()) else { return };
    let own = known.rules.beast_injuries.get(&talent).filter(|names| who.beast && !names.is_empty());
    let names = own.or(known.rules.injuries.get(&talent)).into_iter().flatten();
    let fresh = names.map(|name| (name, if injuries.iter().any(|old| old.name == *name) { 1 } else { 1000 }));
    let name = dice.weighted(fresh).cloned().unwrap_or_default();

    injuries.list.push(Injury { talent, name: name.clone(), rested: None });
    table.note(InjuryGain::ID, Event::Injured { talent, injury: name }).about(who);
    if injuries.count(talent) == who.sheet.talent(talent) {
        injuries.untreated_since[talent as usize] = known.clock.now;
        table.note(Incapacitated::ID, Event::Fell { why: Down::Injured(talent) }).about(who);
    }
}

pub(super) fn heal_injuries(
    wake: Res<Wake>,
    known: Res<Known>,
    mut bodies: Roster<&mut Injuries>,
    mut table: Table,
) {
    let rule = known.rule::<InjuryHeal>();
    for who in known.members.iter().filter(|who| !who.injuries.is_empty() || who.injuries.tried) {
        let Some(mut injuries) = bodies.get(who.id) else { continue };
        injuries.tried = false;
        for rested in injuries.list.iter_mut().filter_map(|injury| injury.rested.as_mut()) {
            *rested += wake.slept;
        }
        let needed = Seconds::hours(rule.rest_hours.max(rule.sleep_hours));
        for _ in 0..rule.per_day {
            let Some(index) = injuries.worst(&who.sheet, |injury| injury.rested >= Some(needed)) else {
                break;
            };
            let healed = injuries.list.remove(index);
            table.note(InjuryHeal::ID, Event::Healed { injury: healed.name }).about(who);
        }
    }
}
