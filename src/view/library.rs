//! The folder that holds the player's saves.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use heck::ToKebabCase;

use crate::content::{Error, disk};

const AUTOSAVES: &str = "autosaves";
const SAVES: &str = "saves";

/// `SIXMILE_DATA`, or else the platform's data folder.
pub fn folder() -> PathBuf {
    let platform = || Some(directories::ProjectDirs::from("", "", "Sixmile")?.data_dir().to_owned());
    let chosen = std::env::var_os("SIXMILE_DATA").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(platform).unwrap_or_else(|| "sixmile-data".into())
}

pub fn shelf(name: &str) -> Result<PathBuf, Error> {
    let shelf = folder().join(name);
    disk::make_folder(&shelf)
        .map_err(|error| Error::new(shelf.display(), format!("cannot make it: {error}")))?;
    Ok(shelf)
}

/// A name that is safe for a file on any platform.
fn file_name(name: &str) -> String {
    let safe: String = name.to_kebab_case().chars().take(50).collect();
    if safe.is_empty() { "journey".into() } else { safe }
}

/// A path that no file has yet, on a shelf such as `exports`.
pub fn unused(shelf_name: &str, name: &str, extension: &str) -> Result<PathBuf, Error> {
    let (shelf, name) = (shelf(shelf_name)?, file_name(name));
    let mut paths = (1..u32::MAX).map(|number| shelf.join(format!("{name}-{number}.{extension}")));
    let free =
        paths.find(|path| !disk::exists(path) && !disk::exists(&crate::journey::store::previous(path)));
    free.ok_or_else(|| Error::new(shelf.display(), "it is full"))
}

/// A file for one game's autosaves, so that no game overwrites another.
pub fn new_autosave(level: &str) -> Result<PathBuf, Error> {
    unused(AUTOSAVES, level, "json")
}

pub fn is_autosave(path: &Path) -> bool {
    path.parent() == Some(&folder().join(AUTOSAVES)) && path.extension().is_some_and(|kind| kind == "json")
}

/// The file for a save of this name.
pub fn named(name: &str) -> Result<PathBuf, Error> {
    Ok(shelf(SAVES)?.join(file_name(name)).with_extension("json"))
}

/// Every save, the newest first, with its age.
pub fn saves() -> Vec<(PathBuf, Duration)> {
    let mut saves = [SAVES, AUTOSAVES].map(|name| disk::files_in(&folder().join(name))).concat();
    saves.retain(|(path, _)| path.extension().is_some_and(|kind| kind == "json"));
    saves.sort_by_key(|(_, age)| *age);
    saves
}

/// The folders to look for a file in first.
pub fn places() -> [(&'static str, PathBuf); 3] {
    let home = directories::UserDirs::new().map(|user| user.home_dir().to_owned());
    [
        ("This folder", std::env::current_dir().unwrap_or_default()),
        ("My levels", folder().join("levels")),
        ("Home", home.unwrap_or_default()),
    ]
}

/// The folders in a folder, and then the files that may be levels, maps or saves. Each says whether it is a folder.
pub fn listing(folder: &Path) -> Vec<(PathBuf, bool)> {
    let opens = |kind: &std::ffi::OsStr| {
        ["toml", "txt", "md", "tmx", "tmj", "json", "wxx"].iter().any(|one| kind.eq_ignore_ascii_case(one))
    };
    let shown = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut found: Vec<_> = shown.map(|entry| (entry.path(), entry.path().is_dir())).collect();
    found.retain(|(path, is_folder)| *is_folder || path.extension().is_some_and(opens));
    found.sort_by_key(|(path, is_folder)| (!is_folder, path.clone()));
    found
}
