//! The party: its members, their duties and what they carry.

mod company;
mod load;
mod member;
mod supplies;

use std::collections::BTreeMap;

use bevy::ecs::{query::QueryData, system::SystemParam};

pub use company::{Companions, Departed, Fate, Gone, Join, Joined, Leave};
pub use load::{Load, LoadRule};
pub use member::{Aspects, Character, Down, Duty, Maxima, Member, MemberId, Stats, Whom};
pub use supplies::Supplies;

use super::{
    Resume, SetOut,
    harm::Health,
    prelude::*,
    scene::Apply,
    stamina::{Mana, Meals, Stamina},
    travel::Exhaustion,
};
use crate::content::Task;
use crate::content::Trait;

/// Spawns the party, and keeps its marching order, duties and supplies.
pub struct PartyPlugin;

impl Plugin for PartyPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Stats>()
            .add_rule::<Aspects>()
            .add_rule::<LoadRule>()
            .add_rule::<Companions>()
            .add_state::<Line>("party")
            .add_state::<Departed>("departed")
            .add_state::<Supplies>("supplies")
            .add_part::<Character>("character")
            .add_part::<Duty>("duty")
            .add_part::<Stamina>("stamina")
            .add_part::<Mana>("mana")
            .add_part::<Meals>("meals")
            .add_part::<Exhaustion>("exhaustion")
            .add_step::<Join>("join")
            .add_step::<Joined>("joined")
            .add_step::<Leave>("leave")
            .answer(during::<SetOut>(), RuleSet::Party, (company::gather, supplies::pack).chain())
            .answer(during::<Resume>(), RuleSet::Party, find_again)
            .answer(
                during::<Order>(),
                RuleSet::Party,
                (assign_duties, company::dismiss, supplies::discard)
                    .chain()
                    .run_if(ordered!(Lead | Task | Ride | Dismount | Dismiss | Drop)),
            )
            .answer(
                during::<Apply>(),
                RuleSet::Party,
                (
                    company::join_or_leave.run_if(applying!(Join | Leave)),
                    supplies::gain_or_lose.run_if(applying!(Food | Water | Medicine | Coin | Artifact)),
                )
                    .chain(),
            )
            .answer(during::<Join>(), RuleSet::Party, company::join)
            .answer(during::<Leave>(), RuleSet::Party, company::leave);
    }
}

/// The marching order, and the entity of everyone who has ever been in it.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub struct Line {
    order: Vec<MemberId>,
    #[serde(skip)]
    entities: BTreeMap<MemberId, Entity>,
}

impl Line {
    /// The members' entities, in marching order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.order.iter().filter_map(|&id| self.entity(id))
    }

    /// The entity of someone who is or was in the party.
    pub fn entity(&self, id: MemberId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }
}

/// A query over the party's members, by their stable ids.
#[derive(SystemParam)]
pub struct Roster<'w, 's, D: QueryData + 'static> {
    line: Res<'w, Line>,
    query: Query<'w, 's, D>,
}

impl<'s, D: QueryData> Roster<'_, 's, D> {
    /// The components of someone who is or was in the party.
    pub fn get(&mut self, id: MemberId) -> Option<D::Item<'_, 's>> {
        self.query.get_mut(self.line.entity(id)?).ok()
    }
}

impl Known {
    pub(super) fn may_ride(&self, rider: &Id, mount: &Id) -> Result<(), Refusal> {
        self.able_person(rider)?;
        let mount = self.named(mount)?;
        Refusal::NoMount(mount.name.clone()).unless(mount.beast && mount.sheet.is(Trait::Mount))?;
        Refusal::Incapacitated(mount.name.clone()).unless(mount.is_able())?;
        Refusal::Ridden(mount.name.clone())
            .unless(self.people().all(|person| person.duty.mount != Some(mount.id)))
    }

    /// The able beast that an able person is riding.
    pub fn mount_of(&self, rider: &Member) -> Option<&Member> {
        self.member(rider.duty.mount?).filter(|mount| mount.is_able() && rider.is_able())
    }
}

fn assign_duties(
    order: Res<Order>,
    known: Res<Known>,
    mut line: ResMut<Line>,
    mut duties: Query<(&Character, &mut Duty)>,
) {
    let id = |name| known.named(name).ok().map(|member| member.id);
    if let Order::Lead(names) = &*order {
        let first: Whom = names.iter().filter_map(id).collect();
        line.order
            .sort_by_key(|member| first.iter().position(|first| first == member).unwrap_or(first.len()));
    }
    for (character, mut duty) in &mut duties {
        let is = |name| id(name) == Some(character.id);
        match &*order {
            Order::Task(who, task) if is(who) => duty.task = *task,
            Order::Task(_, Task::Navigate) if duty.task == Task::Navigate => duty.task = Task::None,
            Order::Ride(who, mount) if is(who) => duty.mount = id(mount),
            Order::Dismount(who) if is(who) => duty.mount = None,
            _ => {}
        }
    }
}

/// Finds the restored members' entities, and brings them in line with rules that may have changed.
fn find_again(
    known: Res<Known>,
    mut line: ResMut<Line>,
    mut members: Query<(Entity, &mut Character, &Exhaustion, &mut Health, &mut Stamina, &mut Mana)>,
) {
    for (entity, mut character, &exhaustion, mut health, mut stamina, mut mana) in &mut members {
        line.entities.insert(character.id, entity);
        if let Some(sheet) = known.rules.sheet(&character.key) {
            character.sheet = sheet.clone();
        }
        let most = Maxima::of(&known.rules, &character.sheet, exhaustion, stamina.boost);
        health.now = health.now.min(most.health);
        health.lethal = health.lethal.min(most.lethal);
        stamina.now = stamina.now.min(most.stamina);
        mana.0 = mana.0.min(most.mana);
    }
}
