//! Companions who turn on the party in a fight, and those who come back for it.

use super::{History, Ranks, Signs, Symptoms};
use crate::{
    content::Skill,
    rules::{
        combat::{Betray, Fall, Meet, Skirmish},
        party::{Fate, Leave},
        prelude::*,
    },
};

rule! {
    /// level 4 may change sides in a fight, and level 5 comes back as an enemy.
    Betrayal = "corruption.betrayal" {
        /// The chance in a hundred, each round after the first, that someone at level 4 turns.
        turns: 0..=100,
        /// The days before someone taken by the Shadow can come back.
        days: 0..=365,
        /// The chance in a hundred that they do, each night in the wild after that.
        returns: 0..=100,
    }
}

/// The band that comes with them.
const ESCORT: &str = "the-taken";

pub(super) fn turn_on_the_party(
    known: Res<Known>,
    mut souls: Roster<(&Ranks, &mut Signs)>,
    mut table: Table,
) {
    let loyal: Vec<_> = known.skirmish().into_iter().flat_map(Skirmish::stalwarts).collect();
    for who in loyal.iter().filter(|_| loyal.len() > 1) {
        if let Some((ranks, mut signs)) = souls.get(who.id)
            && ranks.level(&known.rules) >= 4
            && table.dice.of(Betrayal::ID).percent(known.rule::<Betrayal>().turns)
        {
            signs.exposed = true;
            return table.then(Betray { who: who.id, rule: Betrayal::ID.into() });
        }
    }
}

pub(super) fn start_to_burn(leave: Res<Leave>, known: Res<Known>, mut souls: Roster<&mut History>) {
    if let (Fate::Taken, Some(who), Some(mut history)) =
        (leave.fate, known.member(leave.who), souls.get(leave.who))
    {
        let weeks = known.rule::<Symptoms>().weeks + who.sheet.skill(Skill::Discipline);
        history.burns_out = Some(known.clock.now.day() + 7 * weeks);
    }
}

pub(super) fn come_back(known: Res<Known>, mut souls: Roster<&History>, mut table: Table) {
    let rule = known.rule::<Betrayal>();
    for gone in known
        .departed
        .iter()
        .filter(|gone| !gone.character.beast && known.clock.woke.day() >= gone.day + rule.days)
    {
        if souls.get(gone.character.id).is_some_and(|history| history.burns_out.is_some())
            && table.dice.of(Betrayal::ID).percent(rule.returns)
        {
            return table.then(Meet { band: ESCORT.into(), leader: Some(gone.character.clone()) });
        }
    }
}

/// One who is cut down does not come again.
pub(super) fn lay_to_rest(fall: Res<Fall>, known: Res<Known>, mut souls: Roster<&mut History>) {
    if let Some(mut history) = souls.get(fall.0).filter(|_| known.member(fall.0).is_none()) {
        history.burns_out = None;
    }
}
