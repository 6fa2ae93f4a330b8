//! Notices when a rules, party or level file changes on disk, and offers to apply it.

use std::{
    fs,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::view::{Request, Screen, dialogs::Notice};
use crate::{content::Manifest, journey::Record};

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>()
        .add_systems(Startup, keep_watch)
        .add_systems(Update, offer_changes.run_if(in_state(Screen::Play)));
}

/// The files in play, and whether any has changed.
#[derive(Resource, Clone, Default, Deref)]
struct Watch(Arc<(Mutex<Vec<PathBuf>>, AtomicBool)>);

/// Glances at the files from a thread of its own, so that the window can sleep until one changes.
fn keep_watch(watch: Res<Watch>, window: Res<EventLoopProxyWrapper>) {
    let (watch, window, mut seen) = (watch.clone(), window.clone(), Vec::new());
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_millis(400));
            let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
            let paths = watch.0.0.lock().map_or_default(|paths| paths.clone());
            if std::mem::replace(&mut seen, paths.into_iter().map(stamp).collect()) != seen {
                watch.0.1.store(true, Ordering::Relaxed);
                _ = window.send_event(WinitUserEvent::WakeUp);
            }
        }
    });
}

fn offer_changes(
    watch: Res<Watch>,
    record: Res<Record>,
    manifest: Res<Manifest>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<bevy::window::RequestRedraw>,
) {
    let (paths, changed) = &***watch;
    if let Ok(mut paths) = paths.lock() {
        *paths = record.files().paths().map(PathBuf::from).collect();
    }
    if !changed.swap(false, Ordering::Relaxed) {
        return;
    }
    redraw.write(bevy::window::RequestRedraw);
    match record.files().reread().and_then(|files| files.load(&manifest).map(|_| files)) {
        Ok(files) if files == *record.files() && notice.about_files => *notice = Notice::default(),
        Ok(files) if files == *record.files() => {}
        Ok(files) => {
            *notice = Notice {
                title: "A file has changed".into(),
                action: Some(("Apply it", Request::Amend(files))),
                about_files: true,
                ..Notice::news("The game can go on from here under the edited rules and level.".into())
            };
        }
        Err(error) => {
            let title = "A changed file has an error. The game goes on without it.".into();
            *notice = Notice { title, about_files: true, ..Notice::trouble(&error.into()) };
        }
    }
}
