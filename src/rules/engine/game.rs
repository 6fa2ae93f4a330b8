//! The one way into the rules: begin a game, submit an order, read what the party knows.

use std::sync::Arc;

use bevy::{app::Plugins, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Agenda, Dice, Piece, ResumeError, Snapshot, Step, playbook::Playbook, registry::Registry};
use crate::{
    content::{Ground, Manifest, Scenario},
    rules::{Journal, Known, Order, Refusal, RulePlugins, day::Position, known::Atlas},
};

/// The level and content being played. The level is full of secrets, so only rules read it.
#[derive(Resource, Clone, Debug, Deref)]
pub struct InPlay(Scenario);

/// The step that lays out a level's hexes, sites and traps, for a new game and a resumed one alike.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Setup;

/// The step that starts a new game, after [`Setup`].
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct SetOut;

/// The step in which plugins rebuild what they derive from a restored [`Snapshot`].
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Resume;

/// Plays Sixmile in a [`World`] that has the rule plugins: a window's, or a [`Game`]'s.
pub trait Expedition {
    /// What the plugins declare, to load a scenario with.
    fn manifest(&self) -> &Manifest;

    /// Starts a new game, in place of any other.
    fn begin(&mut self, scenario: &Scenario, seed: u64);

    /// Takes up a game where a snapshot left it. The scenario may have changed since.
    ///
    /// # Errors
    /// If the snapshot does not fit the plugins or the level. The world then holds no playable game.
    fn resume(
        &mut self,
        scenario: &Scenario,
        snapshot: &Snapshot,
        journal: Journal,
    ) -> Result<(), ResumeError>;

    /// Takes an order and runs until the next decision.
    ///
    /// # Errors
    /// Why the order is refused. Nothing has changed.
    fn submit(&mut self, order: Order) -> Result<(), Refusal>;

    /// Takes an order without running it, for a caller that wants to watch each [`step`](Self::step).
    ///
    /// # Errors
    /// Why the order is refused. Nothing has changed.
    fn accept(&mut self, order: Order) -> Result<(), Refusal>;

    /// Resolves one step. Returns `false` if the game was already waiting for the player.
    fn step(&mut self) -> bool;

    /// Resolves a step that is no order of the party's, and all that follows from it.
    fn enact(&mut self, step: impl Step);

    /// What the party knows.
    fn known(&self) -> &Known;

    /// Everything that has happened, secrets included.
    fn journal(&self) -> &Journal;

    /// The game's state, less its journal.
    ///
    /// # Errors
    /// If another crate's state cannot be written as JSON.
    fn snapshot(&self) -> serde_json::Result<Snapshot>;
}

impl Expedition for World {
    fn manifest(&self) -> &Manifest {
        self.resource()
    }

    fn begin(&mut self, scenario: &Scenario, seed: u64) {
        set_up(self, scenario);
        self.insert_resource(Dice::new(seed));
        self.enact(SetOut);
    }

    fn resume(
        &mut self,
        scenario: &Scenario,
        snapshot: &Snapshot,
        journal: Journal,
    ) -> Result<(), ResumeError> {
        set_up(self, scenario);
        snapshot.restore(self)?;
        let hex = self.resource::<Position>().0;
        if self.known().atlas.cell(hex).is_none() {
            return Err(ResumeError::Stranded(hex));
        }
        self.insert_resource(journal);
        self.enact(Resume);
        let known = self.known();
        if known.people().next().is_none() && known.ending.is_none() {
            Err(ResumeError::NoParty)
        } else {
            Ok(())
        }
    }

    fn submit(&mut self, order: Order) -> Result<(), Refusal> {
        self.accept(order)?;
        run_until_waiting(self);
        Ok(())
    }

    fn accept(&mut self, order: Order) -> Result<(), Refusal> {
        self.known().allows(&order)?;
        let mut agenda = self.resource_mut::<Agenda>();
        match order {
            Order::Choose(number) => agenda.choose(number - 1),
            Order::Act(_) => {
                agenda.withdraw();
                agenda.then(order);
            }
            order => agenda.then(order),
        }
        settle(self);
        Ok(())
    }

    fn step(&mut self) -> bool {
        let stepped = Playbook::scope(self, resolve_step);
        settle(self);
        stepped
    }

    fn enact(&mut self, step: impl Step) {
        self.resource_mut::<Agenda>().then(step);
        settle(self);
        run_until_waiting(self);
    }

    fn known(&self) -> &Known {
        self.resource()
    }

    fn journal(&self) -> &Journal {
        self.resource()
    }

    fn snapshot(&self) -> serde_json::Result<Snapshot> {
        Snapshot::of(self)
    }
}

/// Clears away the last game, but for the hexes, which the board may use again, and lays out the level.
fn set_up(world: &mut World, scenario: &Scenario) {
    let pieces: Vec<_> =
        world.query_filtered::<Entity, (With<Piece>, Without<Ground>)>().iter(world).collect();
    for piece in pieces {
        world.despawn(piece);
    }
    let level = &scenario.level;
    let again = world.get_resource::<InPlay>().is_some_and(|last| Arc::ptr_eq(&last.level, level));
    let last = world.remove_resource::<Known>().filter(|_| again);
    let atlas = last.map_or_else(|| Atlas::blank(level), |last| last.atlas.wiped(level));
    let mut registry = world.resource_mut::<Registry>();
    let known = Known::new(registry.rulebook(&scenario.content), level, atlas);
    for state in registry.states.clone().values() {
        (state.reset)(world);
    }
    world.insert_resource(known);
    world.insert_resource(Agenda::default());
    world.insert_resource(InPlay(scenario.clone()));
    world.resource_mut::<Journal>().clear();
    Playbook::scope(world, |world, rules| rules.build(world));
    world.enact(Setup);
}

fn run_until_waiting(world: &mut World) {
    Playbook::scope(world, |world, rules| while resolve_step(world, rules) {});
    settle(world);
}

fn resolve_step(world: &mut World, rules: &mut Playbook) -> bool {
    let Some(next) = world.resource_mut::<Agenda>().take() else { return false };
    let kind = next.kind();
    next.step.install(world);
    rules.run(kind, world);
    true
}

/// Stacks the steps just added, and tells the party whether it is its turn.
fn settle(world: &mut World) {
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.settle();
    let (busy, question) = (!agenda.is_waiting(), agenda.question().cloned());
    let mut known = world.resource_mut::<Known>();
    known.busy = busy;
    known.question = question;
}

/// A world with rule plugins and no window. Play it through [`Expedition`].
#[derive(Deref, DerefMut)]
pub struct Game(World);

impl Game {
    /// A game with these plugins, such as [`RulePlugins`] and some of your own.
    pub fn new<M>(plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins(plugins).finish();
        app.cleanup();
        Self(std::mem::take(app.world_mut()))
    }

    /// Gives its plugins to another world, in place of that one's. It must not have been begun.
    pub(crate) fn move_into(mut self, world: &mut World) {
        for state in world.resource::<Registry>().states.clone().values() {
            (state.remove)(world);
        }
        world.insert_resource(self.resource::<Registry>().clone());
        world.insert_resource(self.manifest().clone());
        world.insert_resource(std::mem::take(&mut *self.resource_mut::<Playbook>()));
    }

    /// Starts a new game, in place of any other.
    pub fn begin(&mut self, scenario: &Scenario, seed: u64) {
        // No frame ever ends here, so this is when Bevy may forget the last game's despawns.
        self.0.clear_trackers();
        self.0.begin(scenario, seed);
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(RulePlugins)
    }
}
