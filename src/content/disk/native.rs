//! Files on disk.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether it is a plain file with something in it.
pub fn is_filled(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

#[cfg(feature = "window")]
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// The files in a folder, each with the time since it was written.
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window lists files"))]
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Duration)> {
    let age =
        |file: &fs::DirEntry| Some(file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default());
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| Some((file.path(), age(&file)?)))
        .collect()
}

/// Fails if a file could not be written there.
pub fn has_room(path: &Path) -> io::Result<()> {
    folder_of(path).map(drop)
}

/// The file that a path stands for, with any link followed, and the folder that it is in.
fn folder_of(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if fs::metadata(&path).is_ok_and(|file| !file.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = path
        .parent()
        .filter(|folder| folder.is_dir())
        .ok_or_else(|| io::Error::other("there is no such folder"))?;
    Ok((folder.to_owned(), path))
}

/// Writes by temporary file, sync and rename. The file gets the permissions of `like`, if that exists.
pub fn put(path: &Path, like: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (folder, path) = folder_of(path)?;
    let draft =
        tempfile::Builder::new().prefix(".sixmile-").make_in(&folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(like) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut file = BufWriter::new(draft.as_file());
    write(&mut file)?;
    file.into_inner()?.sync_all()?;
    draft.persist(&path)?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(())
}
