//! One hint at a time, each shown when it first applies and gone once it has been acted on.

use bevy_egui::egui::{Align2, Button, Id, Key, Rect, Ui};

use super::Plan;
use crate::{
    content::{Shade, Task},
    rules::{Known, Order, Topic, stamina::Hunger},
    view::{
        dialogs::{Notice, needs_care},
        settings::Settings,
        theme::{CREAM, GOLD},
        widgets::{float, heading, muted, pressed, text},
    },
};

struct Hint {
    title: &'static str,
    text: &'static str,
    applies: fn(&Known, &Plan) -> bool,
}

fn is_free(known: &Known) -> bool {
    known.question.is_none()
}

/// The most pressing first.
const HINTS: [Hint; 13] = [
    Hint {
        title: "A fight",
        text: "Click an enemy to strike it, or a space to move. Point first to see the odds. The gold button takes a sensible action, and Resolve for me takes them all.",
        applies: |known, _| known.fight.is_some(),
    },
    Hint {
        title: "A choice",
        text: "Each answer shows what it costs and its exact odds. Point at any term to see what it means.",
        applies: |known, _| {
            known.fight.is_none() && known.question.as_ref().is_some_and(|asked| asked.topic == Topic::Choice)
        },
    },
    Hint {
        title: "Pick a hex",
        text: "The top bar has the goal and the time left. Click a hex two or three away, towards the goal. Or click the goal, or its signpost, for a route of several days.",
        applies: |known, plan| is_free(known) && plan.is_empty() && known.march.today.hexes == 0,
    },
    Hint {
        title: "Look, then March",
        text: "The panel below shows what the day will take, and each card on the left shows the Stamina that will remain. If it suits you, March.",
        applies: |known, plan| is_free(known) && plan.is_for_today(known),
    },
    Hint {
        title: "Light it",
        text: "This is what the party came for. Rekindle the Tower.",
        applies: |known, _| known.allows(&Order::Rekindle).is_ok(),
    },
    Hint {
        title: "Someone is hurt",
        text: "Treat shows what can be done for each. An injury costs dice until it has been treated and slept on. Only a short rest refills Health: sleep does not.",
        applies: |known, _| is_free(known) && needs_care(known),
    },
    Hint {
        title: "Food is short",
        text: "Whoever goes a day unfed is injured. Click a card to have that member forage on the march, or spend a day on Forage. Dense ground gives most.",
        applies: |known, _| is_free(known) && known.days_of_food() < 2 && known.rules.has::<Hunger>(),
    },
    Hint {
        title: "Make camp",
        text: "Sleep brings back about half of Stamina in the wild, and all of it under a roof. Camp now, or pick another hex and push on.",
        applies: |known, _| is_free(known) && known.march.today.hexes > 0,
    },
    Hint {
        title: "How far to risk",
        text: "Off the chart, each extra hex makes straying likelier. Hexes today, below, shows the odds for each length. A figure on the map is the chance of ending there.",
        applies: |known, plan| {
            is_free(known)
                && plan.is_for_today(known)
                && plan.target().is_some_and(|hex| !known.is_charted(hex))
        },
    },
    Hint {
        title: "In the Shadow",
        text: "Each dawn here tests everyone in secret. Watch their cards for signs, and do not linger.",
        applies: |known, _| is_free(known) && known.atlas.shade(known.hex) != Shade::Clear,
    },
    Hint {
        title: "Tasks and pace",
        text: "Click a card to set that member's task. A tracker, or a pace of stealth, sees trouble first and can go round it.",
        applies: |known, _| is_free(known) && known.clock.woke.day() >= 3,
    },
    Hint {
        title: "Idle hands",
        text: "Someone has no task, and eats like the rest. Click their card to have them forage, track or gather herbs.",
        applies: |known, _| is_free(known) && known.able().any(|who| super::party::is_idle(known, who)),
    },
    Hint {
        title: "Food to spare",
        text: "A forager can gather herbs instead, which make medicine, or track. Click their card. Towns buy food.",
        applies: |known, _| {
            is_free(known)
                && known.days_of_food() >= 9
                && known.able().any(|who| who.duty.task == Task::Forage)
        },
    },
];

pub fn show(ui: &Ui, known: &Known, plan: &Plan, settings: &mut Settings, notice: &Notice, map: Rect) {
    // A notice would cover the hint, and F4 is for the notice first.
    if !settings.hints || known.ending.is_some() || !notice.text.is_empty() {
        return;
    }
    let (id, applies) = (Id::new("hint"), |hint: &&Hint| !known.busy && (hint.applies)(known, plan));
    let last = ui.data(|data| data.get_temp::<usize>(id)).and_then(|index| HINTS.get(index));
    if let Some(done) = last.filter(|hint| !applies(hint)) {
        settings.learned.insert(done.title.into());
    }
    let shown = HINTS.iter().position(|hint| !settings.learned.contains(hint.title) && applies(&hint));
    ui.data_mut(|data| data.insert_temp(id, shown.unwrap_or(usize::MAX)));
    let Some(hint) = shown.map(|index| &HINTS[index]) else { return };
    let corner = match () {
        // In a fight, the opponents come on from the left.
        () if known.fight.is_some() => Align2::RIGHT_BOTTOM,
        () if is_free(known) && plan.bearing(known).y < 0.0 => Align2::LEFT_BOTTOM,
        () => Align2::LEFT_TOP,
    };
    float(ui, "hint", corner, map, |ui| {
        ui.set_width(270.0);
        ui.label(heading(hint.title, 14.5).color(GOLD));
        ui.label(text(hint.text, 12.5, CREAM));
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = 3.0;
            if ui.button("Got it (F4)").clicked() || pressed(ui, Key::F4) {
                settings.learned.insert(hint.title.into());
            }
            settings.hints =
                !ui.add(Button::new(muted("No more hints")).frame_when_inactive(false)).clicked();
        });
    });
}
