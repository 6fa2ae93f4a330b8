//! The tilemap's textures, drawn from SVG when the first map is shown.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::tiny_skia::{FilterQuality, PixmapPaint, Transform};

use crate::art::{Drawing, Pixmap, TILE};

/// How many drawings stand side by side.
const COLUMNS: u16 = 8;

/// How many times the texture is halved, for when the map is zoomed out.
const HALVINGS: u32 = 4;

/// Lays drawings out as a texture atlas, in reading order, with its smaller copies.
pub fn atlas(drawings: &[String]) -> Option<Image> {
    let rows = u16::try_from(drawings.len()).ok()?.div_ceil(COLUMNS);
    let (width, height) = (u32::from(COLUMNS * TILE), u32::from(rows * TILE));
    let mut pixels = Pixmap::new(width, height)?;
    for (index, svg) in (0_u16..).zip(drawings) {
        let Some(drawn) = Drawing::parse(svg).and_then(|drawing| drawing.render(TILE)) else { continue };
        let [x, y] = [index % COLUMNS, index / COLUMNS].map(|place| i32::from(place * TILE));
        pixels.draw_pixmap(x, y, drawn.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    let mut data = Vec::new();
    for _ in 0..=HALVINGS {
        let mut half = Pixmap::new(pixels.width() / 2, pixels.height() / 2)?;
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        half.draw_pixmap(0, 0, pixels.as_ref(), &smooth, Transform::from_scale(0.5, 0.5), None);
        data.extend_from_slice(&std::mem::replace(&mut pixels, half).take_demultiplied());
    }
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    image.texture_descriptor.mip_level_count = HALVINGS + 1;
    image.data = Some(data);
    Some(image)
}
