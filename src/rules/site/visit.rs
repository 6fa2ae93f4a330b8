//! Taking a site's offers, and rekindling a Tower.

use std::sync::Arc;

use super::sight::Survey;
use crate::{
    content::{Scene, suggest},
    rules::{
        prelude::*,
        scene::{Apply, Play},
    },
};

rule! {
    /// a site offers things to do, each once a day.
    Visit = "site.visit" {}
    /// nobody tests against corruption inside a Tower.
    Shelter = "tower.shelter" {}
    /// a lit Tower cleanses those inside, and holds the Shadow back.
    Rekindle = "tower.rekindle" {
        /// The days for which those inside are then immune.
        immune_days: 0..=365,
        /// How many hexes around it are kept clear.
        range: 0..=50,
    }
}

/// The Tower on the party's hex is lit.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Rekindled;

impl Known {
    /// What the site here offers, less what has been used up for good.
    pub fn offers(&self) -> impl Iterator<Item = (&Id, &Arc<Scene>)> {
        self.atlas.site(self.hex).into_iter().flat_map(|site| {
            let offers = site.offers.iter().filter_map(|id| self.rules.offers.get_key_value(id));
            offers.filter(|(id, offer)| {
                let spent = offer.once && site.state.taken.contains_key(*id)
                    || offer.rekindles() && !site.is_dark_tower();
                !spent && offer.when.stranger.as_ref().is_none_or(|key| self.is_stranger(key))
            })
        })
    }

    /// The offer that an [`Order::Visit`] or [`Order::Rekindle`] would take.
    pub(in crate::rules) fn offer(&self, id: Option<&Id>) -> Result<(&Id, &Arc<Scene>), Refusal> {
        let open = |(id, offer): (&Id, &Arc<Scene>)| {
            let taken = self.atlas.site(self.hex).and_then(|site| site.state.taken.get(id));
            Refusal::DoneToday.unless(taken != Some(&self.clock.woke)).and_then(|()| self.may_take(offer))
        };
        let wanted = self
            .offers()
            .filter(|(offered, offer)| id.map_or_else(|| offer.rekindles(), |id| id == *offered));
        let offer = wanted.min_by_key(|&offer| open(offer).is_err()).ok_or_else(|| match id {
            Some(id) => Refusal::Unknown(format!(
                "`{id}` is not on offer here: {}",
                suggest(id, self.offers().map(|(id, _)| id))
            )),
            None => Refusal::Needs("a dark Tower"),
        })?;
        open(offer).map(|()| offer)
    }
}

pub(super) fn take_offer(order: Res<Order>, mut survey: Survey, mut table: Table) {
    let offer = match &*order {
        Order::Visit(id) => survey.known.offer(Some(id)),
        Order::Rekindle => survey.known.offer(None),
        _ => return,
    };
    let Ok((id, scene)) = offer.map(|(id, scene)| (id.clone(), scene.clone())) else { return };
    survey.amend(table.position.0, |_, state| state.taken.insert(id, table.clock.woke));
    table.then(Play::new(if scene.rekindles() { Rekindle::ID } else { Visit::ID }, scene));
}

pub(super) fn kindle(apply: Res<Apply>, known: Res<Known>, mut table: Table) {
    if apply.effect == Effect::Rekindle
        && known.atlas.site(known.hex).is_some_and(crate::rules::known::KnownSite::is_dark_tower)
    {
        table.then(Rekindled);
    }
}

pub(super) fn light_tower(mut survey: Survey, mut table: Table) {
    survey.amend(table.position.0, |site, state| {
        state.lit = true;
        table.note(Rekindle::ID, Event::Rekindled { tower: site.name.clone() });
    });
}
