//! Who joins the party, and who leaves it.

use std::sync::Arc;

use super::{Character, Duty, Line, Maxima};
use crate::{
    content::{Sheet, Trait},
    rules::{
        InPlay, Piece,
        harm::Health,
        prelude::*,
        scene::Apply,
        stamina::{Mana, Meals, Stamina},
    },
};

rule! {
    /// people met on the way can join.
    Companions = "character.companion" {
        /// The party takes on nobody once it has this many people.
        most_people: 1..=12,
        /// Nor any beast once it has this many.
        most_beasts: 0..=12,
        /// The chance in ten that a person who joins is corrupted.
        corrupt_chance: 0..=10,
        /// The most ranks that they bring.
        most_ranks: 1..=100,
    }
}

/// A character or creature is to join.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Join {
    /// Their sheet's id.
    pub key: Id,
    /// Whether they are in the level's own party.
    pub from_the_start: bool,
}

/// Someone's entity has just been spawned. Plugins add their components now.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Joined {
    /// Who.
    pub who: MemberId,
    /// Whether they are in the level's own party.
    pub from_the_start: bool,
}

/// Someone is to leave the party for good.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Leave {
    /// Who.
    pub who: MemberId,
    /// Why.
    pub fate: Fate,
    /// The rule that takes them.
    pub rule: RuleId,
}

/// How someone came to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// LETHAL filled their track.
    Killed,
    /// Their injuries went untreated too long.
    Untreated,
    /// Corruption reached level 5.
    Taken,
    /// They were sent away, sold, or went of their own will.
    Parted,
}

/// Someone who has left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gone {
    /// Who they were.
    pub character: Character,
    /// Why they left.
    pub fate: Fate,
    /// On which day.
    #[serde(deserialize_with = "crate::content::count")]
    pub day: i32,
}

/// Everyone who has left, in order.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Departed(Vec<Gone>);

impl Known {
    /// Whether this character or creature has never been in the party.
    pub fn is_stranger(&self, key: &Id) -> bool {
        self.everyone().all(|met| met.key != *key)
    }

    /// Whether the party can take on this character or creature.
    ///
    /// # Errors
    /// Why not.
    pub fn may_take_on(&self, key: &Id) -> Result<(), Refusal> {
        let Companions { most_people, most_beasts, .. } = self.rule();
        let beast = self.rules.creatures.contains_key(key);
        let alike = self.members.iter().map(|member| i32::from(member.beast == beast)).sum::<i32>();
        Refusal::NoRoom.unless(alike < if beast { most_beasts } else { most_people })?;
        Refusal::AlreadyMet.unless(beast || self.is_stranger(key))
    }

    pub(in crate::rules) fn may_dismiss(&self, who: &Id) -> Result<(), Refusal> {
        let who = self.named(who)?;
        Refusal::LastOne(who.name.clone()).unless(self.able().any(|other| other.id != who.id))
    }

    /// The person who can best afford another cryture.
    fn best_keeper(&self, other_than: Option<MemberId>) -> Option<MemberId> {
        let people = self.people().filter(|person| Some(person.id) != other_than);
        people
            .min_by_key(|person| (self.crytures_of(person).count(), -person.most.mana))
            .map(|person| person.id)
    }

    /// The crytures bonded to a person.
    pub fn crytures_of(&self, keeper: &Member) -> impl Iterator<Item = &Member> + use<'_> {
        let keeper = Some(keeper.id);
        self.members.iter().filter(move |member| member.duty.keeper == keeper)
    }
}

pub(super) fn gather(play: Res<InPlay>, mut table: Table) {
    for key in play.level.party.members.iter().chain(&play.level.party.beasts) {
        table.then(Join { key: key.clone(), from_the_start: true });
    }
}

pub(super) fn join_or_leave(apply: Res<Apply>, known: Res<Known>, mut table: Table) {
    match &apply.effect {
        Effect::Join(key) if known.may_take_on(key).is_ok() => {
            table.then(Join { key: key.clone(), from_the_start: false });
        }
        Effect::Join(_) => _ = table.note(Companions::ID, Event::NoRoom),
        Effect::Leave => {
            for &who in &apply.who {
                table.then(Leave { who, fate: Fate::Parted, rule: apply.rule.clone() });
            }
        }
        _ => {}
    }
}

pub(super) fn dismiss(order: Res<Order>, known: Res<Known>, mut table: Table) {
    if let Order::Dismiss(who) = &*order
        && let Ok(who) = known.named(who)
    {
        table.then(Leave { who: who.id, fate: Fate::Parted, rule: Companions::ID.into() });
    }
}

/// A second mule is `mule-2`, and "Mule 2" in the journal.
fn introduce(known: &Known, id: MemberId, key: &Id, sheet: &Arc<Sheet>) -> Character {
    let word = key.hyphenated();
    let numbered = |number| match number {
        1 => (word.clone(), sheet.name.to_string()),
        _ => (format!("{word}-{number}"), format!("{} {number}", sheet.name)),
    };
    let free = |(handle, name): &(String, String)| {
        known.members.iter().all(|member| *member.handle != **handle && *member.name != **name)
    };
    let (handle, name) = (1..=known.members.len() * 2 + 1).map(numbered).find(free).unwrap_or_default();
    let beast = known.rules.creatures.contains_key(key);
    Character {
        id,
        key: key.clone(),
        handle: handle.into(),
        name: name.into(),
        sheet: sheet.clone(),
        beast,
        gained: Vec::new(),
    }
}

pub(super) fn join(
    join: Res<Join>,
    play: Res<InPlay>,
    known: Res<Known>,
    mut line: ResMut<Line>,
    mut table: Table,
    mut commands: Commands,
) {
    let Some(sheet) = known.rules.sheet(&join.key) else { return };
    let id = line.entities.keys().next_back().map_or(MemberId(0), |last| MemberId(last.0 + 1));
    let character = introduce(&known, id, &join.key, sheet);
    let task =
        play.level.party.tasks.get(&join.key).filter(|_| join.from_the_start).copied().unwrap_or_default();
    let keeper = known.best_keeper(None).filter(|_| character.beast && sheet.is(Trait::Cryture));
    if !join.from_the_start {
        table.note(Companions::ID, Event::Joined).about(&character);
    }
    let most = Maxima::of(&known.rules, sheet, default(), 0);
    let entity = commands.spawn((
        Piece::Member(id),
        character,
        Duty { task, keeper, mount: None },
        Health { now: most.health, ..default() },
        Stamina { now: most.stamina, ..default() },
        Mana(most.mana),
        Meals { last: known.clock.now, fed: true },
    ));
    line.order.push(id);
    line.entities.insert(id, entity.id());
    table.then(Joined { who: id, from_the_start: join.from_the_start });
}

pub(super) fn leave(
    leave: Res<Leave>,
    known: Res<Known>,
    mut line: ResMut<Line>,
    mut departed: ResMut<Departed>,
    mut duties: Query<&mut Duty>,
    mut table: Table,
) {
    let Some(who) = known.member(leave.who) else { return };
    line.order.retain(|&member| member != who.id);
    departed.0.push(Gone { character: who.character.clone(), fate: leave.fate, day: known.clock.now.day() });
    table.note(leave.rule.clone(), Event::Left { fate: leave.fate }).about(who);
    for mut duty in &mut duties {
        duty.mount.take_if(|mount| *mount == who.id);
        if duty.keeper == Some(who.id) {
            duty.keeper = known.best_keeper(Some(who.id));
        }
    }
}
