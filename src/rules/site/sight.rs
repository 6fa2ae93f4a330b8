//! How hexes and sites get onto the party's map.

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;

use super::{Site, SiteState, Visit};
use crate::{
    content::{Amendments, Feature, Skill, Stat, Talent},
    rules::{
        InPlay,
        board::Hexes,
        check::Pool,
        known::Sight,
        prelude::*,
        scene::Apply,
        stamina::{Pay, Reserve},
    },
};

rule! {
    /// the party sees the hexes around it. Hills and mountains see further by their biome.
    SightRule = "travel.sight" {
        /// How many hexes it sees from any hex.
        range: 1..=30,
        /// How many it sees from a Tower.
        tower: 1..=30,
    }
    /// Sense + Observation finds a hidden site.
    Search = "task.search" {
        /// The minutes that it takes.
        minutes: 0..=1440,
        /// The Stamina that the searcher pays.
        stamina: 0..=10,
        /// The Difficulty, before the Density is added.
        base_difficulty: 0..=20,
    }
}

/// What the party has learned of the map.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct Charts {
    sight: Amendments<Sight>,
    searched: BTreeSet<HexId>,
}

/// The party looks around from a hex that it did not walk to.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct TakeStock;

/// The party has searched its hex, which may bring a complication.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Searched;

/// Copies from the true map to the party's.
#[derive(SystemParam)]
pub(super) struct Survey<'w, 's> {
    pub known: ResMut<'w, Known>,
    charts: ResMut<'w, Charts>,
    hexes: Hexes<'w, 's>,
    sites: Query<'w, 's, (&'static Site, &'static mut SiteState)>,
}

impl Survey<'_, '_> {
    /// Changes the state of the site on a hex, and the party's map with it if the site is found.
    pub fn amend<T>(&mut self, hex: HexId, change: impl FnOnce(&Site, &mut SiteState) -> T) -> Option<T> {
        let entity = self.hexes.standing(hex).iter().find(|&&piece| self.sites.contains(piece))?;
        let (site, mut state) = self.sites.get_mut(*entity).ok()?;
        let result = change(site, &mut state);
        if state.found {
            self.known.atlas.mark(site, &state);
        }
        Some(result)
    }

    /// Raises a hex's sight, and returns the name of any site that this shows for the first time.
    fn see(&mut self, hex: HexId, sight: Sight) -> Option<Text> {
        if self.known.atlas.sight(hex) >= sight {
            return None;
        }
        let (ground, cell) = (self.hexes.ground(hex)?, self.known.atlas.ink(hex)?);
        (cell.ground, cell.sight) = (Some(ground), if ground.road.any() { Sight::Charted } else { sight });
        self.charts.sight.note(hex, cell.sight);
        self.amend(hex, |site, state| {
            (!site.hidden && !std::mem::replace(&mut state.found, true)).then(|| site.name.clone())
        })?
    }

    fn see_around(&mut self, range: i32, sight: Sight, table: &mut Table) {
        let here = table.position.0;
        for hex in self.known.atlas.grid().around(here, range) {
            if let Some(site) = self.see(hex, sight).filter(|_| hex != here) {
                table.note(SightRule::ID, Event::Sighted { site, at: hex });
            }
        }
    }

    /// Puts the site on a hex on the map, even if it is hidden.
    fn find(&mut self, hex: HexId) -> Option<Text> {
        let name = self.amend(hex, |site, state| {
            (!std::mem::replace(&mut state.found, true)).then(|| site.name.clone())
        })?;
        self.see(hex, Sight::Seen);
        name
    }

    /// Marks a hex as well searched, and finds whatever was hidden on it.
    fn comb(&mut self, hex: HexId) -> Option<Text> {
        self.charts.searched.insert(hex);
        self.known.atlas.searched.insert(hex);
        self.find(hex)
    }

    fn arrive(&mut self, table: &mut Table) {
        self.amend(table.position.0, |site, state| {
            if state.found && !std::mem::replace(&mut state.visited, true) {
                let tale = site.text.clone().unwrap_or_else(|| format!("{}.", site.kind.title).into());
                table.note(Visit::ID, Event::Tale { title: Some(site.name.clone()), tale });
            }
        });
    }
}

pub(super) fn unfold_maps(play: Res<InPlay>, mut survey: Survey, mut table: Table) {
    for &hex in &play.level.charted {
        survey.see(hex, Sight::Charted);
    }
    for site in play.level.sites.iter().filter(|site| site.known) {
        survey.find(site.hex);
    }
    table.then(TakeStock);
}

pub(super) fn redraw_map(play: Res<InPlay>, mut survey: Survey) {
    for (hex, sight) in survey.charts.sight.take() {
        survey.see(hex, sight);
    }
    survey.known.atlas.searched = survey.charts.searched.clone();
    for site in &play.level.sites {
        if site.known {
            survey.find(site.hex);
        }
        survey.amend(site.hex, |_, _| ());
    }
}

pub(super) fn look_around(mut survey: Survey, mut table: Table) {
    let here = table.position.0;
    survey.see(here, Sight::Charted);
    survey.arrive(&mut table);
    let (known, rule) = (&survey.known, survey.known.rule::<SightRule>());
    let height = known.biome(here).map_or(0, |(_, biome)| *biome.sight);
    let tower = if known.atlas.has(here, Feature::Tower) { rule.tower } else { 0 };
    let range = (rule.range.max(height).max(tower) + known.stat(Stat::Sight)).clamp(1, 60);
    survey.see_around(range, Sight::Seen, &mut table);
}

impl Known {
    /// Who would search this hex, and with what dice.
    pub fn searching(&self) -> Option<(&Member, Pool)> {
        self.best_at(
            (Talent::Sense, Skill::Observation),
            self.rule::<Search>().base_difficulty + self.density_here().0,
        )
    }
}

pub(super) fn search(mut survey: Survey, mut table: Table) {
    let Some((who, pool)) = survey.known.searching() else {
        return;
    };
    let (who, rule) = (who.character.clone(), survey.known.rule::<Search>());
    table.spend(Seconds::minutes(rule.minutes));
    let check = table.roll(Search::ID, pool);
    let found = check.passed().then(|| survey.comb(table.position.0)).flatten();
    table.note(Search::ID, Event::Searched { found }).about(&who).check(check);
    survey.arrive(&mut table);
    table.then(Pay { who: who.id, reserve: Reserve::Stamina, amount: rule.stamina, rule: Search::ID.into() });
    table.then(Searched);
}

pub(super) fn learn(apply: Res<Apply>, mut survey: Survey, mut table: Table) {
    match apply.effect {
        Effect::See(range) | Effect::Chart(range) => {
            let charted = matches!(apply.effect, Effect::Chart(_));
            table.note(SightRule::ID, Event::Surveyed { range: *range, charted });
            survey.see_around(*range, if charted { Sight::Charted } else { Sight::Seen }, &mut table);
        }
        Effect::Rumour => {
            let (grid, here) = (survey.known.atlas.grid(), table.position.0);
            let unfound = survey.sites.iter().filter(|(_, state)| !state.found);
            let nearest =
                unfound.map(|(site, _)| site.hex).min_by_key(|&hex| (grid.distance(here, hex), hex));
            let heard = nearest.and_then(|hex| Some((survey.find(hex)?, hex)));
            table.note(apply.rule.clone(), Event::Rumour { heard });
        }
        _ => {}
    }
}
