//! Changes to the whole party's stats: passing ones such as weather, and its members' lasting traits.

use super::{day::Dawn, party::Character, prelude::*, scene::Apply};
use crate::content::{Stat, Status};

/// Keeps [`Statuses`], and lets each run out at its dawn.
pub struct StatusPlugin;

impl Plugin for StatusPlugin {
    fn build(&self, app: &mut App) {
        app.add_state::<Statuses>("statuses")
            .answer(during::<Apply>(), RuleSet::Status, gain_status.run_if(applying!(Quirk | Status)))
            .answer(during::<Dawn>(), RuleSet::Status, wear_off);
    }
}

/// Each status in force, with the dawns that it has left.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Statuses(Vec<(Status, i32)>);

/// A sum for each [`Stat`].
pub(super) type Knacks = [i32; Stat::ALL.len()];

impl Known {
    /// What statuses, lasting traits and ongoing spells add to a stat.
    pub fn stat(&self, stat: Stat) -> i32 {
        let statuses = self.statuses.iter().filter(|(status, _)| status.stat == stat);
        statuses.map(|(status, _)| *status.amount).sum::<i32>() + self.knacks[stat as usize]
    }

    pub(super) fn sum_knacks(&self) -> Knacks {
        let mut knacks: Knacks = std::array::from_fn(|stat| self.spell_bonus(Stat::ALL[stat]));
        for quirk in self.members.iter().filter(|who| who.is_able()).flat_map(|who| who.quirks()) {
            knacks[quirk.stat as usize] += *quirk.amount;
        }
        knacks
    }
}

fn gain_status(
    apply: Res<Apply>,
    mut statuses: ResMut<Statuses>,
    mut members: Roster<&mut Character>,
    mut table: Table,
) {
    if let Effect::Quirk(quirk) = &apply.effect {
        for &who in &apply.who {
            if let Some(mut who) = members.get(who).filter(|who| who.quirks().all(|old| old != quirk)) {
                who.gained.push(quirk.clone());
                table.note(apply.rule.clone(), Event::Quirk { quirk: quirk.clone() }).about(&who);
            }
        }
    }
    let Effect::Status(status) = &apply.effect else { return };
    statuses.0.retain(|(old, _)| (&old.name, old.stat) != (&status.name, status.stat));
    statuses.0.push((status.clone(), *status.days));
    table.note(apply.rule.clone(), Event::Status { status: status.clone() });
}

fn wear_off(mut statuses: ResMut<Statuses>) {
    statuses.pass_dawn();
}

impl Statuses {
    pub(super) fn pass_dawn(&mut self) {
        self.0.retain_mut(|(_, dawns)| {
            *dawns = dawns.saturating_sub(1);
            *dawns > 0
        });
    }
}
