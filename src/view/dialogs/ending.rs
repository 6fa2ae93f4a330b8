//! The end of an expedition: how it went, and what nobody knew.

use bevy_egui::egui::{self, Align2, Frame, ScrollArea, Ui, vec2};

use super::Dialog;
use crate::{
    art,
    journey::{Record, inquest},
    rules::{
        Entry, Event, Known,
        goal::{Outcome, Score},
        journal::words::count,
        party::Fate,
        travel::Enter,
    },
    view::{
        Request, Requests, Screen, journal,
        theme::{self, CREAM, GOLD, RED},
        widgets::{backdrop, caption, figure, floating, gold, heading, muted, picture, text},
    },
};

pub fn show(ui: &Ui, known: &Known, record: &Record, journal: &[Entry], requests: &mut Requests) {
    let Some(last) = journal.iter().rev().find(|entry| matches!(entry.event, Event::Ended { .. })) else {
        return;
    };
    let won = matches!(last.event, Event::Ended { outcome: Outcome::Won, .. });
    let (id, whole) = (egui::Id::new("ending"), ui.ctx().content_rect());
    let area = egui::Modal::default_area(id).anchor(Align2::LEFT_TOP, [0.0, 0.0]);
    let shown = egui::Modal::new(id).area(area).frame(Frame::NONE).show(ui.ctx(), |ui| {
        backdrop(ui, if won { "scenes/won" } else { "scenes/lost" }, whole);
        ui.set_min_size(whole.size());
        let place = egui::Rect::from_min_size(
            whole.min + vec2(whole.width() * 0.46 - 270.0, 40.0),
            vec2(540.0, whole.height() - 80.0),
        );
        ui.scope_builder(egui::UiBuilder::new().max_rect(place), |ui| {
            floating().inner_margin(22).show(ui, |ui| {
                let prose = last.prose();
                ui.label(heading(prose.heading.unwrap_or_default(), 28.0).color(if won {
                    GOLD
                } else {
                    RED
                }));
                ui.label(text(prose.body, 15.0, CREAM));
                let marked = if known.refereed { " · the referee's view was used" } else { "" };
                ui.label(muted(format!("{} · seed {}{marked}", known.level, record.outset.seed)));
                ui.add_space(6.0);
                tally(ui, known, journal);
                ScrollArea::vertical()
                    .max_height(place.height() - 325.0)
                    .show(ui, |ui| fates(ui, known, journal));
                ui.add_space(8.0);
                actions(ui, record, requests);
            });
        });
        let causes = known.ending.map_or_default(|ending| inquest(journal, ending));
        if !causes.is_empty() {
            let beside =
                egui::Rect::from_min_size(place.right_top() + vec2(14.0, 0.0), vec2(340.0, place.height()));
            ui.scope_builder(egui::UiBuilder::new().max_rect(beside), |ui| {
                floating().inner_margin(18).show(ui, |ui| setbacks(ui, &causes))
            });
        }
    });
    if shown.should_close() {
        requests.show(Dialog::None);
    }
}

fn setbacks(ui: &mut Ui, causes: &[&Entry]) {
    ui.label(heading("What led to it", 18.0));
    ScrollArea::vertical().id_salt("setbacks").auto_shrink([false, true]).show(ui, |ui| {
        for day in causes.chunk_by(|a, b| a.clock.day() == b.clock.day()) {
            caption(ui, &format!("Day {}", day[0].clock.day()));
            for entry in day {
                journal::show_entry(ui, entry, &entry.prose());
            }
        }
    });
}

fn tally(ui: &mut Ui, known: &Known, journal: &[Entry]) {
    let times =
        |wanted: fn(&Event) -> bool| journal.iter().map(|entry| i32::from(wanted(&entry.event))).sum::<i32>();
    let figures = [
        ("Days", known.clock.now.day()),
        ("Miles", times(|event| matches!(event, Event::Entered { .. })) * known.rule::<Enter>().miles),
        ("Strayings", times(|event| matches!(event, Event::Veered { .. }))),
        ("Injuries", times(|event| matches!(event, Event::Injured { .. }))),
        ("Towers lit", known.atlas.towers_lit()),
    ];
    ui.horizontal(|ui| {
        for (name, number) in figures {
            figure(ui, 92.0, [name, &number.to_string(), ""], CREAM);
        }
    });
    let (score, parts) = known.score();
    let parts: Vec<_> =
        parts.iter().filter(|part| part.1 != 0).map(|(name, points)| format!("{name} {points}")).collect();
    let percent = Some(known.rule::<Score>().percent)
        .filter(|&percent| percent != 100)
        .map(|percent| format!(" · at {percent}%"));
    ui.add_space(-14.0);
    ui.label(heading(format!("Score {score}"), 22.0).color(GOLD));
    ui.label(muted(parts.join(" · ") + &percent.unwrap_or_default()));
    ui.add_space(6.0);
}

fn fates(ui: &mut Ui, known: &Known, journal: &[Entry]) {
    // The secrets are told in the order in which the party lists everyone.
    let mut secrets = journal.iter().filter(|entry| matches!(entry.event, Event::Revealed { .. }));
    let mut told: Vec<_> = known.everyone().map(|who| (who, secrets.next())).collect();
    told.sort_by_key(|(who, _)| who.beast);
    for (who, secret) in told {
        let fate =
            match (known.departed.iter().find(|gone| gone.character.id == who.id), known.member(who.id)) {
                (Some(gone), _) if gone.fate == Fate::Parted => format!("left on day {}", gone.day),
                (Some(gone), _) if gone.fate == Fate::Taken => {
                    format!("went into the Shadow on day {}", gone.day)
                }
                (Some(gone), _) => format!("died on day {}", gone.day),
                (None, Some(member)) if !member.is_able() => "fell".into(),
                (None, Some(member)) if !member.injuries.is_empty() => {
                    format!("carries {}", count(member.injuries.len(), "injury"))
                }
                (None, _) => "still standing".into(),
            };
        ui.horizontal(|ui| {
            picture(ui, &art::portrait(&who.sheet, who.beast), 44.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(|ui| (ui.label(heading(&*who.name, 14.0)), ui.label(muted(fate))));
                if let Some(prose) = secret.map(Entry::prose) {
                    ui.label(text(prose.body, 12.0, theme::tone(prose.tone)));
                }
            });
        });
    }
}

fn actions(ui: &mut Ui, record: &Record, requests: &mut Requests) {
    ui.horizontal(|ui| {
        if gold(ui, "Watch the journey", "", vec2(190.0, 36.0)).clicked() {
            requests.push(Request::Go(Screen::Viewer));
        }
        let again = crate::content::Recipe { shipped: None, ..record.files().clone() };
        let others = [
            ("Play again", Request::SetOut(again, None)),
            ("See the map", Request::Referee(true)),
            ("Title", Request::Go(Screen::Title)),
        ];
        for (label, request) in others {
            if ui.add(egui::Button::new(label).min_size(vec2(0.0, 36.0))).clicked() {
                requests.push(request);
            }
        }
    });
}
