//! The pieces that every screen is made of.

mod figures;
mod glossary;
mod keys;
mod luck;
mod picture;

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, Context, Frame, Id, Key, Layout, Margin, Panel, Rect, Response,
    RichText, Sense, Stroke, Ui, UiBuilder, Vec2, vec2,
};

pub use figures::{plot, table};
pub use glossary::{define, glossed};
pub use keys::{Bindings, as_bound, bound, has_keys, number_key, pressed};
pub use luck::{die, luck, tumbling};
pub use picture::{backdrop, paint_picture, picture};

use super::{
    Request, Requests,
    theme::{CARD, CREAM, EDGE, GOLD, MUTED, PANEL, RED, WELL, bold, plain},
};
use crate::{
    content::Pace,
    rules::{Known, Order, Preview, journal::words},
};

/// The width of the panel on the left, and of the one on the right.
pub const SIDES: [f32; 2] = [250.0, 290.0];

/// The whole window, to lay panels out in.
pub fn screen(ctx: &Context) -> Ui {
    let builder = UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let ui = Ui::new(ctx.clone(), Id::new("screen"), builder);
    keys::reserve_gold_key(&ui);
    ui
}

/// One of the dark panels around the map.
pub fn panel(panel: Panel, size: f32) -> Panel {
    let frame = Frame::new().fill(PANEL).inner_margin(Margin::same(8));
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(frame)
}

/// The bar along the top: the game's name, what `left` adds after it, and links on the right.
pub fn top_bar(
    ui: &mut Ui,
    links: Vec<(&str, Key, Request)>,
    requests: &mut Requests,
    left: impl FnOnce(&mut Ui, &mut Requests),
) {
    panel(Panel::top("top"), 46.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            let (name, _) = ui.allocate_exact_size(vec2(SIDES[0] - 6.0, 30.0), Sense::hover());
            let mut place = ui.new_child(UiBuilder::new().max_rect(name.translate(vec2(8.0, 0.0))));
            place.label(heading("SIXMILE", 22.0).color(GOLD).extra_letter_spacing(2.5));
            left(ui, requests);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (label, key, request) in links.into_iter().rev() {
                    let link = ui.add(Button::new(text(label, 14.0, MUTED)).frame_when_inactive(false));
                    if link.on_hover_text(bound(ui, key).name()).clicked() || pressed(ui, key) {
                        requests.push(request);
                    }
                }
            });
        });
    });
}

pub fn text(text: impl Into<String>, size: f32, colour: Color32) -> RichText {
    RichText::new(text).font(plain(size)).color(colour)
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size)).color(CREAM)
}

pub fn muted(words: impl Into<String>) -> RichText {
    text(words, 12.0, MUTED)
}

/// A small heading in capitals.
pub fn caption(ui: &mut Ui, words: &str) {
    ui.add_space(3.0);
    ui.label(heading(words.to_uppercase(), 10.5).color(MUTED).extra_letter_spacing(0.8));
}

pub fn warning(words: &str) -> RichText {
    text(format!("⚠ {words}"), 12.0, RED)
}

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(7).inner_margin(Margin::symmetric(10, 8))
}

/// The frame of whatever floats over the map.
pub fn floating() -> Frame {
    let shadow = egui::Shadow { offset: [0, 4], blur: 18, spread: 0, color: Color32::from_black_alpha(110) };
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, EDGE)).corner_radius(8).inner_margin(12).shadow(shadow)
}

/// Something that floats at a point, such as a corner of the map.
pub fn float(ui: &Ui, id: &str, corner: Align2, within: Rect, add: impl FnOnce(&mut Ui)) {
    let at = corner.pos_in_rect(&within.shrink(10.0));
    let area = egui::Area::new(Id::new(id)).pivot(corner).fixed_pos(at).fade_in(false);
    area.show(ui.ctx(), |ui| floating().show(ui, add));
}

/// The one next action.
pub fn gold(ui: &mut Ui, label: &str, hint: &str, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (fill, ink) = match ui.is_enabled() {
        true if response.hovered() || response.has_focus() => (GOLD.lerp_to_gamma(CREAM, 0.3), PANEL),
        true => (GOLD, PANEL),
        false => (CARD, CREAM),
    };
    let lift = vec2(0.0, if hint.is_empty() { 0.0 } else { (size.y * 0.13).min(8.0) });
    let fits = size.x * 1.25 / label.chars().fold(0.0, |letters: f32, _| letters + 1.0);
    let painter = ui.painter();
    painter.rect_filled(rect, 7, fill);
    painter.text(
        rect.center() - lift,
        Align2::CENTER_CENTER,
        label,
        bold((size.y * 0.42).min(fits).min(22.0)),
        ink,
    );
    painter.text(
        rect.center() + lift * 2.2,
        Align2::CENTER_CENTER,
        if hint == "Space" { bound(ui, Key::Space).name() } else { hint },
        plain(11.0),
        ink,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A [`choice`] of a set size, which makes `one` the chosen value when it is clicked.
pub fn pick<T: PartialEq>(ui: &mut Ui, size: [f32; 2], label: &str, one: T, chosen: &mut T) -> Response {
    let button = ui.add_sized(size, choice(label, one == *chosen));
    if button.clicked() {
        *chosen = one;
    }
    button
}

/// One of a few alternatives. The chosen one is light, and bold.
pub fn choice(label: &str, chosen: bool) -> Button<'static> {
    if chosen {
        Button::new(heading(label, 12.0).color(PANEL)).fill(CREAM)
    } else {
        Button::new(text(label, 12.5, CREAM))
    }
}

/// A [`choice`] that may be locked. Faded, a light button cannot be read, so the chosen one is then outlined.
pub fn lockable(label: &str, chosen: bool, locked: bool) -> Button<'static> {
    if chosen && locked {
        Button::new(heading(label, 12.0)).stroke(Stroke::new(1.5, CREAM))
    } else {
        choice(label, chosen)
    }
}

