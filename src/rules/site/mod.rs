//! Sites: seeing them, finding them, and what can be done there.

mod sight;
mod trade;
mod visit;

use std::{collections::BTreeMap, sync::Arc};

pub use sight::{Search, SightRule, TakeStock};
pub use trade::{Trade, Ware};
pub use visit::{Rekindle, Rekindled, Shelter, Visit};

use super::{
    InPlay, Piece, Resume, SetOut, Setup,
    board::{Board, StandsOn},
    day::Entered,
    prelude::*,
    scene::Apply,
};
use crate::content::PlacedSite;

/// Spawns the level's sites, fills in the party's map, and carries out trade and visits.
pub struct SitePlugin;

impl Plugin for SitePlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<SightRule>()
            .add_rule::<Search>()
            .add_rule::<Trade>()
            .add_rule::<Visit>()
            .add_rule::<Shelter>()
            .add_rule::<Rekindle>()
            .add_state::<sight::Charts>("charts")
            .add_part::<SiteState>("site")
            .add_step::<TakeStock>("take_stock")
            .add_step::<sight::Searched>("searched")
            .add_step::<Rekindled>("rekindled")
            .answer(during::<Setup>(), RuleSet::Sites, place_sites)
            .answer(during::<SetOut>(), RuleSet::Sites, sight::unfold_maps)
            .answer(during::<Resume>(), RuleSet::Sites, sight::redraw_map)
            .answer(during::<TakeStock>(), RuleSet::Sites, sight::look_around)
            .answer(during::<Entered>(), RuleSet::Sites, sight::look_around)
            .answer(
                during::<Order>(),
                RuleSet::Sites,
                (
                    sight::search.run_if(ordered!(Search)),
                    trade::trade.run_if(ordered!(Buy | Sell)),
                    visit::take_offer.run_if(ordered!(Visit | Rekindle)),
                )
                    .chain(),
            )
            .answer(
                during::<Apply>(),
                RuleSet::Sites,
                (sight::learn, visit::kindle).chain().run_if(applying!(See | Chart | Rumour | Rekindle)),
            )
            .answer(during::<Rekindled>(), RuleSet::Sites, visit::light_tower);
    }
}

pub use sight::Searched;

/// A town, a Tower or another named place, as the level describes it.
#[derive(Component, Debug, Deref)]
#[require(SiteState)]
pub struct Site(Arc<PlacedSite>);

/// What the party has done about a site.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SiteState {
    /// Whether it is on the party's map.
    pub found: bool,
    /// Whether the party has stood there.
    pub visited: bool,
    /// Whether it is a Tower that has been rekindled.
    pub lit: bool,
    /// Each offer taken, with the waking that began that day.
    pub taken: BTreeMap<Id, Seconds>,
}

fn place_sites(play: Res<InPlay>, board: Res<Board>, mut commands: Commands) {
    for site in &play.level.sites {
        if let Some(hex) = board.entity(site.hex) {
            commands.spawn((Piece::Site(site.hex), Site(Arc::new(site.clone())), StandsOn(hex)));
        }
    }
}
