//! Keeps [`Known`] up to date.
//!
//! A step changes two or three of the twenty things that the party sees. So each has a system of its own, which
//! is run only if its change tick has moved. Run conditions would cost as much as the copying that they spared.

use bevy::{
    ecs::{
        change_detection::Tick,
        component::ComponentId,
        system::{BoxedSystem, RunSystemError},
    },
    prelude::{FromWorld, In, IntoSystem, Local, QueryState},
};

use crate::rules::{
    corruption::Outlook,
    day::{Clock, Position},
    goal::Verdict,
    party::{Character, Departed, Line, Supplies},
    prelude::*,
    referee::Refereed,
    scene::Flags,
    status::Statuses,
    travel::March,
};

/// Whether something counts towards the party's load or knacks.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    Yes,
    No,
}

/// Copies one resource or component into [`Known`].
struct Mirror {
    source: ComponentId,
    /// It is told whether to copy what has not changed too, and says whether the party's sums are out of date.
    copy: BoxedSystem<In<bool>, bool>,
}

impl Mirror {
    fn new<T: Component, M>(world: &mut World, copy: impl IntoSystem<In<bool>, bool, M>) -> Self {
        let mut copy: BoxedSystem<_, _> = Box::new(IntoSystem::into_system(copy));
        copy.initialize(world);
        Self { source: world.register_component::<T>(), copy }
    }

    fn of_resource<T: Resource>(world: &mut World, counts: Counts, show: fn(&mut Known, &T)) -> Self {
        Self::new::<T, _>(world, move |_: In<bool>, from: Res<T>, mut known: ResMut<Known>| {
            show(&mut known, &from);
            counts == Counts::Yes
        })
    }

    /// The component should have a `summary_tick`, without which its system runs after every step.
    fn of_part<T: Component + Clone>(
        world: &mut World,
        counts: Counts,
        field: fn(&mut Member) -> &mut T,
    ) -> Self {
        let copy = move |In(all): In<bool>, parts: Query<(&Character, Ref<T>)>, mut known: ResMut<Known>| {
            let (Known { members, rules, .. }, mut stale) = (&mut *known, false);
            for (who, part) in parts.iter().filter(|(_, part)| all || part.is_changed()) {
                if let Some(seen) = members.iter_mut().find(|seen| seen.id == who.id) {
                    let was = seen.down;
                    field(seen).clone_from(&part);
                    seen.reckon(rules);
                    stale |= counts == Counts::Yes || seen.down != was;
                }
            }
            stale
        };
        Self::new::<T, _>(world, copy)
    }
}

/// All that the party is shown.
pub(super) struct Mirrors {
    line: Mirror,
    resources: [Mirror; 10],
    parts: [Mirror; 10],
}

impl FromWorld for Mirrors {
    fn from_world(world: &mut World) -> Self {
        use Counts::{No, Yes};
        Self {
            line: Mirror::new::<Line, _>(world, line_up),
            resources: [
                Mirror::of_resource(world, No, |known, clock: &Clock| known.clock = *clock),
                Mirror::of_resource(world, No, |known, here: &Position| known.hex = here.0),
                Mirror::of_resource(world, No, |known, verdict: &Verdict| known.ending = verdict.0),
                Mirror::of_resource(world, No, |known, mark: &Refereed| known.refereed = mark.0),
                Mirror::of_resource(world, No, |known, gone: &Departed| known.departed.clone_from(gone)),
                Mirror::of_resource(world, Yes, |known, held: &Supplies| known.supplies.clone_from(held)),
                Mirror::of_resource(world, No, |known, now: &Statuses| known.statuses.clone_from(now)),
                Mirror::of_resource(world, No, |known, flags: &Flags| known.flags.clone_from(flags)),
                Mirror::of_resource(world, No, |known, march: &March| known.march.clone_from(march)),
                Mirror::of_resource(world, No, |known, outlook: &Outlook| known.outlook = *outlook),
            ],
            parts: [
                Mirror::of_part(world, Yes, |who| &mut who.character),
                Mirror::of_part(world, No, |who| &mut who.health),
                Mirror::of_part(world, No, |who| &mut who.stamina),
                Mirror::of_part(world, No, |who| &mut who.mana),
                Mirror::of_part(world, No, |who| &mut who.injuries),
                Mirror::of_part(world, No, |who| &mut who.exhaustion),
                Mirror::of_part(world, No, |who| &mut who.meals),
                Mirror::of_part(world, Yes, |who| &mut who.duty),
                Mirror::of_part(world, No, |who| &mut who.signs),
                Mirror::of_part(world, Yes, |who| &mut who.sustained),
            ],
        }
    }
}

/// Gives each member a place in marching order, for their parts to be copied to.
fn line_up(_: In<bool>, line: Res<Line>, characters: Query<&Character>, mut known: ResMut<Known>) -> bool {
    let characters = characters.iter_many(line.entities()).matched();
    known.members = characters.map(|who| Member::fresh(&known.rules, who.clone())).collect();
    true
}

pub(super) fn report(
    world: &mut World,
    mut mirrors: Local<Mirrors>,
    members: &mut QueryState<(), With<Character>>,
) -> Result<(), RunSystemError> {
    let (last_run, this_run) = (world.last_change_tick(), world.change_tick());
    let is_new = |tick: Tick| tick.is_newer_than(last_run, this_run);
    let has_changed = |world: &World, resource| {
        world.get_resource_change_ticks_by_id(resource).is_some_and(|ticks| is_new(ticks.changed))
    };
    let regrouped = has_changed(world, mirrors.line.source);
    let mut stale = regrouped && mirrors.line.copy.run_without_applying_deferred(true, world)?;
    for Mirror { source, copy } in &mut mirrors.resources {
        if has_changed(world, *source) {
            stale |= copy.run_without_applying_deferred(true, world)?;
        }
    }

    members.update_archetypes(world);
    let mut changed = mirrors.parts.each_ref().map(|_| regrouped);
    let tables = members.matched_tables().map(|table| &world.storages().tables[table]);
    for table in tables.filter(|table| !table.is_empty()) {
        for (changed, part) in changed.iter_mut().zip(&mirrors.parts) {
            *changed |= table.get_summary_tick(part.source).is_none_or(|tick| is_new(tick.get()));
        }
    }
    for (part, _) in mirrors.parts.iter_mut().zip(changed).filter(|&(_, changed)| changed) {
        stale |= part.copy.run_without_applying_deferred(regrouped, world)?;
    }

    if stale {
        let mut known = world.resource_mut::<Known>();
        known.knacks = known.sum_knacks();
        known.load = known.weigh();
    }
    Ok(())
}
