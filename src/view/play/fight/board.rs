//! What is drawn on the board: rocks, reach, the fighters, and the latest roll.

use bevy_egui::egui::{
    Align2, Area, Color32, Id, Order, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2,
};

use super::Intent;
use crate::{
    art,
    content::{HexId, Passive, Shade},
    rules::{
        Entry, Event,
        combat::{Action, BOARD, Beat, Combatant, Skirmish, Team, Turn},
    },
    view::{
        map::Sheet,
        theme::{self, BLUE, CREAM, GOLD, INK, PANEL, RED, VIOLET, bold, wash},
        widgets::{bar, floating, heading, muted, paint_picture, text, tumbling},
    },
};

const BLOOD: Color32 = Color32::from_rgb(0x9c, 0x2b, 0x22);

fn fill(sheet: &Sheet, space: HexId, share: f32, colour: Color32, edge: Stroke) {
    sheet.painter.add(Shape::convex_polygon(sheet.corners(space, share).into(), colour, edge));
}

/// A few words on a dark plate.
fn tag(painter: &Painter, at: Pos2, words: &str, size: f32, colour: Color32) {
    let galley = painter.layout_no_wrap(words.into(), bold(size), colour);
    let rect = Rect::from_center_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, PANEL);
    painter.galley(rect.min, galley, colour);
}

pub fn ground(sheet: &Sheet, fight: Skirmish) {
    let gloom = match () {
        () if fight.clock.camped => wash(super::super::NIGHT, 0.3),
        () if fight.atlas.shade(fight.hex) != Shade::Clear => wash(theme::colour(art::ink::SHADOW), 0.2),
        () => Color32::TRANSPARENT,
    };
    for (spaces, drawing, size) in
        [(fight.field.cover, "sites/thicket", 1.1), (fight.field.rocks, "sites/boulder", 1.75)]
    {
        for space in spaces.iter() {
            let place = sheet.centre(space) + vec2(0.0, (1.75 - size) * 0.5 * sheet.radius);
            paint_picture(
                &sheet.painter,
                drawing,
                Rect::from_center_size(place, Vec2::splat(size * sheet.radius)),
                Color32::WHITE,
            );
        }
    }
    BOARD.hexes().for_each(|space| fill(sheet, space, 1.0, gloom, Stroke::NONE));
}

/// Marks each space that a click would go to: plainly if it is a Combat Move away, and with a sign if going provokes.
pub fn reach(sheet: &Sheet, turn: Turn, intent: Intent) {
    for space in turn.free().iter() {
        let Some(action) = intent.on(turn, space, false).filter(|&action| turn.allows(action).is_ok()) else {
            continue;
        };
        if matches!(action, Action::Go(crate::rules::combat::Gait::Dash, _)) {
            sheet.painter.circle_filled(sheet.centre(space), 3.0, wash(INK, 0.6));
            continue;
        }

        fill(
            sheet,
            space,
            0.9,
            Color32::from_white_alpha(34),
            Stroke::new(1.5, Color32::from_white_alpha(200)),
        );
        if turn.provoked(action).next().is_some() {
            let at = sheet.centre(space) - vec2(0.0, sheet.radius * 0.5);
            sheet.painter.text(at, Align2::CENTER_CENTER, "⚠", bold(sheet.radius * 0.36), BLOOD);
        }
    }
}

/// Draws where an action would take its fighter, and who would strike at them for it.
pub fn intention(sheet: &Sheet, turn: Turn, action: Action) {
    let from = sheet.centre(turn.who.space);
    if let Some(space) = turn.destination(action) {
        let to = sheet.centre(space);
        let start = from + (to - from).normalized() * sheet.radius * 0.75;
        sheet.painter.extend(Shape::dashed_line(&[start, to], Stroke::new(3.0, INK), 8.0, 5.0));
        sheet.painter.circle(to, 6.0, CREAM, Stroke::new(2.0, INK));
    }
    turn.provoked(action)
        .for_each(|enemy| fill(sheet, enemy.space, 0.97, Color32::TRANSPARENT, Stroke::new(4.0, BLOOD)));
}

