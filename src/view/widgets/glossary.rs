//! Tooltips for the game's terms, wherever they come up.

use std::sync::LazyLock;

use bevy_egui::egui::{Response, RichText, Ui};
use indexmap::IndexMap;

use super::muted;
use crate::content::shipped_asset;

static TERMS: LazyLock<IndexMap<String, String>> = LazyLock::new(|| {
    shipped_asset("help/glossary.toml").and_then(|text| toml::from_str(text).ok()).unwrap_or_default()
});

/// Each term in a text, as the text has it, with its meaning.
fn terms_in(text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    TERMS.iter().filter_map(move |(term, meaning)| {
        let start =
            text.find(term).or_else(|| text.find(&(term.get(..1)?.to_uppercase() + term.get(1..)?)))?;
        let rest = &text[start + term.len()..];
        let end = text.len() - rest.trim_start_matches(char::is_alphabetic).len();
        Some((&text[start..end], meaning.as_str()))
    })
}

/// Writes out the meaning of each term in a text.
pub fn define(ui: &mut Ui, text: &str) {
    for (term, meaning) in terms_in(text) {
        ui.label(muted(format!("{term} · {meaning}")));
    }
}

/// A label that explains its terms when it is pointed at.
pub fn glossed(ui: &mut Ui, text: RichText) -> Response {
    let (words, label) = (text.text().to_owned(), ui.label(text));
    if label.contains_pointer() && terms_in(&words).next().is_some() {
        label.on_hover_ui(|ui| define(ui, &words))
    } else {
        label
    }
}
