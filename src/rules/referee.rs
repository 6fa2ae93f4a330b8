//! The referee's view: the whole map and every secret, for a game that owns up to using it.

use std::collections::BTreeMap;

use super::{
    InPlay,
    corruption::Ranks,
    known::{Atlas, Sight},
    party::Character,
    prelude::*,
    site::{Site, SiteState},
    traps::Trap,
};

/// Marks the game when [`Order::Referee`] is given.
pub struct RefereePlugin;

impl Plugin for RefereePlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<RefereeRule>().add_state::<Refereed>("refereed").answer(
            during::<Order>(),
            RuleSet::Referee,
            mark_game.run_if(ordered!(Referee)),
        );
    }
}

rule! {
    /// looking behind the screen marks the game.
    RefereeRule = "game.referee" {}
}

/// Whether the referee's view has been used.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct Refereed(pub bool);

/// What the party does not know.
#[derive(Clone, Debug)]
pub struct Secrets {
    /// The whole map, with every site and trap.
    pub atlas: Atlas,
    /// Everyone's ranks of corruption.
    pub ranks: BTreeMap<MemberId, Ranks>,
}

impl Secrets {
    /// The secrets of a game that is over, or is marked as refereed.
    pub fn of(world: &mut World) -> Option<Self> {
        let known = world.get_resource::<Known>()?;
        (known.refereed || known.ending.is_some()).then(|| Self::peek(world))
    }

    /// What a party would know if it had seen the whole map: for planning on a level, not for playing it.
    pub fn whole_map(world: &mut World) -> Known {
        let mut atlas = Self::peek(world).atlas;
        // A road is charted as soon as it is seen, so whoever follows one never has to navigate.
        for hex in atlas.grid().hexes() {
            if let Some(cell) =
                atlas.cells.get_mut(hex).filter(|cell| cell.ground.is_some_and(|ground| ground.road.any()))
            {
                cell.sight = Sight::Charted;
            }
        }
        Known { atlas, ..world.resource::<Known>().clone() }
    }

    /// The secrets, for a game master whose game this is.
    pub(crate) fn peek(world: &mut World) -> Self {
        let mut atlas = world.resource::<Known>().atlas.clone();
        for (hex, &ground) in world.resource::<InPlay>().level.ground.iter() {
            if let Some(cell) = atlas.cells.get_mut(hex) {
                (cell.ground, cell.sight) = (ground, cell.sight.max(Sight::Seen));
            }
        }
        for (site, state) in world.query::<(&Site, &SiteState)>().iter(world) {
            atlas.mark(site, state);
        }
        atlas.traps.extend(world.query::<&Trap>().iter(world).map(Trap::marked));
        let ranks =
            world.query::<(&Character, &Ranks)>().iter(world).map(|(who, &ranks)| (who.id, ranks)).collect();
        Self { atlas, ranks }
    }
}

fn mark_game(mut refereed: ResMut<Refereed>, mut table: Table) {
    if !refereed.0 {
        refereed.0 = true;
        table.note(RefereeRule::ID, Event::Refereed);
    }
}