/// The three paces, and the one that was clicked.
pub fn paces(ui: &mut Ui, now: Pace, explain: impl Fn(&mut Ui, Pace)) -> Option<Pace> {
    let row = ui.horizontal(|ui| {
        let mut picked = None;
        for &pace in Pace::ALL {
            let button = ui.add_sized([74.0, 28.0], lockable(&pace.title(), pace == now, !ui.is_enabled()));
            picked = picked.or(with_tip(button, |ui| explain(ui, pace)).clicked().then_some(pace));
        }
        picked
    });
    let next = Pace::ALL[(now as usize + 1) % Pace::ALL.len()];
    row.inner.or(pressed(ui, Key::P).then_some(next))
}

/// A figure, with what it is above and a remark below.
pub fn figure(ui: &mut Ui, width: f32, [name, value, remark]: [&str; 3], colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 60.0), Sense::hover());
    let lines = [
        (0.0, name, plain(11.5), MUTED),
        (17.0, value, bold(19.0), colour),
        (44.0, remark, plain(11.0), MUTED),
    ];
    for (down, words, font, colour) in lines {
        ui.painter().text(rect.min + vec2(0.0, down), Align2::LEFT_TOP, words, font, colour);
    }
    response
}

/// A bar filled to `now` of `most`.
pub fn bar(painter: &egui::Painter, rect: Rect, now: i32, most: i32, colour: Color32) {
    painter.rect_filled(rect, 4, WELL);
    let filled =
        rect.with_max_x(rect.min.x + rect.width() * (float_of(now) / float_of(most.max(1))).min(1.0));
    painter.rect_filled(filled, 4, colour);
}

/// A count as a length.
pub fn float_of(count: impl TryInto<i16>) -> f32 {
    count.try_into().unwrap_or(i16::MAX).into()
}

/// An order's cost and odds.
pub fn preview(ui: &mut Ui, preview: &Preview) {
    for line in &preview.lines {
        glossed(ui, muted(line));
    }
    for line in &preview.warnings {
        glossed(ui, warning(line));
    }
}

/// An order's cost and odds, and why it would be refused.
pub fn explain(ui: &mut Ui, known: &Known, order: &Order) {
    preview(ui, &known.preview(order));
    if let Err(refusal) = known.allows(order) {
        ui.label(text(words::sentence(&refusal.to_string()), 12.0, CREAM));
    }
}

/// A button that gives an order, and explains it when pointed at.
pub fn order_button(
    ui: &mut Ui,
    known: &Known,
    order: Order,
    button: Button,
    requests: &mut Requests,
) -> Response {
    let response = ui.add_enabled(known.allows(&order).is_ok(), button);
    let tip = |ui: &mut Ui| explain(ui, known, &order);
    let response = with_tip(response.on_disabled_hover_ui(tip), tip);
    if response.clicked() {
        // The order may take this button away, and leave the focus on another.
        response.surrender_focus();
        requests.give(order);
    }
    response
}

/// Gives a button a tooltip, which also shows while Tab has picked it.
pub fn with_tip(response: Response, tip: impl FnOnce(&mut Ui)) -> Response {
    if !response.has_focus() {
        return response.on_hover_ui(tip);
    }
    // It stands aside, so as not to hide the next button in a list.
    let mut tooltip = egui::Tooltip::for_widget(&response);
    tooltip.popup = tooltip.popup.align(egui::RectAlign::LEFT_START);
    tooltip.show(tip);
    response
}

/// A whole card as a button: a label, and beneath it what it would cost.
pub fn offer(ui: &mut Ui, label: &str, enabled: bool, details: impl FnOnce(&mut Ui)) -> Response {
    let builder = UiBuilder::new().sense(if enabled { Sense::click() } else { Sense::hover() });
    let scope = ui.scope_builder(builder, |ui| {
        let lit = enabled && (ui.response().hovered() || ui.response().has_focus());
        card().stroke(Stroke::new(1.0, if lit { GOLD } else { CARD })).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(heading(label, 13.5).color(if enabled {
                CREAM
            } else {
                EDGE.lerp_to_gamma(MUTED, 0.5)
            }));
            details(ui);
        });
    });
    if enabled { scope.response.on_hover_cursor(egui::CursorIcon::PointingHand) } else { scope.response }
}

/// An order as a card, with its cost and odds written out. The first nine in a list have number keys.
pub fn order_card(ui: &mut Ui, known: &Known, order: Order, place: Option<usize>, requests: &mut Requests) {
    let (key, allowed) = (place.and_then(number_key), known.allows(&order).is_ok());
    let number = key.map_or_default(|key| format!("{}  ", key.name()));
    let card = offer(ui, &(number + &known.preview(&order).label), allowed, |ui| explain(ui, known, &order));
    if card.clicked() || allowed && key.is_some_and(|key| pressed(ui, key)) {
        requests.give(order);
    }
}
