//! Plays a sound for what the journal tells. With no sound device, nothing is heard and nothing is said.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Screen, session::Session, settings::Settings};
use crate::{
    art::sound::{RATE, Sound},
    rules::{Entry, Event, Journal, check::Check, combat::Beat, goal::Outcome},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Mixer>().add_systems(Update, listen.run_if(in_state(Screen::Play)));
}

/// The samples that are still to be played.
#[derive(Resource, Clone, Default)]
struct Mixer(Arc<Mutex<VecDeque<f32>>>);

impl Mixer {
    fn add(&self, samples: &[f32], volume: f32) {
        let Ok(mut queue) = self.0.lock() else { return };
        let length = queue.len().max(samples.len());
        queue.resize(length, 0.0);
        queue
            .iter_mut()
            .zip(samples)
            .for_each(|(mixed, sample)| *mixed = (*mixed + sample * volume).clamp(-1.0, 1.0));
    }

    /// Hands over the next samples, and silence when they run out.
    fn fill<T>(&self, places: &mut [T], sample: impl Fn(f32) -> T) {
        let mut queue = self.0.lock().ok();
        places.fill_with(|| sample(queue.as_mut().and_then(|queue| queue.pop_front()).unwrap_or(0.0)));
    }
}

#[cfg(target_os = "linux")]
fn open_device(mixer: Mixer) {
    use pulseaudio::{AsPlaybackSource, Client, protocol};
    std::thread::spawn(move || {
        let mut params = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 1,
                sample_rate: RATE.into(),
            },
            channel_map: protocol::ChannelMap::mono(),
            ..default()
        };
        // A twentieth of a second is buffered, so that a sound keeps up with what it is for.
        (params.buffer_attr.target_length, params.flags.adjust_latency) = (u32::from(RATE) / 5, true);
        let source = move |bytes: &mut [u8]| {
            let (samples, _) = bytes.as_chunks_mut();
            mixer.fill(samples, f32::to_le_bytes);
            4 * samples.len()
        };
        let client = Client::from_env(c"Sixmile").ok()?;
        let stream =
            bevy::tasks::block_on(client.create_playback_stream(params, source.as_playback_source())).ok()?;
        bevy::tasks::block_on(stream.play_all()).ok()
    });
}

#[cfg(not(target_os = "linux"))]
fn open_device(mixer: Mixer) {
    let params = tinyaudio::OutputDeviceParameters {
        sample_rate: RATE.into(),
        channels_count: 1,
        channel_sample_count: 2205,
    };
    // It plays for as long as the window is open.
    std::mem::forget(tinyaudio::run_output_device(params, move |samples| {
        mixer.fill(samples, |sample| sample)
    }));
}

fn sound_of(entry: &Entry) -> Option<Sound> {
    Some(match (&entry.event, &entry.check) {
        _ if entry.secret => return None,
        (Event::Ended { outcome: Outcome::Lost, .. }, _) => Sound::Loss,
        (Event::Rekindled { .. } | Event::Ended { .. }, _) => Sound::Tower,
        (Event::ShadowAdvanced { .. } | Event::Marks { .. } | Event::DarkSpell { .. }, _) => Sound::Shadow,
        (Event::Skirmish(Beat::Began { .. } | Beat::Turned { .. }) | Event::Veered { .. }, _) => Sound::Alarm,
        (Event::Damaged { .. } | Event::Injured { .. } | Event::Skirmish(Beat::Wounded { .. }), _) => {
            Sound::Blow
        }
        (Event::Traded { .. }, _) => Sound::Coin,
        (Event::Camped { .. }, _) => Sound::Night,
        (Event::Woke, _) => Sound::Dawn,
        (_, Some(Check::Dice { .. })) => Sound::Dice,
        (_, Some(Check::Flip { .. })) => Sound::Card,
        (Event::Entered { .. } | Event::Skirmish(Beat::Went { .. }), _) => Sound::Step,
        _ => return None,
    })
}

/// Plays the weightiest sound among the new entries. The device is opened for the first.
fn listen(
    (journal, session, settings, mixer): (Res<Journal>, Res<Session>, Res<Settings>, Res<Mixer>),
    mut heard: Local<(u32, usize)>,
    mut made: Local<HashMap<Sound, Vec<f32>>>,
) {
    let (generation, read) = std::mem::replace(&mut *heard, (session.generation, journal.len()));
    let new = journal.get(read..).filter(|_| generation == session.generation && settings.volume > 0);
    if let Some(sound) = new.into_iter().flatten().filter_map(sound_of).max() {
        if made.is_empty() {
            open_device(mixer.clone());
        }
        mixer.add(
            made.entry(sound).or_insert_with(|| sound.samples()),
            f32::from(settings.volume.min(100)) / 100.0,
        );
    }
}
