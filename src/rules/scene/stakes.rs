//! What a choice costs and risks, told before it is taken.

use std::sync::Arc;

use crate::{
    content::{Band, Feature, Pick, Scene},
    rules::{
        check::{Chance, Test},
        combat::Encounters,
        corruption::Exposure,
        journal::words,
        prelude::*,
        stamina::{Overspend, Reserve},
        traps::Detect,
    },
};

/// A choice's cost, odds and consequences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stakes {
    /// What is sure to follow.
    pub sure: Vec<String>,
    /// The check's name, if there is one.
    pub check: Option<String>,
    /// Everyone who may make it, with their dice or cards and their chance.
    pub odds: Vec<(Text, Test, Chance)>,
    /// What follows a pass.
    pub pass: Vec<String>,
    /// What follows a failure.
    pub fail: Vec<String>,
    /// Who would be injured by paying for it.
    pub injures: Vec<Text>,
}

impl Known {
    /// The stakes of a scene that falls on these members, or on whoever it would pick if none are given.
    pub fn stakes(&self, scene: &Scene, who: &[MemberId]) -> Stakes {
        let cast = if who.is_empty() { self.cast(scene, who) } else { Some(who.into()) };
        let members: Vec<_> = match &cast {
            Some(cast) => cast.iter().filter_map(|&id| self.member(id)).collect(),
            None => self.able().collect(),
        };
        let subject = match (&members[..], &cast) {
            ([one], _) => &one.name,
            (_, None) => "someone",
            _ => "each",
        };
        let outcome =
            |part: &Option<Arc<Scene>>| part.as_ref().map_or_default(|part| self.consequences(part, subject));
        let odds =
            scene.check.iter().flat_map(|&check| members.iter().map(move |who| (who, self.test(who, check))));
        Stakes {
            sure: self.consequences(&Scene { who: None, check: None, ..scene.clone() }, subject),
            check: scene.check.map(words::check_name),
            odds: odds.map(|(who, test)| (who.name.clone(), test, test.chance())).collect(),
            pass: outcome(&scene.pass),
            fail: outcome(&scene.fail),
            injures: self.overspenders(scene, &members).iter().map(|who| who.name.clone()).collect(),
        }
    }

