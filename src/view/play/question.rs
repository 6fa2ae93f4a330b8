//! A decision that the game waits on. It leaves the map, the cards and the journal in sight.

use bevy_egui::egui::{Align2, Pos2, Rect, ScrollArea, Ui};

use crate::{
    content::Stat,
    rules::{
        Answer, Entry, Event, Known, Order, Question, Rule, Topic, combat::Beat, journal::words, site::Visit,
        travel::Forecast,
    },
    view::{
        Requests,
        dialogs::Dialog,
        theme::{self, BLUE, CREAM, GOLD, GREEN, RED},
        widgets::{self, float, heading, muted, number_key, offer, pressed, text, warning},
    },
};

/// The story so far of the scene that asks, or of what has interrupted the march.
fn story(known: &Known, question: &Question, journal: &[Entry]) -> Option<String> {
    let last = journal.iter().rev().filter(|entry| !entry.secret).take(12);
    let place = known.atlas.site(known.hex).map(|site| &site.name);
    let mut since = last.take_while(|entry| match &entry.event {
        Event::Tale { title: Some(title), .. } => Some(title) != place,
        event => !matches!(event, Event::Entered { .. } | Event::Woke),
    });
    let mut met = String::new();
    let told = since.find(|entry| {
        if let Event::Skirmish(Beat::Met { .. } | Beat::Lied) = entry.event {
            met = format!(" {}{met}", entry.prose().body);
        }
        matches!(
            entry.event,
            Event::Tale { .. } | Event::Encounter { .. } | Event::SeenFirst { .. } | Event::Veered { .. }
        )
    });
    let told = told.map_or_default(|entry| entry.prose().body) + &met;
    Some(told).filter(|told| question.topic == Topic::Choice && !told.is_empty())
}

/// What the party has seen happen since it entered its hex, latest first.
fn lately(journal: &[Entry]) -> impl Iterator<Item = &Entry> {
    let seen = journal.iter().rev().filter(|entry| !entry.secret);
    seen.take_while(|entry| !matches!(entry.event, Event::Entered { .. }))
}

/// Whether the question is only whether to go on, and that is as safe as it was when the party set off.
pub fn may_go_on(known: &Known) -> bool {
    !known.busy
        && known.question.as_ref().is_some_and(|asked| asked.topic == Topic::GoOn)
        && known.march.course.as_ref().is_some_and(|course| course.veered.is_none())
        && known.forecast_ahead().is_some_and(|ahead| known.march_notes(&ahead).warnings.is_empty())
}

/// Whether, besides, nothing has been lost or learned that could be a reason to halt.
pub fn all_is_well(known: &Known, journal: &[Entry]) -> bool {
    let matters = |entry: &Entry| match &entry.event {
        Event::Status { status } => {
            status.stat == Stat::Slowed || status.stat == Stat::Speed && *status.amount < 0
        }
        Event::Rumour { .. }
        | Event::Sighted { .. }
        | Event::Joined
        | Event::Left { .. }
        | Event::Damaged { .. }
        | Event::Injured { .. }
        | Event::Exhaustion { .. }
        | Event::Reserve { change: ..0, .. } => true,
        Event::TrapNoticed { .. } => entry.went_badly(),
        _ => *entry.rule == *Visit::ID,
    };
    may_go_on(known) && !lately(journal).any(matters)
}

/// How the thing that stopped the march came out.
fn upshot(ui: &mut Ui, journal: &[Entry]) {
    let since = lately(journal).take_while(|entry| !matches!(entry.event, Event::Chose { .. }));
    let since = since.filter(|entry| !matches!(entry.event, Event::Rolled { .. }));
    let mut told: Vec<_> = since.map(Entry::prose).filter(|prose| !prose.body.is_empty()).take(3).collect();
    told.reverse();
    for prose in told {
        widgets::glossed(ui, text(prose.body, 12.5, theme::tone(prose.tone)));
    }
}

