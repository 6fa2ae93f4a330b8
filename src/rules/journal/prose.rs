//! Puts each entry into words.

use super::{
    Entry, Event,
    words::{self, count, sentence, signed},
};
use crate::{
    content::{CheckSpec, Pace},
    rules::{
        check::Check,
        corruption::Cause,
        goal::Ending,
        party::{Down, Fate},
        travel::Halt,
    },
};

/// How an entry bodes. The words always say so too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Neither well nor ill.
    #[default]
    Plain,
    /// Well.
    Good,
    /// Ill.
    Bad,
    /// It has to do with the Shadow.
    Shadow,
    /// It is only bookkeeping.
    Quiet,
}

/// An entry in words, without its dice or cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    /// The heading of an entry that starts something. Those without one follow on from it.
    pub heading: Option<String>,
    /// The rest.
    pub body: String,
    /// How it bodes.
    pub tone: Tone,
}

impl Tone {
    pub(in crate::rules) fn line(self, body: impl Into<String>) -> Prose {
        Prose { heading: None, body: body.into(), tone: self }
    }

    pub(in crate::rules) fn headed(self, heading: impl Into<String>, body: impl Into<String>) -> Prose {
        Prose { heading: Some(heading.into()), ..self.line(body) }
    }
}

impl Entry {
    /// The entry in words.
    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each event")]
    pub fn prose(&self) -> Prose {
        use Tone::{Bad, Good, Plain, Quiet, Shadow};
        let who = self.who.as_deref().unwrap_or("Someone");
        let passed = self.check.as_ref().is_some_and(Check::passed);
        let either = |good: bool, well: &str, ill: &str| {
            if good { Good.line(format!("{who} {well}.")) } else { Bad.line(format!("{who} {ill}.")) }
        };
        match &self.event {
            Event::Tale { title, tale } | Event::Encounter { title, tale } => {
                let tone = if self.rule.starts_with("corruption.") { Shadow } else { Plain };
                Prose {
                    heading: title.as_deref().map(String::from),
                    ..tone.line(tale.trim().replace("{who}", who))
                }
            }
            Event::Tested { asked: asked @ CheckSpec::Passive { .. } } => {
                let stat = words::check_name(*asked);
                if passed {
                    Bad.line(format!("It beats {who}'s {stat}."))
                } else {
                    Good.line(format!("{who}'s {stat} holds."))
                }
            }
            Event::Tested { asked } => {
                let name = words::check_name(*asked);
                either(passed, &format!("passes {name}"), &format!("fails {name}"))
            }
            Event::Chose { answer } => Quiet.line(format!("› {}", sentence(answer))),
            Event::Delayed { minutes } => {
                Quiet.line(format!("It takes {}.", crate::content::Seconds::minutes(*minutes).span()))
            }
            Event::Status { status } => {
                Plain.line(format!("{}: {}.", status.name, words::status(status, *status.days)))
            }
            Event::Quirk { quirk } => {
                Plain.line(format!("It has changed {who} for good. {}.", words::quirk(quirk)))
            }
            Event::Supplies { good, change } => Quiet.line(sentence(&words::supplies(*good, *change))),
            Event::Artifact { artifact, activated: false } => {
                Good.line(format!("The party gains {}.", words::mention(artifact)))
            }
            Event::Artifact { artifact, activated: true } => Plain.headed(&**artifact, ""),

            Event::Departed { to, route, pace, slowed } => {
                let pace = match pace {
                    Pace::Stealth => "in stealth",
                    _ if *slowed => "slowed",
                    Pace::Normal => "at a steady pace",
                    Pace::Rush => "at a rush",
                };
                Plain.headed(
                    format!("Setting off for {}", words::mention(to)),
                    format!("{}, {pace}.", count(route.len(), "hex")),
                )
            }
            Event::Navigated { holds } => either(*holds, "holds the course", "loses the way"),
            Event::Veered { sides, heading, .. } => {
                let way = heading.word().replace('_', "-");
                Bad.headed(
                    "Off course",
                    format!("The party turns {} clockwise, and heads {way}.", count(*sides, "side")),
                )
            }
            Event::Galloped => Plain.line("The riders give the mounts their heads."),
            Event::Entered { biome, density, road, ford, stamina } => {
                let way = if *road {
                    ", by road"
                } else if *ford {
                    ", over a ford"
                } else {
                    ""
                };
                let cost =
                    if *stamina > 0 { format!(", {} Stamina", signed(-stamina)) } else { String::new() };
                Quiet.headed(format!("{} {biome}{way}", self.hex), format!("Density {density}{cost}."))
            }
            Event::Halted { why: Halt::Chosen } => Quiet.line("The party halts."),
            Event::Halted { why: Halt::Blocked } => {
                Bad.headed("No way on", "The ground ahead cannot be entered.")
            }
            Event::Overtime => either(passed, "keeps going into another hour", "flags in the long hours"),
            Event::Exhaustion { levels: 0, .. } => Good.line(format!("{who} is rid of exhaustion.")),
            Event::Exhaustion { levels, worse: true } => {
                Bad.line(format!("{who}'s exhaustion rises to {levels}."))
            }
            Event::Exhaustion { levels, worse: false } => {
                Good.line(format!("{who}'s exhaustion eases to {levels}."))
            }
            Event::Tracked { warnings: 0 } => Quiet.line(format!("{who} can make nothing of the tracks.")),
            Event::Tracked { warnings } => Good.line(format!(
                "{who} reads the ground, and will see {} coming.",
                count(*warnings, "encounter")
            )),
            Event::Foraged { amount: 0, .. } => Quiet.line(format!("{who} forages, and finds nothing.")),
            Event::Foraged { good, amount } => {
                Good.line(format!("{who} forages: {}.", words::supplies(*good, *amount)))
            }
            Event::Rolled { .. } if self.who.is_some() => {
                Shadow.line(format!("The spell's chance to read {who} at level 1."))
            }
            Event::Rolled { roll, at_most } if i32::from(*roll) > *at_most => Quiet.line("All quiet."),
            Event::Rolled { .. } => Quiet.line("A complication."),
            Event::SeenFirst { creature, .. } => Plain.headed(
                "Seen first",
                format!(
                    "{} is ahead, and has not noticed the party.",
                    if *creature { "Something" } else { "Someone" }
                ),
            ),
            Event::TrapNoticed { trap } if passed => {
                Good.headed(format!("{trap}, found"), format!("{who} spots it, and the party walks round."))
            }
            Event::TrapNoticed { trap } => Bad.headed(&**trap, format!("{who} does not see it.")),
            Event::TrapDodged { half: true } => {
                either(passed, "twists aside from the worst of it", "is in the lead, and too slow")
            }
            Event::TrapDodged { half: false } => {
                either(passed, "springs clear", "is in the lead, and too slow")
            }

            Event::Sighted { site, at } => Plain.line(format!("{site} comes into sight, at {at}.")),
            Event::Surveyed { range, charted } => Good.line(format!(
                "The country is {} for {} around.",
                if *charted { "charted" } else { "seen" },
                count(*range, "hex")
            )),
            Event::Rumour { heard: Some((site, at)) } => {
                Good.line(format!("There is word of {}, at {at}.", words::mention(site)))
            }
            Event::Rumour { heard: None } => Quiet.line("It is nothing that the party does not know."),
            Event::Searched { found: Some(site) } => {
                Good.headed("A search", format!("{who} finds {}.", words::mention(site)))
            }
            Event::Searched { found: None } if passed => {
                Plain.headed("A search", format!("{who} is sure that nothing is hidden here."))
            }
            Event::Searched { found: None } => {
                Plain.headed("A search", format!("{who} finds nothing, and cannot be sure."))
            }
            Event::Traded { ware, count, coin } => {
                let deal = if *count > 0 { "Bought" } else { "Sold" };
                Quiet.headed(
                    "At the market",
                    format!("{deal} {} {} for {} coin.", count.abs(), ware.to_lowercase(), coin.abs()),
                )
            }
            Event::Rekindled { tower } => Good.headed(
                format!("{tower} is lit"),
                "The light goes through everyone inside, and out over the land.",
            ),

            Event::Reserve { reserve, change } => Quiet.line(format!(
                "{}: {} {reserve}.",
                self.who.as_deref().unwrap_or("Everyone"),
                signed(*change)
            )),
            Event::Overspent { reserve } => Bad.line(format!("{who} has too little {reserve} left.")),
            Event::Rested { health } => {
                Good.headed("A short rest", format!("{who} is back to {health} Health."))
            }
            Event::Camped { place, comfort: true } => {
                Plain.headed(format!("A night at {}", words::mention(place)), "A roof, and real sleep.")
            }
            Event::Camped { place, comfort: false } => {
                Plain.headed(format!("Camp at {}", words::mention(place)), "")
            }
            Event::Fire => either(passed, "builds a good fire", "gets only smoke"),
            Event::Cooked => either(passed, "cooks a good supper", "makes a poor supper"),
            Event::Unfed => Bad.line(format!("{who} goes without food.")),
            Event::Woke => Quiet.headed("Dawn", ""),
            Event::Starving => Bad.line(format!("{who} wakes weak with hunger.")),

            Event::Damaged { damage } => damage.prose(who),
            Event::Recovered { health } => Good.line(format!("{who}: +{health} Health.")),
            Event::Injured { talent, injury } => {
                Bad.line(format!("{who} is injured: {} ({}).", injury.to_lowercase(), talent.title()))
            }
            Event::Treated { healer, injury } => {
                let heading = healer.as_deref().map(|healer| {
                    if healer == who {
                        format!("{who} is both healer and patient")
                    } else {
                        format!("{healer} sees to {who}")
                    }
                });
                let result = injury.as_ref().map_or_else(
                    || Bad.line("It does no good."),
                    |injury| Good.line(format!("{who}'s injury is treated: {}.", injury.to_lowercase())),
                );
                Prose { heading, ..result }
            }
            Event::Healed { injury } => Good.line(format!("{who} has mended: {}.", injury.to_lowercase())),
            Event::Fell { why: Down::Stunned } => {
                Bad.line(format!("{who} is down, and needs an ally's help."))
            }
            Event::Fell { why: Down::Injured(talent) } => {
                Bad.line(format!("{who}'s {} gives out. Untreated, it will kill.", talent.title()))
            }
            Event::Fell { why: Down::Exhausted } => Bad.line(format!("{who} drops from exhaustion.")),
            Event::Helped => Good.headed("A hand up", format!("{who} comes round.")),
            Event::Collapsed { town: Some(town) } => {
                Bad.headed("Everyone is down", format!("A cart from {town} finds them in time."))
            }
            Event::Collapsed { town: None } => Bad.headed("Everyone is down", "No help comes."),

            Event::Skirmish(beat) => beat.prose(who, passed),
            Event::Joined => Good.line(format!("{who} joins the party.")),
            Event::NoRoom => Quiet.line("The party has no place for another."),
            Event::Left { fate: Fate::Killed } => {
                Bad.headed(format!("{who} is dead"), "The wounds were too many.")
            }
            Event::Left { fate: Fate::Untreated } => {
                Bad.headed(format!("{who} is dead"), "The injuries went untreated too long.")
            }
            Event::Left { fate: Fate::Taken } => {
                Shadow.headed(format!("{who} is gone"), "The tracks lead west, and do not waver.")
            }
            Event::Left { fate: Fate::Parted } => Plain.line(format!("{who} leaves the party.")),

            Event::ShadowAdvanced { hexes: 0, .. } => {
                Good.headed("The Shadow is held", "It presses east, and gains nothing.")
            }
            Event::ShadowAdvanced { hexes, overran } if overran.is_empty() => Shadow
                .headed("The Shadow advances", format!("It lies {} further east.", count(*hexes, "hex"))),
            Event::ShadowAdvanced { overran, .. } => Shadow.headed(
                "The Shadow advances",
                format!(
                    "It now covers {}.",
                    words::list(&overran.iter().map(|site| words::mention(site)).collect::<Vec<_>>())
                ),
            ),
            Event::DarkSpell { spell, released: false } => {
                Shadow.headed(spell.title(), format!("{who} calls on the dark, and it answers."))
            }
            Event::DarkSpell { spell, released: true } => {
                Plain.headed(spell.title(), format!("{who} lets it go."))
            }
            Event::Cleansed { caster } => Plain.headed(
                "Remove Corruption",
                format!("{caster} draws the light through {who}. There is no telling what it found."),
            ),
            Event::Sensed { caster, found: true } => {
                Shadow.headed("Sense Corruption", format!("{caster} finds the Shadow in {who}."))
            }
            Event::Sensed { caster, found: false } => {
                Plain.headed("Sense Corruption", format!("{caster} finds nothing in {who}."))
            }
            Event::Sheltered => Quiet.line("The Tower's walls kept the night out."),
            Event::Resisted { against } => Shadow.line(format!(
                "{who} {} {}.",
                if passed { "resists" } else { "gives way to" },
                cause(*against)
            )),
            Event::Ranks { ranks, level } => {
                Shadow.line(format!("{who} has {} of corruption: level {level}.", count(*ranks, "rank")))
            }
            Event::Marks { mutated: true, .. } => Shadow.headed(
                "Changed",
                format!("{who} has grown taller in the night, and does not tire as before."),
            ),
            Event::Marks { marked: true, .. } => {
                Shadow.headed("Marked", format!("Grey veins stand out on {who}'s neck."))
            }
            Event::Marks { .. } => Plain.headed("The marks fade", format!("{who} looks well again.")),
            Event::Culprit => Shadow.line(format!("What follows is {who}'s doing.")),
            Event::BurntOut => Shadow.line(format!("Somewhere in the west, {who} burns out.")),
            Event::Revealed { since: None, .. } => {
                Quiet.line(format!("{who} was never touched by the Shadow."))
            }
            Event::Revealed { ranks: 0, peak, since: Some(day), .. } => Shadow.line(format!(
                "{who} first carried the Shadow on day {day}, had {} at the worst, and ends clean.",
                count(*peak, "rank")
            )),
            Event::Revealed { ranks, level, since: Some(day), .. } => Shadow.line(format!(
                "{who} first carried the Shadow on day {day}, and ends with {}: level {level}.",
                count(*ranks, "rank")
            )),

            Event::Note { note } => Plain.line(&**note),
            Event::Overruled { why } => Quiet.line(format!("Against the rules: {why}.")),
            Event::Amended => {
                Quiet.headed("The rules have changed", "The game goes on under the edited files.")
            }
            Event::Refereed => {
                Quiet.headed("Behind the screen", "The referee's view has been used in this game.")
            }
            Event::Ended { cause, place, .. } => ending(*cause, place.as_deref().unwrap_or_default()),
        }
    }
}

