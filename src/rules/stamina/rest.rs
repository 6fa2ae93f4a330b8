//! Short rests, meditation, and the water that a rest needs.

use super::{Pay, Reserve};
use crate::{
    content::{Feature, Good},
    rules::{harm::Health, party::Supplies, prelude::*},
};

rule! {
    /// water and Stamina refill Health.
    ShortRest = "rest.short" {
        /// The water that it takes.
        water: 0..=20,
        /// The Stamina that it takes.
        stamina: 0..=10,
        /// The minutes that it takes.
        minutes: 0..=1440,
        /// The water that the party takes on for each person, where it can refill.
        waterskin: 0..=50,
    }
    /// a keeper's Mana refills a cryture's Health.
    Meditate = "rest.meditate" {
        /// The Mana that it takes.
        mana: 0..=10,
        /// The minutes that it takes.
        minutes: 0..=1440,
    }
}

impl Known {
    fn hurt(&self, name: &Id) -> Result<&Member, Refusal> {
        self.needs_plugin::<ShortRest>("stamina")?;
        let who = self.named(name)?;
        Refusal::Unhurt(who.name.clone()).unless(who.health.now < who.most.health).map(|()| who)
    }

    /// The payment for a short rest by this member.
    ///
    /// # Errors
    /// Why they cannot rest.
    pub fn short_rest(&self, name: &Id) -> Result<Pay, Refusal> {
        let (who, rule) = (self.hurt(name)?, self.rule::<ShortRest>());
        Refusal::Needs("its keeper's meditation").unless(!who.is_cryture())?;
        Refusal::Needs("an ally's help first").unless(who.health.now > 0)?;
        self.supplies.cover(Good::Water, self.water_for_rest())?;
        Ok(Pay { who: who.id, reserve: Reserve::Stamina, amount: rule.stamina, rule: ShortRest::ID.into() })
    }

    /// The payment by this cryture's keeper for meditating with it.
    ///
    /// # Errors
    /// Why they cannot.
    pub fn meditation(&self, name: &Id) -> Result<Pay, Refusal> {
        let keeper = self
            .hurt(name)?
            .duty
            .keeper
            .and_then(|keeper| self.member(keeper))
            .ok_or(Refusal::Needs("a cryture"))?;
        Refusal::Incapacitated(keeper.name.clone()).unless(keeper.is_able())?;
        Ok(Pay {
            who: keeper.id,
            reserve: Reserve::Mana,
            amount: self.rule::<Meditate>().mana,
            rule: Meditate::ID.into(),
        })
    }

    /// The water that a short rest takes from the stores: none where there is water to hand.
    pub fn water_for_rest(&self) -> i32 {
        if self.has_water(self.hex) { 0 } else { self.rule::<ShortRest>().water }
    }

    /// Whether water refills on a hex: at a town, a spring or a river, or beside a lake.
    pub fn has_water(&self, hex: HexId) -> bool {
        self.atlas.has(hex, Feature::Water)
            || self.atlas.ground(hex).is_some_and(|ground| ground.river.any())
            || self
                .atlas
                .grid()
                .around(hex, 1)
                .any(|near| self.biome(near).is_some_and(|(_, biome)| biome.water))
    }
}

pub(super) fn rest_or_meditate(
    order: Res<Order>,
    known: Res<Known>,
    mut bodies: Roster<&mut Health>,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    let rest = known.rule::<ShortRest>();
    let (name, pay, minutes, water) = match &*order {
        Order::Rest(name) => (name, known.short_rest(name), rest.minutes, known.water_for_rest()),
        Order::Meditate(name) => (name, known.meditation(name), known.rule::<Meditate>().minutes, 0),
        _ => return,
    };
    let (Ok(who), Ok(pay)) = (known.named(name), pay) else { return };
    let Some(mut health) = bodies.get(who.id) else { return };
    health.now = who.most.health;
    table.spend(Seconds::minutes(minutes));
    table.note(pay.rule.clone(), Event::Rested { health: health.now }).about(who);
    supplies.account(&mut table, ShortRest::ID, Good::Water, -water);
    if pay.amount > 0 {
        table.then(pay);
    }
}

/// The party never takes on so much water that it would be slowed.
pub(super) fn refill_water(known: Res<Known>, mut supplies: ResMut<Supplies>, mut table: Table) {
    let wanted =
        known.people().map(|_| known.rule::<ShortRest>().waterskin).sum::<i32>() - supplies.of(Good::Water);
    if wanted > 0 && known.has_water(table.position.0) {
        let room = known
            .load
            .spare
            .checked_div(known.weight(Good::Water))
            .filter(|_| known.load.speed > 0)
            .unwrap_or(wanted);
        supplies.account(&mut table, ShortRest::ID, Good::Water, wanted.min(room));
    }
}
