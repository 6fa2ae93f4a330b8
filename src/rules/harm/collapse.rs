//! Being incapacitated: help from an ally, death from neglect, and rescue of a fallen party.

use super::{Health, Injuries};
use crate::{
    content::Feature,
    rules::{
        InPlay,
        day::{Dawn, Sleep, Wake},
        goal::{Ended, Ending},
        party::{Fate, Leave, Maxima},
        prelude::*,
        site::{Site, TakeStock},
        stamina::Meals,
        travel::Exhaustion,
    },
};

rule! {
    /// no Health, or too many injuries in one Talent.
    Incapacitated = "injury.incapacitated" {
        /// The minutes that it takes to help someone up.
        help_minutes: 0..=1440,
        /// The Health that help gives.
        help_health: 1..=100,
        /// The days without a successful treatment that kill.
        days: 1..=100,
    }
    /// when everyone is down, help comes or the party dies.
    PartyDown = "injury.party_down" {
        /// How many hexes from a town help comes.
        range: 0..=20,
        /// How many days later the party wakes there.
        days: 1..=30,
    }
}

/// Everyone is down.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(in crate::rules) struct Collapse;

/// Whether the party has been rescued since its last order. Help does not come twice running.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rescued(bool);

impl Known {
    pub(in crate::rules) fn may_help(&self, name: &Id) -> Result<(), Refusal> {
        let who = self.named(name)?;
        Refusal::NotDown(who.name.clone()).unless(who.health.now == 0)
    }

    /// The day whose dawn finds someone dead of their injuries, if any threaten that.
    pub fn last_dawn_of(&self, who: &Member) -> Option<i32> {
        let sleep = self.rule::<Sleep>();
        Some(sleep.waking_after(self.dies_at(who)? - Seconds::hours(sleep.hours)).day())
    }

    /// The moment from which a waking finds someone dead of their injuries, if any threaten that.
    pub fn dies_at(&self, who: &Member) -> Option<Seconds> {
        let neglected = |talent: &_| {
            who.injuries.iter().any(|injury| injury.talent == *talent && injury.rested.is_none())
        };
        let since = who
            .injuries
            .crippled(&who.sheet)
            .filter(neglected)
            .map(|talent| who.injuries.untreated_since[talent as usize])
            .min()?;
        Some(since + Seconds::days(self.rule::<Incapacitated>().days))
    }
}

pub(super) fn forget_rescue(order: Res<Order>, mut rescued: ResMut<Rescued>) {
    rescued.0 &= *order == Order::Referee;
}

pub(super) fn help_up(
    order: Res<Order>,
    known: Res<Known>,
    mut bodies: Roster<&mut Health>,
    mut table: Table,
) {
    if let Order::Help(name) = &*order
        && let Ok(who) = known.named(name)
        && let Some(mut health) = bodies.get(who.id)
    {
        let rule = known.rule::<Incapacitated>();
        table.spend(Seconds::minutes(rule.help_minutes));
        health.now = rule.help_health.min(who.most.health);
        table.note(Incapacitated::ID, Event::Helped).about(who);
    }
}

pub(super) fn die_untreated(known: Res<Known>, mut table: Table) {
    for who in
        known.members.iter().filter(|who| known.dies_at(who).is_some_and(|time| time <= known.clock.now))
    {
        table.then(Leave { who: who.id, fate: Fate::Untreated, rule: Incapacitated::ID.into() });
    }
}

pub(super) fn rescue_or_perish(
    known: Res<Known>,
    play: Res<InPlay>,
    sites: Query<&Site>,
    mut bodies: Roster<(&mut Health, &mut Injuries, &mut Exhaustion, &mut Meals)>,
    mut rescued: ResMut<Rescued>,
    mut table: Table,
) {
    let rule = known.rule::<PartyDown>();
    let towns = sites.iter().filter(|site| {
        site.has(Feature::Town) && !site.hidden && play.level.passable(site.hex, &known.rules)
    });
    let nearest =
        towns.map(|town| (known.atlas.grid().distance(known.hex, town.hex), town.hex, &town.name)).min();
    let town = nearest.filter(|(distance, ..)| *distance <= rule.range && !rescued.0);
    table.note(PartyDown::ID, Event::Collapsed { town: town.map(|(.., name)| name.clone()) });
    let Some((_, town, _)) = town else { return table.then(Ended(Ending::PartyDown)) };

    let at = known.rule::<Sleep>().waking_after(known.clock.now + Seconds::days(rule.days - 1));
    for who in &known.members {
        let Some((mut health, mut injuries, mut exhaustion, mut meals)) = bodies.get(who.id) else {
            continue;
        };
        health.now = health.now.max(known.rule::<Incapacitated>().help_health.min(who.most.health));
        while let Some(index) = injuries
            .worst(&who.sheet, |injury| injuries.count(injury.talent) >= who.sheet.talent(injury.talent))
        {
            injuries.list.remove(index);
        }
        while Maxima::of(&known.rules, &who.sheet, *exhaustion, who.stamina.boost).stamina == 0
            && exhaustion.0 > 0
        {
            exhaustion.0 -= 1;
        }
        *meals = Meals { last: at, fed: true };
    }
    rescued.0 = true;
    table.position.0 = town;
    table.then(TakeStock);
    table.then(Wake { at, slept: at - known.clock.now });
    table.then(Dawn);
}
