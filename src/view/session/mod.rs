//! Carries out what the panels ask for. This is the only part of the window that changes a game.

mod lab;
mod levels;
mod playback;

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::WindowCloseRequested};

pub use super::desktop::fresh_seed;
pub use levels::Purpose;
pub use playback::{Playback, Tempo};

use super::{
    Screen,
    dialogs::{Dialog, Notice},
    library,
    planner::Survey,
    play::Plan,
    viewer::Reel,
};
use crate::{
    content::{HexId, Legend, Recipe, Seedling},
    journey::{
        Act, Journey, Journeying, Record, Trail, Trouble,
        export::{self, Format},
        notes, store,
    },
    rules::{Expedition, Order, referee::Secrets, told::Told},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Requests>().init_resource::<Session>().init_resource::<Playback>().add_systems(
        PreUpdate,
        (heed_the_window, carry_out, playback::play_on, playback::ask_the_bot.run_if(in_state(Screen::Play)))
            .chain(),
    );
}

/// Something that the player has asked for.
#[derive(Clone, Debug)]
pub enum Request {
    /// Give the party an order.
    Give(Order),
    /// Show a dialog, or close the one that is shown.
    Show(Dialog),
    /// Go to a screen, with the game that is in play.
    Go(Screen),
    /// Start a game, with this seed or a new one.
    SetOut(Recipe, Option<u64>),
    /// Open a save on a screen.
    Open(PathBuf, Screen),
    /// Save under a name.
    SaveAs(String),
    /// Go on under edited files.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser watches no files"))]
    Amend(Recipe),
    /// Turn the referee's view on or off.
    Referee(bool),
    /// Start a new game from a day of the journey in the viewer.
    PlayOn(i32),
    /// Export the journey in the viewer.
    Export(Format),
    /// Plan routes over the whole of a level.
    Survey(Recipe),
    /// Start a table's journey.
    SetDown(Recipe),
    /// Have a table's journey, with nothing in it yet, start from this hex.
    Begin(HexId),
    /// Add to a table's journey.
    Tell(Told),
    /// Take back the last thing told.
    Undo,
    /// Hand the game to a bot, or take it back.
    Hand(Option<crate::playtest::BotName>),
    /// Open the lab on a level.
    Lab(Recipe),
    /// Watch a bot's game of these rules on a seed, or else play them.
    Rerun(Box<crate::playtest::lab::Variant>, Option<(u64, crate::playtest::BotName)>),
    /// Write a rules file.
    WriteRules(String),
    /// Open a file of any kind. A map is read under this legend or, with none, may ask for one.
    Bring(PathBuf, Purpose, Option<Legend>),
    /// Make a new level.
    Grow(Seedling, Purpose),
    /// Start a game, by way of choosing a party if the level allows it.
    Muster(Recipe),
    /// Open a level in the editor.
    Edit(Recipe),
    /// Write the level in the editor to its file, and then perhaps do something else.
    SaveLevel(Option<Box<Request>>),
    /// Give up the editor's unsaved work, and do something else.
    Discard(Box<Request>),
    /// Close the window.
    Quit,
}

/// What the panels have asked for in this frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn give(&mut self, order: Order) {
        self.push(Request::Give(order));
    }

    pub fn show(&mut self, dialog: Dialog) {
        self.push(Request::Show(dialog));
    }
}

/// The game in the window.
#[derive(Resource, Default)]
pub struct Session {
    /// Counts the times that the level has been laid out afresh.
    pub generation: u32,
    /// The way that the party has come.
    pub trail: Trail,
    /// What the referee sees, while that view is on.
    pub secrets: Option<Secrets>,
    /// Whether it was opened from the lab, which is waiting.
    pub from_lab: bool,
    /// Whether it was started from the editor, which is waiting.
    pub from_editor: bool,
    /// Where the game saves itself, once it has.
    autosave: Option<PathBuf>,
}

