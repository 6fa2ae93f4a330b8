//! Carries out requests to open, make, edit and save levels.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Request, Session, fulfil, go};
use crate::{
    content::{Import, Legend, Recipe, Seedling, Source},
    journey::{self, Trouble, store},
    rules::Expedition,
    view::{
        Screen,
        dialogs::{Dialog, Naming, Notice},
        editor::Editor,
        library,
        map::Lens,
        muster::Muster,
    },
};

/// What a level is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Edit,
}

fn put_to_use(world: &mut World, files: Recipe, purpose: Purpose) -> Result<(), Trouble> {
    fulfil(world, if purpose == Purpose::Play { Request::Muster(files) } else { Request::Edit(files) })
}

pub(super) fn bring(
    world: &mut World,
    path: PathBuf,
    purpose: Purpose,
    legend: Option<Legend>,
) -> Result<(), Trouble> {
    if store::is_save(&path) {
        world.resource_mut::<super::Requests>().push(Request::Open(path, Screen::Play));
        return Ok(());
    }
    let import = Import::open(
        &path.to_string_lossy(),
        legend.as_ref().unwrap_or(&Legend::default()),
        &Recipe::default(),
    )?;
    if legend.is_none() && import.unmatched().next().is_some() {
        let content = Recipe::default().content(world.manifest())?;
        world.insert_resource(Dialog::Legend(Naming::new(path, purpose, import.names, &content)));
        return Ok(());
    }
    put_to_use(world, Recipe::of(import.level), purpose)?;
    if !import.notes.is_empty() {
        let notes: Vec<_> =
            import.notes.iter().map(|note| crate::rules::journal::words::sentence(note)).collect();
        world.insert_resource(Notice::news(notes.join("\n")));
    }
    Ok(())
}

pub(super) fn grow(world: &mut World, seedling: Seedling, purpose: Purpose) -> Result<(), Trouble> {
    let level = seedling.grow(&Recipe::default().content(world.manifest())?)?;
    put_to_use(world, Recipe::of(level), purpose)
}

pub(super) fn muster(world: &mut World, files: Recipe) -> Result<(), Trouble> {
    let scenario = files.load(world.manifest())?;
    let Some(outfit) = scenario.level.outfit else { return fulfil(world, Request::SetOut(files, None)) };
    world.insert_resource(Muster::new(files, scenario, outfit));
    go(world, Screen::Muster)
}

pub(super) fn has_unsaved_work(world: &World) -> bool {
    world.get_resource::<Editor>().is_some_and(Editor::is_changed)
}

pub(super) fn edit(world: &mut World, files: Recipe) -> Result<(), Trouble> {
    journey::refit(world, &default());
    world.insert_resource(Editor::open(files, world.manifest())?);
    world.insert_resource(Notice::default());
    go(world, Screen::Editor)
}

/// The editor looks at its whole map, with tiles of its own.
pub(super) fn look(world: &mut World) {
    world.resource_mut::<Session>().generation += 1;
    world.insert_resource(Lens::over(world.resource::<Editor>().grid()));
}

pub(super) fn save(world: &mut World, next: Option<Box<Request>>) -> Result<(), Trouble> {
    let mut editor = world.resource_mut::<Editor>();
    // A file that something else has changed in the meantime is left alone.
    let own =
        editor.path.clone().filter(|path| Source::read(path).is_ok_and(|file| file.text() == editor.saved));
    let why = if own.is_none() && editor.path.is_some() {
        " The file that it came from has changed, and is left as it is."
    } else {
        ""
    };
    let path = own.map_or_else(|| library::unused("levels", editor.name(), "toml"), Ok)?;
    let text = editor.text();
    store::replace(&path, |file| file.write_all(text.as_bytes()))?;
    let news = Notice::news(format!("Saved as {}.{why}", path.display()));
    editor.saved_as(path, text);
    next.map_or(Ok(()), |next| fulfil(world, *next))?;
    world.insert_resource(news);
    Ok(())
}