/// The number that tells one of a kind from the others.
pub fn number(painter: &Painter, who: Combatant, face: Rect) {
    if let Some(number) =
        who.body.name.strip_prefix(&*who.body.sheet.name).filter(|number| !number.is_empty())
    {
        tag(painter, face.lerp_inside([0.88, 0.14]), number.trim(), (face.width() * 0.22).max(9.0), CREAM);
    }
}

/// Draws everyone, riders over their mounts, each sliding to its space in this many seconds.
pub fn fighters(sheet: &Sheet, fight: Skirmish, aiming: Option<(Turn, Intent)>, stride: f32) {
    let (painter, mut everyone) = (&sheet.painter, fight.everyone().collect::<Vec<_>>());
    everyone.sort_by_key(|who| who.mount.is_some());
    let (mut tags, mut pointer) = (Vec::new(), None);
    for who in everyone {
        let (size, lift) = match (who.mount, fight.rider(who.id)) {
            (Some(_), _) => (1.05, vec2(-0.2, -0.33)),
            (_, Some(_)) => (1.15, vec2(0.2, 0.25)),
            _ => (1.45, vec2(0.0, -0.05)),
        };
        let (goal, id) = (sheet.grid.centre(who.space), Id::new((who.id, fight.clock.now.0)));
        let [x, y] = [("x", goal.x + lift.x), ("y", goal.y + lift.y)]
            .map(|(axis, to)| painter.ctx().animate_value_with_time(id.with(axis), to, stride * 0.7));
        let face = Rect::from_center_size(sheet.to_screen([x, y].into()), Vec2::splat(size * sheet.radius));
        let acting = aiming.is_some_and(|(turn, _)| turn.who.id == who.id);
        token(painter, who, face, acting);
        pointer = pointer.or(acting.then(|| face.center_top()));
        let postures = [
            (!who.is_able(), "down"),
            (who.held_by.is_some(), "held"),
            (who.prone, "prone"),
            (who.routed, "fleeing"),
            (who.guard > 0 && !who.body.beast, "on guard"),
        ];
        if let Some((_, word)) = postures.into_iter().find(|(so, _)| *so) {
            tags.push((face.lerp_inside([0.5, 0.78]), word.to_owned(), 9.5, CREAM));
        }
        let low = fight.rider(who.id).is_some();
        let chance = aiming.and_then(|(turn, intent)| {
            let action = intent.on(turn, who.space, low).filter(|&action| turn.allows(action).is_ok())?;
            turn.chance(action)
                .map(|chance| chance.to_string())
                .or_else(|| action.target().map(|_| "•".into()))
        });
        tags.extend(
            chance.map(|chance| {
                (if low { face.right_center() } else { face.center_top() }, chance, 12.0, GOLD)
            }),
        );
    }
    for (at, words, size, colour) in tags {
        tag(painter, at, &words, size, colour);
    }
    if let Some(tip) = pointer {
        let corners = vec![tip, tip + vec2(-9.0, -14.0), tip + vec2(9.0, -14.0)];
        painter.add(Shape::convex_polygon(corners, GOLD, Stroke::new(1.5, INK)));
    }
}

