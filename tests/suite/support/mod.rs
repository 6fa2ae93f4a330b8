//! What the tests share.

mod arena;
mod command;
#[cfg(feature = "window")]
mod desk;
mod ground;
pub mod maps;
mod trial;

use std::sync::LazyLock;

pub use arena::{HIT, MISS, arena};
pub use command::{Ran, Scratch};
#[cfg(feature = "window")]
pub use desk::{Desk, Point};
pub use ground::{Ground, ground};
use sixmile::{
    content::{HexId, Recipe, Scenario, Source},
    journey::{self, Journey, Journeying, Save},
    playtest::{self, BotName},
    rules::{Expedition, Game},
};
pub use trial::Trial;

/// The shipped levels, loaded once.
pub static SHIPPED: LazyLock<[Scenario; 2]> = LazyLock::new(|| {
    ["first-light", "far-west"].map(|name| shipped(name).load(Game::default().manifest()).unwrap())
});

pub fn shipped(level: &str) -> Recipe {
    Recipe::of(Source::level(level).unwrap())
}

pub fn hex(label: &str) -> HexId {
    label.parse().unwrap()
}

pub fn hexes(labels: &str) -> Vec<HexId> {
    labels.split_whitespace().map(hex).collect()
}

/// A recorded game, played by a bot up to a dawn.
pub fn played(level: &str, bot: BotName, seed: u64, last_dawn: i32) -> Game {
    let mut game = journey::game([]);
    game.set_out(shipped(level), seed).unwrap();
    playtest::play(&mut game, &*bot.bot(), last_dawn).unwrap();
    game
}

pub fn journey_of(game: &Game) -> Journey {
    Journey::of(game.save().unwrap(), game.manifest()).unwrap()
}

/// A game's save, after a trip through its text.
pub fn resaved(game: &Game) -> Save {
    Save::parse(&Source::new("save", &serde_json::to_string(&game.save().unwrap()).unwrap())).unwrap()
}

/// Asserts that a value, as JSON, is this JSON.
macro_rules! is {
    ($actual:expr, $($expected:tt)+) => {
        assert_eq!(serde_json::json!($actual), serde_json::json!($($expected)+))
    };
}
pub(crate) use is;

/// Asserts that a text holds each of these parts.
#[track_caller]
pub fn says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
