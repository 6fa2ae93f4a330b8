//! A bare board, with opponents of its own so that rebalancing moves no test.

use sixmile::{content::HexId, rules::combat::Combatant};

use super::{Ground, Trial, ground};

/// Dice that hit, or miss, for everyone who has four.
pub const HIT: [u8; 4] = [10; 4];
pub const MISS: [u8; 4] = [1; 4];

/// A post has Reactions 3, four dice, a blow of 6 STUN, and no will to move. A thug has Speed 3, and uses it.
const OPPONENTS: &str = r#"
[opponents.post]
name = "Post"
talents = { fitness = 4, agility = 3, intellect = 1, sense = 3 }
health = 30
speed = 0
traits = ["fearless"]
tactics = "brute"
attack = { with = "a beam", stun = 6 }

[opponents.thug]
name = "Thug"
talents = { fitness = 4, agility = 3, intellect = 1, sense = 3 }
health = 10
speed = 3
tactics = "brute"
attack = { with = "a cudgel", stun = 6 }

[creatures.pony]
name = "Pony"
talents = { fitness = 4, agility = 2, intellect = 1, sense = 3 }
skills = { athletics = 1 }
traits = ["mount"]
speed = 8
capacity = 230

[characters.ash]
skills = { survival = 2, observation = 2, athletics = 1, discipline = 1, ride = 1, acrobatics = 1 }

[combat.clock]
cover = 0
rocks = 0
rounds = 8

[combat.actions]
complexity = 4
bare_stun = 5
bare_cards = 0
"#;

/// Ash alone, with `visit meet` for an encounter with these opponents and `visit fight` for a fight.
/// Ash has Reactions 2 and four dice, starts on 1004, and acts in phase 4. The opponents start on 0404, in phase 4.
pub fn arena(opponents: &str) -> Ground {
    let band =
        format!("[bands.them]\ntitle = 'Them'\nopponents = {:?}", opponents.split(' ').collect::<Vec<_>>());
    let ground = ground().members("ash").layer(OPPONENTS).layer(&band);
    ground
        .offer("meet", "effects = [{ encounter = 'them' }]")
        .offer("fight", "effects = [{ fight = 'them' }]")
}

impl Trial {
    #[track_caller]
    pub fn fighter(&self, handle: &str) -> Combatant<'_> {
        self.known().skirmish().unwrap().everyone().find(|who| &*who.body.handle == handle).unwrap()
    }

    pub fn space(&self, handle: &str) -> HexId {
        self.fighter(handle).space
    }

    /// Forces the next attacks, each of four dice.
    pub fn attacks(&mut self, dice: &[[u8; 4]]) -> &mut Self {
        self.dice("combat.actions", dice.as_flattened())
    }

    /// Whose turn it is, and in which phase.
    pub fn turn(&self) -> String {
        let who = self.known().turn().unwrap().who;
        format!("{} {}", who.body.handle, who.phase)
    }
}
