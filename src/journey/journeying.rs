//! Playing a game so that it can be saved: every act goes through its record.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::World;

use super::{
    Act, JourneyPlugin, Outset, Record, Save,
    record::{Dawn, LeftOut, Recorded},
};
use crate::{
    content::{self, HexId, Manifest, Recipe, Scenario},
    rules::{
        Expedition, Family, Game, Order, Refusal, ResumeError, RulePlugins,
        told::{AtTheTable, Told},
    },
};

/// Why a journey cannot be begun, taken up or changed.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    /// One of its files is at fault.
    #[error("{}", .0.in_full())]
    File(#[from] content::Error),
    /// Its state does not fit.
    #[error(transparent)]
    State(#[from] ResumeError),
    /// An order was refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// It was played with other plugins than are in play now.
    #[error("it was played with a different set of rule plugins")]
    Plugins,
    /// Its record contradicts itself.
    #[error("its record is damaged: {0}")]
    Record(String),
}

impl From<serde_json::Error> for Trouble {
    fn from(error: serde_json::Error) -> Self {
        Self::State(error.into())
    }
}

/// A game with no window that keeps a record, with every rule but these families.
pub fn game(without: impl IntoIterator<Item = Family>) -> Game {
    let without: Vec<_> = without.into_iter().collect();
    Game::new((RulePlugins::without(&without), JourneyPlugin { without }))
}

/// Has a world play on with every shipped rule but these families. If that is a change, any game in it is lost.
pub fn refit(world: &mut World, without: &BTreeSet<Family>) {
    if world.resource::<LeftOut>().0 != *without {
        game(without.iter().copied()).move_into(world);
        world.insert_resource(LeftOut(without.clone()));
    }
}

/// Plays in a [`World`] that has the rule plugins and [`JourneyPlugin`].
pub trait Journeying {
    /// Starts a new game, in place of any other.
    ///
    /// # Errors
    /// The first fault in its files. Any game in play is left as it was.
    fn set_out(&mut self, files: Recipe, seed: u64) -> Result<(), Trouble>;

    /// Starts a table's journey, for [`Act::Told`] to fill: from this hex, or where the level starts.
    ///
    /// # Errors
    /// The first fault in its files.
    fn set_down(&mut self, files: Recipe, start: Option<HexId>) -> Result<(), Trouble>;

    /// Takes up a saved game, without replaying it.
    ///
    /// # Errors
    /// If the save is damaged. The world may then hold no playable game.
    fn take_up(&mut self, save: &Save) -> Result<(), Trouble>;

    /// Does something to the game, and runs it until the next decision.
    ///
    /// # Errors
    /// Why it cannot be done. Nothing has changed.
    fn act(&mut self, act: Act) -> Result<(), Trouble>;

    /// Takes an order and runs until the next decision. It is recorded, if the game keeps a record.
    ///
    /// # Errors
    /// Why it is refused. Nothing has changed.
    fn play(&mut self, order: Order) -> Result<(), Refusal>;

    /// Takes an order without running it. Call [`advance`](Self::advance) until that is done.
    ///
    /// # Errors
    /// Why it is refused. Nothing has changed.
    fn give(&mut self, order: Order) -> Result<(), Refusal>;

    /// Resolves one step. Returns `false` once the game waits for the player.
    fn advance(&mut self) -> bool;

    /// The game as a save.
    ///
    /// # Errors
    /// If another crate's state cannot be written as JSON.
    fn save(&self) -> Result<Save, Trouble>;
}

impl Journeying for World {
    fn set_out(&mut self, files: Recipe, seed: u64) -> Result<(), Trouble> {
        let outset = Outset { seed, files: files.sealed(), ..Outset::default() };
        begin(self, Record { outset, ..Record::default() })
    }

    fn set_down(&mut self, files: Recipe, start: Option<HexId>) -> Result<(), Trouble> {
        let outset = Outset { start, files: files.sealed(), ..Outset::default() };
        begin(self, Record { outset, told: true, ..Record::default() })
    }

    fn take_up(&mut self, save: &Save) -> Result<(), Trouble> {
        if save.record.outset.without != self.resource::<LeftOut>().0 {
            return Err(Trouble::Plugins);
        }
        let scenario = save.record.scenario(self.manifest())?;
        let dawn = save.record.last_dawn().map_err(|error| Trouble::Record(error.to_string()))?;
        self.remove_resource::<Record>();
        sit_at_the_table(self, save.record.told);
        self.resume(&scenario, &save.state, save.journal.clone())?;
        self.insert_resource(Recorded::of(&save.record, &scenario.level, self.known().clock.camped, dawn));
        self.insert_resource(save.record.clone());
        Ok(())
    }

    fn act(&mut self, act: Act) -> Result<(), Trouble> {
        match act {
            Act::Order(order) => self.give(order)?,
            Act::Told { ref told } => {
                self.enact(told.clone());
                self.resource_mut::<Record>().orders.push(act);
            }
            Act::Amended { .. } => amend(self, act)?,
        }
        while self.advance() {}
        Ok(())
    }

    fn play(&mut self, order: Order) -> Result<(), Refusal> {
        if !self.contains_resource::<Record>() {
            return self.submit(order);
        }
        self.give(order)?;
        while self.advance() {}
        Ok(())
    }

    fn give(&mut self, order: Order) -> Result<(), Refusal> {
        if order != Order::Referee && self.resource::<Record>().told {
            self.known().allows(&order)?;
            leave_the_table(self);
        }
        self.accept(order.clone())?;
        self.resource_mut::<Record>().orders.push(Act::Order(order));
        Ok(())
    }

    fn advance(&mut self) -> bool {
        let stepped = self.step();
        if !stepped {
            keep_dawn(self);
        }
        stepped
    }

    fn save(&self) -> Result<Save, Trouble> {
        let record = self.resource::<Record>().clone();
        Ok(Save::new(self.known(), record, self.snapshot()?, self.journal().clone()))
    }
}

impl Record {
    /// The level and content in force.
    ///
    /// # Errors
    /// The first fault in the record's files.
    pub fn scenario(&self, manifest: &Manifest) -> Result<Scenario, content::Error> {
        let mut scenario = self.files().load(manifest)?;
        if let Some(start) = self.outset.start {
            let start = scenario.level.locate(&start.to_string())?.hex;
            Arc::make_mut(&mut scenario.level).start = start;
        }
        Ok(scenario)
    }
}

pub(super) fn begin(world: &mut World, mut record: Record) -> Result<(), Trouble> {
    let scenario = record.scenario(world.manifest())?;
    let seed = record.outset.seed;
    record.outset.without.clone_from(&world.resource::<LeftOut>().0);
    world.insert_resource(Recorded::of(&record, &scenario.level, false, serde_json::Value::Null));
    sit_at_the_table(world, record.told);
    world.insert_resource(record);
    world.begin(&scenario, seed);
    keep_dawn(world);
    Ok(())
}

fn sit_at_the_table(world: &mut World, told: bool) {
    world.remove_resource::<AtTheTable>();
    if told {
        world.insert_resource(AtTheTable);
    }
}

/// Makes a table's journey a game like any other, from the dawn after any camp that it ends in.
fn leave_the_table(world: &mut World) {
    let clock = world.known().clock;
    if clock.camped {
        world.enact(Told::Day(clock.woke.day() + 1));
    }
    world.resource_mut::<Record>().told = false;
    sit_at_the_table(world, false);
}

/// Goes on under other files, or else leaves the game as it was.
fn amend(world: &mut World, act: Act) -> Result<(), Trouble> {
    let before = world.save()?;
    let mut after = before.clone();
    after.record.orders.push(act);
    let (scenario, hex) = (after.record.scenario(world.manifest())?, world.known().hex);
    if !scenario.level.passable(hex, &scenario.content) {
        return Err(ResumeError::Stranded(hex).into());
    }
    if let Err(trouble) = world.take_up(&after) {
        return world.take_up(&before).and(Err(trouble));
    }
    world.enact(Told::Amended);
    Ok(())
}

/// Keeps the game's state at the first decision of each day.
fn keep_dawn(world: &mut World) {
    let (known, record) = (world.known(), world.resource::<Record>());
    let day = known.clock.woke.day();
    if known.ending.is_some() || record.dawns.last().is_some_and(|dawn| dawn.day == day) {
        return;
    }
    // A state that cannot be written leaves this day out. Saving reports why.
    let Ok(mut now) = world.snapshot().and_then(serde_json::to_value) else { return };
    now.sort_all_objects();
    let dawn = Dawn {
        day,
        orders: record.orders.len(),
        frames: record.frames.len(),
        entries: world.journal().len(),
        state: json_patch::diff(&world.resource::<Recorded>().dawn, &now),
    };
    world.resource_mut::<Recorded>().dawn = now;
    world.resource_mut::<Record>().dawns.push(dawn);
}
