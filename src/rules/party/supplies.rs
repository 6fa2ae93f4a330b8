//! What the party holds in common.

use super::LoadRule;
use crate::{
    content::{Good, Within},
    rules::{InPlay, prelude::*, scene::Apply, stamina::Hunger},
};

/// Food, water, medicine, coin, a wagon and artifacts.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Supplies {
    goods: [Within<0, { Supplies::LIMIT }>; Good::ALL.len()],
    /// Each artifact, and whether it has been activated today.
    pub artifacts: Vec<(Id, bool)>,
}

impl Supplies {
    /// The most of any one supply that a party can hold.
    pub const LIMIT: i32 = 100_000;

    /// How much of it the party has.
    pub fn of(&self, good: Good) -> i32 {
        self.goods[good as usize].get()
    }

    /// Adds or takes away, never below none, and returns the change.
    pub fn change(&mut self, good: Good, amount: i32) -> i32 {
        let before = self.of(good);
        self.goods[good as usize] = Within::clamped(before.saturating_add(amount));
        self.of(good) - before
    }

    /// Adds or takes away, and journals any change under the rule.
    pub fn account(&mut self, table: &mut Table, rule: impl Into<RuleId>, good: Good, amount: i32) {
        let change = self.change(good, amount);
        if change != 0 {
            table.note(rule, Event::Supplies { good, change });
        }
    }

    /// Whether the party has this much.
    ///
    /// # Errors
    /// What it is short of.
    pub fn cover(&self, good: Good, needed: i32) -> Result<(), Refusal> {
        Refusal::Lacks { good, needed, held: self.of(good) }.unless(self.of(good) >= needed)
    }
}

impl Known {
    /// How many people there are to feed.
    pub fn mouths(&self) -> i32 {
        self.people().map(|_| 1).sum()
    }

    /// The food that they eat in a day.
    pub fn daily_food(&self) -> i32 {
        self.mouths() * self.rule::<Hunger>().ration.max(1)
    }

    /// How many days the food would last, with nothing found on the way.
    pub fn days_of_food(&self) -> i32 {
        self.supplies.of(Good::Food) / self.daily_food().max(1)
    }
}

pub(super) fn pack(play: Res<InPlay>, mut supplies: ResMut<Supplies>) {
    for (&good, amount) in &play.level.party.supplies {
        supplies.change(good, **amount);
    }
    supplies.artifacts = play.level.party.artifacts.iter().map(|id| (id.clone(), false)).collect();
}

pub(super) fn discard(order: Res<Order>, mut supplies: ResMut<Supplies>, mut table: Table) {
    if let Order::Drop(good, amount) = *order {
        supplies.account(&mut table, LoadRule::ID, good, -amount);
    }
}

pub(super) fn gain_or_lose(
    apply: Res<Apply>,
    known: Res<Known>,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    if let Some((good, amount)) = apply.effect.supplies() {
        supplies.account(&mut table, apply.rule.clone(), good, amount);
    }
    if let Effect::Artifact(id) = &apply.effect
        && let Some(artifact) = known.rules.artifacts.get(id)
        && supplies.artifacts.iter().all(|(held, _)| held != id)
    {
        supplies.artifacts.push((id.clone(), false));
        table
            .note(apply.rule.clone(), Event::Artifact { artifact: artifact.title.clone(), activated: false });
    }
}
