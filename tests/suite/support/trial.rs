//! A game under test: orders and forced luck go in, and the journal is read as JSON.

use serde_json::Value;
use sixmile::{
    content::{Good, Recipe},
    journey::{self, Act, Journeying, Record},
    rules::{Dice, Entry, Expedition, Family, Game, Known, check::Card, party::Member},
};

/// Dice and cards forced on a rule's stream, after this many orders.
struct Forced {
    after: usize,
    stream: &'static str,
    dice: Vec<u8>,
    cards: Vec<Card>,
}

impl Forced {
    fn apply(&self, game: &mut Game) {
        let mut dice = game.resource_mut::<Dice>();
        dice.of(self.stream).force_dice(&self.dice);
        dice.of(self.stream).force_cards(&self.cards);
    }
}

/// When dropped, it replays itself from its own record, through a save at the half-way point.
pub struct Trial {
    pub game: Game,
    forced: Vec<Forced>,
    /// Where the entries of the latest orders begin.
    mark: usize,
}

impl Trial {
    pub fn new(files: Recipe, without: &[Family], seed: u64) -> Self {
        let mut game = journey::game(without.iter().copied());
        game.set_out(files, seed).unwrap_or_else(|trouble| panic!("{trouble}"));
        Self { game, forced: Vec::new(), mark: 0 }
    }

    fn force(&mut self, stream: &'static str, dice: Vec<u8>, cards: Vec<Card>) -> &mut Self {
        let forced = Forced { after: self.game.resource::<Record>().orders.len(), stream, dice, cards };
        forced.apply(&mut self.game);
        self.forced.push(forced);
        self
    }

    pub fn dice(&mut self, rule: &'static str, faces: &[u8]) -> &mut Self {
        self.force(rule, faces.into(), Vec::new())
    }

    pub fn cards(&mut self, rule: &'static str, cards: &str) -> &mut Self {
        self.force(rule, Vec::new(), cards.split(' ').map(|card| card.parse().unwrap()).collect())
    }

    /// Gives orders, parted by semicolons.
    #[track_caller]
    pub fn give(&mut self, orders: &str) -> &mut Self {
        self.mark = self.game.journal().len();
        for order in orders.split(';') {
            if let Err(refusal) = self.game.play(order.parse().unwrap()) {
                panic!("`{order}` is refused: {refusal}");
            }
        }
        self
    }

    /// Camps this many nights, taking the last answer to any question.
    pub fn camp(&mut self, nights: i32) -> &mut Self {
        let mark = self.game.journal().len();
        for _ in 0..nights {
            self.give("camp");
            while let Some(answers) = self.known().question.as_ref().map(|question| question.answers.len()) {
                self.give(&format!("choose {answers}"));
            }
        }
        self.mark = mark;
        self
    }

    /// Asserts that an order is refused with these words, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, order: &str, why: &str) -> &mut Self {
        let before = self.game.save().unwrap();
        super::says(self.game.play(order.parse().unwrap()).expect_err(order), &[why]);
        assert!(before == self.game.save().unwrap(), "the refusal of `{order}` changed the game");
        self
    }

    /// One field, by its dotted path, of each entry that the latest orders wrote under a rule.
    pub fn wrote(&self, rule: &str, field: &str) -> Vec<Value> {
        let entries = self.game.journal()[self.mark..].iter().filter(|entry| &*entry.rule == rule);
        let pointer = format!("/{}", field.replace('.', "/"));
        entries.map(Entry::to_json).filter_map(|entry| entry.pointer(&pointer).cloned()).collect()
    }

    /// How many dice each of the latest checks under a rule rolled.
    pub fn pools(&self, rule: &str) -> Vec<usize> {
        self.wrote(rule, "check.rolls").iter().map(|rolls| rolls.as_array().unwrap().len()).collect()
    }

    pub fn known(&self) -> &Known {
        self.game.known()
    }

    pub fn who(&self, name: &str) -> &Member {
        self.known().named(&name.into()).unwrap()
    }

    /// One figure for each person, in marching order.
    pub fn each<T>(&self, figure: impl Fn(&Member) -> T) -> Vec<T> {
        self.known().people().map(figure).collect()
    }

    pub fn stamina(&self) -> Vec<i32> {
        self.each(|who| who.stamina.now)
    }

    pub fn injuries(&self) -> Vec<i32> {
        self.each(|who| who.injuries.total())
    }

    /// Everyone's secret ranks, as the record has them.
    pub fn ranks(&self) -> Vec<i32> {
        self.game.resource::<Record>().frames.last().unwrap().party.iter().map(|who| who.ranks).collect()
    }

    pub fn holds(&self, good: Good) -> i32 {
        self.known().supplies.of(good)
    }

    /// The day and the time: `2 06:00`.
    pub fn time(&self) -> String {
        let now = self.known().clock.now;
        format!("{} {}", now.day(), now.time_of_day())
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        let Record { outset, orders, .. } = self.game.resource::<Record>().clone();
        let mut again = journey::game(outset.without);
        again.set_out(outset.files, outset.seed).unwrap();
        for (index, act) in orders.iter().map(Act::clone).enumerate() {
            self.forced
                .iter()
                .filter(|forced| forced.after == index)
                .for_each(|forced| forced.apply(&mut again));
            if index == orders.len() / 2 {
                let save = super::resaved(&again);
                again.take_up(&save).unwrap();
            }
            again.act(act).unwrap();
        }
        assert_eq!(again.journal(), self.game.journal(), "the replay differs");
        assert!(again.known() == self.known(), "the party knows something else after the replay");
    }
}
