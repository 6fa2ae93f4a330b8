//! Checks a save against a fresh game that is given the same orders.

use bevy::prelude::World;

use super::{Act, Journeying, Record, Save, Trouble, journeying::begin};
use crate::rules::Expedition;

impl Save {
    /// Plays the orders again in this world, and describes the first thing that comes out differently.
    ///
    /// # Errors
    /// If the game cannot be begun.
    pub fn first_difference(&self, world: &mut World) -> Result<Option<String>, Trouble> {
        let told = self.record.told || matches!(self.record.orders.first(), Some(Act::Told { .. }));
        begin(world, Record { outset: self.record.outset.clone(), told, ..Record::default() })?;
        let (mut compared, mut after) = (0, "at the start".to_owned());
        let mut orders = (1..).zip(&self.record.orders);
        loop {
            let replayed = world.journal();
            let last = if orders.size_hint().0 == 0 {
                replayed.len().max(self.journal.len())
            } else {
                replayed.len()
            };
            if let Some(index) =
                (compared..last).find(|&index| replayed.get(index) != self.journal.get(index))
            {
                let [saved, now] = [&self.journal, replayed].map(|journal| {
                    journal.get(index).map_or("nothing".into(), |entry| entry.to_json().to_string())
                });
                return Ok(Some(format!(
                    "entry {} differs, {after}\n  saved:    {saved}\n  replayed: {now}",
                    index + 1
                )));
            }
            compared = last;
            let Some((number, act)) = orders.next() else { break };
            let order = format!(
                "order {number}, {}",
                serde_json::to_string(act)?.chars().take(80).collect::<String>()
            );
            if let Err(trouble) = world.act(act.clone()) {
                return Ok(Some(format!("{order}, is refused: {trouble}")));
            }
            after = format!("after {order}");
        }

        let replayed = world.save()?;
        let [saved, now] = [self, &replayed].map(|save| {
            let mut json = serde_json::json!({ "day": save.day, "outcome": save.outcome, "state": save.state, "frames": save.record.frames });
            // Bots draw on dice of their own, and no bot takes part in a replay.
            let streams =
                json.pointer_mut("/state/states/dice/streams").and_then(|streams| streams.as_object_mut());
            streams.map(|streams| streams.remove("bot"));
            json
        });
        Ok(json_patch::diff(&saved, &now)
            .first()
            .map(|change| format!("the journal agrees, but `{}` differs", change.path())))
    }
}
