//! The 52-card deck.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

const FACES: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SUITS: [(char, char); 4] = [('H', '♥'), ('D', '♦'), ('C', '♣'), ('S', '♠')];

/// The cards of one flip.
pub type Hand = SmallVec<Card, 8>;

/// A playing card, written `QH` or `10C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Card(u8);

impl Card {
    /// How many there are.
    pub const DECK: u8 = 52;

    pub(in crate::rules) fn nth(index: u8) -> Self {
        Self(index % Self::DECK)
    }

    /// From 2 to 14, ace high.
    pub fn value(self) -> i32 {
        i32::from(self.0 / 4) + 2
    }

    /// What is printed in its corner: `10`, `Q`.
    pub fn face(self) -> &'static str {
        FACES[usize::from(self.0 / 4)]
    }

    /// Its suit's symbol.
    pub fn suit(self) -> char {
        SUITS[usize::from(self.0 % 4)].1
    }

    /// Whether it is a Heart.
    pub fn is_heart(self) -> bool {
        self.suit() == '♥'
    }

    /// Whether it is a Heart or a Diamond.
    pub fn is_red(self) -> bool {
        self.0 % 4 < 2
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.face(), self.suit())
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        format!("{}{}", card.face(), SUITS[usize::from(card.0 % 4)].0)
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut deck = (0..Self::DECK).map(Self);
        deck.find(|&card| String::from(card) == text).ok_or_else(|| format!("`{text}` is not a card"))
    }
}

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
