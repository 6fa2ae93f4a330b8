//! Every test that goes through Sixmile's public interfaces, in one binary so that Bevy is linked once.

mod bots;
mod commands;
mod drafts;
mod exports;
mod files;
mod generated;
mod hardiness;
mod imports;
mod journeys;
mod lab;
mod notes;
mod planner;
mod plugins;
mod project;
mod properties;
mod rules;
mod saves;
mod secrets;
mod support;
#[cfg(feature = "window")]
mod window;
