//! The Shadow creeps east, and lit Towers hold it back.

use std::{cmp::Reverse, sync::Arc};

use bevy::ecs::system::SystemParam;
use bevy::prelude::Local;

use super::{
    InPlay, Resume, SetOut,
    board::Board,
    day::Wake,
    known::Atlas,
    prelude::*,
    site::{Rekindle, Rekindled},
};
use crate::content::{Amendments, Level, Shade};

/// Advances the [`Shade`] of the hexes on the level's period.
pub struct ShadowPlugin;

impl Plugin for ShadowPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Spread>()
            .add_state::<Shadow>("shadow")
            .answer(during::<SetOut>(), RuleSet::Shadow, gather_at_the_wall)
            .answer(during::<Resume>(), RuleSet::Shadow, cover_again)
            .answer(during::<Wake>(), RuleSet::Shadow, advance)
            .answer(during::<Rekindled>(), RuleSet::Shadow, fall_back);
    }
}

rule! {
    /// the Shadow advances one hex east on the level's period.
    Spread = "shadow.spread" {
        /// The days that each lit Tower adds to the period.
        tower_delay: 0..=100,
        /// How many hexes around a dark Tower its creatures gather.
        gather_range: 0..=10,
        /// What their gathering adds to the Density for complications.
        gather: 0..=10,
    }
}

/// When the Shadow comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShadowClock {
    /// The day of its next advance.
    pub next: i32,
    /// The days between advances.
    pub period: i32,
    /// The day on which it takes the place to be defended, if no more Towers are lit.
    pub arrives: Option<i32>,
}

/// How far the Shadow has come.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
struct Shadow {
    /// The day of its last advance, or the first day.
    #[serde(deserialize_with = "crate::content::count")]
    since: i32,
    /// Every hex that is not as the level drew it.
    changed: Amendments<Shade>,
    /// The only hexes that it can next spread from.
    #[serde(skip)]
    front: Vec<HexId>,
}

impl Known {
    /// What the creatures gathered at a known dark Tower add to a shadowed hex's danger.
    pub(super) fn gathering(&self, hex: HexId) -> i32 {
        let rule = self.rule::<Spread>();
        let near = |tower| self.atlas.grid().distance(tower, hex) <= rule.gather_range;
        if self.atlas.towers(false).any(near) { rule.gather } else { 0 }
    }

    /// Whether a lit Tower keeps a hex clear.
    pub fn is_held(&self, hex: HexId) -> bool {
        let (grid, range) = (self.atlas.grid(), self.rule::<Rekindle>().range);
        self.atlas.towers(true).any(|tower| grid.distance(tower, hex) <= range)
    }

    /// The deepest Shadow that can have come to a hex after no advance, one, two and so on.
    fn upwind(&self, hex: HexId) -> impl Iterator<Item = Shade> {
        let grid = self.atlas.grid();
        let open = move |&hex: &HexId| grid.contains(hex) && !self.is_held(hex);
        let west = move |column: &Vec<HexId>| {
            let next = column
                .iter()
                .flat_map(|&hex| grid.eastward().iter().map(move |side| grid.step(hex, side.turned(3))));
            let mut next: Vec<_> = next.collect();
            next.sort_unstable();
            next.dedup();
            next.retain(open);
            Some(next)
        };
        let columns = std::iter::successors(Some(Some(hex).into_iter().filter(open).collect()), west);
        columns.map_while(|column| column.iter().map(|&hex| self.atlas.shade(hex)).max())
    }

    /// How many advances the Shadow needs to reach a hex, if it can.
    fn advances_to(&self, hex: HexId) -> Option<i32> {
        (0..).zip(self.upwind(hex)).find(|&(_, shade)| shade != Shade::Clear).map(|(advances, _)| advances)
    }

    /// The Shadow that will lie on a hex on a later day, if no more Towers are lit.
    pub fn shade_on(&self, hex: HexId, day: i32) -> Shade {
        let due = self.shadow.filter(|clock| day >= clock.next);
        let advances = due.map_or(0, |clock| 1 + (day - clock.next) / clock.period);
        (0..=advances).zip(self.upwind(hex)).map(|(_, shade)| shade).max().unwrap_or_default()
    }
}

/// The hexes east of this one that are lighter than it.
fn exposed(atlas: &Atlas, hex: HexId) -> impl Iterator<Item = (HexId, Shade)> {
    let (grid, shade) = (atlas.grid(), atlas.shade(hex));
    let east = grid.eastward().iter().map(move |&side| (grid.step(hex, side), shade));
    east.filter(move |&(next, _)| grid.contains(next) && atlas.shade(next) < shade)
}

