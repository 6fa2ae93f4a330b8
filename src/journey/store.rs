//! Saves on disk, written so that no crash or full disk can cost an earlier one.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use super::{Save, Trouble};
use crate::content::{Error, Source, disk};

/// The largest save that is read, in bytes.
const SIZE_LIMIT: u64 = 512 << 20;

/// The start of a plain file, garbled or not. A pipe can be read only once, and so is left alone.
fn head(path: &Path) -> Option<Source> {
    let mut start = Vec::new();
    disk::is_filled(path).then(|| disk::open(path)?.take(256).read_to_end(&mut start))?.ok()?;
    Some(Source::new("", &encoding_rs::UTF_8.decode(&start).0))
}

/// Whether a file is JSON, by its name or its first brace.
fn is_json(path: &Path, head: Option<&Source>) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        || head.is_some_and(|head| head.text().trim_start().starts_with('{'))
}

/// Whether a name that could be a level's or a save's is a save's: JSON, and not Tiled's.
pub fn is_save(path: &Path) -> bool {
    let is_map = |file: Source| {
        !Save::marks(&file)
            && ["\"layers\"", "\"compressionlevel\""].iter().any(|key| file.text().contains(key))
    };
    let head = head(path);
    is_json(path, head.as_ref())
        && head.is_none_or(|head| Save::marks(&head) || !Source::read(path).is_ok_and(is_map))
}

/// Where the save before this one is kept.
pub fn previous(path: &Path) -> PathBuf {
    path.with_added_extension("previous")
}

/// Reads a save.
///
/// # Errors
/// Why it is refused, and where the one before it is, if there is one.
pub fn load(path: &Path) -> Result<Save, Error> {
    let save = Source::read_up_to(path, SIZE_LIMIT).and_then(|source| Save::parse(&source));
    save.map_err(|error| point_back(path, error))
}

/// The error for a save that reads, and yet cannot be taken up.
pub fn damaged(path: &Path, trouble: &Trouble) -> Error {
    point_back(path, Error::new(path.display(), format!("this save cannot be opened: {trouble}")))
}

fn point_back(path: &Path, error: Error) -> Error {
    match previous(path) {
        earlier if disk::exists(&earlier) => {
            error.fix(format!("the save before it is {}", earlier.display()))
        }
        _ => error,
    }
}

/// The save that writing to a path would replace, if there is one.
///
/// # Errors
/// If something is there that must not be replaced: anything but a sound save.
pub fn replaced_by_saving(path: &Path) -> Result<Option<Source>, Error> {
    disk::has_room(path).map_err(|error| cannot_write(path, &error))?;
    if !disk::is_filled(path) {
        return Ok(None);
    }
    let old = Source::read_up_to(path, SIZE_LIMIT).and_then(|old| Save::parse(&old).map(|_| Some(old)));
    old.map_err(|error| error.fix("it has been left as it is: save under another name".to_owned()))
}

/// Writes a save, and keeps the one that it replaces.
///
/// # Errors
/// If it cannot be written, or the file is there already and is not a sound save. Nothing is lost.
pub fn keep(save: &Save, path: &Path) -> Result<(), Error> {
    let text = serde_json::to_string(save).map_err(|error| cannot_write(path, &error.into()))?;
    match replaced_by_saving(path)? {
        Some(old) if old.text() == text => return Ok(()),
        Some(old) => put(&previous(path), path, |file| file.write_all(old.text().as_bytes()))?,
        None => {}
    }
    put(path, path, |file| file.write_all(text.as_bytes()))
}

/// Puts a file that is not a save in place, whole or not at all.
///
/// # Errors
/// If it cannot be written, or would replace a save, even a damaged or newer one. Whatever was there is left as it was.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let marked = |head: Source| {
        Save::marks(&head) || Source::read_up_to(path, SIZE_LIMIT).is_ok_and(|old| Save::marks(&old))
    };
    if head(path).filter(|head| is_json(path, Some(head))).is_some_and(marked) {
        return Err(Error::new(path.display(), "this is a save, and has been left as it is")
            .fix("write to another name".to_owned()));
    }
    put(path, path, write)
}

/// Writes a text to a file that must not be there already, unless `force` is given. A save is never replaced.
///
/// # Errors
/// If it is there, or cannot be written.
pub fn create(path: &Path, text: &str, force: bool) -> Result<(), Error> {
    if disk::exists(path) && !force {
        let error = Error::new(path.display(), "this file is there already, and has been left as it is");
        return Err(error.fix("write to another name, or give --force to replace it".to_owned()));
    }
    replace(path, |file| file.write_all(text.as_bytes()))
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(path.display(), format!("cannot write it: {error}"))
}

fn put(path: &Path, like: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    disk::put(path, like, write).map_err(|error| cannot_write(path, &error))
}
