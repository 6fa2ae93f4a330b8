//! Notices when a rules, party or level file changes on disk, and offers to apply it.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{Request, Screen, dialogs::Notice};
use crate::{content::Manifest, journey::Record};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        watch_files.run_if(in_state(Screen::Play).and_then(on_real_timer(Duration::from_millis(450)))),
    );
}

fn watch_files(
    record: Res<Record>,
    manifest: Res<Manifest>,
    mut notice: ResMut<Notice>,
    mut seen: Local<Vec<Option<(SystemTime, u64)>>>,
) {
    let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    let stamps: Vec<_> = record.files().paths().map(stamp).collect();
    if std::mem::replace(&mut *seen, stamps) == *seen {
        return;
    }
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
