//! An order's name, cost and odds in words, for whatever is about to give it.

use super::Order;
use crate::{
    content::{Feature, Good, Pace, Scene, Spell, Task},
    rules::{
        check::Test,
        corruption::Exposure,
        harm::{Incapacitated, InjuryHeal, Treat},
        journal::words::{self, count},
        magic::Spells,
        prelude::*,
        site::Search,
        stamina::{Pay, Reserve, ShortRest},
        travel::{Enter, Forage, Forecast},
    },
};

/// What an order would cost and risk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// What to put on its button.
    pub label: String,
    /// Its cost and odds.
    pub lines: Vec<String>,
    /// What would go badly for certain.
    pub warnings: Vec<String>,
}

impl Preview {
    pub(in crate::rules) fn new(label: impl Into<String>, line: impl Into<String>) -> Self {
        Self { label: label.into(), lines: vec![line.into()], warnings: Vec::new() }
    }

    pub(in crate::rules) fn and(mut self, line: impl Into<Option<String>>) -> Self {
        self.lines.extend(line.into());
        self
    }

    pub(in crate::rules) fn paying(mut self, known: &Known, pay: Option<Pay>) -> Self {
        if let Some((who, Pay { reserve, amount, .. })) =
            pay.and_then(|pay| Some((known.member(pay.who)?, pay)))
        {
            self.lines.push(format!("{} pays {amount} {reserve}.", who.name));
            self.warnings.extend(
                known.overspends(who, reserve, amount).then(|| format!("This would injure {}.", who.name)),
            );
        }
        self
    }

    fn playing(mut self, known: &Known, scene: &Scene, who: &[MemberId]) -> Self {
        let stakes = known.stakes(scene, who);
        self.lines.extend(stakes.lines());
        self.warnings.extend(stakes.warning());
        self
    }
}

fn odds(who: &Member, test: impl Into<Test>) -> String {
    let test = test.into();
    format!("{} for {}: {test}.", test.chance(), who.name)
}

fn minutes(minutes: i32) -> String {
    Seconds::minutes(minutes).span()
}

