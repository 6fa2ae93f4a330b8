//! Shipped drawings as egui textures, each made once at about the size that it is shown.

use bevy_egui::egui::{
    Color32, ColorImage, Context, Id, Painter, Rect, Response, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, pos2,
};

use crate::art::Drawing;

const WIDTHS: [u16; 14] = [16, 24, 32, 44, 60, 80, 110, 150, 210, 300, 420, 1280, 1920, 2048];

fn texture(ctx: &Context, name: &str, points: f32) -> Option<TextureHandle> {
    let wanted = points * ctx.pixels_per_point();
    let width = WIDTHS.into_iter().find(|&width| f32::from(width) >= wanted).unwrap_or(2048);
    let id = Id::new((name, width));
    ctx.data(|data| data.get_temp(id)).or_else(|| {
        let pixels = Drawing::shipped(name)?.render(width)?;
        let size = [pixels.width() as usize, pixels.height() as usize];
        let image = ColorImage::from_rgba_premultiplied(size, pixels.data());
        let texture = ctx.load_texture(name, image, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

/// Paints a drawing, such as `sites/town`, into a rectangle.
pub fn paint_picture(painter: &Painter, name: &str, rect: Rect, tint: Color32) {
    if let Some(texture) = texture(painter.ctx(), name, rect.width()) {
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }
}

/// Adds a square drawing.
pub fn picture(ui: &mut Ui, name: &str, size: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_picture(ui.painter(), name, rect, Color32::WHITE);
    response
}

/// Fills a rectangle with one of the wide scenes, cutting off what does not fit.
pub fn backdrop(ui: &Ui, name: &str, rect: Rect) {
    let shape = Vec2::new(16.0, 9.0);
    let whole = Rect::from_center_size(rect.center(), shape * (rect.size() / shape).max_elem());
    paint_picture(&ui.painter().with_clip_rect(rect), name, whole, Color32::WHITE);
}
