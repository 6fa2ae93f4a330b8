//! Passing changes to the whole party: weather, luck, the work of a symptom.

use super::{day::Dawn, prelude::*, scene::Apply};
use crate::content::{Stat, Status};

/// Keeps [`Statuses`], and lets each run out at its dawn.
pub struct StatusPlugin;

impl Plugin for StatusPlugin {
    fn build(&self, app: &mut App) {
        app.add_state::<Statuses>("statuses").answer(during::<Apply>(), RuleSet::Status, gain_status).answer(
            during::<Dawn>(),
            RuleSet::Status,
            wear_off,
        );
    }
}

/// Each status in force, with the dawns that it has left.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Statuses(Vec<(Status, i32)>);

impl Known {
    /// What statuses and ongoing spells add to a stat.
    pub fn stat(&self, stat: Stat) -> i32 {
        let statuses = self.statuses.iter().filter(|(status, _)| status.stat == stat);
        statuses.map(|(status, _)| *status.amount).sum::<i32>() + self.spell_bonus(stat)
    }
}

fn gain_status(apply: Res<Apply>, mut statuses: ResMut<Statuses>, mut table: Table) {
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
            *dawns -= 1;
            *dawns > 0
        });
    }
}
