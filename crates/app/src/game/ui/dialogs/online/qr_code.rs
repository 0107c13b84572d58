//! A link as a QR code, for a friend's phone to read off the screen.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, Id, Mesh, Rect, Sense, Ui, Vec2, vec2};
use qrcode::{Color, QrCode};

/// The standard asks for a light margin of this many modules.
const MARGIN: usize = 4;

/// Draws `text` within a square of `side` points. Returns where, unless no code can hold it.
pub(super) fn qr_code(ui: &mut Ui, text: &str, side: f32) -> Option<Rect> {
    let code = cached(ui, text)?;
    let modules = (code.width() + 2 * MARGIN) as f32;
    // A module is a whole number of pixels, so that every edge is sharp.
    let scale = ui.pixels_per_point();
    let module = (side * scale / modules).floor().max(1.0) / scale;
    let (place, _) = ui.allocate_exact_size(Vec2::splat(module * modules), Sense::hover());
    let corner = place.min.round_to_pixels(scale);
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, place.size()), Color32::WHITE);
    for y in 0..code.width() {
        for x in (0..code.width()).filter(|&x| code[(x, y)] == Color::Dark) {
            let offset = vec2((x + MARGIN) as f32, (y + MARGIN) as f32) * module;
            let square = Rect::from_min_size(corner + offset, Vec2::splat(module));
            mesh.add_colored_rect(square, Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
    Some(place)
}

/// Finding the best mask takes too long to do at every frame.
fn cached(ui: &Ui, text: &str) -> Option<Arc<QrCode>> {
    let key = Id::unique("QR code");
    let known = ui.data(|data| data.get_temp::<(String, Arc<QrCode>)>(key));
    if let Some((_, code)) = known.filter(|(known, _)| known == text) {
        return Some(code);
    }
    let code = Arc::new(QrCode::new(text).ok()?);
    ui.data_mut(|data| data.insert_temp(key, (text.to_owned(), Arc::clone(&code))));
    Some(code)
}
