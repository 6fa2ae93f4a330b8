//! Supper, sleep and hunger.

use super::{Mana, Stamina};
use crate::{
    content::{Good, Skill, Stat, Talent},
    rules::{
        check::{Chance, Pool},
        day::Sleep,
        harm::Injure,
        party::{Maxima, Supplies, Whom},
        prelude::*,
        travel::Exhaustion,
    },
};

rule! {
    /// sleep in the wild restores less than sleep in comfort.
    Camp = "rest.camp" {
        /// The share of each maximum that it restores, rounded up.
        percent: 0..=100,
        /// The Difficulty of the fire, before the Density is taken off.
        fire_difficulty: 0..=30,
        /// The Difficulty of the cooking, before the mouths are added.
        cook_difficulty: 0..=20,
        /// What each of the two checks passed restores on top.
        bonus: 0..=10,
    }
    /// going without food injures.
    Hunger = "rest.hunger" {
        /// The hours without food after which waking brings an injury.
        hours: 1..=1000,
        /// The food that each person eats before sleep.
        ration: 0..=20,
    }
}

/// When someone last ate.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Meals {
    /// Their last meal.
    pub last: Seconds,
    /// Whether they ate before their latest sleep. Beasts graze, and always have.
    pub fed: bool,
}

/// How many of tonight's fire and supper have turned out well.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct Comforts(#[serde(deserialize_with = "crate::content::count")] i32);

/// What making camp now would bring, before the foragers come in.
#[derive(Clone, Debug, PartialEq)]
pub struct CampForecast {
    /// When the party would wake.
    pub wakes: Seconds,
    /// Whether it would sleep in comfort.
    pub comfort: bool,
    /// The food that it would eat.
    pub eats: i32,
    /// Who would go without.
    pub unfed: Whom,
    /// The chance of a good fire, in the wild.
    pub fire: Option<Chance>,
    /// The chance of a good supper, in the wild and with food.
    pub supper: Option<Chance>,
    /// The chance of a complication in the night.
    pub complication: Chance,
}

impl Known {
    /// Who would eat tonight, the longest unfed first, and the food that each takes.
    fn diners(&self) -> (Whom, i32) {
        let ration = if self.stat(Stat::Sated) > 0 { 0 } else { self.rule::<Hunger>().ration };
        let mut people: smallvec::SmallVec<_, 6> = self.people().collect();
        people.sort_by_key(|who| (who.meals.last, who.meals.fed));
        let served =
            people.iter().zip(1..).take_while(|(_, mouths)| mouths * ration <= self.supplies.of(Good::Food));
        (served.map(|(who, _)| who.id).collect(), ration)
    }

    fn fire(&self) -> Option<(&Member, Pool)> {
        let difficulty = self.rule::<Camp>().fire_difficulty - self.density_here().0;
        self.best_at((Talent::Intellect, Skill::Survival), difficulty)
            .filter(|_| !self.in_comfort() && self.rules.has::<Camp>())
    }

    fn cooking(&self) -> Option<(&Member, Pool)> {
        let (diners, ration) = self.diners();
        let difficulty = self.rule::<Camp>().cook_difficulty + self.mouths();
        self.best_at((Talent::Sense, Skill::Healing), difficulty)
            .filter(|_| !self.in_comfort() && ration > 0 && !diners.is_empty())
    }

    /// What sleep here gives back to a pool with this maximum, with this many comforts in camp.
    pub fn restores(&self, most: i32, comforts: i32) -> i32 {
        if self.in_comfort() { most } else { self.restores_in_the_wild(most, comforts) }
    }

    /// The same for a night in the wild, wherever the party is now.
    pub fn restores_in_the_wild(&self, most: i32, comforts: i32) -> i32 {
        let rule = self.rule::<Camp>();
        ((most * rule.percent + 99) / 100 + comforts * rule.bonus + self.stat(Stat::Rest)).max(0)
    }

    /// What [`Order::Camp`] would bring.
    pub fn camp_forecast(&self) -> CampForecast {
        let ((diners, ration), comfort) = (self.diners(), self.in_comfort());
        CampForecast {
            wakes: self.rule::<Sleep>().waking_after(self.clock.now),
            comfort,
            eats: diners.iter().map(|_| ration).sum(),
            unfed: self.people().map(|who| who.id).filter(|id| !diners.contains(id)).collect(),
            fire: self.fire().map(|(_, pool)| pool.chance()),
            supper: self.cooking().map(|(_, pool)| pool.chance()),
            complication: Chance::in_ten(if comfort {
                0
            } else {
                self.danger(self.hex, self.density_here())
            }),
        }
    }
}

pub(super) fn build_fire_and_cook(known: Res<Known>, mut comforts: ResMut<Comforts>, mut table: Table) {
    comforts.0 = 0;
    for (chore, event) in [(known.fire(), Event::Fire), (known.cooking(), Event::Cooked)] {
        let Some((who, pool)) = chore else { continue };
        let check = table.roll(Camp::ID, pool);
        comforts.0 += i32::from(check.passed());
        table.note(Camp::ID, event).about(who).check(check);
    }
}

pub(super) fn eat(
    known: Res<Known>,
    mut people: Roster<&mut Meals>,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    let (diners, ration) = known.diners();
    supplies.account(&mut table, Hunger::ID, Good::Food, diners.iter().map(|_| -ration).sum());
    for who in known.people() {
        let Some(mut meals) = people.get(who.id) else { continue };
        meals.fed = diners.contains(&who.id);
        if meals.fed {
            meals.last = known.clock.now;
        } else {
            table.note(Hunger::ID, Event::Unfed).about(who);
        }
    }
}

pub(super) fn restore_in_sleep(
    known: Res<Known>,
    comforts: Res<Comforts>,
    mut sleepers: Query<(&crate::rules::party::Character, &Exhaustion, &mut Stamina, &mut Mana)>,
) {
    for (who, &exhaustion, mut stamina, mut mana) in &mut sleepers {
        let most = Maxima::of(&known.rules, &who.sheet, exhaustion, stamina.boost);
        let rested = (stamina.now + known.restores(most.stamina, comforts.0)).min(most.stamina);
        stamina.now = (rested - std::mem::take(&mut stamina.broken_sleep)).max(0);
        mana.0 = (mana.0 + known.restores(most.mana, comforts.0)).min(most.mana);
    }
}

pub(super) fn go_hungry(known: Res<Known>, mut table: Table) {
    let (limit, now) = (Seconds::hours(known.rule::<Hunger>().hours), table.clock.now);
    for who in known.people().filter(|who| !who.meals.fed && now - who.meals.last >= limit) {
        table.note(Hunger::ID, Event::Starving).about(who);
        table.then(Injure { who: who.id, talent: None });
    }
}
