//! Dice and cards. Each rule has its own stream, so no roll shifts another rule's luck.

use std::{
    collections::{BTreeMap, VecDeque},
    hash::Hasher,
};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::RuleId;
use crate::rules::check::{Card, Hand};

/// Every stream of one game.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub struct Dice {
    seed: u64,
    streams: BTreeMap<RuleId, Stream>,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    /// The game's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A rule's stream.
    pub fn of(&mut self, rule: impl Into<RuleId>) -> &mut Stream {
        self.streams.entry(rule.into()).or_insert_with_key(|rule| Stream::new(self.seed, rule))
    }
}

/// One run of luck, the same on every platform.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stream {
    generator: Xoshiro256PlusPlus,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    forced_dice: VecDeque<u8>,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    forced_cards: VecDeque<Card>,
}

impl Stream {
    /// The stream of that name under that seed.
    pub fn new(seed: u64, name: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(name.as_bytes());
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed ^ hasher.finish());
        Self { generator, forced_dice: VecDeque::new(), forced_cards: VecDeque::new() }
    }

    /// Makes the next dice show these faces, as a test's worked case needs.
    pub fn force_dice(&mut self, faces: &[u8]) {
        self.forced_dice.extend(faces);
    }

    /// Makes these the next cards.
    pub fn force_cards(&mut self, cards: &[Card]) {
        self.forced_cards.extend(cards);
    }

    /// Rolls a ten-sided die.
    pub fn d10(&mut self) -> u8 {
        self.forced_dice.pop_front().unwrap_or_else(|| self.generator.random_range(1..=10))
    }

    /// A number from 0 up to `limit`, which it never reaches.
    pub fn below(&mut self, limit: i32) -> i32 {
        self.generator.random_range(0..limit.max(1))
    }

    /// Whether something that happens this many times in a hundred does.
    pub fn percent(&mut self, chance: i32) -> bool {
        self.below(100) < chance
    }

    /// Flips cards from a fresh deck.
    pub fn cards(&mut self, count: i32) -> Hand {
        let mut hand = Hand::new();
        for _ in 0..count.min(Card::DECK.into()) {
            let mut card = self.forced_cards.pop_front();
            while card.is_none_or(|card| hand.contains(&card)) {
                card = Some(Card::nth(self.generator.random_range(0..Card::DECK)));
            }
            hand.extend(card);
        }
        hand
    }

    /// One of the items, each as likely as its weight.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (T, i32)>) -> Option<T> {
        let items: smallvec::SmallVec<(T, i32), 32> = items.collect();
        let mut left = self.below(items.iter().fold(0, |total, (_, weight)| total.saturating_add(*weight)));
        let picked = items.into_iter().find(|(_, weight)| {
            left -= weight;
            left < 0
        });
        picked.map(|(item, _)| item)
    }

    /// One of the items, all equally likely.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.weighted(items.into_iter().map(|item| (item, 1)))
    }
}
