//! Light spells, a priest's care, and the fire of a rekindled Tower.

use super::{Signs, trial::Souls};
use crate::{
    content::{Feature, Spell},
    rules::{magic::Spells, prelude::*, scene::Apply, site::Rekindle, stamina::Stamina},
};

rule! {
    /// the Remove Corruption spell takes a rank away.
    Remove = "corruption.remove" {
        /// The Mana that it costs.
        mana: 0..=10,
        /// The ranks that it removes.
        ranks: 0..=100,
        /// The minutes of concentration that a Light spell takes.
        minutes: 0..=1440,
    }
}

pub(super) fn work_light_spell(
    order: Res<Order>,
    known: Res<Known>,
    mut souls: Souls,
    mut members: Roster<&mut Signs>,
    mut table: Table,
) {
    let Order::Cast { caster, spell, target: Some(target) } = &*order else { return };
    let (Ok(caster), Ok(target)) = (known.named(caster), known.named(target)) else { return };
    let Some(mut signs) = members.get(target.id) else { return };
    let (rule, caster) = (known.rule::<Remove>(), caster.name.clone());
    table.spend(Seconds::minutes(if known.fight.is_some() { 0 } else { rule.minutes }));
    if *spell == Spell::RemoveCorruption {
        signs.cleansed = true;
        signs.cared_for |= known.atlas.has(known.hex, Feature::Consecrated);
        table.note(Remove::ID, Event::Cleansed { caster }).about(target);
        souls.change(&known, target, -rule.ranks, &mut table);
    } else {
        // The die is rolled for the clean as well, so that the stream tells nothing.
        let (roll, at_most) = (table.dice.of(Spells::ID).d10(), known.rule::<Spells>().sense_chance);
        let level = souls.ranks(target.id).level(&known.rules);
        let found = level >= 2 || level == 1 && i32::from(roll) <= at_most;
        signs.exposed = found || signs.marked;
        signs.hint.take_if(|_| !found);
        table.note(Spells::ID, Event::Sensed { caster, found }).about(target);
        table.note(Spells::ID, Event::Rolled { roll, at_most }).about(target).secret = true;
    }
}

pub(super) fn receive_care(apply: Res<Apply>, known: Res<Known>, mut members: Roster<&mut Signs>) {
    for &who in apply
        .who
        .iter()
        .filter(|_| apply.effect == Effect::Care && known.atlas.has(known.hex, Feature::Consecrated))
    {
        if let Some(mut signs) = members.get(who) {
            signs.cared_for = true;
        }
    }
}

pub(super) fn burn_away(
    known: Res<Known>,
    mut souls: Souls,
    mut members: Roster<(&mut Signs, &mut Stamina)>,
    mut table: Table,
) {
    let immune_until = known.clock.now + Seconds::days(known.rule::<Rekindle>().immune_days);
    for who in &known.members {
        let ranks = souls.ranks(who.id);
        souls.change(&known, who, -ranks.0, &mut table);
        if let Some((mut signs, mut stamina)) = members.get(who.id) {
            *signs = Signs { immune_until, ..default() };
            super::symptoms::set_boost(&known, who, &mut stamina, 0);
        }
    }
}
