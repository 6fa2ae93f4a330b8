//! What the party carries, and what that does to its Speed.

use smallvec::SmallVec;

use crate::{
    content::{Good, Talent},
    rules::{prelude::*, travel::Wagon},
};

rule! {
    /// too much weight costs Speed.
    LoadRule = "character.load" {
        /// Capacity in pounds, before Fitness.
        capacity: 0..=500,
        /// Capacity for each point of Fitness.
        capacity_per_fitness: 0..=100,
        /// The pounds of excess that cost each further point of Speed.
        step: 1..=100,
        /// The weight of a ration.
        food: 0..=50,
        /// The weight of one water.
        water: 0..=50,
        /// The weight of a medical supply.
        medicine: 0..=50,
        /// The weight of a rider, without gear.
        rider: 0..=500,
    }
}

/// The party's shared load, spread so as to slow it least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// The pounds of supplies, and of gear whose owners are carried.
    pub shared: i32,
    /// The pounds that can be added before Speed drops.
    pub spare: i32,
    /// The lowest Speed in the party.
    pub speed: i32,
    /// The Speed lost to weight.
    pub penalty: i32,
}

/// Someone or something that walks and carries.
struct Bearer {
    speed: i32,
    /// Capacity less their own gear and rider.
    room: i32,
}

impl Known {
    /// The pounds that a member carries with no loss of Speed.
    pub fn capacity(&self, who: &Member) -> i32 {
        let rule = self.rule::<LoadRule>();
        who.sheet
            .capacity
            .map_or(rule.capacity + rule.capacity_per_fitness * who.sheet.talent(Talent::Fitness), |stated| {
                *stated
            })
    }

    /// The weight of one of a supply.
    pub fn weight(&self, good: Good) -> i32 {
        let rule = self.rule::<LoadRule>();
        match good {
            Good::Food => rule.food,
            Good::Water => rule.water,
            Good::Medicine => rule.medicine,
            Good::Coin | Good::Wagon => 0,
        }
    }

    fn bearers(&self) -> SmallVec<Bearer, 8> {
        let rider = self.rule::<LoadRule>().rider;
        let walking =
            self.members.iter().filter(|member| member.is_able() && self.mount_of(member).is_none());
        let members = walking.map(|member| {
            let riders = self.able().filter(|person| person.duty.mount == Some(member.id));
            let own = *member.sheet.gear + riders.map(|person| rider + *person.sheet.gear).sum::<i32>();
            Bearer { speed: self.speed_of(member), room: self.capacity(member) - own }
        });
        let Wagon { speed, capacity, .. } = self.rule();
        members.chain(self.has_wagon().then_some(Bearer { speed, room: capacity })).collect()
    }

    /// Finds the highest Speed at which the bearers have room for everything.
    pub(in crate::rules) fn weigh(&self) -> Load {
        let goods = Good::ALL.iter().map(|&good| self.supplies.of(good) * self.weight(good));
        let artifacts = self.supplies.artifacts.iter().filter_map(|(id, _)| self.rules.artifacts.get(id));
        let fallen = self.members.iter().filter(|member| !member.is_able()).map(|member| *member.sheet.gear);
        let shared: i32 = goods.chain(artifacts.map(|artifact| *artifact.weight)).chain(fallen).sum();

        let (bearers, step) = (self.bearers(), self.rule::<LoadRule>().step);
        let unladen = bearers.iter().map(|bearer| bearer.speed).min().unwrap_or_default();
        let spare_at = |speed: i32| {
            // Any excess costs 1 Speed, so a bearer who may lose n can take one pound short of n steps.
            let mut rooms =
                bearers.iter().map(|bearer| bearer.room + ((bearer.speed - speed) * step - 1).max(0));
            Some(rooms.try_fold(0, |total, room| (room >= 0).then_some(total + room))? - shared)
                .filter(|&spare| spare >= 0)
        };
        let (speed, spare) =
            (1..=unladen).rev().find_map(|speed| Some((speed, spare_at(speed)?))).unwrap_or_default();
        Load { shared, spare, speed, penalty: unladen - speed }
    }
}
