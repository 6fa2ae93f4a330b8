//! Which orders would be taken, and why the others would not.

use crate::{
    content::{Good, Pace, Side, Talent, Task},
    rules::{Topic, combat::Turn, prelude::*, travel::Enter},
};

impl Known {
    pub(in crate::rules) fn needs_plugin<R: Rule>(&self, name: &'static str) -> Result<(), Refusal> {
        Refusal::LeftOut(name).unless(self.rules.has::<R>())
    }

    /// Whether an order would be taken. It asks only what the party knows, so a refusal tells no secret.
    ///
    /// # Errors
    /// Why not.
    pub fn allows(&self, order: &Order) -> Result<(), Refusal> {
        Refusal::Over.unless(self.ending.is_none())?;
        Refusal::Busy.unless(!self.busy)?;
        let counted =
            |count: i32| Refusal::Needs("a number from 1 to 100000").unless((1..=100_000).contains(&count));
        match (order, &self.question) {
            (Order::Referee, _) | (Order::Camp | Order::Search, None) => Ok(()),
            (Order::Choose(number), Some(question)) => {
                let answer = number.checked_sub(1).and_then(|index| question.answers.get(index));
                self.may_take(&answer.ok_or(Refusal::NoSuchAnswer(question.answers.len()))?.scene)
            }
            (Order::Choose(_), None) => Err(Refusal::NoQuestion),
            (Order::Act(action), _) => {
                self.turn().ok_or(Refusal::Needs("a turn in a fight"))?.commanded(action).map(drop)
            }
            (_, Some(question)) if question.topic == Topic::Turn => Err(Refusal::InFight),
            (_, Some(question)) => Err(Refusal::Unanswered(question.title.clone(), question.answers.len())),
            (Order::March { via, gallop }, _) => self.march_route(via, *gallop).map(drop),
            (Order::Pace(_), _) => self.needs_plugin::<Enter>("travel"),
            (Order::Task(who, _), _) => {
                self.needs_plugin::<Enter>("travel").and_then(|()| self.person(who).map(drop))
            }
            (Order::Lead(names), _) => names.iter().try_for_each(|who| self.person(who).map(drop)),
            (Order::Ride(rider, mount), _) => self.may_ride(rider, mount),
            (Order::Dismount(rider), _) => {
                Refusal::AlreadySo.unless(self.person(rider)?.duty.mount.is_some())
            }
            (Order::Forage, _) => self.may_forage(),
            (Order::Rest(who), _) => self.short_rest(who).map(drop),
            (Order::Meditate(cryture), _) => self.meditation(cryture).map(drop),
            (Order::Treat(who, talent), _) => self.treatment(who, *talent).map(drop),
            (Order::Doctor(who, talent), _) => self.may_see_doctor(who, *talent),
            (Order::Help(who), _) => self.may_help(who),
            (Order::Cast { caster, spell, target }, _) => self.may_cast(caster, *spell, target.as_ref()),
            (Order::Release(caster, spell), _) => self.may_release(caster, *spell),
            (Order::Activate(artifact), _) => self.activation(artifact).map(drop),
            (Order::Visit(offer), _) => self.offer(Some(offer)).map(drop),
            (Order::Rekindle, _) => self.offer(None).map(drop),
            (Order::Buy(ware, count), _) => {
                counted(*count).and_then(|()| self.purchase(ware, *count).map(drop))
            }
            (Order::Sell(ware, count), _) => counted(*count).and_then(|()| self.sale(ware, *count).map(drop)),
            (Order::Drop(good, count), _) => {
                counted(*count).and_then(|()| self.supplies.cover(*good, *count))
            }
            (Order::Dismiss(who), _) => self.may_dismiss(who),
        }
    }

    /// The orders that would be taken now: marches of one hex, trade by ones, and all the rest but [`Order::Referee`].
    pub fn orders(&self) -> Vec<Order> {
        let mut orders = match &self.question {
            Some(question) => {
                let actions = self.turn().into_iter().flat_map(Turn::orders);
                (1..=question.answers.len()).map(Order::Choose).chain(actions).collect()
            }
            None => self
                .party_orders()
                .chain(self.members.iter().flat_map(|who| self.orders_about(who)))
                .collect::<Vec<_>>(),
        };
        orders.retain(|order| self.allows(order).is_ok());
        orders
    }

    fn party_orders(&self) -> impl Iterator<Item = Order> {
        let steps = Side::ALL.iter().map(|&side| self.atlas.grid().step(self.hex, side));
        let marches =
            steps.flat_map(|hex| [false, true].map(|gallop| Order::March { via: vec![hex], gallop }));
        let trade = self.wares().into_iter().flat_map(|ware| {
            [ware.good.map(|_| Order::Sell(ware.id.clone(), 1)), Some(Order::Buy(ware.id, 1))]
        });
        marches
            .chain([Order::Camp, Order::Forage, Order::Search, Order::Rekindle])
            .chain(Pace::ALL.iter().filter(|&&pace| pace != self.march.pace).map(|&pace| Order::Pace(pace)))
            .chain(self.offers().map(|(id, _)| Order::Visit(id.clone())))
            .chain(self.supplies.artifacts.iter().map(|(id, _)| Order::Activate(id.clone())))
            .chain(trade.flatten())
            .chain(Good::ALL.iter().map(|&good| Order::Drop(good, 1)))
    }

    /// The orders that concern one member, whether or not they would be taken now.
    pub fn orders_about(&self, who: &Member) -> Vec<Order> {
        let name = || who.handle.clone();
        let mut orders = vec![Order::Help(name()), Order::Rest(name()), Order::Meditate(name())];
        for &talent in Talent::ALL.iter().filter(|&&talent| who.ailment(Some(talent)).is_some()) {
            orders.extend([Order::Treat(name(), Some(talent)), Order::Doctor(name(), Some(talent))]);
        }
        for caster in self.people() {
            let light = caster.sheet.spells.iter().filter(|spell| !spell.is_dark() && !spell.is_for_fights());
            orders.extend(light.map(|&spell| Order::Cast {
                caster: caster.handle.clone(),
                spell,
                target: Some(name()),
            }));
        }
        for &spell in who.sheet.spells.iter().filter(|spell| spell.is_dark() && !spell.is_for_fights()) {
            orders
                .extend([Order::Cast { caster: name(), spell, target: None }, Order::Release(name(), spell)]);
        }
        orders.extend(
            Task::ALL.iter().filter(|&&task| task != who.duty.task).map(|&task| Order::Task(name(), task)),
        );
        orders.extend(
            self.members
                .iter()
                .filter(|mount| mount.beast)
                .map(|mount| Order::Ride(name(), mount.handle.clone())),
        );
        orders.push(Order::Dismount(name()));
        orders.extend(
            self.people().next().filter(|leader| leader.id != who.id).map(|_| Order::Lead(vec![name()])),
        );
        orders.extend(who.beast.then(|| Order::Sell(name(), 1)));
        orders.push(Order::Dismiss(name()));
        orders
    }
}
