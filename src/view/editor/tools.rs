//! The editor's tools: the palette, and what each does to the hexes that it is used on.

use std::collections::BTreeSet;

use bevy_egui::egui::{Color32, ScrollArea, Shape, Stroke, Ui};

use super::Editor;
use crate::{
    content::{Id, Ink, Line},
    journey::Chart,
    view::{
        map::Sheet,
        theme::{self, CREAM, EDGE, GOLD, VIOLET},
        widgets::{caption, muted, pick},
    },
};

/// What a click or a drag on the map does.
#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Pick,
    Start,
    Paint(Ink, char),
    Line(Line),
    RubOut(Line),
    Site(Id),
    Trap(Id),
    /// Removes sites and traps.
    Clear,
}

impl Tool {
    /// Whether it follows a drag, rather than leaving that to pan the map.
    pub fn is_dragged(&self) -> bool {
        matches!(self, Self::Paint(..) | Self::Line(_) | Self::RubOut(_) | Self::Clear)
    }
}

pub fn palette(ui: &mut Ui, editor: &mut Editor) {
    let content = editor.content.clone();
    let named = |name: &str, tool| (name.to_owned(), tool);
    let biomes =
        content.biomes.values().map(|biome| named(&biome.title, Tool::Paint(Ink::Terrain, biome.symbol)));
    let shades = [("Heart", '#'), ("Edge", '+'), ("Clear", '.'), ("Safe", 's')]
        .map(|(name, symbol)| named(name, Tool::Paint(Ink::Shadow, symbol)));
    let sites = content.sites.iter().map(|(id, kind)| {
        named(if &**id == "label" { "Label" } else { &kind.title }, Tool::Site(id.clone()))
    });
    let traps = content
        .traps
        .keys()
        .map(|id| named(&heck::ToTitleCase::to_title_case(&**id), Tool::Trap(id.clone())));
    let lines = |tool: fn(Line) -> Tool| {
        let title = |line: Line| if line == Line::Charted { "Chart".into() } else { line.title() };
        Line::ALL.iter().map(|&line| (title(line), tool(line))).collect()
    };
    let groups: [(&str, Vec<_>); 7] = [
        ("", vec![named("Pick", Tool::Pick), named("Start", Tool::Start), named("Remove", Tool::Clear)]),
        ("Ground", biomes.chain([named("Off map", Tool::Paint(Ink::Terrain, '_'))]).collect()),
        ("The Shadow", shades.into()),
        ("Draw", lines(Tool::Line)),
        ("Rub out", lines(Tool::RubOut)),
        ("Sites", sites.collect()),
        ("Traps", traps.collect()),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
            ([3.0, 3.0].into(), [2.0, 3.0].into());
        for (title, tools) in groups {
            (!title.is_empty()).then(|| caption(ui, title));
            let width = match tools.iter().map(|(label, _)| label.len()).max() {
                Some(..=5) if tools.len() == 4 => 54.0,
                Some(..=8) => 73.0,
                _ => 111.0,
            };
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
                for (label, tool) in tools {
                    if pick(ui, [width, 24.0], &label, tool, &mut editor.tool).clicked() {
                        editor.stroke.clear();
                    }
                }
            });
        }
        ui.add_space(6.0);
        ui.label(muted(match editor.tool {
            Tool::Pick => "Click a hex to see and change what is on it.",
            Tool::Start => "Click where the party sets out.",
            Tool::Line(_) => "Drag, or click each end. A right drag pans.",
            Tool::Clear => "Click or drag to remove sites and traps.",
            Tool::Paint(..) | Tool::RubOut(_) => "Click or drag. A right drag pans.",
            Tool::Site(_) | Tool::Trap(_) => "Click a hex to place it.",
        }));
    });
}

/// Draws the stroke under way, the picked hex, and what the level holds that a map does not show.
pub fn outline(sheet: &Sheet, editor: &Editor) {
    let level = &editor.plan.level;
    let fill = |hex, share, colour| {
        _ = sheet.painter.add(Shape::convex_polygon(sheet.corners(hex, share).into(), colour, Stroke::NONE));
    };
    for hex in sheet.hexes() {
        match level.ground.get(hex) {
            Some(None) => {
                _ = sheet
                    .painter
                    .add(Shape::closed_line(sheet.corners(hex, 0.96).into(), Stroke::new(1.0, EDGE)));
            }
            Some(Some(ground)) if ground.safe && matches!(editor.tool, Tool::Paint(Ink::Shadow, _)) => {
                fill(hex, 0.3, GOLD);
            }
            _ => {}
        }
    }
    if matches!(editor.tool, Tool::Line(Line::Charted) | Tool::RubOut(Line::Charted)) {
        level.charted.iter().for_each(|&hex| fill(hex, 0.3, CREAM));
    }
    let colour = match editor.tool {
        Tool::Paint(Ink::Terrain, symbol) => editor
            .content
            .biomes
            .values()
            .find(|biome| biome.symbol == symbol)
            .map_or(theme::WELL, |biome| theme::colour(biome.colour)),
        Tool::Paint(Ink::Shadow, _) => VIOLET,
        _ => Color32::from_white_alpha(110),
    };
    editor.stroke.iter().for_each(|&hex| fill(hex, 0.92, colour));
    if let Some(hex) = editor.picked {
        sheet.ring(hex, true);
    }
}

/// Uses the tool in hand on the hexes of the stroke.
pub fn apply(editor: &mut Editor) {
    let (stroke, grid, tool) = (std::mem::take(&mut editor.stroke), editor.grid(), editor.tool.clone());
    let (Some(&hex), hexes) = (stroke.last(), stroke.iter().copied().collect::<BTreeSet<_>>()) else {
        return;
    };
    let runs: Vec<_> = stroke.split(|&hex| editor.plan.cell(hex).is_none()).collect();
    let (built_on, on_map) = (editor.plan.sites.contains_key(&hex), editor.plan.cell(hex).is_some());
    let name = |kind: &Id| format!("{} {hex}", heck::ToTitleCase::to_title_case(&**kind));
    editor.change(None, |draft| match tool {
        Tool::Paint(Ink::Terrain, '_') | Tool::Clear => {
            for list in ["sites", "traps"] {
                draft.remove(list, &hexes);
            }
            if tool != Tool::Clear {
                draft.paint(Ink::Terrain, grid, &hexes, '_');
                for &line in Line::ALL {
                    draft.rub_out(line, grid, &hexes);
                }
            }
        }
        Tool::Paint(ink, symbol) => draft.paint(ink, grid, &hexes, symbol),
        Tool::Line(line) => runs.iter().for_each(|run| draft.draw(line, run)),
        Tool::RubOut(line) => draft.rub_out(line, grid, &hexes),
        _ if !on_map => {}
        Tool::Pick => {}
        Tool::Start => draft.set("start", hex.to_string()),
        Tool::Site(kind) if built_on => draft.amend("sites", hex, "kind", Some(&kind.to_string().into())),
        Tool::Site(kind) => {
            draft.add_site(hex, &name(&kind), &kind, false);
        }
        Tool::Trap(kind) => draft.add("traps", hex, &[("kind", kind.to_string().into())]),
    });
}
