//! What a scene is worth to the party, in rough points: an injury costs four.

use crate::{
    content::{Effect, Good, Id, Scene, Seconds, Stat},
    rules::{
        Known, Order, Question,
        party::{Member, MemberId},
        stamina::Reserve,
    },
};

const INJURY: f64 = 4.0;

/// What a point of a stat is worth for one day.
fn daily_worth(stat: Stat) -> f64 {
    match stat {
        Stat::Slowed => -1.5,
        Stat::Danger => -0.4,
        Stat::Rest | Stat::Sated => 1.0,
        _ => 0.3,
    }
}

/// Weighs scenes for a party.
pub(super) struct Appraiser<'a> {
    pub known: &'a Known,
    /// How much of a loss it feels: 1 for all of it.
    pub caution: f64,
}

impl Appraiser<'_> {
    /// The best answer that the party can give.
    pub fn answer(&self, question: &Question) -> Order {
        let open =
            (1..).zip(&question.answers).filter(|(_, answer)| self.known.may_take(&answer.scene).is_ok());
        let worths = open.map(|(number, answer)| {
            (
                number,
                if answer.who.is_empty() {
                    self.part(&answer.scene, &[])
                } else {
                    self.worth(&answer.scene, &answer.who)
                },
            )
        });
        Order::Choose(
            worths
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
                .map_or(1, |(number, _)| number),
        )
    }

    /// The mean worth of a scene that falls on these members.
    pub fn worth(&self, scene: &Scene, who: &[MemberId]) -> f64 {
        let costs = scene.cost.iter().map(|(&good, amount)| self.felt(self.supplies(good, -**amount)));
        let members = || who.iter().filter_map(|&id| self.known.member(id));
        let effects = scene.effects.iter().map(|effect| {
            if effect.is_personal() {
                members().map(|member| self.felt(self.personal(effect, member))).sum()
            } else {
                self.felt(self.shared(effect))
            }
        });
        let checks = scene.check.iter().flat_map(|&check| {
            members().map(move |member| {
                let chance = self.known.test(member, check).chance().0;
                let [pass, fail] = [&scene.pass, &scene.fail]
                    .map(|part| part.as_ref().map_or(0.0, |part| self.part(part, &[member.id])));
                chance * pass + (1.0 - chance) * fail
            })
        });
        let then = scene.then.iter().map(|next| self.part(next, who));
        let open = scene.choices.iter().filter(|choice| self.known.may_take(choice).is_ok());
        costs
            .chain(effects)
            .chain(checks)
            .chain(then)
            .chain(open.map(|choice| self.part(choice, who)).reduce(f64::max))
            .sum()
    }

    /// The worth of a scene that has yet to pick whom it is about. The leader stands in for chance.
    pub fn part(&self, scene: &Scene, inherited: &[MemberId]) -> f64 {
        let leader = || self.known.able().take(1).map(|who| who.id).collect();
        self.worth(scene, &self.known.cast(scene, inherited).unwrap_or_else(leader))
    }

    /// Whether a flag opens another way to light a Tower that is still dark.
    fn eases_a_tower(&self, flag: &Id) -> bool {
        let offers =
            self.known.atlas.sites().filter(|site| site.is_dark_tower()).flat_map(|site| &site.offers);
        let mut choices =
            offers.filter_map(|id| self.known.rules.offers.get(id)).flat_map(|offer| &offer.choices);
        choices.any(|choice| choice.when.flag.as_ref() == Some(flag) && choice.rekindles())
    }

    /// The spoils of a fight, less its wounds: each share of the party's Health costs more than the last.
    fn fight(&self, band: &Id) -> f64 {
        let Some(band) = self.known.rules.bands.get(band) else { return 0.0 };
        let share = self.known.prospects(band).toll();
        band.won.as_ref().map_or(0.0, |spoils| self.part(spoils, &[]))
            - self.caution * share * (6.0 + 20.0 * share)
    }

    fn felt(&self, worth: f64) -> f64 {
        if worth < 0.0 { worth * self.caution } else { worth }
    }

    fn supplies(&self, good: Good, amount: i32) -> f64 {
        let each = match good {
            Good::Food if self.known.days_of_food() < 3 => 0.9,
            Good::Food => 0.35,
            Good::Water => 0.1,
            Good::Medicine => 0.6,
            Good::Coin => 0.2,
            Good::Wagon => 3.0,
        };
        each * f64::from(amount.max(-self.known.supplies.of(good)))
    }

    fn personal(&self, effect: &Effect, who: &Member) -> f64 {
        match *effect {
            Effect::Stamina(amount)
                if *amount < 0 && self.known.overspends(who, Reserve::Stamina, -*amount) =>
            {
                -INJURY - 0.5
            }
            Effect::Mana(amount) if *amount < 0 && self.known.overspends(who, Reserve::Mana, -*amount) => {
                -INJURY - 0.5
            }
            Effect::Stamina(amount) => 0.45 * f64::from(amount.get().min(who.most.stamina - who.stamina.now)),
            Effect::Mana(amount) => 0.15 * f64::from(amount.get().min(who.most.mana - who.mana.0)),
            Effect::Health(amount) => 0.03 * f64::from(amount.get().min(who.most.health - who.health.now)),
            Effect::Damage(blow) if *blow.stun + *blow.cards >= who.health.now => -INJURY - 1.0,
            Effect::Damage(blow) => -0.06 * f64::from(*blow.stun) - 0.12 * f64::from(*blow.cards),
            Effect::Injury(_) => -INJURY,
            Effect::Quirk(ref quirk) => daily_worth(quirk.stat) * f64::from(*quirk.amount) * 8.0,
            Effect::Treat if who.ailment(None).is_some() => 1.5,
            Effect::Exhaustion(levels) => -f64::from(levels.get().max(-who.exhaustion.0)),
            Effect::Exposure { ranks, .. } => -0.3 * f64::from(ranks.map_or(1, |ranks| *ranks)),
            Effect::Care if who.signs.exposed && !who.signs.cared_for => 0.8,
            Effect::Leave if self.known.goal.escort.contains(&who.key) => -100.0,
            Effect::Leave if who.signs.marked => 1.0,
            Effect::Leave => -10.0,
            _ => 0.0,
        }
    }

    fn shared(&self, effect: &Effect) -> f64 {
        let known = self.known;
        match effect {
            Effect::Minutes(_) if known.clock.camped => 0.0,
            Effect::Minutes(minutes) if known.loses_a_day(known.clock.now + Seconds::minutes(**minutes)) => {
                -8.0
            }
            Effect::Minutes(minutes) => -f64::from(**minutes) / 400.0,
            Effect::Status(status) => daily_worth(status.stat) * f64::from(*status.amount * *status.days),
            Effect::See(range) => 0.1 * f64::from(**range),
            Effect::Chart(range) => 0.5 * f64::from(**range),
            Effect::Rumour => 0.3,
            Effect::Trap(_) | Effect::Alarm => -1.2,
            Effect::Encounter(band) => self.fight(band).max(-1.5),
            Effect::Fight(band) => self.fight(band),
            Effect::Ambush(band) => self.fight(band) - 1.0,
            Effect::Truce => -3.0 * known.treachery().0,
            Effect::Join(key) if known.may_take_on(key).is_ok() => 1.5,
            Effect::Artifact(_) => 3.0,
            Effect::Rekindle => 60.0,
            Effect::Flag(flag) if !known.flags.contains(flag) => {
                if known.goal.errand.as_ref().is_some_and(|deed| deed.flag == *flag) {
                    60.0
                } else if self.eases_a_tower(flag) {
                    3.0
                } else {
                    0.5
                }
            }
            _ => effect.supplies().map_or(0.0, |(good, amount)| self.supplies(good, amount)),
        }
    }
}
