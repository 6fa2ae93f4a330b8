//! A fight: the board in place of the map, with the phase clock above it and the actions below.

mod actions;
mod board;
mod clock;

use bevy_egui::egui::{Align2, Area, Key, Panel, Ui};

use super::question;
use crate::{
    content::{HexId, Maneuver, Spell},
    rules::{
        Entry, Order,
        combat::{Action, BOARD, Gait, Skirmish, Turn},
        party::MemberId,
    },
    view::{
        Requests,
        dialogs::Dialog,
        map::{Canvas, Map},
        session::Playback,
        widgets::{self, panel, pressed},
    },
};

/// What a click on the board is to mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Intent {
    /// Whatever fits the space: to attack, charge, move, help or mount.
    #[default]
    Fitting,
    Maneuver(Maneuver),
    Cast(Spell),
    Leap,
    Alight,
}

/// What the player has picked so far in this turn.
#[derive(Default)]
pub struct Command {
    intent: Intent,
    /// The space that the keys have picked.
    cursor: Option<HexId>,
    /// The length of the journal when the turn came.
    since: usize,
}

impl Intent {
    /// The action that it comes to on a space. `low` picks a mount rather than its rider.
    fn on(self, turn: Turn, space: HexId, low: bool) -> Option<Action> {
        let there =
            turn.everyone().filter(|who| who.space == space).min_by_key(|who| who.mount.is_some() == low);
        let actions = match (self, there) {
            (Self::Maneuver(maneuver), Some(at)) => vec![Action::Maneuver(maneuver, at.id)],
            (Self::Cast(spell), Some(at)) => vec![Action::Cast(spell, Some(at.id))],
            (Self::Leap, _) => vec![Action::Go(Gait::Leap, space)],
            (Self::Alight, _) => vec![Action::Alight(space)],
            (Self::Fitting, Some(at)) if at.id == turn.who.id || turn.who.mount == Some(at.id) => Vec::new(),
            (Self::Fitting, Some(at)) if at.team == turn.who.team => {
                [Action::Aid(at.id), Action::Mount(at.id)]
                    .into_iter()
                    .filter(|&action| turn.allows(action).is_ok())
                    .collect()
            }
            (Self::Fitting, Some(at)) if turn.who.range() > 1 => vec![Action::Attack(at.id)],
            (Self::Fitting, Some(at)) => vec![Action::Attack(at.id), Action::Charge(at.id)],
            (Self::Fitting, None) => {
                [Gait::Shift, Gait::Move, Gait::Dash].map(|gait| Action::Go(gait, space)).into()
            }
            (_, None) => Vec::new(),
        };
        // If none is allowed, the last says why.
        actions.iter().find(|&&action| turn.allows(action).is_ok()).or(actions.last()).copied()
    }
}

pub fn show(
    ui: &mut Ui,
    fight: Skirmish,
    journal: &[Entry],
    (command, playback): (&mut Command, &mut Playback),
    canvas: &mut Canvas,
    requests: &mut Requests,
) {
    if command.since != journal.len() {
        *command = Command { since: journal.len(), ..Command::default() };
    }
    let turn = fight.turn().filter(|_| !fight.busy && playback.bot.is_none());
    panel(Panel::bottom("fight"), super::LOWER_PANEL)
        .show(ui, |ui| actions::panel(ui, fight, turn, command, playback, requests));
    let map = canvas.show_field(ui, fight, clock::HEIGHT);
    let stride = playback.tempo.stride();
    board::ground(&map.sheet, fight);
    if let Some(turn) = turn {
        board::reach(&map.sheet, turn, command.intent);
    }
    board::fighters(&map.sheet, fight, turn.map(|turn| (turn, command.intent)), stride);
    clock::show(&map.sheet, fight);
    board::latest_roll(ui, &map.sheet, journal, stride);
    match (turn, &fight.question, fight.field.landing) {
        (Some(turn), ..) => take_turn(ui, &map, turn, command, requests),
        (_, Some(asked), Some(rider)) if !fight.busy => {
            pick_landing(&map, fight, rider, requests);
            let near =
                fight.get(rider).map_or(map.sheet.rect.center(), |rider| map.sheet.centre(rider.space));
            question::show(ui, &fight, asked, &[], (map.sheet.rect, near), requests);
        }
        _ => {}
    }
    if pressed(ui, Key::Escape) || map.response.secondary_clicked() {
        if command.intent == Intent::Fitting && command.cursor.is_none() && !map.response.secondary_clicked()
        {
            requests.show(Dialog::menu());
        }
        (command.intent, command.cursor) = (Intent::Fitting, None);
    }
}

fn pick_landing(map: &Map, fight: Skirmish, rider: MemberId, requests: &mut Requests) {
    for (number, space) in (1..).zip(fight.get(rider).map_or_default(|rider| fight.landings(rider))) {
        map.sheet.badge(space, number);
        requests
            .extend((map.clicked == Some(space)).then(|| crate::view::Request::Give(Order::Choose(number))));
    }
}

fn take_turn(ui: &Ui, map: &Map, turn: Turn, command: &mut Command, requests: &mut Requests) {
    if let Some(side) = map.step {
        let next = BOARD.step(command.cursor.unwrap_or(turn.who.space), side);
        command.cursor = Some(next).filter(|&space| BOARD.contains(space)).or(command.cursor);
    } else if ui.input(|input| input.pointer.is_moving()) {
        command.cursor = None;
    }
    let Some(space) = command.cursor.or(map.clicked).or(map.hovered) else { return };
    let low = match (command.cursor, map.response.hover_pos()) {
        (None, Some(pointer)) => pointer.y > map.sheet.centre(space).y + map.sheet.radius * 0.1,
        _ => ui.input(|input| input.modifiers.shift),
    };
    let action = command.intent.on(turn, space, low);
    let allowed = action.filter(|&action| turn.allows(action).is_ok());
    map.sheet.ring(space, allowed.is_some());
    if let Some(action) = allowed {
        board::intention(&map.sheet, turn, action);
    }
    let there: Vec<_> = turn.everyone().filter(|who| who.space == space).collect();
    if allowed.is_some() || !there.is_empty() {
        // It keeps to a corner, clear of the fighting.
        let corner = if space.col > BOARD.cols / 2 { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        let area = Area::new("fight tip".into())
            .order(bevy_egui::egui::Order::Tooltip)
            .interactable(false)
            .fade_in(false);
        let at =
            corner.pos_in_rect(&map.sheet.rect.with_min_y(map.sheet.rect.min.y + clock::HEIGHT).shrink(6.0));
        area.pivot(corner).fixed_pos(at).show(ui.ctx(), |ui| {
            widgets::floating().inner_margin(9).show(ui, |ui| {
                ui.set_width(300.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                if let Some(action) = action {
                    let preview = turn.preview(action);
                    ui.label(widgets::heading(&preview.label, 13.5));
                    match turn.allows(action) {
                        Ok(()) => widgets::preview(ui, &preview),
                        Err(why) => _ = ui.label(widgets::muted(format!("{why}."))),
                    }
                }
                for &who in &there {
                    board::describe(ui, turn.fight, who);
                }
            })
        });
    }
    if let Some(action) =
        allowed.filter(|_| map.clicked.is_some() || command.cursor.is_some() && pressed(ui, Key::Enter))
    {
        requests.give(turn.order(action));
    }
}