impl Known {
    /// An order in words. A march has a [`Forecast`] instead.
    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each order")]
    pub fn preview(&self, order: &Order) -> Preview {
        let name = |who| self.named(who).map_or_else(|_| who.to_string(), |who| who.name.to_string());
        let pay = |who: &Member, reserve, amount| Some(Pay { who: who.id, reserve, amount, rule: "".into() });
        match order {
            Order::Camp => self.camp_preview(),
            Order::Pace(pace) => self.pace_preview(*pace),
            Order::Task(who, task) => self.task_preview(self.named(who).ok(), *task),
            Order::Lead(_) => {
                Preview::new("Take the lead", "The leader sets off any trap that nobody spots.")
            }
            Order::Ride(_, mount) => Preview::new(
                format!("Ride {}", name(mount)),
                "A rider goes at the mount's Speed, and still pays Stamina.",
            ),
            Order::Dismount(_) => Preview::new("Dismount", "The mount can carry supplies instead."),
            Order::Forage => {
                let mean: f64 = self.able().map(|who| self.foraging(who, self.density_here()).mean()).sum();
                let rule = self.rule::<Forage>();
                let found = format!(
                    "{}. Everyone forages, and finds {:.1} between them on average.",
                    minutes(rule.minutes),
                    mean * f64::from(rule.per_success)
                );
                Preview::new("Forage", found).and("The party cannot march afterwards today.".to_owned())
            }
            Order::Search => {
                let (rule, searching) = (self.rule::<Search>(), self.searching());
                let danger = crate::rules::check::Chance::in_ten(self.danger(self.hex, self.density_here()));
                Preview::new(
                    "Search",
                    format!(
                        "{}, to find any site hidden on this hex. Complication {danger}.",
                        minutes(rule.minutes)
                    ),
                )
                .and(searching.map(|(who, pool)| odds(who, pool)))
                .and(
                    self.atlas
                        .is_searched(self.hex)
                        .then(|| "This hex has been searched well already.".into()),
                )
                .paying(self, searching.and_then(|(who, _)| pay(who, Reserve::Stamina, rule.stamina)))
            }
            Order::Rest(who) => {
                let rule = self.rule::<ShortRest>();
                Preview::new(
                    "Short rest",
                    format!(
                        "{} and {} water, to refill Health.",
                        minutes(rule.minutes),
                        self.water_for_rest()
                    ),
                )
                .paying(self, self.short_rest(who).ok())
            }
            Order::Meditate(who) => Preview::new("Meditate", "Refills a cryture's Health.")
                .paying(self, self.meditation(who).ok()),
            Order::Treat(who, talent) => {
                let supply =
                    if self.supplies.of(Good::Medicine) > 0 { "1 medicine" } else { "no medicine to use" };
                let label = talent.map_or("Treat".into(), |talent| format!("Treat {}", talent.title()));
                Preview::new(
                    label,
                    format!(
                        "{}, {supply}. One try a day; a treated injury goes with sleep.",
                        minutes(self.rule::<Treat>().minutes)
                    ),
                )
                .and(
                    self.treatment(who, *talent).ok().map(|treatment| odds(treatment.healer, treatment.pool)),
                )
            }
            Order::Doctor(_, talent) => {
                let label =
                    talent.map_or("See the doctor".into(), |talent| format!("Doctor: {}", talent.title()));
                Preview::new(label, format!("{} coin, and no check.", self.rule::<InjuryHeal>().doctor_price))
            }
            Order::Help(_) => {
                let rule = self.rule::<Incapacitated>();
                Preview::new(
                    "Help up",
                    format!("{}, for {} Health.", minutes(rule.help_minutes), rule.help_health),
                )
            }
            Order::Cast { caster, spell, .. } => Preview::new(spell.title(), self.spell_effect(*spell))
                .paying(
                    self,
                    self.named(caster)
                        .ok()
                        .and_then(|caster| pay(caster, Reserve::Mana, self.spell_cost(*spell))),
                ),
            Order::Release(_, spell) => Preview::new(
                format!("Release {}", spell.title()),
                "It costs no more Mana. Unless it goes at first light, the next dawn's test stands.",
            ),
            Order::Activate(id) => self.rules.artifacts.get(id).map_or_else(Preview::default, |artifact| {
                let pay = self.activation(id).ok();
                let who: Vec<_> = pay.iter().map(|pay| pay.who).collect();
                let cast = self.cast(&artifact.power, &who).unwrap_or_default();
                Preview::new(&*artifact.title, &*artifact.about)
                    .playing(self, &artifact.power, &cast)
                    .paying(self, pay)
            }),
            Order::Visit(_) | Order::Rekindle => {
                let wanted = self.offers().find(|(id, offer)| {
                    if let Order::Visit(wanted) = order { wanted == *id } else { offer.rekindles() }
                });
                wanted.map_or_else(Preview::default, |(_, offer)| {
                    Preview { label: offer.label.as_deref().unwrap_or_default().into(), ..default() }.playing(
                        self,
                        offer,
                        &[],
                    )
                })
            }
            Order::Buy(id, number) => {
                let price = self
                    .wares()
                    .iter()
                    .find(|ware| ware.id == *id)
                    .map_or(0, |ware| ware.price.saturating_mul(*number));
                Preview::new(format!("Buy {number}"), format!("{price} coin."))
            }
            Order::Sell(id, number) => Preview::new(
                "Sell",
                format!("For {} coin.", self.sale(id, *number).map_or(0, |(_, coin)| coin)),
            ),
            Order::Drop(good, number) => Preview::new(
                format!("Drop {number}"),
                format!("{} lb lighter.", self.weight(*good).saturating_mul(*number)),
            ),
            Order::Dismiss(who) => Preview {
                warnings: vec![format!("{} leaves for good.", name(who))],
                label: "Send away".into(),
                ..default()
            },
            Order::Act(action) => self
                .turn()
                .and_then(|turn| Some(turn.preview(turn.resolve(action).ok()?)))
                .unwrap_or_default(),
            Order::March { .. } | Order::Choose(_) | Order::Referee => Preview::default(),
        }
    }

