//! What a sensible party does before it thinks of marching.

use super::appraise::Appraiser;
use crate::{
    content::{Good, Skill, Spell, Talent, Task, Trait},
    rules::{Known, Order, party::Member},
};

/// The first of the orders that would be taken.
pub(super) fn first_allowed(known: &Known, orders: impl IntoIterator<Item = Order>) -> Option<Order> {
    orders.into_iter().find(|order| known.allows(order).is_ok())
}

/// Helps up, treats and rests whoever needs it. A rest waits until Health is under this share.
pub(super) fn mend(known: &Known, rest_below_percent: i32) -> Option<Order> {
    known.members.iter().find_map(|who| {
        let (name, ailing) = (|| who.handle.clone(), who.ailment(None).is_some());
        if !ailing && who.health.now == who.most.health {
            return None;
        }
        let low = who.health.now * 100 < who.most.health * rest_below_percent;
        let can_meditate =
            who.duty.keeper.and_then(|keeper| known.member(keeper)).is_some_and(|keeper| keeper.mana.0 > 2);
        let orders = [
            (who.health.now == 0).then(|| Order::Help(name())),
            ailing.then(|| Order::Doctor(name(), None)),
            ailing.then(|| Order::Treat(name(), None)),
            (low && who.stamina.now > 1).then(|| Order::Rest(name())),
            (who.health.now < who.most.health && can_meditate).then(|| Order::Meditate(name())),
        ];
        first_allowed(known, orders.into_iter().flatten())
    })
}

/// Takes whichever of the site's offers or the party's artifacts is worth most, if any is worth it.
pub(super) fn take_offers(appraiser: &Appraiser) -> Option<Order> {
    let known = appraiser.known;
    let offers = known.offers().map(|(id, offer)| {
        (
            if offer.rekindles() { Order::Rekindle } else { Order::Visit(id.clone()) },
            appraiser.part(offer, &[]),
        )
    });
    // A power that lasts the day is called on before the march, with Mana to spare.
    let spare_mana = known.march.today.hexes == 0 && known.able().any(|who| who.mana.0 > 3);
    let held = known.supplies.artifacts.iter().filter(|(_, used)| !used && spare_mana);
    let artifacts = held.filter_map(|(id, _)| {
        Some((Order::Activate(id.clone()), appraiser.part(&known.rules.artifacts.get(id)?.power, &[])))
    });
    let good = offers.chain(artifacts).filter(|(order, worth)| *worth > 0.2 && known.allows(order).is_ok());
    good.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(order, _)| order)
}

/// Stocks up to this many days of food, and a little medicine, without being slowed.
pub(super) fn shop(known: &Known, days: i32) -> Option<Order> {
    known.wares().into_iter().find_map(|ware| {
        let good = ware.good?;
        let wanted = match good {
            Good::Food => days * known.daily_food(),
            Good::Medicine => 3,
            _ => 0,
        };
        let room = known.load.spare.checked_div(known.weight(good)).unwrap_or(wanted);
        let count =
            (wanted - known.supplies.of(good)).min(room).min(known.supplies.of(Good::Coin) / ware.price);
        first_allowed(known, [Order::Buy(ware.id, count)])
    })
}

/// Puts riders on idle mounts, and sheds water that slows the party.
pub(super) fn pack(known: &Known) -> Option<Order> {
    let mounts = known.members.iter().filter(|mount| mount.beast && mount.sheet.is(Trait::Mount));
    let slowest =
        || known.able().filter(|who| who.duty.mount.is_none()).min_by_key(|who| known.speed_of(who));
    let rides = mounts.filter_map(|mount| Some(Order::Ride(slowest()?.handle.clone(), mount.handle.clone())));
    let heavy = known.load.penalty > 0 && known.supplies.of(Good::Water) > 2;
    first_allowed(known, rides.chain(heavy.then_some(Order::Drop(Good::Water, 1))))
}

/// Each able person's task: the best navigator navigates, and the rest forage or track as the stores ask.
pub fn fitting_tasks(known: &Known) -> impl Iterator<Item = (&Member, Task)> {
    let navigator = known.best_at((Talent::Sense, Skill::Survival), 0).map(|(best, _)| best.id);
    let task = move |who: &Member| match () {
        () if navigator == Some(who.id) => Task::Navigate,
        () if who.sheet.skill(Skill::Zoology) >= 2 && known.days_of_food() > 1 => Task::Track,
        () if who.sheet.skill(Skill::Healing) >= 3
            && known.supplies.of(Good::Medicine) < 2
            && known.days_of_food() > 3 =>
        {
            Task::Herbs
        }
        () => Task::Forage,
    };
    known.able().map(move |who| (who, task(who)))
}

/// Gives everyone a fitting task, and has the toughest lead.
pub(super) fn assign(known: &Known) -> Option<Order> {
    if known.march.today.hexes > 0 {
        return None;
    }
    let tasks = fitting_tasks(known)
        .filter(|&(who, task)| who.duty.task != task)
        .map(|(who, task)| Order::Task(who.handle.clone(), task));
    let toughest = known
        .best(|who| who.health.now / 10)
        .filter(|who| known.able().next().is_some_and(|leader| leader.id != who.id));
    first_allowed(known, tasks.chain(toughest.map(|who| Order::Lead(vec![who.handle.clone()]))))
}

/// Spends spare Mana on those who show signs, keeping enough back to light a Tower.
pub(super) fn cleanse(known: &Known) -> Option<Order> {
    let caster = known.able().find(|who| who.sheet.casts_light() && who.mana.0 >= 4)?;
    let casts = known.members.iter().filter_map(|who| {
        let hinted_today = who.signs.hint.as_ref().is_some_and(|(_, day)| *day == known.clock.woke.day());
        let suspect = known.goal.taint.is_some() && known.goal.escort.contains(&who.key);
        let spell = if who.signs.exposed || suspect {
            Spell::RemoveCorruption
        } else {
            hinted_today.then_some(Spell::SenseCorruption)?
        };
        (known.spell_cost(spell) <= caster.mana.0).then(|| Order::Cast {
            caster: caster.handle.clone(),
            spell,
            target: Some(who.handle.clone()),
        })
    });
    first_allowed(known, casts)
}
