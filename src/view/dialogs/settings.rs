//! The settings dialog.

use bevy_egui::egui::{Event, Grid, Key, Ui};

use super::{frame, scrolled};
use crate::view::{
    Requests,
    session::Tempo,
    settings::Settings,
    widgets::{bound, caption, choice, muted, pick},
};

/// Each shortcut that can be replaced, by its usual key.
const SHORTCUTS: [(Key, &str); 24] = [
    (Key::Space, "The gold action"),
    (Key::Home, "Find the party"),
    (Key::Q, "North-west"),
    (Key::W, "North"),
    (Key::E, "North-east"),
    (Key::A, "South-west"),
    (Key::S, "South"),
    (Key::D, "South-east"),
    (Key::Comma, "A shorter march"),
    (Key::Period, "A longer march"),
    (Key::P, "Pace"),
    (Key::G, "Gallop, struggle"),
    (Key::C, "Camp"),
    (Key::F, "Forage, flee"),
    (Key::X, "Search"),
    (Key::T, "Treat"),
    (Key::I, "Stores"),
    (Key::M, "Market"),
    (Key::H, "Hold"),
    (Key::U, "Stand up"),
    (Key::N, "The goal, reins"),
    (Key::V, "Visit, resolve"),
    (Key::J, "Journey"),
    (Key::R, "Rules"),
];

/// The keys that keep their own meaning.
fn is_reserved(key: Key) -> bool {
    let own = [Key::Escape, Key::Tab, Key::Enter, Key::L, Key::B, Key::O, Key::Plus, Key::Minus, Key::Equals];
    let name = key.name();
    own.contains(&key)
        || ["Up", "Down", "Left", "Right", "F1", "F4", "F5", "F10"].contains(&name)
        || name.parse::<u8>().is_ok()
}

pub fn show(ui: &Ui, settings: &mut Settings, waiting: &mut Option<Key>, requests: &mut Requests) {
    let typed = ui.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None }
        })
    });
    if let (Some(usual), Some(key)) = (*waiting, typed.filter(|&key| !is_reserved(key))) {
        // Whatever had that key takes the one that this gives up.
        let other = SHORTCUTS.iter().map(|&(other, _)| other).find(|&other| bound(ui, other) == key);
        for (usual, own) in other.map(|other| (other, bound(ui, usual))).into_iter().chain([(usual, key)]) {
            settings.keys.insert(usual.name().into(), own.name().into());
        }
        settings.keys.retain(|usual, own| usual != own);
        ui.input_mut(|input| input.events.clear());
        *waiting = None;
    }
    frame(ui, "Settings", 560.0, requests, |ui, _| {
        scrolled(ui, |ui| {
            row(
                ui,
                "Size of panels",
                [(75, "Smallest"), (88, "Smaller"), (100, "Usual"), (112, "Larger"), (130, "Largest")],
                &mut settings.scale,
            );
            row(
                ui,
                "Animation",
                [(Tempo::Steady, "Steady"), (Tempo::Quick, "Quick"), (Tempo::Instant, "Instant")],
                &mut settings.tempo,
            );
            row(ui, "Sound", [(0, "Off"), (25, "Quiet"), (60, "Usual"), (100, "Loud")], &mut settings.volume);
            row(
                ui,
                "After a harmless event on the march",
                [(true, "Go on"), (false, "Ask")],
                &mut settings.presses_on,
            );
            let had_hints = settings.hints;
            row(ui, "Hints", [(false, "Off"), (true, "On")], &mut settings.hints);
            if settings.hints && !had_hints {
                settings.learned.clear();
            }
            caption(ui, "Keys: click one, then press another");
            Grid::new("keys").spacing([8.0, 3.0]).show(ui, |ui| {
                ui.spacing_mut().button_padding.y = 2.0;
                for line in SHORTCUTS.chunks(3) {
                    for &(usual, does) in line {
                        let name = if *waiting == Some(usual) { "…" } else { bound(ui, usual).name() };
                        if ui.add_sized([66.0, 22.0], choice(name, *waiting == Some(usual))).clicked() {
                            *waiting = Some(usual);
                        }
                        ui.label(muted(does));
                    }
                    ui.end_row();
                }
            });
            if !settings.keys.is_empty() && ui.button("Back to the usual keys").clicked() {
                settings.keys.clear();
            }
        });
    });
}

fn row<T: PartialEq, const N: usize>(ui: &mut Ui, title: &str, choices: [(T, &str); N], chosen: &mut T) {
    caption(ui, title);
    ui.horizontal(|ui| {
        for (one, label) in choices {
            pick(ui, [100.0, 28.0], label, one, chosen);
        }
    });
}
