//! The lab: many games of the real plugins, on the same seeds under each set of rules.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use sixmile::{content::{Recipe, Source}, playtest::lab::{Experiment, Variant}, rules::{Expedition, Family, Game}};
//!
//! let shipped = Variant::new(Recipe::of(Source::level("first-light")?), Game::default().manifest())?;
//! let experiment = Experiment { runs: 20, ..Experiment::of(vec![shipped.clone(), shipped.without(&[Family::Traps])]) };
//! let findings = experiment.run(&AtomicBool::new(false), |_, _| ())?;
//! assert_eq!(findings.tallies[1].runs, 20);
//! println!("{:?}", findings.contrasts[1].wins());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod html;
mod json;
mod report;
mod stats;
mod tally;
mod variant;
mod watch;

use std::{
    collections::BTreeMap,
    num::NonZero,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

pub use report::{Report, percent, points, verdict};
pub use stats::{Estimate, Sums, Verdict, real};
pub use tally::{Contrast, Dusk, DuskFigure, Heat, Measure, Section, Tally};
pub use variant::Variant;
pub use watch::Run;

use super::{Bot, Careful, LAST_DAWN};
use crate::rules::{Family, Game, Refusal, RulePlugins};

/// About how many games a thread plays between reports.
const BATCH: u32 = 64;
/// How many reports a thread may be ahead.
const LEAD: usize = 4;

/// What to play.
#[derive(Clone)]
pub struct Experiment {
    /// The sets of rules. The others are compared with the first.
    pub variants: Vec<Variant>,
    /// The one variant whose games are counted in detail.
    pub subject: usize,
    /// Who plays.
    pub bot: Arc<dyn Bot>,
    /// The first seed. Run `i`, from 0, has this seed plus `i`.
    pub seed: u64,
    /// How many games of each variant.
    pub runs: u32,
    /// The day at whose dawn a game is left undecided.
    pub last_dawn: i32,
    /// How many threads. The findings do not depend on it.
    pub threads: NonZero<usize>,
    /// Makes a game without some plugins. Another crate adds its own here.
    pub game: fn(&[Family]) -> Game,
}

/// What an experiment has found so far: a tally and a contrast for each variant.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "they are in the order of the variants")]
pub struct Findings {
    pub tallies: Vec<Tally>,
    pub contrasts: Vec<Contrast>,
}

/// A bot gave an order that the rules refuse.
#[derive(Debug, thiserror::Error)]
#[error("on seed {seed}, the bot gave an order that was refused: {refusal}")]
pub struct BotFault {
    seed: u64,
    refusal: Refusal,
}

/// The tally and the games of each variant, over some seeds.
type Batch = Vec<(Tally, Vec<Run>)>;

impl Findings {
    fn of(variants: usize) -> Self {
        Self { tallies: vec![Tally::default(); variants], contrasts: vec![Contrast::default(); variants] }
    }

    /// Adds a batch, and returns its games.
    fn absorb(&mut self, batch: Batch) -> Vec<Vec<Run>> {
        let (tallies, runs): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        for (index, tally) in tallies.into_iter().enumerate() {
            self.tallies[index].merge(tally);
            for (reference, run) in runs[0].iter().zip(&runs[index]) {
                self.contrasts[index] += Contrast::of(reference, run);
            }
        }
        runs
    }

    /// How many games of each variant have been played.
    pub fn runs(&self) -> u32 {
        self.tallies.first().map_or(0, |tally| tally.runs)
    }
}

impl Experiment {
    /// A thousand games of each variant by the careful bot, on every core.
    pub fn of(variants: Vec<Variant>) -> Self {
        Self {
            variants,
            subject: 0,
            bot: Arc::new(Careful),
            seed: 0,
            runs: 1000,
            last_dawn: LAST_DAWN,
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            game: |without| Game::new(RulePlugins::without(without)),
        }
    }

    /// The rules that are reported in detail.
    pub fn subject(&self) -> &Variant {
        &self.variants[self.subject]
    }

    /// Plays until it is done or `stop` is set. What it has then covers the first seeds, with no gap.
    ///
    /// `progress` is given the findings so far, and each variant's newest games, in the order of their seeds.
    ///
    /// # Errors
    /// If the bot gives an illegal order.
    pub fn run(
        &self,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Findings, &[Vec<Run>]),
    ) -> Result<Findings, BotFault> {
        let (mut findings, batches) = (Findings::of(self.variants.len()), self.batches(BATCH));
        let threads = self.threads.get().min(batches.len());
        thread::scope(|scope| {
            // The threads take batches in turn, so reading from each in turn gives them back in order.
            let spawn = |index| {
                let ((sender, receiver), own) =
                    (mpsc::sync_channel(LEAD), batches.clone().skip(index).step_by(threads));
                scope.spawn(move || {
                    let mut games = BTreeMap::new();
                    own.map_while(|runs| self.play(&mut games, runs, stop).transpose())
                        .try_for_each(|batch| sender.send(batch).ok())
                });
                receiver
            };
            let receivers = Vec::from_fn(threads, spawn);
            for batch in receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()) {
                let runs = findings.absorb(batch?);
                progress(&findings, &runs);
            }
            Ok(findings)
        })
    }

    /// Plays on this thread alone, a few games for each item: the findings so far, and each variant's newest games.
    pub fn stepwise(self) -> impl Iterator<Item = Result<(Findings, Vec<Vec<Run>>), BotFault>> {
        let (mut games, mut findings) = (BTreeMap::new(), Findings::of(self.variants.len()));
        self.batches(BATCH / 4).map(move |runs| {
            let runs =
                findings.absorb(self.play(&mut games, runs, &AtomicBool::new(false))?.unwrap_or_default());
            Ok((findings.clone(), runs))
        })
    }

    /// The runs, cut into batches of at most about this many games.
    fn batches(&self, games: u32) -> impl ExactSizeIterator<Item = Range<u32>> + Clone + use<> {
        let runs = self.runs;
        let size = (games / u32::try_from(self.variants.len()).unwrap_or(games).max(1)).min(runs / 64).max(1);
        (0..runs).step_by(size as usize).map(move |first| first..runs.min(first.saturating_add(size)))
    }

    /// Plays these runs of every variant, unless it is stopped first.
    fn play(
        &self,
        games: &mut BTreeMap<Vec<Family>, Game>,
        runs: Range<u32>,
        stop: &AtomicBool,
    ) -> Result<Option<Batch>, BotFault> {
        let mut batch = Batch::new();
        for (index, variant) in self.variants.iter().enumerate() {
            let game = games.entry(variant.left_out()).or_insert_with_key(|without| (self.game)(without));
            let (tally, played) = batch.push_mut(Default::default());
            for seed in runs.clone().map(|run| self.seed.wrapping_add(run.into())) {
                if stop.load(Ordering::Relaxed) {
                    return Ok(None);
                }
                game.begin(&variant.scenario, seed);
                let run = watch::watch(game, &*self.bot, self.last_dawn, tally, index == self.subject);
                played.push(run.map_err(|refusal| BotFault { seed, refusal })?);
            }
        }
        Ok(Some(batch))
    }
}