pub fn show(
    ui: &Ui,
    known: &Known,
    question: &Question,
    journal: &[Entry],
    (map, party): (Rect, Pos2),
    requests: &mut Requests,
) {
    let corner = if party.x > map.center().x + 40.0 { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    float(ui, "question", corner, map, |ui| {
        ui.set_width(if question.topic == Topic::GoOn { 270.0 } else { 350.0 });
        ui.label(heading(&*question.title, 17.0).color(GOLD));
        let tallest = map.height() - 110.0;
        ScrollArea::vertical()
            .max_height(tallest)
            .min_scrolled_height(tallest)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                if let Some(band) = &known.meeting {
                    ui.horizontal_wrapped(|ui| {
                        for sheet in band.opponents.iter().filter_map(|key| known.rules.opponents.get(key)) {
                            widgets::picture(ui, &crate::art::portrait(sheet, true), 44.0)
                                .on_hover_text(format!("{}. {}", sheet.name, sheet.about));
                        }
                    });
                }
                if let Some(story) = story(known, question, journal) {
                    ui.label(text(story, 13.5, CREAM));
                }
                if let Some(outlook) = known.meeting_outlook() {
                    widgets::glossed(ui, muted(outlook));
                }
                let ahead = known.forecast_ahead().filter(|_| question.topic == Topic::GoOn);
                if ahead.is_some() {
                    upshot(ui, journal);
                }
                for (index, answer) in question.answers.iter().enumerate() {
                    let (order, onward) = (Order::Choose(index + 1), ahead.as_ref().filter(|_| index == 0));
                    let allowed = known.allows(&order);
                    let shown =
                        offer(ui, &format!("{}  {}", index + 1, answer.label()), allowed.is_ok(), |ui| {
                            match onward {
                                Some(ahead) => rest_of_march(ui, known, ahead),
                                None if ahead.is_some() => {
                                    if let Some(site) = known.atlas.site(known.hex) {
                                        ui.label(muted(format!("At {}.", words::mention(&site.name))));
                                    }
                                }
                                None => stakes(ui, known, answer),
                            }
                            if let Err(why) = &allowed {
                                ui.label(warning(&words::sentence(&why.to_string())));
                            }
                        });
                    let keyed = number_key(index).is_some_and(|key| pressed(ui, key));
                    if allowed.is_ok() && (shown.clicked() || keyed) {
                        requests.give(order);
                    }
                }
            });
        if ui.link(text("The rule ›", 11.5, BLUE)).clicked() {
            requests.show(Dialog::rule(&question.rule));
        }
    });
}

fn rest_of_march(ui: &mut Ui, known: &Known, ahead: &Forecast) {
    let hexes = ahead.hexes();
    if let Some(&end) = hexes.last() {
        ui.label(muted(format!("{} more, to {}.", words::count(hexes.len(), "hex"), known.place_name(end))));
    }
    if known.march.course.as_ref().is_some_and(|course| course.veered.is_some()) {
        ui.label(warning("That is not the way that was meant."));
    }
    known.march_notes(ahead).warnings.iter().for_each(|line| _ = ui.label(widgets::warning(line)));
}

fn stakes(ui: &mut Ui, known: &Known, answer: &Answer) {
    let stakes = known.stakes(&answer.scene, &answer.who);
    if !stakes.sure.is_empty() {
        widgets::glossed(ui, muted(words::sentence(&stakes.sure.join(", "))));
    }
    if let Some(check) = &stakes.check {
        let odds: Vec<_> =
            stakes.odds.iter().map(|(who, _, chance)| format!("{who}\u{a0}{chance}")).collect();
        ui.label(heading(odds.join(" · "), 12.5).color(GOLD));
        let how = if let [(_, test, _)] = &stakes.odds[..] { format!(": {test}") } else { String::new() };
        widgets::glossed(ui, muted(format!("{check}{how}")).size(11.0));
        for (name, told, colour) in [("Pass", &stakes.pass, GREEN), ("Fail", &stakes.fail, RED)] {
            let told = if told.is_empty() { "nothing".into() } else { told.join(", ") };
            widgets::glossed(ui, text(format!("{name}: {told}"), 12.0, colour));
        }
    }
    stakes.warning().into_iter().for_each(|line| _ = ui.label(warning(&line)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::{Recipe, Source},
        rules::{Dice, Expedition, Game},
    };

    /// A party two hexes from its goal, stopped after the first by something harmless.
    fn interrupted(more: &str) -> Result<Game, Box<dyn std::error::Error>> {
        let level = format!(
            "start = '0101'\nmap = {{ terrain = 'qqq', charted = ['0101 0301'] }}\n{more}
            rules.biomes.quiet = {{ title = 'Quiet', symbol = 'q', density = 2, colour = '#888888', art = 'plains' }}
            rules.complications.lark = {{ title = 'A lark', kind = 'find', tables = ['quiet'], text = 'It sings.' }}"
        );
        let mut game = Game::default();
        let mut recipe = Recipe::of(Source::new("level", &level));
        for id in recipe.load(game.manifest())?.content.complications.keys().filter(|id| &***id != "lark") {
            recipe = recipe.with(&format!("complications.{id}.weight=0"));
        }
        let scenario = recipe.load(game.manifest())?;
        game.begin(&scenario, 1);
        game.resource_mut::<Dice>().of("complication.roll").force_dice(&[1]);
        game.submit("march 0201 0301".parse()?)?;
        assert!(may_go_on(game.known()));
        Ok(game)
    }

    #[test]
    fn a_march_goes_on_unasked_but_not_past_a_new_site() -> Result<(), Box<dyn std::error::Error>> {
        let goes_on = |game: Game| all_is_well(game.known(), game.journal());
        assert!(goes_on(interrupted("")?));
        assert!(!goes_on(interrupted("sites = [{ name = 'Pit', hex = '0201', kind = 'ruin' }]")?));
        Ok(())
    }
}
