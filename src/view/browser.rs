//! What only a window in a browser has: files by upload, and a level and seed in its address.

use bevy::prelude::*;

use super::{Request, Requests, dialogs::Dialog, session::Purpose};
use crate::content::{Recipe, Source, disk::page};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, follow_the_address).add_systems(First, take_uploads);
}

/// A seed that is short enough to pass on.
pub fn fresh_seed() -> u64 {
    format!("{:.0}", js_sys::Math::random() * 999_999.0).parse().unwrap_or_default()
}

fn follow_the_address(mut requests: ResMut<Requests>) {
    let asked = |name: &str| page("asked", &[name.into()]).as_string();
    if let Some(level) = asked("level").and_then(|name| Source::level(&name).ok()) {
        requests.push(Request::SetOut(Recipe::of(level), asked("seed").and_then(|seed| seed.parse().ok())));
    }
}

/// The browser's own file picker stands in for the dialog.
fn take_uploads(
    mut dialog: ResMut<Dialog>,
    mut requests: ResMut<Requests>,
    screen: Res<State<super::Screen>>,
) {
    if matches!(*dialog, Dialog::Open(_)) {
        *dialog = Dialog::None;
        page("pick", &[]);
    }
    let purpose = if *screen == super::Screen::Editor { Purpose::Edit } else { Purpose::Play };
    requests.extend(page("uploaded", &[]).as_string().map(|path| Request::Bring(path.into(), purpose, None)));
}