impl crate::rules::harm::DamageDealt {
    pub(in crate::rules) fn prose(&self, who: &str) -> Prose {
        match (self.stun, self.lethal) {
            (0, 0) => Tone::Plain.line(format!("{who} is not hurt.")),
            (stun, 0) => Tone::Bad.line(format!("{who} takes {stun} STUN.")),
            (stun, lethal) => Tone::Bad.line(format!("{who} takes {stun} STUN and {lethal} LETHAL.")),
        }
    }
}

fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Wall => "the nearness of the Wall",
        Cause::Edge => "the Shadow's edge",
        Cause::Heart => "the Shadow's heart",
        Cause::Contact => "the Shadow's touch",
        Cause::Wound => "a Shadow wound",
        Cause::DarkSpell => "the pull of a Dark spell",
        Cause::Companion => "a companion's corruption",
        Cause::Growth => "corruption's growth",
    }
}

fn ending(ending: Ending, place: &str) -> Prose {
    match ending {
        Ending::TowersLit => Tone::Good.headed("The light holds", "The expedition is won."),
        Ending::Arrived => Tone::Good.headed(format!("{place}, at last"), "The expedition is won."),
        Ending::NobodyLeft => Tone::Bad.headed("Nobody is left", "The expedition is lost."),
        Ending::PartyDown => Tone::Bad.headed("The party does not get up", "The expedition is lost."),
        Ending::ShadowCame => {
            Tone::Shadow.headed(format!("The Shadow takes {place}"), "The expedition is lost.")
        }
        Ending::EscortLost => {
            Tone::Bad.headed("The charge is lost", "There is no point in going on. The expedition is lost.")
        }
        Ending::Tainted => Tone::Shadow.headed(
            "The Shadow came too",
            "The gate is opened for the party, and for what it carries. The expedition is lost.",
        ),
        Ending::TooLate => Tone::Bad.headed("Too late", "The last day has passed. The expedition is lost."),
    }
}
