//! Sixmile: a hex-crawl game whose rules are Bevy plugins.
//!
//! Imports run one way: `cli` → `view` → [`playtest`] → [`journey`] → [`rules`], [`art`] → [`content`].
//! Start with [`rules`] to play a game or add a rule, and with [`playtest`] to write a bot.

pub mod art;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod content;
pub mod journey;
pub mod playtest;
pub mod rules;
#[cfg(feature = "window")]
pub mod view;
