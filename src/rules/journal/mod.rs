//! The journal: what happened, as typed entries. Text is made only when someone reads one.

mod event;
mod prose;
pub mod words;

use serde_json::{Value, json};

pub use event::Event;
pub use prose::{Prose, Tone};

use super::{check::Check, combat::Beat, party::Character, prelude::*};

/// Every entry of a game, oldest first.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, derive_more::From, Serialize, Deserialize)]
pub struct Journal(Vec<Entry>);

impl Journal {
    /// Empties it for the next game, which can use its room.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn write(&mut self, entry: Entry) -> &mut Entry {
        self.0.push_mut(entry)
    }
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub clock: Seconds,
    /// Where.
    pub hex: HexId,
    /// The rule that it happened under.
    pub rule: RuleId,
    /// Whether the party is kept from knowing it until the game ends.
    pub secret: bool,
    /// Whom it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<Text>,
    /// The dice or cards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    /// What it was.
    #[serde(flatten)]
    pub event: Event,
}

impl Entry {
    pub(super) fn new(clock: Seconds, hex: HexId, rule: RuleId, event: Event) -> Self {
        Self { clock, hex, rule, secret: false, who: None, check: None, event }
    }

    /// Says whom it is about.
    pub fn about(&mut self, who: &Character) -> &mut Self {
        self.who = Some(who.name.clone());
        self
    }

    /// Adds its dice or cards.
    pub fn check(&mut self, check: Check) -> &mut Self {
        self.check = Some(check);
        self
    }

    /// Whether its check was made against the party, which wants it to fail.
    pub fn is_threat(&self) -> bool {
        match &self.event {
            Event::Tested { asked } => matches!(asked, crate::content::CheckSpec::Passive { .. }),
            Event::Skirmish(beat) => beat.is_threat(),
            _ => false,
        }
    }

    /// Whether it has a check, and that went against the party.
    pub fn went_badly(&self) -> bool {
        self.check.as_ref().is_some_and(|check| check.passed() == self.is_threat())
    }

    /// The whole entry as plain text, with its dice or cards.
    pub fn text(&self) -> String {
        let Prose { heading, body, .. } = self.prose();
        let parts = [
            heading.map(|heading| words::sentence(&heading)),
            Some(body),
            self.luck().map(|luck| format!("[{luck}]")),
        ];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Its dice or cards in words, with what they came to.
    pub fn luck(&self) -> Option<String> {
        match (&self.check, &self.event) {
            (Some(check @ Check::Dice { rolls, .. }), _) if !rolls.is_empty() => {
                Some(format!("{}: {}", words::spaced(rolls), words::result(check)))
            }
            (Some(check @ Check::Dice { .. }), _) => Some(format!("no dice: {}", words::result(check))),
            (Some(check @ Check::Flip { cards, .. }), _) => {
                Some(format!("{}: {}", words::spaced(cards), words::result(check)))
            }
            (None, Event::Damaged { damage } | Event::Skirmish(Beat::Wounded { damage }))
                if !damage.cards.is_empty() =>
            {
                Some(words::spaced(&damage.cards))
            }
            (None, Event::Veered { roll, .. }) => Some(format!("d10 {roll}")),
            (None, Event::Rolled { roll, at_most }) => Some(format!("d10 {roll} against {at_most}")),
            _ => None,
        }
    }

    /// The entry as `run --json` prints it: its own fields, with `day`, `time` and `text`.
    pub fn to_json(&self) -> Value {
        let mut line = json!({ "day": self.clock.day(), "time": self.clock.time_of_day(), "hex": self.hex, "rule": self.rule, "text": self.text() });
        if let (Some(line), Ok(Value::Object(fields))) = (line.as_object_mut(), serde_json::to_value(self)) {
            line.extend(fields.into_iter().filter(|(key, _)| key != "clock" && key != "tale"));
        }
        line
    }
}
