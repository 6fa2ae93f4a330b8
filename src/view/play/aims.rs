//! Signposts at the edge of the map, to what is out of view: whatever the goal asks for, and places just heard of.

use bevy_egui::egui::{
    Align2, CursorIcon, Id, Key, LayerId, Memory, Order, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};

use super::Plan;
use crate::{
    content::{HexId, Seconds},
    rules::{Entry, Event, Known, journal::words},
    view::{
        map::Map,
        theme::{CREAM, EDGE, GOLD, GREEN, INK, PANEL, bold},
        widgets::{bound, pressed},
    },
};

/// The most that are shown.
const MOST: usize = 4;

/// The places that the party has had word of in the last day, and has yet to visit.
fn rumoured(known: &Known, journal: &[Entry]) -> impl Iterator<Item = HexId> {
    let lately = journal.iter().rev().take_while(|entry| known.clock.now < entry.clock + Seconds::days(1));
    let heard = lately.filter_map(|entry| match entry.event {
        Event::Rumour { heard: Some((_, hex)) } => Some(hex),
        _ => None,
    });
    heard.filter(|&hex| {
        known.ending.is_none() && known.atlas.site(hex).is_some_and(|site| !site.state.visited)
    })
}

/// Returns the place whose signpost was clicked or, on a key, the one after the place now picked.
pub fn show(ui: &Ui, map: &mut Map, known: &Known, journal: &[Entry], plan: &Plan) -> Option<HexId> {
    let sheet = &map.sheet;
    let away = |hex| sheet.grid.distance(known.hex, hex);
    let mut aims = known.aims();
    aims.retain(|&hex| hex != known.hex && known.ending.is_none());
    aims.sort_by_key(|&hex| away(hex));
    let next = aims.iter().position(|&hex| plan.target() == Some(hex)).map_or(0, |picked| picked + 1);
    let mut picked = aims.iter().cycle().nth(next).copied().filter(|_| pressed(ui, Key::N));

    // Each stands clear of the others, and of the panels that float in the map's corners.
    let panels =
        ["hint", "statuses", "site", "question"].map(|name| LayerId::new(Order::Middle, Id::new(name)));
    let shown = |memory: &Memory, layer: &LayerId| {
        memory.area_rect(layer.id).filter(|_| memory.areas().visible_last_frame(layer))
    };
    let mut taken: Vec<_> =
        ui.memory(|memory| panels.iter().filter_map(|layer| shown(memory, layer)).collect());
    let middle = sheet.rect.center();
    let beyond = |hex: &HexId| !sheet.rect.contains(sheet.centre(*hex));
    let covered = |hex: &HexId| taken.iter().any(|panel: &Rect| panel.contains(sheet.centre(*hex)));
    let news = rumoured(known, journal).filter(|hex| !aims.contains(hex) && (beyond(hex) || covered(hex)));
    let goals = aims.iter().copied().filter(beyond).take(MOST).map(|hex| (hex, GOLD));
    for (hex, colour) in goals.chain(news.take(2).map(|hex| (hex, GREEN))).collect::<Vec<_>>() {
        let words = format!("{} · {}", known.place_name(hex), words::count(away(hex), "hex"));
        let galley = sheet.painter.layout_no_wrap(words, bold(11.5), CREAM);
        let (size, way) = (galley.size() + vec2(34.0, 10.0), sheet.centre(hex) - middle);
        let room = (sheet.rect.size() - size) / 2.0 - vec2(8.0, 8.0);
        let wanted = Rect::from_center_size(middle + way * (room / way.abs()).min_elem(), size);
        let along = if (wanted.center().y - middle.y).abs() + 1.0 >= room.y { Vec2::X } else { Vec2::Y };
        // It slides along the edge or, if that is full, away from it.
        let steps = || (0..90_i16).flat_map(|step| [step, -step]).map(|step| 8.0 * f32::from(step));
        let mut places = [along, along.rot90()]
            .into_iter()
            .flat_map(|way| steps().map(move |step| wanted.translate(way * step)));
        let clear = |post: &Rect| {
            sheet.rect.contains_rect(*post) && taken.iter().all(|other| !other.intersects(*post))
        };
        let post = places.find(clear).unwrap_or(wanted);
        taken.push(post);

        let response = ui.interact(post, Id::new(("aim", hex)), Sense::CLICK);
        map.hovered.take_if(|_| response.contains_pointer());
        let edge = Stroke::new(1.0, if response.hovered() { GOLD } else { EDGE });
        sheet.painter.rect(post, 6, PANEL, edge, StrokeKind::Inside);
        let (at, way) =
            (post.left_center() + vec2(14.0, 0.0), (sheet.centre(hex) - post.center()).normalized() * 7.0);
        let arrow = vec![at + way, at - way * 0.8 - way.rot90() * 0.65, at - way * 0.8 + way.rot90() * 0.65];
        sheet.painter.add(Shape::convex_polygon(arrow, colour, Stroke::NONE));
        let corner = Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), post.shrink(7.0)).min;
        sheet.painter.galley(corner, galley, INK);
        let tip = format!("Picks the route there. {} picks the goal.", bound(ui, Key::N).name());
        picked = picked.or(response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(tip)
            .clicked()
            .then_some(hex));
    }
    picked
}
