//! Carries out what the lab asks for.

use bevy::prelude::*;

use super::{Session, fresh_seed, start};
use crate::{
    content::Recipe,
    journey::{self, Journeying, Trouble, store},
    playtest::{self, BotName, LAST_DAWN, lab::Variant},
    rules::{Expedition, referee::Secrets},
    view::{Screen, dialogs::Notice, lab::Lab, library, map::Lens},
};

pub(super) fn open(world: &mut World, files: Recipe) -> Result<(), Trouble> {
    journey::refit(world, &default());
    let (reference, manifest) = (Variant::new(files.clone(), world.manifest())?, world.manifest().clone());
    world.set_down(files, None)?;
    let known = Secrets::whole_map(world);
    world.insert_resource(Lab::new(reference, manifest, known));
    start(world, None, Screen::Lab)
}

/// Shows a bot's game on a seed in the viewer or, with none, starts a game for the player.
pub(super) fn rerun(world: &mut World, variant: Variant, run: Option<(u64, BotName)>) -> Result<(), Trouble> {
    journey::refit(world, &variant.without);
    world.set_out(variant.files, run.map_or_else(fresh_seed, |(seed, _)| seed))?;
    if let Some((_, bot)) = run {
        playtest::play(world, &*bot.bot(), LAST_DAWN)?;
    }
    start(world, None, if run.is_some() { Screen::Viewer } else { Screen::Play })?;
    world.resource_mut::<Session>().from_lab = true;
    Ok(())
}

pub(super) fn write_rules(world: &mut World, rules: &str) -> Result<(), Trouble> {
    let path = library::unused("rules", "rules", "toml")?;
    store::replace(&path, |file| file.write_all(rules.as_bytes()))?;
    world.insert_resource(Notice::news(format!(
        "Written to {}. Any command takes it with --rules.",
        path.display()
    )));
    Ok(())
}

/// The lab looks at the whole map.
pub(super) fn look(world: &mut World) {
    world.insert_resource(Lens::over_all(world.known()));
}
