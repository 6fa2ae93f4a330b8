//! The viewer's cursor, and the timeline that moves it.

use bevy_egui::egui::{Align2, Button, Color32, Key, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::BEAT;
use crate::{
    journey::{Journey, Sign},
    view::{
        theme::{CREAM, EDGE, GOLD, MUTED, WELL, plain},
        widgets::{caption, float_of, paint_picture, pressed},
    },
};

const SPEEDS: [f32; 3] = [1.0, 2.0, 5.0];

/// Where in a journey the viewer is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub frame: usize,
    pub playing: bool,
    pub(super) speed: usize,
    /// The seconds spent on this frame.
    pub(super) waited: f32,
}

impl Cursor {
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed % SPEEDS.len()]
    }

    /// Moves on, if it is playing.
    pub fn run(&mut self, ui: &Ui, journey: &Journey) {
        self.playing &= self.frame + 1 < journey.frames().len();
        if self.playing {
            self.waited += ui.input(|input| input.stable_dt) * self.speed();
            if self.waited >= BEAT {
                (self.frame, self.waited) = (self.frame + 1, 0.0);
            }
            ui.ctx().request_repaint();
        }
    }

    fn jump(&mut self, ui: &Ui, journey: &Journey, frame: usize) {
        (self.frame, self.playing) = (frame.min(journey.frames().len() - 1), false);
        ui.ctx().request_repaint();
    }

    /// The timeline. Each day takes the same width, shared out among its frames.
    pub fn scrub(&mut self, ui: &mut Ui, journey: &Journey) {
        let (place, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::CLICK | Sense::DRAG);
        let (track, days) =
            (Rect::from_center_size(place.center(), vec2(place.width() - 24.0, 8.0)), &journey.days);
        let width = track.width() / float_of(days.len());
        let x_of = |frame: usize| {
            let index = days.partition_point(|day| day.frames.end <= frame).min(days.len() - 1);
            // The last frame of all stands at the very end.
            let steps = days[index].frames.len() - usize::from(index + 1 == days.len());
            let within = float_of(frame - days[index].frames.start) / float_of(steps.max(1));
            track.min.x + width * (float_of(index) + within)
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let (mut low, mut high) = (0, journey.frames().len());
            while high - low > 1 {
                let middle = low.midpoint(high);
                *(if x_of(middle) <= pointer.x { &mut low } else { &mut high }) = middle;
            }
            self.jump(ui, journey, low);
        }

        let (painter, at) = (ui.painter(), pos2(x_of(self.frame), track.center().y));
        painter.rect_filled(track, 4, WELL);
        painter.rect_filled(track.with_max_x(at.x), 4, GOLD.lerp_to_gamma(WELL, 0.3));
        let every = [1, 2, 5, 10, 20, 50, 100, 200, 500]
            .into_iter()
            .find(|&every| float_of(every) * width >= 30.0)
            .unwrap_or(1000);
        for (index, day) in days.iter().enumerate().skip(every - 1).step_by(every) {
            let x = track.min.x + width * float_of(index);
            painter.vline(x, track.max.y..=track.max.y + 6.0, Stroke::new(1.0, EDGE));
            painter.text(pos2(x, track.max.y + 7.0), Align2::CENTER_TOP, day.day, plain(10.5), MUTED);
        }
        for mark in journey.trail.marks().iter().filter(|_| width >= 6.0) {
            let icon = match mark.sign {
                Sign::Trap => "sites/trap",
                Sign::Fight => "sites/fight",
                Sign::Tower => "sites/tower-lit",
                _ => continue,
            };
            let frame = journey.frame_of(mark.entry);
            paint_picture(
                painter,
                icon,
                Rect::from_center_size(pos2(x_of(frame), track.min.y - 15.0), Vec2::splat(22.0)),
                Color32::WHITE,
            );
        }
        painter.circle(at, 8.0, GOLD, Stroke::new(2.0, CREAM));
    }

    pub fn controls(&mut self, ui: &mut Ui, journey: &Journey) {
        let (frame, today) = (self.frame, journey.day(journey.frames()[self.frame].day).frames.clone());
        let earlier = journey.day(journey.frames()[frame.saturating_sub(1)].day).frames.start;
        caption(ui, "Timeline");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let asked = |ui: &mut Ui, label: &str, width, tip: &str, key| {
                ui.add_sized([width, 32.0], Button::new(label)).on_hover_text(tip).clicked()
                    || pressed(ui, key)
            };
            let back = [
                ("«", "A day back", Key::PageUp, earlier),
                ("‹", "A step back", Key::Comma, frame.saturating_sub(1)),
            ];
            let on =
                [("›", "A step on", Key::Period, frame + 1), ("»", "A day on", Key::PageDown, today.end)];
            for (index, (label, tip, key, to)) in back.into_iter().chain(on).enumerate() {
                if index == 2
                    && asked(ui, if self.playing { "Pause" } else { "Play" }, 64.0, "Space", Key::Space)
                {
                    self.playing.toggle();
                    self.frame = if frame + 1 == journey.frames().len() { 0 } else { frame };
                    ui.ctx().request_repaint();
                }
                if asked(ui, label, 32.0, tip, key) {
                    self.jump(ui, journey, to);
                }
            }
            self.speed += usize::from(asked(ui, &format!("{}×", self.speed()), 44.0, "Speed", Key::P));
        });
    }
}
