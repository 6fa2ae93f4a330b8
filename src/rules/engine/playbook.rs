//! The schedules that hold the rules' systems: one for each type of step, and one for after any step.

use std::any::TypeId;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    platform::{collections::HashMap, hash::NoOpHash},
    prelude::*,
};

use super::Step;

/// Names the schedule that answers one type of step. Get it from [`during`].
#[derive(Clone, Copy, Debug)]
pub struct During(TypeId);

/// The schedule that runs while a step of this type is resolved.
pub fn during<S: Step>() -> During {
    During(TypeId::of::<S>())
}

/// The order in which the rules answer a step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleSet {
    /// Hex entities.
    Board,
    /// The clock, camp and waking.
    Day,
    /// Members and supplies.
    Party,
    /// Weather and other passing changes.
    Status,
    /// Marching, navigating and tasks.
    Travel,
    /// Sight, sites, trade and Towers.
    Sites,
    /// Stamina, Mana, rest and hunger.
    Stamina,
    /// Damage and injuries.
    Harm,
    /// Scenes and their choices.
    Scenes,
    /// Traps.
    Traps,
    /// Complications.
    Complications,
    /// Spells, crytures and artifacts.
    Magic,
    /// Encounters, and whose turn it is.
    Encounters,
    /// What fighters do.
    Combat,
    /// Riders and mounts in a fight.
    Mounts,
    /// The Shadow's advance.
    Shadow,
    /// Corruption.
    Corruption,
    /// Other crates' rules. Order them among themselves with `before` and `after`.
    Extra,
    /// The referee's view and word, and the game's last entry.
    Referee,
}

/// The order of what follows every step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AfterStep {
    /// Adds to [`Known`](crate::rules::Known), which has just been brought up to date.
    Report,
    /// Looks for a fallen party, a win or a loss.
    Judge,
    /// For whatever watches a game without changing it.
    Watch,
}

/// A step runs only the systems that answer it. Passing over all the others would cost half as much again.
#[derive(Resource, Default)]
pub(super) struct Playbook {
    steps: HashMap<TypeId, (Schedule, Vec<RuleSet>), NoOpHash>,
    after: Option<Box<Schedule>>,
}

/// A schedule that runs in one order only: on one thread, with any ambiguity an error.
fn strict_schedule() -> Schedule {
    let mut schedule = Schedule::default();
    let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(settings);
    schedule
}

impl Playbook {
    /// Takes it out of the world while its schedules run. `resource_scope` would cost as much as a step.
    pub fn scope<T>(world: &mut World, play: impl FnOnce(&mut World, &mut Self) -> T) -> T {
        let mut playbook = std::mem::take(&mut *world.resource_mut::<Self>());
        let result = play(world, &mut playbook);
        *world.resource_mut() = playbook;
        result
    }

    /// The schedule that follows every step.
    pub fn after(&mut self) -> &mut Schedule {
        self.after.get_or_insert_with(|| {
            let mut after = strict_schedule();
            after.configure_sets((AfterStep::Report, AfterStep::Judge, AfterStep::Watch).chain());
            after.into()
        })
    }

    /// A step's schedule, in which this set has its place among the others.
    pub fn schedule(&mut self, During(kind): During, set: RuleSet) -> &mut Schedule {
        let (schedule, sets) = self.steps.entry(kind).or_insert_with(|| (strict_schedule(), Vec::new()));
        for &other in sets.iter().filter(|&&other| other != set) {
            schedule.configure_sets(set.min(other).before(set.max(other)));
        }
        sets.push(set);
        schedule
    }

    /// Builds every schedule, so that an ambiguity is found before the step that has it first comes up.
    pub fn build(&mut self, world: &mut World) {
        for (schedule, _) in self.steps.values_mut() {
            let fault =
                schedule.initialize(world).err().map(|fault| fault.to_string(schedule.graph(), world));
            assert!(fault.is_none(), "the rules cannot be scheduled: {}", fault.unwrap_or_default());
        }
    }

    /// Runs the systems that answer a type of step, and then those that follow every step.
    pub fn run(&mut self, kind: TypeId, world: &mut World) {
        if let Some((schedule, _)) = self.steps.get_mut(&kind) {
            schedule.run(world);
        }
        self.after().run(world);
    }
}
