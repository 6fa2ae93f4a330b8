//! Runs an order a step at a time, pausing where there is something to see.

use bevy::{prelude::*, window::RequestRedraw};

use super::{Session, settle};
use crate::{
    content::words,
    journey::Journeying,
    playtest::{self, BotName},
    rules::{Event, Expedition, Order, Refusal, combat::Beat, journal::Tone},
    view::{
        dialogs::{Dialog, Notice},
        play::Plan,
    },
};

words! {
    /// How fast a march plays out.
    #[derive(Default)]
    Tempo, "a tempo" { #[default] Steady = "steady", Quick = "quick", Instant = "instant" }
}

impl Tempo {
    /// The seconds that the party's marker takes to cross a hex.
    pub fn stride(self) -> f32 {
        match self {
            Self::Steady => 0.45,
            Self::Quick => 0.15,
            Self::Instant => 0.0,
        }
    }
}

/// The order that is playing out.
#[derive(Resource, Default)]
pub struct Playback {
    pub tempo: Tempo,
    /// Whether the player has asked for the rest at once.
    pub skip: bool,
    /// Who plays, if not the player.
    pub bot: Option<BotName>,
    /// The seconds until the next step, while an order is under way.
    pause: Option<f32>,
}

pub(super) fn start(world: &mut World, order: Order) -> Result<(), Refusal> {
    finish(world);
    let slow = matches!(
        order,
        Order::March { .. } | Order::Camp | Order::Choose(_) | Order::Rekindle | Order::Act(_)
    );
    world.give(order)?;
    let mut playback = world.resource_mut::<Playback>();
    (playback.pause, playback.skip) = (Some(0.0), !slow);
    if !slow {
        finish(world);
    }
    Ok(())
}

/// Resolves one step. A frame may hold a whole march, so each step ticks off its own waypoint.
fn advance(world: &mut World) -> bool {
    let (stepped, hex) = (world.advance(), world.known().hex);
    world.resource_mut::<Plan>().pass(hex);
    stepped
}

/// Runs the rest of any order at once.
pub(super) fn finish(world: &mut World) {
    if world.resource_mut::<Playback>().pause.take().is_none() {
        return;
    }
    while advance(world) {}
    if let Err(trouble) = settle(world) {
        world.insert_resource(Notice {
            title: "The game could not be saved".into(),
            ..Notice::trouble(&trouble)
        });
    }
    if world.known().ending.is_some() {
        world.resource_mut::<Playback>().bot = None;
        world.insert_resource(Dialog::Ending);
    }
}

pub(super) fn play_on(world: &mut World) {
    let Playback { tempo, skip, pause: Some(mut pause), .. } = *world.resource::<Playback>() else { return };
    world.write_message(RequestRedraw);
    pause -= world.resource::<Time>().delta_secs().min(pause);
    while pause <= 0.0 && world.known().busy && !skip {
        let before = world.journal().len();
        advance(world);
        // Secret entries take no time, or the pause would give them away.
        let seen = world.journal()[before..].iter().filter(|entry| !entry.secret);
        let strides = seen.map(|entry| match entry.event {
            Event::Rekindled { .. } => 6.0,
            Event::ShadowAdvanced { .. } => 1.5,
            Event::Skirmish(Beat::Struck { .. } | Beat::Jolted { .. } | Beat::Nerve) => 2.0,
            Event::Skirmish(Beat::Wounded { .. }) | Event::Damaged { .. } => 1.6,
            Event::Skirmish(Beat::Went { .. }) => 0.8,
            Event::Entered { .. } | Event::Veered { .. } | Event::Camped { .. } => 1.0,
            _ if entry.prose().tone == Tone::Quiet => 0.0,
            _ => 0.6,
        });
        pause = strides.fold(0.0, f32::max) * tempo.stride();
    }
    world.resource_mut::<Playback>().pause = Some(pause);
    world.resource_scope(|world, mut session: Mut<Session>| session.trail.follow(world.journal()));
    if skip || !world.known().busy && (pause <= 0.0 || world.known().ending.is_none()) {
        finish(world);
    }
}

/// Has the bot give its next order, after a moment in which the last can be read.
pub(super) fn ask_the_bot(world: &mut World, mut waited: Local<f32>) {
    let Playback { bot: Some(bot), pause: None, tempo, .. } = *world.resource::<Playback>() else { return };
    if !matches!(world.resource::<Dialog>(), Dialog::None) {
        return;
    }
    world.write_message(RequestRedraw);
    *waited += world.resource::<Time>().delta_secs();
    if *waited >= tempo.stride() * if world.known().question.is_some() { 4.0 } else { 1.0 } {
        *waited = 0.0;
        let order = playtest::ask(world, &*bot.bot());
        if start(world, order).is_err() {
            world.resource_mut::<Playback>().bot = None;
        }
    }
}
