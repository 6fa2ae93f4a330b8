//! Encounters, and the short fights that some of them come to.
//!
//! A fight is a loop of steps. `Turn` finds who is earliest on the clock, and either asks the player or
//! follows the fighter's [tactics](Turn::instinct). `Act` pays for the action and lets enemies take their
//! opportunity attacks, and `Deed` carries it out.

mod act;
mod action;
mod beat;
mod clock;
mod encounter;
mod field;
mod fighter;
mod legal;
mod mount;
mod muster;
mod preview;
mod prospects;
mod spells;
mod strike;
mod tactics;

use bevy::ecs::system::ScheduleSystem;

pub use act::Actions;
pub use action::{Action, Gait};
pub use beat::{Beat, Finish, Seat};
pub use clock::{Betray, Fall, Morale, NewRound, PhaseClock};
pub use encounter::{EncounterPlugin, Encounters, First, Forewarned, Meet};
pub use field::{BOARD, Field, Spaces};
pub use fighter::{Combatant, Fight, Fighter, Skirmish, Team};
pub use legal::Turn;
pub use mount::{Climb, Control, Forced, Independent, KnockedDown, MountPlugin, Opening, RiderProne};
pub use prospects::Prospects;
pub use spells::{BattleSpells, Concentrate};
pub use strike::Blow;

use super::{Resume, Step, goal::Ended, harm::Hurt, prelude::*};

/// Lays out a fight, keeps its clock, and resolves each action.
pub struct CombatPlugin;

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<PhaseClock>()
            .add_rule::<Actions>()
            .add_rule::<Morale>()
            .add_rule::<Concentrate>()
            .add_rule::<BattleSpells>()
            .add_part::<Field>("field")
            .add_part::<Fighter>("fighter")
            .add_part::<fighter::Opponent>("opponent")
            .add_step::<muster::Muster>("combat.muster")
            .add_step::<clock::Next>("combat.next")
            .add_step::<NewRound>("combat.round")
            .add_step::<Fall>("combat.fall")
            .add_step::<Betray>("combat.betray")
            .add_step::<muster::Disperse>("combat.disperse")
            .add_step::<act::Act>("combat.act")
            .add_step::<act::Deed>("combat.deed")
            .add_step::<strike::Strike>("combat.strike")
            .add_step::<strike::Reel>("combat.reel")
            .answer(during::<Order>(), RuleSet::Combat, clock::take_command.run_if(ordered!(Act)));
        in_a_fight::<muster::Muster, _>(app, RuleSet::Combat, muster::take_the_field);
        in_a_fight::<clock::Next, _>(app, RuleSet::Combat, clock::next_turn);
        in_a_fight::<Fall, _>(app, RuleSet::Combat, clock::fall);
        in_a_fight::<Betray, _>(app, RuleSet::Combat, clock::change_sides);
        in_a_fight::<act::Act, _>(app, RuleSet::Combat, act::begin);
        in_a_fight::<act::Deed, _>(app, RuleSet::Combat, (act::carry_out, spells::cast).chain());
        in_a_fight::<Hurt, _>(app, RuleSet::Combat, strike::wound_opponent);
        in_a_fight::<strike::Reel, _>(app, RuleSet::Combat, strike::reel);
        in_a_fight::<muster::Disperse, _>(
            app,
            RuleSet::Combat,
            (muster::count_the_cost, muster::clear).chain(),
        );
        in_a_fight::<Ended, _>(app, RuleSet::Combat, muster::clear);
        app.answer(during::<strike::Strike>(), RuleSet::Combat, strike::strike).answer(
            during::<Resume>(),
            RuleSet::Combat,
            fighter::report,
        );
    }
}

/// Answers a step with systems that change the fight, and then shows the party what they have done.
/// Reporting after every step instead would tax every day on which nobody fights.
fn in_a_fight<S: Step, M>(app: &mut App, set: RuleSet, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    app.answer(during::<S>(), set, (systems, fighter::report).chain());
}