fn heed_the_window(
    mut dropped: MessageReader<FileDragAndDrop>,
    mut closed: MessageReader<WindowCloseRequested>,
    mut requests: ResMut<Requests>,
) {
    for message in dropped.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = message {
            requests.push(Request::Bring(path.clone(), Purpose::Play, None));
        }
    }
    requests.extend(closed.read().map(|_| Request::Quit));
}

fn carry_out(world: &mut World) {
    for request in std::mem::take(&mut world.resource_mut::<Requests>().0) {
        // Only the animation of an order takes time, so anything else asked for may cut it short.
        if !matches!(request, Request::Give(_) | Request::Show(_)) {
            playback::finish(world);
        }
        if let Err(trouble) = fulfil(world, request.clone()) {
            let mut notice = Notice::trouble(&trouble);
            if let Request::Open(path, screen) = request {
                let earlier = store::previous(&path);
                notice.action = store::load(&earlier)
                    .ok()
                    .map(|_| ("Open the one before", Request::Open(earlier, screen)));
            }
            world.insert_resource(notice);
        }
    }
}

fn fulfil(world: &mut World, request: Request) -> Result<(), Trouble> {
    match request {
        Request::Edit(_) | Request::Quit if levels::has_unsaved_work(world) => {
            world.insert_resource(Dialog::Unsaved(Box::new(request)));
        }
        Request::Give(_) if world.known().busy => {}
        Request::Give(order) => {
            world.resource_mut::<Playback>().bot = None;
            playback::start(world, order)?;
        }
        Request::Show(dialog) => world.insert_resource(dialog),
        Request::Go(screen) => go(world, screen)?,
        Request::SetOut(files, seed) => {
            world.set_out(files, seed.unwrap_or_else(fresh_seed))?;
            start(world, None, Screen::Play)?;
        }
        Request::Open(path, screen) => open(world, &path, screen)?,
        Request::SaveAs(name) => {
            let path = library::named(&name)?;
            keep(world, &path)?;
            world.insert_resource(Dialog::None);
            world.insert_resource(Notice::news(format!("Saved as {}", path.display())));
        }
        Request::Amend(files) => {
            let amended = world.act(Act::Amended { files: Box::new(files) });
            world.resource_mut::<Session>().generation += 1;
            amended?;
            settle(world)?;
        }
        Request::Referee(on) => {
            if on && world.known().ending.is_none() && !world.known().refereed {
                world.act(Act::Order(Order::Referee))?;
                settle(world)?;
            }
            world.resource_mut::<Session>().secrets = Secrets::of(world).filter(|_| on);
            world.insert_resource(Dialog::None);
        }
        Request::PlayOn(day) => {
            let refereed = world.known().refereed;
            world.take_up(&world.save()?.play_on_from(day)?)?;
            if refereed {
                world.act(Act::Order(Order::Referee))?;
            }
            start(world, None, Screen::Play)?;
        }
        Request::Export(format) => {
            let reel = world.resource::<Reel>();
            let path = library::unused("exports", &reel.journey.save.level, format.word())?;
            export::write(&export::Excerpt::whole(&reel.journey, reel.view), format, &path)?;
            world.insert_resource(Notice::news(format!("Written to {}", path.display())));
        }
        Request::Survey(files) => {
            world.set_down(files, None)?;
            start(world, None, Screen::Planner)?;
            let known = Secrets::whole_map(world);
            world.insert_resource(Survey::new(known, Screen::Title));
        }
        Request::SetDown(files) => {
            world.set_down(files, None)?;
            start(world, None, Screen::Scribe)?;
        }
        Request::Begin(hex) => {
            world.set_down(world.resource::<Record>().files().clone(), Some(hex))?;
            redraw(world)?;
        }
        Request::Tell(told) => {
            notes::tell(world, told)?;
            settle(world)?;
        }
        Request::Undo => {
            notes::undo(world)?;
            redraw(world)?;
        }
        Request::Hand(bot) => {
            world.resource_mut::<Playback>().bot = bot;
            go(world, Screen::Play)?;
        }
        Request::Lab(files) => lab::open(world, files)?,
        Request::Rerun(variant, run) => lab::rerun(world, *variant, run)?,
        Request::WriteRules(rules) => lab::write_rules(world, &rules)?,
        Request::Bring(path, purpose, legend) => levels::bring(world, path, purpose, legend)?,
        Request::Grow(seedling, purpose) => levels::grow(world, seedling, purpose)?,
        Request::Muster(files) => levels::muster(world, files)?,
        Request::Edit(files) => levels::edit(world, files)?,
        Request::SaveLevel(next) => levels::save(world, next)?,
        Request::Discard(next) => {
            world.remove_resource::<super::editor::Editor>();
            go(world, Screen::Title)?;
            fulfil(world, *next)?;
        }
        Request::Quit => _ = world.write_message(AppExit::Success),
    }
    Ok(())
}

