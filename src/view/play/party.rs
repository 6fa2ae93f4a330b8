//! The party's cards.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Label, Margin, Rect, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, pos2,
    vec2,
};

use super::plan::Proposal;
use crate::{
    art,
    content::Task,
    rules::{
        Known, Order,
        journal::words::{self, count},
        party::{Down, Member},
        referee::Secrets,
        travel::Toll,
    },
    view::{
        Requests,
        dialogs::Dialog,
        theme::{BLUE, CARD, CREAM, EDGE, GOLD, GREEN, MUTED, RED, VIOLET, plain},
        widgets::{bar, card, define, float_of, glossed, heading, number_key, paint_picture, pressed, text},
    },
};

/// The days for which a hint of corruption stays on a card.
const HINT_DAYS: i32 = 3;

/// Shows the cards, and returns the room left for the minimap.
pub fn panel(
    ui: &mut Ui,
    known: &Known,
    secrets: Option<&Secrets>,
    shown: Option<&Proposal>,
    requests: &mut Requests,
) -> Rect {
    let whole = ui.available_rect_before_wrap();
    let height = if known.fight.is_some() { 0.0 } else { (whole.height() * 0.2).min(190.0) };
    let small_map = whole.with_min_y(whole.max.y - height);
    // A larger party's cards leave lasting traits to the sheets, and then are drawn closer.
    let lines = float_of(known.members.iter().map(|who| ailments(known, who).len()).sum::<usize>());
    let fit = |person: f32, beast: f32| {
        known.members.iter().map(|who| if who.beast { beast } else { person }).sum::<f32>() + 15.0 * lines
            <= whole.height() - height
    };
    let (whole_cards, roomy) = (fit(140.0, 80.0), fit(119.0, 76.0));
    ScrollArea::vertical().max_height(small_map.min.y - whole.min.y - 8.0).auto_shrink(false).show(
        ui,
        |ui| {
            for (index, who) in known.people().chain(known.members.iter().filter(|who| who.beast)).enumerate()
            {
                let tolls =
                    shown.and_then(|proposal| proposal.forecast.as_ref()).map(|forecast| &forecast.tolls);
                let toll = tolls.and_then(|tolls| tolls.iter().find(|toll| toll.who == who.id));
                let mut told = ailments(known, who);
                told.extend(traits(who).filter(|_| whole_cards));
                if let Some(ranks) = secrets.and_then(|secrets| secrets.ranks.get(&who.id)) {
                    told.push((
                        format!("Secret: {}, level {}", count(ranks.0, "rank"), ranks.level(&known.rules)),
                        VIOLET,
                    ));
                }
                let scope = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                    show_card(ui, known, who, toll, told, roomy);
                });
                let keyed = known.question.is_none()
                    && known.fight.is_none()
                    && number_key(index).is_some_and(|key| pressed(ui, key));
                if scope.response.on_hover_cursor(CursorIcon::PointingHand).clicked() || keyed {
                    requests.show(Dialog::Member(who.id));
                }
            }
        },
    );
    small_map
}

/// What ails a member, marks them or wards them.
pub fn conditions(known: &Known, who: &Member) -> Vec<(String, Color32)> {
    let ward = warded_until(known, who).map(|day| (format!("Warded until day {day}"), GREEN));
    ailments(known, who).into_iter().chain(ward).collect()
}

/// The day on which a Tower's ward on a member runs out.
pub fn warded_until(known: &Known, who: &Member) -> Option<i32> {
    (known.clock.now < who.signs.immune_until).then(|| who.signs.immune_until.day())
}

/// What ails a member, or marks them. A ward falls on the whole party, and is shown once, on the map.
fn ailments(known: &Known, who: &Member) -> Vec<(String, Color32)> {
    let down = who.down.map(|why| match why {
        Down::Stunned => "Down: needs helping up".into(),
        Down::Injured(talent) => format!("Down: {} has given out", talent.title()),
        Down::Exhausted => "Down: exhausted".into(),
    });
    let dying = known.last_dawn_of(who).map(|day| format!("Dies at dawn on day {day}, untreated"));
    let mut told: Vec<_> = down.into_iter().chain(dying).map(|words| (words, RED)).collect();
    told.extend(who.injuries.iter().map(|injury| match injury.rested {
        Some(_) => (format!("{}: treated", injury.name), MUTED),
        None => (format!("{} ({})", injury.name, injury.talent.title()), RED),
    }));
    let signs = &who.signs;
    let hint = signs.hint.as_ref().filter(|(_, day)| known.clock.now.day() < day + HINT_DAYS);
    let others = [
        (who.health.lethal > 0, format!("LETHAL {} of {}", who.health.lethal, who.most.lethal), RED),
        (who.health.shadow_wound, "Shadow wound: treat it today".into(), VIOLET),
        (who.exhaustion.0 > 0, format!("Exhaustion {}", who.exhaustion.0), GOLD),
        (!who.meals.fed, "Hungry".into(), GOLD),
        (
            signs.exposed,
            if signs.mutated {
                "Mutated"
            } else if signs.marked {
                "Marked by the Shadow"
            } else {
                "Corrupted"
            }
            .into(),
            VIOLET,
        ),
        (hint.is_some(), hint.map_or_default(|(title, _)| title.to_string()), VIOLET),
    ];
    told.extend(others.into_iter().filter(|(so, ..)| *so).map(|(_, words, colour)| (words, colour)));
    told.extend(who.sustained.spells.iter().map(|spell| (format!("Keeps up {}", spell.title()), VIOLET)));
    told
}

