//! The party's view: all that panels, previews, refusals and bots are given.

mod atlas;
mod report;

pub use atlas::{Atlas, Cell, KnownSite, KnownTrap, Sight};

use super::{
    Question, Rulebook,
    corruption::Outlook,
    day::Clock,
    goal::Ending,
    party::{Character, Departed, Load, Supplies},
    prelude::*,
    scene::Flags,
    shadow::ShadowClock,
    status::{Knacks, Statuses},
    travel::March,
};
use crate::content::{Biome, Goal, Level, suggest};

/// Copies what is public into [`Known`] after every step.
pub struct KnownPlugin;

impl Plugin for KnownPlugin {
    fn build(&self, app: &mut App) {
        app.after_each_step(report::report.before(AfterStep::Report));
    }
}

/// What the party knows. It holds no secret, so nothing worked out from it can leak one.
///
/// Rules read it too, for what is derived from several entities, such as Travel Speed. They see the
/// party as it was when the current step began.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Known {
    /// The rules in force.
    pub rules: Rulebook,
    /// The level's name.
    pub level: Text,
    /// What wins and what loses.
    pub goal: Goal,
    /// The party's map.
    pub atlas: Atlas,
    /// The time.
    pub clock: Clock,
    /// Where the party is.
    pub hex: HexId,
    /// People and beasts, in marching order.
    pub members: Vec<Member>,
    /// Those who have left.
    pub departed: Departed,
    /// What it holds in common.
    pub supplies: Supplies,
    /// What that weighs.
    pub load: Load,
    /// Weather and other passing changes.
    pub statuses: Statuses,
    /// What its members' traits and spells add to each stat.
    pub(super) knacks: Knacks,
    /// What earlier scenes have marked.
    pub flags: Flags,
    /// Today's march.
    pub march: March,
    /// When the Shadow comes on, if it does.
    pub shadow: Option<ShadowClock>,
    /// What the party knows of the tests against corruption to come.
    pub outlook: Outlook,
    /// The band being met.
    pub meeting: Option<std::sync::Arc<crate::content::Band>>,
    /// The fight under way.
    pub fight: Option<super::combat::Fight>,
    /// The decision that the game waits on.
    pub question: Option<Question>,
    /// Whether an order is still being carried out.
    pub busy: bool,
    /// How the game ended.
    pub ending: Option<Ending>,
    /// Whether the referee's view has been used.
    pub refereed: bool,
}

impl Known {
    pub(super) fn new(rules: Rulebook, level: &Level, atlas: Atlas) -> Self {
        Self {
            rules,
            level: level.name.clone(),
            goal: level.goal.clone(),
            atlas,
            clock: default(),
            hex: level.start,
            members: Vec::new(),
            departed: default(),
            supplies: default(),
            load: default(),
            statuses: default(),
            knacks: default(),
            flags: default(),
            march: default(),
            shadow: None,
            outlook: default(),
            meeting: None,
            fight: None,
            question: None,
            busy: true,
            ending: None,
            refereed: false,
        }
    }

    /// A rule's values. They are all 0 if its plugin is left out.
    #[inline]
    pub fn rule<R: Rule>(&self) -> R {
        self.rules.of()
    }

    /// The people, in marching order.
    pub fn people(&self) -> impl DoubleEndedIterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| !member.beast)
    }

    /// The people who can act, in marching order.
    pub fn able(&self) -> impl DoubleEndedIterator<Item = &Member> + Clone {
        self.people().filter(|person| person.is_able())
    }

    /// The able person who scores highest. Of equals, the one nearest the front.
    pub fn best<T: PartialOrd>(&self, score: impl Fn(&Member) -> T) -> Option<&Member> {
        let scored = self.able().map(|person| (score(person), person));
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, person)| person)
    }

    /// A member who is still in the party.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Everyone who is or was in the party.
    pub fn everyone(&self) -> impl Iterator<Item = &Character> {
        self.members
            .iter()
            .map(|member| &member.character)
            .chain(self.departed.iter().map(|gone| &gone.character))
    }

    /// The member whom an order names, by handle or else by name.
    ///
    /// # Errors
    /// If there is nobody of that name.
    pub fn named(&self, name: &Id) -> Result<&Member, Refusal> {
        let by_name =
            || self.members.iter().find(|member| member.name.to_lowercase().replace(' ', "-") == **name);
        self.members.iter().find(|member| member.handle == *name).or_else(by_name).ok_or_else(|| {
            let nearest = suggest(name, self.members.iter().map(|member| &member.handle));
            Refusal::Unknown(format!("nobody in the party is called `{name}`: {nearest}"))
        })
    }

    pub(super) fn person(&self, name: &Id) -> Result<&Member, Refusal> {
        let who = self.named(name)?;
        Refusal::Beast(who.name.clone()).unless(!who.beast).map(|()| who)
    }

    pub(super) fn able_person(&self, name: &Id) -> Result<&Member, Refusal> {
        let who = self.person(name)?;
        Refusal::Incapacitated(who.name.clone()).unless(who.is_able()).map(|()| who)
    }

    /// The biome of a hex that has been seen.
    pub fn biome(&self, hex: HexId) -> Option<(&Id, &Biome)> {
        self.rules.biome(self.atlas.ground(hex)?.biome)
    }

    /// The Density of the biome underfoot, whatever roads and rivers cross it.
    pub fn density_here(&self) -> Density {
        self.biome(self.hex).and_then(|(_, biome)| biome.passable()).unwrap_or_default()
    }

    /// A hex as the journal names it: its site's name, or else its label.
    pub fn place_name(&self, hex: HexId) -> Text {
        self.atlas.site(hex).map_or_else(|| hex.to_string().into(), |site| site.name.clone())
    }
}