/// The Shadow on the hexes' entities, and on the party's map, where it always shows.
#[derive(SystemParam)]
struct Sky<'w, 's> {
    play: Res<'w, InPlay>,
    board: Res<'w, Board>,
    known: ResMut<'w, Known>,
    shadow: ResMut<'w, Shadow>,
    shades: Query<'w, 's, &'static mut Shade>,
}

impl Sky<'_, '_> {
    fn cover(&mut self, hex: HexId, shade: Shade) {
        let Some(cell) = self.known.atlas.ink(hex) else { return };
        cell.shade = shade;
        self.shadow.changed.note(hex, shade);
        if let Some(mut own) = self.board.entity(hex).and_then(|entity| self.shades.get_mut(entity).ok()) {
            *own = shade;
        }
    }

    fn find_front(&mut self) {
        let atlas = &self.known.atlas;
        let shadowed = atlas.grid().hexes().filter(|&hex| atlas.shade(hex) != Shade::Clear);
        self.shadow.front = shadowed.filter(|&hex| exposed(atlas, hex).next().is_some()).collect();
    }

    fn period(&self) -> Option<i32> {
        Some(
            self.play.level.shadow_period?
                + self.known.atlas.towers_lit() * self.known.rule::<Spread>().tower_delay,
        )
    }

    fn set_clock(&mut self) {
        let advances = self.known.goal.defend.as_ref().and_then(|place| self.known.advances_to(place.hex));
        let since = self.shadow.since;
        self.known.shadow = self.period().map(|period| ShadowClock {
            next: since + period,
            period,
            arrives: advances.map(|advances| since + advances * period),
        });
    }
}

/// The first front is the same in every game on a level, so the last level's is kept.
fn gather_at_the_wall(mut sky: Sky, mut first: Local<Option<(Arc<Level>, Vec<HexId>)>>) {
    sky.shadow.since = 1;
    if let Some((_, front)) = first.as_ref().filter(|(level, _)| Arc::ptr_eq(level, &sky.play.level)) {
        sky.shadow.front.clone_from(front);
    } else {
        sky.find_front();
        *first = Some((sky.play.level.clone(), sky.shadow.front.clone()));
    }
    sky.set_clock();
}

fn cover_again(mut sky: Sky) {
    for (hex, shade) in sky.shadow.changed.take() {
        sky.cover(hex, shade);
    }
    sky.find_front();
    sky.set_clock();
}

/// Every advance that has fallen due is told in one entry.
fn advance(mut sky: Sky, mut table: Table) {
    let (mut hexes, mut overran, since) = (0, Vec::new(), sky.shadow.since);
    while let Some(clock) = sky.known.shadow.filter(|clock| clock.next <= table.clock.now.day()) {
        let mut taken: Vec<_> =
            sky.shadow.front.iter().flat_map(|&hex| exposed(&sky.known.atlas, hex)).collect();
        // Where two shades reach a hex, the deeper takes it.
        taken.sort_unstable_by_key(|&(hex, shade)| (hex, Reverse(shade)));
        taken.dedup_by_key(|&mut (hex, _)| hex);
        taken.retain(|&(hex, _)| !sky.known.is_held(hex));
        let falls = |site: &&super::known::KnownSite| {
            sky.known.atlas.shade(site.hex) == Shade::Clear
                && taken.binary_search_by_key(&site.hex, |&(hex, _)| hex).is_ok()
        };
        overran.extend(sky.known.atlas.sites().filter(falls).map(|site| site.name.clone()));
        hexes += i32::from(!taken.is_empty());
        for &(hex, shade) in &taken {
            sky.cover(hex, shade);
        }
        sky.shadow.front = taken.into_iter().map(|(hex, _)| hex).collect();
        sky.shadow.since = clock.next;
        // An advance leaves the day of arrival as it was, so the way there need not be counted again.
        let arrives = clock.arrives.map(|day| day.max(clock.next));
        sky.known.shadow = Some(ShadowClock { next: clock.next + clock.period, arrives, ..clock });
    }
    if sky.shadow.since != since {
        table.note(Spread::ID, Event::ShadowAdvanced { hexes, overran });
    }
}

fn fall_back(mut sky: Sky) {
    for hex in sky.known.atlas.grid().around(sky.known.hex, sky.known.rule::<Rekindle>().range) {
        sky.cover(hex, Shade::Clear);
    }
    sky.set_clock();
}
