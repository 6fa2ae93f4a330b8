//! Files in a browser, which the page's `sixmile` object keeps. See `web/index.html`.

#![expect(clippy::unnecessary_wraps, reason = "these have the signatures of their twins on disk")]

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use js_sys::{Array, Function, Reflect, Uint8Array, wasm_bindgen::JsValue};

/// Calls one of the page's functions.
pub fn page(function: &str, arguments: &[JsValue]) -> JsValue {
    let host = Reflect::get(&js_sys::global(), &"sixmile".into()).unwrap_or_default();
    let function = Function::from(Reflect::get(&host, &function.into()).unwrap_or_default());
    function.apply(&host, &arguments.iter().collect::<Array>()).unwrap_or_default()
}

fn name(path: &Path) -> JsValue {
    path.to_string_lossy().as_ref().into()
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes =
        Some(page("read", &[name(path)])).filter(JsValue::is_object).ok_or(io::ErrorKind::NotFound)?;
    Ok(io::Cursor::new(Uint8Array::from(bytes).to_vec()))
}

pub fn exists(path: &Path) -> bool {
    page("read", &[name(path)]).is_object()
}

pub use exists as is_filled;

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub use make_folder as has_room;

pub fn files_in(folder: &Path) -> Vec<(PathBuf, Duration)> {
    let listed: Vec<(PathBuf, u64)> = page("list", &[name(folder)])
        .as_string()
        .and_then(|json| serde_json::from_str(&json).ok())
        .unwrap_or_default();
    listed.into_iter().map(|(path, age)| (path, Duration::from_millis(age))).collect()
}

pub fn put(path: &Path, _: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    page("write", &[name(path), Uint8Array::from(&bytes[..]).into()]);
    Ok(())
}