    fn pace_preview(&self, pace: Pace) -> Preview {
        let rule = self.rule::<crate::rules::travel::PaceRule>();
        let effect = match pace {
            Pace::Stealth => Some("The party sees creatures and people first, and cannot forage.".into()),
            Pace::Normal => None,
            Pace::Rush => {
                Some(format!("Flip−{} on Notice, and Alertness −{}.", rule.rush_notice, rule.rush_alertness))
            }
        };
        Preview::new(pace.title(), format!("{} a hex.", self.hex_time(pace).span())).and(effect)
    }

    fn task_preview(&self, who: Option<&Member>, task: Task) -> Preview {
        let (label, does, dice) = match task {
            Task::None => ("No task", "Only walks.", None),
            Task::Navigate => (
                "Navigate",
                "Holds the course over uncharted hexes.",
                who.map(|who| self.navigating(who, 1).dice),
            ),
            Task::Forage => (
                "Forage",
                "Brings in food at camp: more from denser ground.",
                who.map(|who| self.foraging(who, Density(0)).dice),
            ),
            Task::Herbs => (
                "Gather herbs",
                "Brings in medicine at camp: more from denser ground.",
                who.map(|who| self.foraging(who, Density(0)).dice),
            ),
            Task::Track => (
                "Track",
                "Sees encounters early, so that the party can avoid them.",
                who.map(|who| self.tracking(who, 1).dice),
            ),
        };
        let fixed = task != Task::Navigate && !self.march.today.tasks.is_empty();
        Preview::new(label, does)
            .and(dice.map(|dice| format!("{dice} dice.")))
            .and(fixed.then(|| "Today's tasks are set: this starts tomorrow.".into()))
    }

    pub(in crate::rules) fn spell_effect(&self, spell: Spell) -> String {
        let rule = self.rule::<Spells>();
        let dark = |does: String| {
            format!(
                "{does} Each dawn it costs Mana again, and a secret test at DTN {}.",
                self.rule::<Exposure>().spell_dtn
            )
        };
        match spell {
            Spell::RemoveCorruption => format!(
                "Removes {}, if there is any.",
                count(self.rule::<crate::rules::corruption::Remove>().ranks, "rank")
            ),
            Spell::SenseCorruption => {
                format!(
                    "Finds the first level {} times in ten, and anything worse always.",
                    rule.sense_chance
                )
            }
            Spell::LongStride => dark(format!("+{} Travel Speed.", rule.stride_speed)),
            Spell::NightEyes => {
                dark(format!("+{} dice to navigate, and +{} sight.", rule.eyes_dice, rule.eyes_sight))
            }
            Spell::Flare | Spell::Bind => self.battle_spell_effect(spell),
            Spell::HollowBelly => dark("Nobody needs to eat.".into()),
        }
    }

    fn names(&self, who: impl IntoIterator<Item = MemberId>) -> Option<String> {
        let names: Vec<_> = who.into_iter().filter_map(|id| self.member(id)).map(|who| &who.name).collect();
        (!names.is_empty()).then(|| words::list(&names))
    }

    fn dawn_test(&self, shade: crate::content::Shade) -> Option<String> {
        let dtn = self.ground_test(shade)?;
        let resist: Vec<_> = self
            .people()
            .filter_map(|who| Some(format!("{} {}", who.name, self.resistance(who, dtn)?.chance())))
            .collect();
        (!resist.is_empty()).then(|| {
            format!("The Shadow's {shade} tests everyone at dawn. To resist: {}.", resist.join(", "))
        })
    }

