//! The sounds, each made of a few struck tones and breaths of noise.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::content::words;

/// Samples in a second.
pub const RATE: u16 = 44_100;

words! {
    /// Something to be heard.
    Sound, "a sound" {
        Step = "step", Card = "card", Dice = "dice", Coin = "coin", Night = "night", Dawn = "dawn", Blow = "blow",
        Alarm = "alarm", Shadow = "shadow", Tower = "tower", Loss = "loss",
    }
}

/// One part of a sound. It starts at a time, dies away over some seconds, and has a loudness.
#[derive(Clone, Copy)]
struct Part {
    /// Its pitch in hertz or, for noise, the pitch above which it is muffled.
    hertz: f32,
    noise: bool,
    at: f32,
    lasts: f32,
    loud: f32,
}

fn tone(hertz: f32, at: f32, lasts: f32, loud: f32) -> Part {
    Part { hertz, noise: false, at, lasts, loud }
}

fn rush(hertz: f32, at: f32, lasts: f32, loud: f32) -> Part {
    Part { noise: true, ..tone(hertz, at, lasts, loud) }
}

/// Notes struck one after another, each with a faint overtone.
fn chime(notes: &[f32], apart: f32, lasts: f32, loud: f32) -> Vec<Part> {
    let timed = (0_u8..).map(|index| f32::from(index) * apart).zip(notes);
    timed
        .flat_map(|(at, &hertz)| {
            [tone(hertz, at, lasts, loud), tone(hertz * 2.76, at, lasts / 3.0, loud / 5.0)]
        })
        .collect()
}

impl Sound {
    fn parts(self) -> Vec<Part> {
        match self {
            Self::Step => vec![rush(350.0, 0.0, 0.12, 0.6), rush(300.0, 0.2, 0.12, 0.5)],
            Self::Card => vec![rush(5000.0, 0.0, 0.07, 0.16), rush(2500.0, 0.05, 0.05, 0.2)],
            Self::Dice => [0.0, 0.06, 0.1, 0.18, 0.29]
                .into_iter()
                .flat_map(|at| [tone(1500.0 + at * 2000.0, at, 0.04, 0.14), rush(4000.0, at, 0.03, 0.14)])
                .collect(),
            Self::Coin => chime(&[2093.0, 2637.0], 0.07, 0.3, 0.1),
            Self::Night => chime(&[330.0, 220.0], 0.25, 1.2, 0.14),
            Self::Dawn => chime(&[440.0, 587.3], 0.16, 0.9, 0.11),
            Self::Blow => vec![tone(90.0, 0.0, 0.25, 0.5), rush(900.0, 0.0, 0.14, 0.6)],
            Self::Alarm => [0.0, 0.18, 0.36]
                .into_iter()
                .flat_map(|at| [tone(110.0, at, 0.3, 0.4), rush(400.0, at, 0.1, 0.5)])
                .collect(),
            Self::Shadow => {
                vec![tone(73.4, 0.0, 1.8, 0.2), tone(77.8, 0.0, 1.8, 0.2), rush(120.0, 0.0, 1.8, 0.5)]
            }
            Self::Tower => chime(&[146.8, 293.7, 370.0, 440.0, 587.3, 740.0], 0.17, 3.0, 0.15),
            Self::Loss => chime(&[220.0, 207.7, 146.8], 0.5, 2.4, 0.2),
        }
    }

    /// Its samples, from −1 to 1.
    pub fn samples(self) -> Vec<f32> {
        let (parts, step) = (self.parts(), 1.0 / f32::from(RATE));
        let end = parts.iter().map(|part| part.at + part.lasts).fold(0.0, f32::max);
        let (mut dice, mut muffled) =
            (Xoshiro256PlusPlus::seed_from_u64(self as u64), vec![0.0; parts.len()]);
        let times = (0..u16::MAX)
            .flat_map(|second| (0..RATE).map(move |sample| f32::from(second) + f32::from(sample) * step));
        let sample = |time: f32| {
            let sounding = parts
                .iter()
                .zip(&mut muffled)
                .filter(|(part, _)| (part.at..part.at + part.lasts).contains(&time));
            let waves = sounding.map(|(part, muffled)| {
                let age = time - part.at;
                *muffled += (dice.random_range(-1.0..1.0) - *muffled) * (TAU * part.hertz * step).min(1.0);
                let wave = if part.noise { *muffled } else { (TAU * part.hertz * age).sin() };
                wave * part.loud * (age / 0.004).min(1.0) * (1.0 - age / part.lasts).powi(3)
            });
            waves.sum::<f32>().clamp(-1.0, 1.0)
        };
        times.take_while(|&time| time < end).map(sample).collect()
    }
}