/// A member's lasting traits.
pub fn traits(who: &Member) -> impl Iterator<Item = (String, Color32)> {
    who.quirks().map(|quirk| (words::quirk(quirk), BLUE))
}

/// Whether a person has no task, and does not navigate for want of anyone else.
pub fn is_idle(known: &Known, who: &Member) -> bool {
    !who.beast
        && who.duty.task == Task::None
        && known.navigator().is_none_or(|navigator| navigator.id != who.id)
}

fn role(known: &Known, who: &Member) -> String {
    // In a fight a rider may be out of the saddle.
    let rider = match known.skirmish() {
        Some(fight) => fight.rider(who.id).map(|rider| rider.body),
        None => known.people().find(|person| person.duty.mount == Some(who.id)),
    };
    let task =
        if who.duty.task == Task::None && !is_idle(known, who) { Task::Navigate } else { who.duty.task };
    let parts = [
        (!who.beast).then(|| known.preview(&Order::Task(who.handle.clone(), task)).label),
        known.able().next().filter(|leader| leader.id == who.id).map(|_| "leads".into()),
        who.sheet.casts_light().then(|| "Light caster".into()),
        who.beast.then(|| match (rider, who.duty.keeper.and_then(|keeper| known.member(keeper))) {
            (Some(rider), _) => format!("bears {}", rider.name),
            (None, Some(keeper)) => format!("{}'s cryture", keeper.name),
            (None, None) => format!("carries {} lb", known.capacity(who)),
        }),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn show_card(
    ui: &mut Ui,
    known: &Known,
    who: &Member,
    toll: Option<&Toll>,
    told: Vec<(String, Color32)>,
    roomy: bool,
) {
    let lit = ui.response().hovered() || ui.response().has_focus();
    let frame = card().stroke(Stroke::new(1.0, if lit { GOLD } else { CARD }));
    frame.inner_margin(Margin::symmetric(10, if roomy { 8 } else { 3 })).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = if roomy { 2.0 } else { 0.0 };
        ui.horizontal(|ui| {
            let size = match (roomy, who.beast) {
                (false, _) => 26.0,
                (true, true) => 34.0,
                (true, false) => 44.0,
            };
            let (face, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
            let tint = if who.is_able() { Color32::WHITE } else { Color32::from_gray(110) };
            paint_picture(ui.painter(), &art::portrait(&who.sheet, who.beast), face, tint);
            let name = |ui: &mut Ui| {
                ui.add(Label::new(heading(&*who.name, if roomy { 15.0 } else { 13.5 })).truncate());
                let colour = if is_idle(known, who) { GOLD } else { MUTED };
                ui.add(
                    Label::new(text(role(known, who), if roomy { 11.5 } else { 10.5 }, colour)).truncate(),
                );
            };
            if roomy {
                ui.vertical(|ui| (ui.add_space((size - 36.0).max(0.0) / 2.0), name(ui)));
            } else {
                name(ui);
            }
        });
        let health = gauge(ui, "Health", &format!("{}/{}", who.health.now, who.most.health), CREAM);
        bar(ui.painter(), health.shrink2(vec2(0.0, 3.0)), who.health.now, who.most.health, RED);
        if !who.beast {
            let (now, after) = (who.stamina.now, toll.map_or(who.stamina.now, |toll| toll.stamina));
            let (words, colour) = match toll {
                Some(toll) if toll.injuries > 0 => (format!("{now}→⚠"), RED),
                Some(_) => (format!("{now}→{after}"), GOLD),
                None => (format!("{now}/{}", who.most.stamina), CREAM),
            };
            let place = gauge(ui, "Stamina", &words, colour);
            pips(ui, place, [after, now, who.most.stamina], GREEN, 16);
            let place = gauge(ui, "Mana", &format!("{}/{}", who.mana.0, who.most.mana), CREAM);
            pips(ui, place, [who.mana.0, who.mana.0, who.most.mana], BLUE, 4);
        }
        for (words, colour) in told {
            glossed(ui, text(words, 11.0, colour));
        }
    });
}

/// A row with a name and a figure. Returns the room between them.
fn gauge(ui: &mut Ui, name: &str, figure: &str, colour: Color32) -> Rect {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
    response.on_hover_ui(|ui| define(ui, name));
    ui.painter().text(row.left_center(), Align2::LEFT_CENTER, name, plain(11.0), MUTED);
    ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, figure, plain(11.0), colour);
    Rect::from_x_y_ranges(row.min.x + 54.0..=row.max.x - 42.0, row.y_range())
}

/// Pips with this many corners: filled for what will be left, ringed for what will be spent, faint for what is gone.
fn pips(ui: &Ui, place: Rect, [after, now, most]: [i32; 3], colour: Color32, corners: u8) {
    let step = (place.width() / float_of(most.max(1))).min(15.5);
    for index in 0..most {
        let centre = pos2(place.min.x + step * (float_of(index) + 0.5), place.center().y);
        let turn = |corner| {
            bevy_egui::egui::Vec2::angled(f32::from(corner) * std::f32::consts::TAU / f32::from(corners))
        };
        let points = (0..corners).map(|corner| centre + turn(corner) * step * 0.36).collect();
        let (fill, edge) = match () {
            () if index < after => (colour, Stroke::new(1.2, colour)),
            () if index < now => (Color32::TRANSPARENT, Stroke::new(1.8, colour)),
            () => (Color32::TRANSPARENT, Stroke::new(1.0, EDGE)),
        };
        ui.painter().add(Shape::convex_polygon(points, fill, edge));
    }
}