    fn camp_preview(&self) -> Preview {
        let camp = self.camp_forecast();
        let sleep = match (camp.fire, camp.supper) {
            _ if camp.comfort => "Sleep here restores all Stamina and Mana.".into(),
            (Some(fire), Some(supper)) => format!(
                "Sleep restores part of Stamina and Mana; more with a good fire ({fire}) and supper ({supper})."
            ),
            (Some(fire), None) => {
                format!("Sleep restores part of Stamina and Mana; more with a good fire ({fire}).")
            }
            (None, _) => "Sleep in the wild.".into(),
        };
        let mut preview = Preview::new(if camp.comfort { "Sleep" } else { "Camp" }, sleep)
            .and(format!(
                "Eats {} food, and wakes on day {}. Complication {}.",
                camp.eats,
                camp.wakes.day(),
                camp.complication
            ))
            .and(self.dawn_test(self.outlook.worst))
            .and(self.roof_nearby().filter(|_| !camp.comfort).map(|hex| {
                words::sentence(&format!("{} has a roof, and is one hex away", self.place_name(hex)))
            }))
            .and(
                self.able()
                    .any(|who| who.health.now < who.most.health)
                    .then(|| String::from("Sleep does not refill Health. A short rest does.")),
            );
        let short_of_mana = self.able().filter(|who| {
            let (crytures, spells) = self.upkeep(who);
            crytures + spells > (who.mana.0 + self.restores(who.most.mana, 0)).min(who.most.mana)
        });
        let dying =
            self.members.iter().filter(|who| self.dies_at(who).is_some_and(|time| time <= camp.wakes));
        let warnings = [
            self.loses_a_day(self.clock.now)
                .then(|| "It is so late that the party sleeps through a whole day.".into()),
            self.names(camp.unfed).map(|names| {
                format!("Unless forage comes in, there is no food for {names}: hunger injures.")
            }),
            self.names(short_of_mana.map(|who| who.id))
                .map(|names| format!("The dawn's Mana may injure {names}.")),
            self.names(dying.map(|who| who.id))
                .map(|names| format!("Without treatment, {names} will not see the morning.")),
        ];
        preview.warnings.extend(warnings.into_iter().flatten());
        preview
    }

    /// A neighbouring hex with comfort, which the party could still reach today unhurt.
    fn roof_nearby(&self) -> Option<HexId> {
        let mut roofs =
            self.atlas.grid().neighbours(self.hex).filter(|&hex| self.atlas.has(hex, Feature::Comfort));
        roofs.find(|&hex| {
            self.march_route(&[hex], false)
                .is_ok_and(|route| route == [hex] && !self.forecast(&route, self.march.pace, false).injures())
        })
    }

    /// What a forecast's figures leave unsaid.
    pub fn march_notes(&self, forecast: &Forecast) -> Preview {
        let mut notes = Preview::default();
        let injured = self.names(forecast.tolls.iter().filter(|toll| toll.injuries > 0).map(|toll| toll.who));
        notes.warnings.extend(injured.map(|names| format!("Overspent Stamina would injure {names}.")));
        if forecast.navigation.is_some() && forecast.is_tight() && !forecast.injures() {
            notes
                .warnings
                .push("It leaves no Stamina to spare, so straying or rougher ground could injure.".into());
        }
        if forecast.navigation.is_some() && (forecast.injures() || !forecast.overtime.is_empty()) {
            notes
                .warnings
                .push("If the navigator fails, there is no halting until the party has strayed.".into());
        }
        if self.loses_a_day(self.clock.now + forecast.time) {
            notes.warnings.push("It ends so late that the party would sleep through a whole day.".into());
        }
        if !forecast.overtime.is_empty() {
            let risks: Vec<_> = forecast
                .tolls
                .iter()
                .filter_map(|toll| Some(format!("{} {}", self.member(toll.who)?.name, toll.exhaustion)))
                .collect();
            notes.lines.push(format!(
                "Overtime, DTN {}. Risk of exhaustion: {}.",
                words::list(&forecast.overtime),
                risks.join(", ")
            ));
        }
        notes.lines.extend(self.dawn_test(forecast.shade.max(self.outlook.worst)));
        if let unknown @ 1.. = forecast.unknown {
            notes.lines.push(format!(
                "{} unknown, taken as Density {}.",
                count(unknown, "hex"),
                self.rule::<Enter>().assumed
            ));
        }
        notes
    }
}
