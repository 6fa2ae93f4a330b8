//! STUN and LETHAL.

use super::{Incapacitated, Injure};
use crate::{
    content::Damage,
    rules::{
        check::Hand,
        party::{Down, Fate, Leave},
        prelude::*,
        scene::Apply,
    },
};

rule! {
    /// a STUN value, and a flip of cards whose Hearts are LETHAL.
    DamageRule = "harm.damage" {
        /// The STUN that each Heart adds.
        stun_per_heart: 0..=20,
        /// The LETHAL that each Heart deals.
        lethal_per_heart: 0..=20,
        /// The LETHAL track, before Fitness.
        lethal_track: 0..=100,
        /// The LETHAL that a fed night heals.
        lethal_healed: 0..=100,
    }
}

/// How much more a body can take.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Health {
    /// Health left. STUN comes off it.
    #[serde(deserialize_with = "crate::content::count")]
    pub now: i32,
    /// LETHAL taken.
    #[serde(deserialize_with = "crate::content::count")]
    pub lethal: i32,
    /// Whether a Shadow creature has dealt LETHAL that has not been treated or slept on.
    pub shadow_wound: bool,
}

/// Someone is to take damage.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Hurt {
    /// Who.
    pub who: MemberId,
    /// The blow.
    pub damage: Damage,
    /// What STUN and LETHAL are divided by at the last: 1, or 2 for half.
    pub divisor: i32,
}

/// What a blow came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageDealt {
    /// The cards flipped.
    pub cards: Hand,
    /// The Health lost.
    pub stun: i32,
    /// The LETHAL taken.
    pub lethal: i32,
}

impl Hurt {
    /// Flips its cards, and takes what they come to off a body.
    pub fn land(&self, known: &Known, who: &Member, health: &mut Health, table: &mut Table) -> DamageDealt {
        let (rule, blow) = (known.rule::<DamageRule>(), self.damage);
        let cards = table.dice.of(DamageRule::ID).cards(*blow.cards);
        let hearts = cards.iter().map(|card| i32::from(card.is_heart())).sum::<i32>();
        let stun = (blow.past(&who.sheet) + rule.stun_per_heart * hearts) / self.divisor.max(1);
        let lethal = rule.lethal_per_heart * hearts / self.divisor.max(1);
        health.now = (health.now - stun).max(0);
        health.lethal = (health.lethal + lethal).min(who.most.lethal);
        health.shadow_wound |= blow.shadow && lethal > 0;
        DamageDealt { cards, stun, lethal }
    }
}

pub(super) fn deal_damage(
    hurt: Res<Hurt>,
    known: Res<Known>,
    mut bodies: Roster<&mut Health>,
    mut table: Table,
) {
    let (Some(who), Some(mut health)) = (known.member(hurt.who), bodies.get(hurt.who)) else { return };
    let damage = hurt.land(&known, who, &mut health, &mut table);
    table.note(DamageRule::ID, Event::Damaged { damage }).about(who);
    if health.lethal >= who.most.lethal {
        table.then(Leave { who: who.id, fate: Fate::Killed, rule: DamageRule::ID.into() });
    } else if health.now == 0 && who.health.now > 0 {
        table.note(Incapacitated::ID, Event::Fell { why: Down::Stunned }).about(who);
        table.then(Injure { who: who.id, talent: None });
    }
}

pub(super) fn harm_or_heal(
    apply: Res<Apply>,
    known: Res<Known>,
    mut bodies: Roster<&mut Health>,
    mut table: Table,
) {
    for who in apply.members(&known) {
        match apply.effect {
            Effect::Damage(damage) => table.then(Hurt { who: who.id, damage, divisor: 1 }),
            Effect::Injury(pick) => table.then(Injure { who: who.id, talent: pick.talent() }),
            Effect::Health(amount) => {
                let amount = amount.get().min(who.most.health - who.health.now);
                if let Some(mut health) = bodies.get(who.id).filter(|_| amount > 0) {
                    health.now += amount;
                    table.note(apply.rule.clone(), Event::Recovered { health: amount }).about(who);
                }
            }
            _ => {}
        }
    }
}

/// A fed night heals LETHAL. Corruption tests a Shadow wound in this same step, from the view before it.
pub(super) fn close_wounds(known: Res<Known>, mut bodies: Roster<&mut Health>) {
    for who in known.members.iter().filter(|who| who.health.lethal > 0) {
        let Some(mut health) = bodies.get(who.id) else { continue };
        let healed = if who.meals.fed { known.rule::<DamageRule>().lethal_healed } else { 0 };
        health.lethal = (health.lethal - healed).max(0);
        health.shadow_wound = false;
    }
}
