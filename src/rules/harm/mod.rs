//! Harm: damage, injuries, their treatment, and what happens when everyone is down.

mod collapse;
mod damage;
mod injury;
mod treatment;

pub(super) use collapse::watch_for_collapse;
pub use collapse::{Incapacitated, PartyDown};
pub use damage::{DamageDealt, DamageRule, Health, Hurt};
pub use injury::{Injure, Injuries, Injury, InjuryGain, InjuryHeal};
pub use treatment::{Treat, Treatment};

use super::{
    day::{Dawn, Wake},
    prelude::*,
    scene::Apply,
};

/// Resolves [`Hurt`] and [`Injure`] for every other rule, and the orders that mend them.
pub struct HarmPlugin;

impl Plugin for HarmPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<DamageRule>()
            .add_rule::<InjuryGain>()
            .add_rule::<Treat>()
            .add_rule::<InjuryHeal>()
            .add_rule::<Incapacitated>()
            .add_rule::<PartyDown>()
            .add_part::<Health>("health")
            .add_part::<Injuries>("injuries")
            .add_state::<collapse::Rescued>("rescued")
            .add_step::<Hurt>("hurt")
            .add_step::<Injure>("injure")
            .add_step::<collapse::Collapse>("collapse")
            .add_systems(
                Rules,
                (
                    (treatment::treat, collapse::help_up).chain().in_set(during::<Order>()),
                    (damage::harm_or_heal, treatment::treat_freely).chain().in_set(during::<Apply>()),
                    damage::deal_damage.in_set(during::<Hurt>()),
                    injury::gain_injury.in_set(during::<Injure>()),
                    collapse::rescue_or_perish.in_set(during::<collapse::Collapse>()),
                    injury::heal_injuries.in_set(during::<Wake>()),
                    (damage::close_wounds, collapse::die_untreated).chain().in_set(during::<Dawn>()),
                )
                    .chain()
                    .in_set(RuleSet::Harm),
            )
            .add_systems(Rules, watch_for_collapse.in_set(RuleSet::Judge));
    }
}
