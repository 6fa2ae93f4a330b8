//! Whether a scene can come up, or be chosen.

use crate::{
    content::{Conditions, Scene, TimeOfDay},
    rules::prelude::*,
};

impl Known {
    /// Whether a scene's `when` holds, here and now.
    pub fn meets(&self, when: &Conditions) -> bool {
        let ground = || self.atlas.ground(self.hex);
        let is = |wanted: Option<bool>, fact: &dyn Fn() -> bool| wanted.is_none_or(|wanted| wanted == fact());
        when.time.is_none_or(|time| (time == TimeOfDay::Night) == self.clock.camped)
            && (when.biomes.is_empty()
                || self.biome(self.hex).is_some_and(|(id, _)| when.biomes.contains(id)))
            && (when.shade.is_empty() || when.shade.contains(&self.atlas.shade(self.hex)))
            && is(when.road, &|| ground().is_some_and(|ground| ground.road.any()))
            && is(when.river, &|| ground().is_some_and(|ground| ground.river.any()))
            && when.pace.is_none_or(|pace| self.marching_at() == Some(pace))
            && when.from_day.is_none_or(|day| self.clock.now.day() >= *day)
            && when.has.iter().all(|(&good, amount)| self.supplies.of(good) >= **amount)
            && is(when.beast, &|| self.members.iter().any(|member| member.beast))
            && is(when.light, &|| self.able().any(|person| person.sheet.casts_light()))
            && when.stranger.as_ref().is_none_or(|key| self.is_stranger(key))
            && when.flag.as_ref().is_none_or(|flag| self.flags.contains(flag))
            && when.not_flag.as_ref().is_none_or(|flag| !self.flags.contains(flag))
    }

    /// Whether a scene can give an artifact that the party holds already.
    pub(in crate::rules) fn has_the_prize(&self, scene: &Scene) -> bool {
        let held = &self.supplies.artifacts;
        let is_held =
            |effect: &Effect| matches!(effect, Effect::Artifact(id) if held.iter().any(|(own, _)| own == id));
        !held.is_empty() && scene.can(&is_held)
    }

    /// Whether the party can take a choice or an offer.
    ///
    /// # Errors
    /// What it lacks.
    pub fn may_take(&self, scene: &Scene) -> Result<(), Refusal> {
        scene.cost.iter().try_for_each(|(&good, amount)| self.supplies.cover(good, **amount))?;
        self.meets(&scene.when).ok_or_else(|| self.lack(&scene.when))?;
        // Nobody pays for a companion who then cannot come.
        let effects = if scene.cost.is_empty() { &[] } else { &*scene.effects };
        effects.iter().try_for_each(|effect| {
            if let Effect::Join(key) = effect { self.may_take_on(key) } else { Ok(()) }
        })
    }

    /// Why conditions are not met.
    fn lack(&self, when: &Conditions) -> Refusal {
        let short = when.has.iter().find_map(|(&good, amount)| self.supplies.cover(good, **amount).err());
        short.unwrap_or_else(|| match () {
            () if when.light == Some(true) && !self.able().any(|person| person.sheet.casts_light()) => {
                Refusal::Needs("someone who can cast Light spells")
            }
            () if when.beast == Some(true) && self.members.iter().all(|member| !member.beast) => {
                Refusal::Needs("a beast")
            }
            () if when.flag.as_ref().is_some_and(|flag| !self.flags.contains(flag)) => {
                Refusal::Needs("something that the party has not found or learned")
            }
            () => Refusal::NotNow,
        })
    }
}