/// A friend has a plain rim, and an enemy a spiked one.
fn token(painter: &Painter, who: Combatant, face: Rect, acting: bool) {
    let (centre, radius) = (face.center(), face.width() / 2.0);
    if who.team == Team::Foes {
        for turn in 0..12_u8 {
            let way = |by: f32| Vec2::angled((f32::from(turn) + by) * std::f32::consts::TAU / 12.0);
            let spike = vec![
                centre + way(-0.35) * radius,
                centre + way(0.0) * (radius + 7.0),
                centre + way(0.35) * radius,
            ];
            painter.add(Shape::convex_polygon(spike, BLOOD, Stroke::NONE));
        }
    }
    let rim = if acting {
        GOLD
    } else if who.team == Team::Foes {
        BLOOD
    } else {
        CREAM
    };
    painter.circle(centre, radius + if acting { 4.0 } else { 1.5 }, rim, Stroke::new(1.0, INK));
    let tint = Color32::from_gray(if !who.is_able() {
        90
    } else if who.prone {
        170
    } else {
        255
    });
    paint_picture(painter, &art::portrait(&who.body.sheet, who.body.beast), face, tint);
    let health = Rect::from_center_size(pos2(centre.x, face.max.y + 1.0), vec2(radius * 1.5, 5.0));
    painter.rect_filled(health.expand(1.0), 4, INK);
    bar(
        painter,
        health,
        who.body.health.now,
        who.body.most.health,
        if who.team == Team::Foes { RED } else { theme::GREEN },
    );
    number(painter, who, face);
}

/// A fighter's figures, for a tooltip.
pub fn describe(ui: &mut Ui, fight: Skirmish, who: Combatant) {
    let body = who.body;
    ui.add_space(2.0);
    let figures = format!(
        "{}: Health {}/{} · Reactions {} · Speed {}",
        body.name,
        body.health.now,
        body.most.health,
        fight.passive(body, Passive::Reactions),
        fight.speed_of(body)
    );
    ui.label(text(figures, 12.0, if who.is_shadow() { VIOLET } else { CREAM }));
    let postures = fight.postures(who);
    if !postures.is_empty() {
        ui.label(text(postures.join(" · "), 11.5, BLUE));
    }
    if !who.is_member {
        ui.label(muted(&*body.sheet.about).size(11.0));
    }
}

/// Throws the dice of the latest attack, and turns its cards, in a corner of the board.
pub fn latest_roll(ui: &Ui, sheet: &Sheet, journal: &[Entry], stride: f32) {
    let fight = (0..journal.len())
        .rev()
        .take_while(|&index| !matches!(journal[index].event, Event::Skirmish(Beat::Began { .. })));
    let mut rolled = fight.filter(|&index| !journal[index].secret && journal[index].luck().is_some());
    let Some(last) = rolled.next() else { return };
    let attack =
        rolled.next().filter(|&index| journal[last].check.is_none() && journal[index].check.is_some());
    let corner = Rect::from_min_max(
        sheet.rect.left_bottom() - vec2(0.0, 110.0),
        sheet.rect.left_bottom() + vec2(440.0, 0.0),
    );
    if ui.rect_contains_pointer(corner) {
        return;
    }
    let area = Area::new(Id::new("latest roll")).order(Order::Middle).interactable(false).fade_in(false);
    area.pivot(Align2::LEFT_BOTTOM).fixed_pos(sheet.rect.left_bottom() + vec2(6.0, -6.0)).show(
        ui.ctx(),
        |ui| {
            floating().inner_margin(8).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 16.0;
                    for index in attack.into_iter().chain([last]) {
                        let (entry, now) = (&journal[index], ui.input(|input| input.time));
                        let thrown = ui.data_mut(|data| {
                            *data.get_temp_mut_or(Id::new(("thrown", index, entry.clock.0)), now)
                        });
                        let age = std::time::Duration::from_secs_f64((now - thrown).max(0.0)).as_secs_f32();
                        let (progress, prose) =
                            (if stride > 0.0 { (age / (stride * 1.2)).min(1.0) } else { 1.0 }, entry.prose());
                        ui.vertical(|ui| {
                            ui.set_max_width(240.0);
                            let colour = if progress < 1.0 { CREAM } else { theme::tone(prose.tone) };
                            ui.label(heading(prose.heading.unwrap_or(prose.body), 12.0).color(colour));
                            tumbling(ui, entry, progress);
                        });
                        if progress < 1.0 {
                            ui.ctx().request_repaint();
                        }
                    }
                });
            });
        },
    );
}
