//! The level being edited, and its history.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::Resource;

use super::{plan::Plan, tools::Tool};
use crate::{
    content::{Content, Draft, Error, Grid, HexId, Manifest, Recipe, Source},
    journey::Chart,
};

/// The most bytes of earlier versions that are kept for Undo.
const HISTORY: usize = 256 << 20;

/// A level being edited. It stays while other screens are shown.
#[derive(Resource)]
pub struct Editor {
    pub(super) files: Recipe,
    pub(super) content: Arc<Content>,
    pub(super) draft: Draft,
    pub(super) plan: Plan,
    /// Its file, if it has one of its own.
    pub path: Option<PathBuf>,
    /// Its text when it was last opened or saved.
    pub saved: String,
    /// Whether its text now differs from that.
    changed: bool,
    pub(super) undo: Vec<String>,
    pub(super) redo: Vec<String>,
    /// What the last change was to, if more typing there should be undone with it.
    typing: Option<String>,
    pub(super) tool: Tool,
    /// The hexes that the pointer has been dragged over.
    pub(super) stroke: Vec<HexId>,
    pub(super) picked: Option<HexId>,
}

impl Editor {
    pub fn open(files: Recipe, manifest: &Manifest) -> Result<Self, Error> {
        let source = files.level.clone().ok_or_else(|| Error::new("sixmile", "no level was given"))?;
        let content = Arc::new(files.content(manifest)?);
        Ok(Self {
            draft: Draft::open(&source)?,
            plan: Plan::of(&source, &content, 1)?,
            path: source.path().map(PathBuf::from),
            saved: source.text().into(),
            files,
            content,
            changed: false,
            undo: Vec::new(),
            redo: Vec::new(),
            typing: None,
            tool: Tool::Pick,
            stroke: Vec::new(),
            picked: None,
        })
    }

    pub fn grid(&self) -> Grid {
        self.plan.grid()
    }

    pub fn name(&self) -> &str {
        &self.plan.level.name
    }

    /// Its text, with the line ends that it came with.
    pub fn text(&self) -> String {
        let text = self.draft.to_string().replace("\r\n", "\n");
        if self.saved.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
    }

    pub fn is_changed(&self) -> bool {
        self.changed
    }

    /// Notes that this text of it has been written to a file.
    pub fn saved_as(&mut self, path: PathBuf, text: String) {
        (self.path, self.saved, self.changed) = (Some(path), text, false);
    }

    pub(super) fn source(&self, text: &str) -> Source {
        Source::new(self.files.level.as_ref().map_or("level", Source::name), text)
    }

    /// Makes a change that Undo takes back, together with any just before it that `typing` also names.
    pub(super) fn change(&mut self, typing: Option<&str>, change: impl FnOnce(&mut Draft)) {
        let (before, mut draft) = (self.draft.to_string(), self.draft.clone());
        change(&mut draft);
        let after = draft.to_string();
        if after != before && self.restore(&after) {
            if typing.is_none() || typing != self.typing.as_deref() {
                self.undo.drain(..self.undo.len().saturating_sub(HISTORY / (1 + before.len())));
                self.undo.push(before);
            }
            self.typing = typing.map(String::from);
            self.redo.clear();
        }
    }

    /// Makes this text the level's, if it can be drawn.
    fn restore(&mut self, text: &str) -> bool {
        let source = self.source(text);
        let (Ok(draft), Ok(plan)) =
            (Draft::open(&source), Plan::of(&source, &self.content, self.plan.edition + 1))
        else {
            return false;
        };
        (self.draft, self.plan, self.typing) = (draft, plan, None);
        self.changed = self.text() != self.saved;
        true
    }

    pub(super) fn step(&mut self, back: bool) {
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        if let Some(text) = from.pop() {
            to.push(self.draft.to_string());
            self.restore(&text);
        }
    }
}
