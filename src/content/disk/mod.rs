//! Where files are: on disk or, in a browser, in its storage. Both have the same functions.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod native;

pub use native::*;
