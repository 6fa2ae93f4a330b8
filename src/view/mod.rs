//! The window: a tilemap under egui panels.
//!
//! A panel is a function of what the party knows. It changes nothing: it adds to [`Requests`], which
//! [`session`] carries out at the start of the next frame.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod desktop;
mod dialogs;
mod editor;
mod input;
mod journal;
mod lab;
mod library;
mod map;
mod muster;
mod planner;
mod play;
mod rest;
mod scribe;
mod session;
mod settings;
mod sound;
mod theme;
mod title;
mod viewer;
mod widgets;

use std::{panic, path::PathBuf};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::{
    content::Recipe,
    journey::JourneyPlugin,
    rules::{Family, RulePlugins},
};
use session::{Request, Requests};

/// What the window opens on.
#[derive(Clone, Debug, Default)]
pub enum Launch {
    /// The title screen.
    #[default]
    Title,
    /// A new game, with this seed or a new one.
    Level(Recipe, Option<u64>),
    /// A saved game, to play on.
    Save(PathBuf),
    /// A saved game, in the journey viewer.
    Replay(PathBuf),
    /// The lab, on a level.
    Lab(Recipe),
    /// The editor, on a level.
    Edit(Recipe),
}

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: there is no {missing}.\n({detail})")]
pub struct NoWindow {
    missing: &'static str,
    detail: String,
}

/// What fills the window.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Play,
    Viewer,
    Planner,
    Scribe,
    Lab,
    Editor,
    Muster,
}

/// The order in which a frame is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Draw {
    Theme,
    Screen,
    Dialogs,
}

/// The whole window. It needs Bevy's default plugins, the rule plugins and [`JourneyPlugin`].
pub struct ViewPlugin(pub Launch);

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(EguiPlugin::default())
            .init_state::<Screen>()
            .configure_sets(EguiPrimaryContextPass, (Draw::Theme, Draw::Screen, Draw::Dialogs).chain())
            .add_plugins((theme::plugin, session::plugin, desktop::plugin, map::plugin, dialogs::plugin))
            .add_plugins((
                title::plugin,
                play::plugin,
                viewer::plugin,
                planner::plugin,
                scribe::plugin,
                lab::plugin,
                editor::plugin,
                muster::plugin,
                settings::plugin,
                sound::plugin,
                rest::plugin,
                input::plugin,
            ));

        let mut requests = app.world_mut().resource_mut::<Requests>();
        match self.0.clone() {
            Launch::Title => {}
            Launch::Lab(files) => requests.push(Request::Lab(files)),
            Launch::Edit(files) => requests.push(Request::Edit(files)),
            Launch::Level(files, seed) => requests.push(Request::SetOut(files, seed)),
            Launch::Save(path) => requests.push(Request::Open(path, Screen::Play)),
            Launch::Replay(path) => requests.push(Request::Open(path, Screen::Viewer)),
        }
    }
}

/// Opens the window, with every rule but these families, and returns when it is closed.
///
/// # Errors
/// If there is no display, or no graphics driver.
pub fn open(launch: Launch, without: Vec<Family>) -> Result<(), NoWindow> {
    // Bevy panics when it finds either missing, and has no other way to ask.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| {
        let mut app = App::new();
        app.add_plugins(platform());
        app
    });
    panic::set_hook(hook);

    let mut app = app.map_err(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let text = text.unwrap_or_default();
        let missing = if text.contains("GPU") { "graphics driver" } else { "display" };
        let detail = text.rsplit("Misc(").next().and_then(|text| text.lines().next()).unwrap_or_default();
        NoWindow { missing, detail: detail.trim_matches(|c| "\"(){} ".contains(c)).to_owned() }
    })?;
    app.add_plugins((RulePlugins::without(&without), JourneyPlugin { without }, ViewPlugin(launch))).run();
    Ok(())
}

fn platform() -> impl PluginGroup {
    let mut window = Window {
        title: "Sixmile".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 450.0, ..default() },
        ..default()
    };
    window.set_maximized(true);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    plugins
}
