//! Harm: damage, injuries, their treatment, and what happens when everyone is down.

mod collapse;
mod damage;
mod injury;
mod treatment;

pub(super) use collapse::Collapse;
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
            .add_step::<Collapse>("collapse")
            .answer(
                during::<Order>(),
                RuleSet::Harm,
                (
                    collapse::forget_rescue,
                    (treatment::treat, collapse::help_up).chain().run_if(ordered!(Treat | Doctor | Help)),
                ),
            )
            .answer(
                during::<Apply>(),
                RuleSet::Harm,
                (damage::harm_or_heal, treatment::treat_freely)
                    .chain()
                    .run_if(applying!(Damage | Health | Injury | Treat)),
            )
            .answer(during::<Hurt>(), RuleSet::Harm, damage::deal_damage)
            .answer(during::<Injure>(), RuleSet::Harm, injury::gain_injury)
            .answer(during::<Collapse>(), RuleSet::Harm, collapse::rescue_or_perish)
            .answer(during::<Wake>(), RuleSet::Harm, injury::heal_injuries)
            .answer(during::<Dawn>(), RuleSet::Harm, (damage::close_wounds, collapse::die_untreated).chain());
    }
}
