//! The report as JSON.

use serde_json::{Map, Value, json};

use super::{Dusk, Heat, Measure, Report, Run};

fn object<K: ToString, V: Into<Value>>(fields: impl IntoIterator<Item = (K, V)>) -> Map<String, Value> {
    fields.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect()
}

impl Report<'_> {
    /// Everything in it, as `playtest --json` prints it.
    pub fn json(&self) -> Value {
        let (tally, days) = (self.tally(), self.tally().days());
        let rules = tally.fired().map(|rule| {
            (
                rule,
                object(
                    Measure::ALL
                        .iter()
                        .map(|&measure| (measure, json!(tally.rule(rule, measure).mean(tally.runs)))),
                ),
            )
        });
        let by_day = tally.dusks.iter().map(|(day, dusk)| {
            let figures = Dusk::FIGURES.map(|(name, figure)| (name.to_lowercase(), json!(figure(dusk))));
            object(
                [("day".into(), json!(day)), ("parties".into(), json!(dusk.parties))]
                    .into_iter()
                    .chain(figures),
            )
        });
        let marches = tally
            .marches
            .iter()
            .map(|((hexes, pace), count)| json!({ "hexes": hexes, "pace": pace, "count": count }));
        let heat = Heat::ALL
            .iter()
            .map(|&heat| (heat, object(tally.heat_map(heat).map(|(hex, count, _)| (hex, count)))));
        let mut report = json!({
            "level": self.experiment.subject().scenario.level.name,
            "bot": self.bot,
            "seed": self.experiment.seed,
            "runs": tally.runs,
            "win_rate": tally.win_rate(),
            "days": { "mean": days.value, "low": days.low, "high": days.high, "games": tally.games_by(|run| run.days) },
            "outcomes": tally.games_by(Run::cause),
            "rules_fired": object(tally.fired().map(|rule| (rule, tally.rule(rule, Measure::Fired).total))),
            "rules": object(rules),
            "marches": marches.collect::<Value>(),
            "by_day": by_day.collect::<Value>(),
            "entries": object(tally.entries.iter().map(|((section, id), &games)| (format!("{section}.{id}"), games))),
            "never_fired": object(self.never_fired()),
            "seeds": object(tally.worth_watching().map(|(name, run)| (name, run.seed))),
            "heat": object(heat),
        });
        let variants = self.compared().into_iter().map(|(variant, tally, contrast)| {
            json!({
                "set": variant.set,
                "win_rate": tally.win_rate(),
                "difference": contrast.wins(),
                "verdict": contrast.wins().verdict(self.comparisons()),
                "days_difference": contrast.days(),
                "injuries_difference": contrast.injuries(),
                "outcomes": tally.games_by(Run::cause),
            })
        });
        if self.comparisons() > 0 {
            report["reference"] = json!({ "win_rate": self.findings.tallies[0].win_rate() });
            report["variants"] = variants.collect();
        }
        report
    }
}
