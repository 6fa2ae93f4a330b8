//! Colours, lettering and the scale of the whole interface.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    Rgba,
    ecolor::{gamma_u8_from_linear_f32, linear_u8_from_linear_f32},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle},
};

use super::Draw;
use crate::{art, content::Colour, rules::journal::Tone};

pub const PANEL: Color32 = Color32::from_rgb(0x21, 0x1a, 0x17);
pub const CARD: Color32 = Color32::from_rgb(0x2f, 0x26, 0x21);
pub const RAISED: Color32 = Color32::from_rgb(0x45, 0x38, 0x2f);
pub const EDGE: Color32 = Color32::from_rgb(0x62, 0x52, 0x44);
pub const WELL: Color32 = Color32::from_rgb(0x16, 0x11, 0x0f);
pub const CREAM: Color32 = Color32::from_rgb(0xf1, 0xe6, 0xcc);
pub const MUTED: Color32 = Color32::from_rgb(0xb3, 0xa4, 0x8a);
pub const GOLD: Color32 = Color32::from_rgb(0xe8, 0xb0, 0x4b);
pub const RED: Color32 = Color32::from_rgb(0xe8, 0x78, 0x5f);
pub const GREEN: Color32 = Color32::from_rgb(0x93, 0xc4, 0x6c);
pub const BLUE: Color32 = Color32::from_rgb(0x74, 0xb4, 0xd8);
pub const VIOLET: Color32 = Color32::from_rgb(0xbb, 0x9c, 0xe8);
pub const INK: Color32 = colour(art::ink::INK);
pub const PAPER: Color32 = colour(art::ink::PAPER);

/// The size that the panels are laid out for, in points. A smaller window scales them down.
const LAYOUT: Vec2 = Vec2::new(1400.0, 788.0);

/// Whether the panels fit, which they do not in a minimised window.
#[derive(Resource, PartialEq)]
struct Room(bool);

pub fn plugin(app: &mut App) {
    app.insert_resource(Room(false))
        .add_systems(EguiPrimaryContextPass, (dress.run_if(run_once), scale).chain().in_set(Draw::Theme))
        // New fonts and a new scale arrive a frame late, so nothing is drawn until then.
        .configure_sets(
            EguiPrimaryContextPass,
            (Draw::Screen, Draw::Dialogs).run_if(not(run_once).and_then(resource_equals(Room(true)))),
        );
}

pub const fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A thin coat of colour for the map.
///
/// `bevy_egui` blends in linear light, where dark inks come out pale and light ones grey. This is the colour
/// that looks, over paper, as the same coat does in an export.
pub fn wash(colour: Color32, opacity: f32) -> Color32 {
    let kept = (1.0 - opacity.clamp(0.0, 1.0)).powf(2.2);
    let own = Rgba::from(PAPER.lerp_to_gamma(colour, opacity)) + Rgba::from(PAPER) * -kept;
    let [red, green, blue] = [own.r(), own.g(), own.b()].map(gamma_u8_from_linear_f32);
    Color32::from_rgba_premultiplied(red, green, blue, linear_u8_from_linear_f32(1.0 - kept))
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn tone(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => CREAM,
        Tone::Good => GREEN,
        Tone::Bad => RED,
        Tone::Shadow => VIOLET,
        Tone::Quiet => MUTED,
    }
}

fn dress(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    let mut fonts = FontDefinitions::empty();
    for (name, font) in ["plain", "bold", "signs"].into_iter().zip(art::fonts()) {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(font)));
    }
    for (family, name) in
        [(FontFamily::Proportional, "plain"), (FontFamily::Monospace, "signs"), (bold(1.0).family, "bold")]
    {
        fonts.families.insert(family, vec![name.into(), "signs".into()]);
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.global_style_mut(|style| {
        for (kind, size) in [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 10.5)] {
            style.text_styles.insert(kind, plain(size));
        }
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(10.0, 6.0);
        style.spacing.tooltip_width = 340.0;
        style.spacing.menu_margin = egui::Margin::same(10);
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        style.interaction.show_tooltips_only_when_still = false;
        paint(&mut style.visuals);
    });
    Ok(())
}

fn paint(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
    (visuals.window_stroke, visuals.faint_bg_color) = (Stroke::new(1.0, EDGE), CARD);
    visuals.selection = egui::style::Selection { bg_fill: EDGE, stroke: Stroke::new(1.0, CREAM) };
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, CARD, RAISED),
        (&mut widgets.inactive, RAISED, RAISED),
        (&mut widgets.hovered, EDGE, MUTED),
        (&mut widgets.active, EDGE, GOLD),
        (&mut widgets.open, EDGE, MUTED),
    ];
    for (widget, fill, edge) in looks {
        (widget.bg_fill, widget.weak_bg_fill, widget.expansion) = (fill, fill, 0.0);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.0, CREAM));
        widget.corner_radius = CornerRadius::same(5);
    }
}

fn scale(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<super::settings::Settings>,
    mut room: ResMut<Room>,
) -> Result {
    let fit = (window.size() / LAYOUT).min_element().max(0.1);
    // Room to spare goes partly to larger lettering, and partly to more map.
    let zoom = if fit > 1.0 { 1.0 + (fit - 1.0) * 0.7 } else { fit };
    // The panels can be made smaller, or larger for as long as they still fit.
    let zoom = (zoom * f32::from(settings.scale.clamp(50, 150)) / 100.0).min(fit * 1.1);
    let ctx = contexts.ctx_mut()?;
    ctx.set_zoom_factor(zoom);
    room.0 = (ctx.viewport_rect().size() / bevy_egui::egui::Vec2::from(LAYOUT.to_array())).min_elem() > 0.8;
    Ok(())
}
