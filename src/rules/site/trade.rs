//! A town's market.

use crate::{
    content::{Feature, Good, suggest},
    rules::{
        party::{Fate, Join, Leave, Supplies},
        prelude::*,
    },
};

rule! {
    /// towns sell supplies, wagons and beasts. A beast's price is on its sheet.
    Trade = "site.trade" {
        /// The price of a ration.
        food: 1..=1000,
        /// The price of a medical supply.
        medicine: 1..=1000,
        /// The price of a wagon, with its ox.
        wagon: 1..=1000,
        /// The share of its price that anything sells for, rounded down.
        sale_percent: 0..=100,
    }
}

/// Something in a market.
#[derive(Clone, Debug, PartialEq)]
pub struct Ware {
    /// What orders call it.
    pub id: Id,
    /// Its name.
    pub title: Text,
    /// The coin that one costs.
    pub price: i32,
    /// The supply that it is, unless it is a beast.
    pub good: Option<Good>,
}

impl Known {
    /// What is for sale here.
    pub fn wares(&self) -> Vec<Ware> {
        if !self.atlas.has(self.hex, Feature::Town) {
            return Vec::new();
        }
        let rule = self.rule::<Trade>();
        let goods = [(Good::Food, rule.food), (Good::Medicine, rule.medicine), (Good::Wagon, rule.wagon)];
        let goods = goods.map(|(good, price)| Ware {
            id: good.word().into(),
            title: good.title().into(),
            price,
            good: Some(good),
        });
        let beasts = self.rules.creatures.iter();
        let beasts = beasts.filter_map(|(id, sheet)| {
            Some(Ware { id: id.clone(), title: sheet.name.clone(), price: *sheet.price?, good: None })
        });
        goods.into_iter().chain(beasts).collect()
    }

    fn ware(&self, id: &Id) -> Result<Ware, Refusal> {
        let wares = self.wares();
        Refusal::NotInTown.unless(!wares.is_empty())?;
        let unknown = || {
            Refusal::Unknown(format!(
                "the market does not deal in `{id}`: {}",
                suggest(id, wares.iter().map(|ware| &ware.id))
            ))
        };
        wares.iter().find(|ware| ware.id == *id).cloned().ok_or_else(unknown)
    }

    /// What [`Order::Buy`] would buy.
    pub(in crate::rules) fn purchase(&self, id: &Id, count: i32) -> Result<Ware, Refusal> {
        let ware = self.ware(id)?;
        match ware.good {
            Some(Good::Wagon) => Refusal::OneOnly.unless(self.supplies.of(Good::Wagon) + count == 1)?,
            Some(good) => Refusal::NoRoom.unless(self.supplies.of(good) + count <= Supplies::LIMIT)?,
            None => Refusal::OneOnly.unless(count == 1).and_then(|()| self.may_take_on(id))?,
        }
        self.supplies.cover(Good::Coin, ware.price.saturating_mul(count)).map(|()| ware)
    }

    /// What [`Order::Sell`] would sell, and the coin that it would fetch.
    ///
    /// # Errors
    /// Why it cannot be sold.
    pub fn sale(&self, id: &Id, count: i32) -> Result<(Ware, i32), Refusal> {
        let beast = self.named(id).ok().filter(|member| member.beast);
        let ware = self.ware(beast.map_or(id, |beast| &beast.key))?;
        match ware.good {
            Some(good) => self.supplies.cover(good, count)?,
            None => Refusal::Needs("such a beast in the party")
                .unless(beast.is_some())
                .and(Refusal::OneOnly.unless(count == 1))?,
        }
        let coin =
            i64::from(ware.price) * i64::from(count) * i64::from(self.rule::<Trade>().sale_percent) / 100;
        Refusal::Worthless.unless(coin > 0).map(|()| (ware, i32::try_from(coin).unwrap_or(i32::MAX)))
    }
}

pub(super) fn trade(order: Res<Order>, known: Res<Known>, mut supplies: ResMut<Supplies>, mut table: Table) {
    let (id, count, deal) = match &*order {
        Order::Buy(id, count) => {
            (id, *count, known.purchase(id, *count).map(|ware| (-ware.price * count, ware)))
        }
        Order::Sell(id, count) => (id, -count, known.sale(id, *count).map(|(ware, coin)| (coin, ware))),
        _ => return,
    };
    let Ok((coin, ware)) = deal else { return };
    supplies.change(Good::Coin, coin);
    table.note(Trade::ID, Event::Traded { ware: ware.title, count, coin });
    match (ware.good, known.named(id)) {
        (Some(good), _) => _ = supplies.change(good, count),
        (None, Ok(beast)) if count < 0 => {
            table.then(Leave { who: beast.id, fate: Fate::Parted, rule: Trade::ID.into() });
        }
        (None, _) => table.then(Join { key: ware.id, from_the_start: false }),
    }
}
