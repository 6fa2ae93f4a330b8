//! What a party must be, to set out.

use super::PartyFile;
use crate::content::{
    Content, Good,
    error::{Fault, Path},
    validate::all_refer,
};

/// The most people, and the most beasts, that can set out.
pub(in crate::content) const PARTY_LIMIT: usize = 12;

impl PartyFile {
    pub(in crate::content) fn validate(&self, path: &Path, content: &Content) -> Result<(), Fault> {
        if !(1..=PARTY_LIMIT).contains(&self.members.len()) || self.beasts.len() > PARTY_LIMIT {
            let cause = format!(
                "a party needs 1 to {PARTY_LIMIT} `members`, and can have at most {PARTY_LIMIT} `beasts`"
            );
            return Err(path.at("members").fault(cause));
        }
        all_refer(&path.at("members"), "character", &self.members, &content.characters)?;
        all_refer(&path.at("beasts"), "creature", &self.beasts, &content.creatures)?;
        all_refer(&path.at("artifacts"), "artifact", &self.artifacts, &content.artifacts)?;
        if let Some((index, id)) =
            self.members.iter().enumerate().find(|(index, id)| self.members[..*index].contains(id))
        {
            return Err(path.at("members").at(index).fault(format!("`{id}` is in the party twice")));
        }
        if self.supplies.get(&Good::Wagon).is_some_and(|wagons| **wagons > 1) {
            return Err(path.at("supplies").at("wagon").fault("a party can have one wagon"));
        }
        for id in self.tasks.keys() {
            path.at("tasks").at(id).refers_to("party member", id, self.members.iter())?;
        }
        for (index, id) in self.carrier.iter().flat_map(|carrier| &carrier.among).enumerate() {
            path.at("carrier").at("among").at(index).refers_to("party member", id, self.members.iter())?;
        }
        for id in self.ranks.keys() {
            path.at("ranks").at(id).refers_to("party member", id, self.members.iter().chain(&self.beasts))?;
        }
        Ok(())
    }
}
