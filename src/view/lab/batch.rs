//! An experiment that runs in the background.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
    time::Duration,
};

use bevy::platform::{cell::SyncCell, time::Instant};

use crate::playtest::{
    BotName,
    lab::{BotFault, Estimate, Experiment, Findings, Report, Run, Tally},
};

/// How long a batch with no thread of its own plays in each frame.
const SLICE: Duration = Duration::from_millis(50);

/// The findings so far, with the subject's newest games.
type News = Result<(Findings, Vec<Run>), BotFault>;

/// Dropping it stops it.
pub struct Batch {
    pub experiment: Experiment,
    pub bot: BotName,
    findings: Findings,
    /// The subject's games.
    pub runs: Vec<Run>,
    /// Each variant's share of wins, as it stood after so many runs.
    pub history: Vec<(u32, Vec<Estimate>)>,
    pub fault: Option<String>,
    news: Option<SyncCell<Receiver<News>>>,
    /// In a browser, which has no thread to spare: plays a few more games, and says whether any are left.
    nudge: Option<SyncCell<Box<dyn FnMut() -> bool + Send>>>,
    stop: Arc<AtomicBool>,
}

impl Batch {
    pub fn start(experiment: Experiment, bot: BotName) -> Self {
        let ((sender, receiver), stop) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (own, stopped) = (experiment.clone(), stop.clone());
        let mut nudge: Option<Box<dyn FnMut() -> bool + Send>> = None;
        if cfg!(target_family = "wasm") {
            let subject = own.subject;
            let mut steps = own
                .stepwise()
                .map(move |step| step.map(|(findings, mut runs)| (findings, runs.swap_remove(subject))));
            nudge = Some(Box::new(move || {
                !stopped.load(Ordering::Relaxed) && steps.next().is_some_and(|news| sender.send(news).is_ok())
            }));
        } else {
            thread::spawn(move || {
                let played = own.run(&stopped, |findings, runs| {
                    // Nobody listens once the batch is dropped, and it is then stopping anyway.
                    _ = sender.send(Ok((findings.clone(), runs[own.subject].clone())));
                });
                played.map_err(|fault| sender.send(Err(fault))).ok()
            });
        }
        let news = Some(SyncCell::new(receiver));
        Self {
            experiment,
            bot,
            findings: Findings::default(),
            runs: Vec::new(),
            history: Vec::new(),
            fault: None,
            news,
            nudge: nudge.map(SyncCell::new),
            stop,
        }
    }

    /// Takes in whatever has been played since the last frame.
    pub fn catch_up(&mut self) {
        let began = Instant::now();
        while self.nudge.is_some() && began.elapsed() < SLICE {
            self.nudge.take_if(|nudge| !nudge.get()());
        }
        while let Some(news) = self.news.as_mut() {
            match news.get().try_recv() {
                Ok(Ok((findings, runs))) => {
                    self.history
                        .push((findings.runs(), findings.tallies.iter().map(Tally::win_rate).collect()));
                    self.findings = findings;
                    self.runs.extend(runs);
                }
                Ok(Err(fault)) => self.fault = Some(fault.to_string()),
                Err(TryRecvError::Disconnected) => self.news = None,
                Err(TryRecvError::Empty) => return,
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.news.is_some()
    }

    /// Stops it, and keeps what has been played.
    pub fn cancel(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// What it has found, once any game has ended.
    pub fn report(&self) -> Option<Report<'_>> {
        let report = Report {
            experiment: &self.experiment,
            findings: &self.findings,
            bot: self.bot.to_string(),
            ranked: false,
        };
        (self.findings.runs() > 0).then_some(report)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel();
    }
}