    /// Who cannot pay what a scene is sure to cost.
    fn overspenders<'a>(&'a self, scene: &Scene, members: &[&'a Member]) -> Vec<&'a Member> {
        let short = |who: &&Member| {
            scene
                .effects
                .iter()
                .filter_map(Reserve::changed_by)
                .any(|(reserve, change)| change < 0 && self.overspends(who, reserve, -change))
        };
        let mut found: Vec<_> = members.iter().copied().filter(short).collect();
        if let Some(next) = &scene.then {
            let ids: Vec<_> = members.iter().map(|who| who.id).collect();
            let cast: Vec<_> =
                self.cast(next, &ids).unwrap_or_default().iter().filter_map(|&id| self.member(id)).collect();
            let more = self
                .overspenders(next, &cast)
                .into_iter()
                .filter(|who| !ids.contains(&who.id) || !short(who));
            found.extend(more);
        }
        found
    }

    fn consequences(&self, scene: &Scene, subject: &str) -> Vec<String> {
        let subject = match scene.who {
            None => subject,
            Some(Pick::Everyone) => "each",
            Some(Pick::Beast) => "a beast",
            Some(_) => "someone",
        };
        let costs = scene.cost.iter().map(|(&good, amount)| words::supplies(good, -**amount));
        let effects = |personal| {
            scene
                .effects
                .iter()
                .filter(move |effect| effect.is_personal() == personal)
                .filter_map(|effect| self.foretell(effect))
        };
        let (mut told, personal): (Vec<_>, Vec<_>) =
            (costs.chain(effects(false)).collect(), effects(true).collect());
        let times = |alike: &[String]| {
            if alike.len() > 1 { format!("{} ×{}", alike[0], alike.len()) } else { alike.concat() }
        };
        told = told.chunk_by(String::eq).map(times).collect();
        told.extend((!personal.is_empty()).then(|| format!("{} ({subject})", words::list(&personal))));
        told.extend(scene.check.map(|check| format!("a check of {}", words::check_name(check))));
        told.extend(scene.then.iter().flat_map(|next| self.consequences(next, subject)));
        let marks = |effect: &Effect| matches!(effect, Effect::Flag(flag) if !self.flags.contains(flag));
        told.extend(scene.effects.iter().any(marks).then(|| "this may matter later".to_owned()));
        told.extend((!scene.choices.is_empty()).then(|| "a choice follows".to_owned()));
        told
    }

    /// A sentence that sizes up the band being met, until it comes to blows.
    pub fn meeting_outlook(&self) -> Option<String> {
        let band = self.meeting.as_ref().filter(|_| self.fight.is_none())?;
        Some(words::sentence(&self.size_up(band)))
    }

    /// How a band measures up against the party, and what beating it brings.
    fn size_up(&self, band: &Band) -> String {
        let spoils =
            band.won.iter().flat_map(|won| &won.effects).filter(|gain| !matches!(gain, Effect::Minutes(_)));
        let spoils: Vec<_> = spoils.filter_map(|gain| self.foretell(gain)).collect();
        let spoils = (!spoils.is_empty()).then(|| format!("; if they are beaten, {}", words::list(&spoils)));
        format!("{}{}", self.prospects(band), spoils.unwrap_or_default())
    }

    /// An effect in a few words, unless it will do nothing that the party can tell.
    fn foretell(&self, effect: &Effect) -> Option<String> {
        let rules = &self.rules;
        if let Some((good, amount)) = effect.supplies() {
            return Some(words::supplies(good, amount));
        }
        if let Some((reserve, amount)) = Reserve::changed_by(effect) {
            return rules.has::<Overspend>().then(|| format!("{} {reserve}", words::signed(amount)));
        }
        Some(match effect {
            Effect::Health(amount) => format!("+{amount} Health"),
            Effect::Damage(blow) if *blow.cards == 0 => format!("{} STUN", blow.stun),
            Effect::Damage(blow) => format!("{} STUN and {}", blow.stun, words::count(*blow.cards, "card")),
            Effect::Injury(_) => "an injury".into(),
            Effect::Treat => "an injury treated".into(),
            Effect::Exhaustion(levels) => format!("{} exhaustion", words::signed(**levels)),
            Effect::Minutes(minutes) if !self.clock.camped => Seconds::minutes(**minutes).span(),
            Effect::Status(status) => words::status(status, *status.days),
            Effect::Quirk(quirk) => format!("{} for good", words::change(quirk.stat, *quirk.amount)),
            Effect::See(range) => format!("see {} around", words::count(**range, "hex")),
            Effect::Chart(range) => format!("chart {} around", words::count(**range, "hex")),
            Effect::Rumour => "word of a place".into(),
            Effect::Trap(_) if rules.has::<Detect>() => "a trap".into(),
            Effect::Encounter(band) | Effect::Fight(band) | Effect::Ambush(band)
                if rules.has::<Encounters>() =>
            {
                let (what, whom) = match effect {
                    Effect::Encounter(_) => ("an encounter", "with"),
                    Effect::Fight(_) => ("a fight", "with"),
                    _ => ("an ambush", "by"),
                };
                // The band that is being met is sized up once, above all the answers.
                let band = rules.bands.get(band)?;
                if self.meeting.as_ref() == Some(band) {
                    what.into()
                } else {
                    format!("{what} {whom} {}", self.size_up(band))
                }
            }
            Effect::Truce if rules.has::<Encounters>() => match self.treachery() {
                Chance(0.0) => "a truce".into(),
                chance => format!("a truce, which is a lie {chance} of the time"),
            },
            Effect::Alarm => "a creature comes".into(),
            Effect::Exposure { dtn, ranks } if rules.has::<Exposure>() => {
                let usual = self.rule::<Exposure>();
                let (dtn, ranks) =
                    (dtn.map_or(usual.creature_dtn, |dtn| *dtn), ranks.map_or(usual.ranks, |ranks| *ranks));
                format!("a secret test at DTN {dtn} against {} of corruption", words::count(ranks, "rank"))
            }
            Effect::Care if rules.has::<Exposure>() && self.atlas.has(self.hex, Feature::Consecrated) => {
                "help with this week's test against corruption's growth".into()
            }
            Effect::Join(key) => {
                let sheet = rules.sheet(key)?;
                let brings: Vec<_> =
                    sheet.quirks.iter().map(|quirk| words::change(quirk.stat, *quirk.amount)).collect();
                format!("{} joins{}", sheet.name, aside("", &brings))
            }
            Effect::Leave => "leaves the party".into(),
            Effect::Artifact(id) => {
                let artifact = rules.artifacts.get(id)?;
                let powers =
                    artifact.power.effects.iter().filter(|power| !matches!(power, Effect::Artifact(_)));
                let powers: Vec<_> = powers
                    .filter(|power| !power.is_trouble())
                    .filter_map(|power| self.foretell(power))
                    .collect();
                format!("gain {}{}", words::mention(&artifact.title), aside("for Mana: ", &powers))
            }
            Effect::Rekindle => "the Tower is lit".into(),
            Effect::Custom { name, amount } => {
                rules.effects.get(name)?.replace("{amount}", &amount.to_string())
            }
            _ => return None,
        })
    }
}

/// Some remarks in brackets, if there are any.
fn aside(lead: &str, remarks: &[String]) -> String {
    if remarks.is_empty() { String::new() } else { format!(" ({lead}{})", remarks.join(", ")) }
}

impl Stakes {
    /// The stakes as lines of text, less the warning.
    pub fn lines(&self) -> Vec<String> {
        let list = |told: &[String]| if told.is_empty() { "nothing".into() } else { told.join(", ") };
        let mut lines = Vec::from_iter((!self.sure.is_empty()).then(|| words::sentence(&list(&self.sure))));
        if let Some(check) = &self.check {
            lines.push(match &self.odds[..] {
                [(who, test, chance)] => format!("{chance} for {who}: {check}, {test}."),
                odds => format!(
                    "{check}: {}.",
                    odds.iter()
                        .map(|(who, _, chance)| format!("{who} {chance}"))
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            });
            lines.push(format!("Pass: {}. Fail: {}.", list(&self.pass), list(&self.fail)));
        }
        lines
    }

    /// The warning, if paying would injure anyone.
    pub fn warning(&self) -> Option<String> {
        (!self.injures.is_empty()).then(|| format!("This would injure {}.", words::list(&self.injures)))
    }
}
