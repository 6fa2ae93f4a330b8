//! The player's settings, which are kept beside the saves.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use serde::{Deserialize, Serialize};

use super::{
    Draw, library,
    session::{Playback, Tempo},
    widgets::Bindings,
};
use crate::{content::Source, journey::store};

const FILE: &str = "settings.json";

pub fn plugin(app: &mut App) {
    let kept = Source::read(&library::folder().join(FILE))
        .ok()
        .and_then(|file| serde_json::from_str(file.text()).ok());
    app.insert_resource::<Settings>(kept.unwrap_or_default())
        .add_systems(EguiPrimaryContextPass, apply.in_set(Draw::Theme));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The size of the panels, in hundredths of what fits the window.
    pub scale: u8,
    pub tempo: Tempo,
    /// From 0, which is silent, to 100.
    pub volume: u8,
    /// Whether a march goes on unasked after something that did no harm.
    pub presses_on: bool,
    pub hints: bool,
    /// The hints that have done their work.
    pub learned: BTreeSet<String>,
    /// For the name of each usual key that has been replaced, the name of its replacement.
    pub keys: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 100,
            tempo: default(),
            volume: 60,
            presses_on: true,
            hints: true,
            learned: default(),
            keys: default(),
        }
    }
}

/// Hands any change to whatever it governs, and keeps it. Settings that cannot be kept still hold for now.
fn apply(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    mut playback: ResMut<Playback>,
    mut last: Local<Option<Settings>>,
) -> Result {
    if last.as_ref() == Some(&settings) {
        return Ok(());
    }
    playback.tempo = settings.tempo;
    Bindings::of(&settings.keys).install(contexts.ctx_mut()?);
    if last.replace(settings.clone()).is_some() {
        let text = serde_json::to_string_pretty(&*settings)?;
        _ = library::shelf("")
            .and_then(|folder| store::replace(&folder.join(FILE), |file| file.write_all(text.as_bytes())));
    }
    Ok(())
}