fn open(world: &mut World, path: &Path, screen: Screen) -> Result<(), Trouble> {
    let save = store::load(path)?;
    crate::journey::refit(world, &save.record.outset.without);
    if let Err(trouble) = world.take_up(&save) {
        // The game that was in play may be gone. It is in its autosave.
        go(world, Screen::Title)?;
        return Err(trouble);
    }
    let screen = if save.record.told && screen == Screen::Play { Screen::Scribe } else { screen };
    start(world, library::is_autosave(path).then(|| path.to_owned()), screen)?;
    world.insert_resource(Plan::resumed(world.known(), &save.waypoints));
    Ok(())
}

/// Makes the game in the world the window's own.
fn start(world: &mut World, autosave: Option<PathBuf>, screen: Screen) -> Result<(), Trouble> {
    let generation = world.resource::<Session>().generation + 1;
    let from_editor = *world.resource::<State<Screen>>() == Screen::Editor;
    world.insert_resource(Session {
        generation,
        trail: Trail::of(world.journal()),
        secrets: None,
        from_lab: false,
        from_editor,
        autosave,
    });
    world.insert_resource(Plan::default());
    world.resource_mut::<Playback>().bot = None;
    world.insert_resource(Notice::default());
    world.insert_resource(super::map::Lens::on(world.known()));
    go(world, screen)
}

/// Lays the map out again for a journey that has been set down afresh.
fn redraw(world: &mut World) -> Result<(), Trouble> {
    let mut session = world.resource_mut::<Session>();
    (session.generation, session.trail) = (session.generation + 1, Trail::default());
    settle(world)
}

fn go(world: &mut World, screen: Screen) -> Result<(), Trouble> {
    match screen {
        Screen::Viewer => world.insert_resource(Reel::new(Journey::of(world.save()?, world.manifest())?)),
        Screen::Planner => world.insert_resource(Survey::new(world.known().clone(), Screen::Play)),
        Screen::Scribe => world.resource_mut::<Session>().secrets = Some(Secrets::peek(world)),
        Screen::Title => crate::journey::refit(world, &default()),
        Screen::Lab => lab::look(world),
        Screen::Editor => levels::look(world),
        Screen::Play | Screen::Muster => {}
    }
    let ended = screen == Screen::Play && world.known().ending.is_some();
    world.insert_resource(if ended { Dialog::Ending } else { Dialog::None });
    world.resource_mut::<NextState<Screen>>().set(screen);
    Ok(())
}

/// Brings the session up to date with a game that has come to a decision, and saves it.
fn settle(world: &mut World) -> Result<(), Trouble> {
    world.resource_scope(|world, mut session: Mut<Session>| {
        session.trail.follow(world.journal());
        if session.secrets.is_some() {
            session.secrets = Some(Secrets::peek(world));
        }
        if world.resource::<Record>().orders.is_empty() && session.autosave.is_none() {
            return Ok(());
        }
        let path =
            session.autosave.clone().map_or_else(|| library::new_autosave(&world.known().level), Ok)?;
        keep(world, session.autosave.insert(path))
    })
}

/// Writes the game to a file, with the route that is picked.
fn keep(world: &World, path: &Path) -> Result<(), Trouble> {
    let mut save = world.save()?;
    save.waypoints = world.resource::<Plan>().waypoints().into();
    Ok(store::keep(&save, path)?)
}
