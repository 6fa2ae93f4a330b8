//! `sixmile rules`: the rulebook, with the values in force.

use std::io::Write;

use serde_json::{Map, Value, json};

use super::{
    Outcome,
    options::{RuleOptions, manifest},
};
use crate::{
    content::{Chapter, Error, suggest},
    journey::export::text::markdown as plain,
    rules::Expedition,
};

const PREFACE: &str = "`sixmile rules --markdown` writes this page, with the values in force. A rule marked fixed \
    comes from the tabletop games Crytures and 99 Towers, and one marked ours fills a gap or joins the two. A value's \
    key, for `--set` and rules files, is its rule's id, a dot and its name.";

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sixmile rules navigate.check
  sixmile rules --markdown --rules house-rules.toml")]
pub struct Args {
    /// One rule (navigate.check) or one family of rules (travel)
    id: Option<String>,
    /// Include the values that this level overrides
    #[arg(long)]
    level: Option<String>,
    /// Print JSON
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Print Markdown
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    options: RuleOptions,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let manifest = manifest();
    let content = args.options.recipe(args.level.as_deref())?.content(&manifest)?;
    let mut chapters = content.chapters(args.options.game().manifest());
    if let Some(typed) = &args.id {
        let id = typed.trim().to_lowercase();
        let nearest = suggest(&id, chapters.iter().map(|chapter| chapter.id));
        chapters.retain(|chapter| {
            chapter.id == id
                || chapter.id.split('.').next() == Some(&id)
                || chapter.values.iter().any(|value| value.key == id)
        });
        if chapters.is_empty()
            && manifest.rules.iter().any(|rule| rule.id.starts_with(&id))
            && !args.options.without.is_empty()
        {
            return Err(Error::new(typed, "its plugin is left out by --without").into());
        }
        if chapters.is_empty() {
            return Err(Error::new(typed, "there is no such rule").fix(nearest).into());
        }
    }
    if args.json {
        let values: Map<_, _> = chapters
            .iter()
            .flat_map(|chapter| &chapter.values)
            .map(|value| (value.key.clone(), value.now.into()))
            .collect();
        let rule = |Chapter { id, page, .. }: &Chapter| json!({ "id": id, "title": page.title, "origin": page.origin, "text": page.text, "ruling": page.ruling, "reason": page.reason });
        return Ok(writeln!(
            out,
            "{}",
            json!({ "rules": chapters.iter().map(rule).collect::<Value>(), "values": values })
        )?);
    }
    if args.markdown {
        writeln!(out, "# The rules\n\n{PREFACE}\n")?;
    }
    let write = if args.markdown { write_markdown } else { write_text };
    Ok(chapters.iter().try_for_each(|chapter| write(chapter, out))?)
}

fn write_text(chapter: &Chapter, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "{}  {} ({})", chapter.id, chapter.page.title, chapter.page.origin)?;
    let wrapping = textwrap::Options::new(96).initial_indent("  ").subsequent_indent("  ");
    for (label, text) in chapter.page.paragraphs() {
        let label = label.map_or_default(|label| format!("{label}: "));
        writeln!(out, "{}", textwrap::fill(&format!("{label}{text}"), &wrapping))?;
    }
    for value in &chapter.values {
        writeln!(
            out,
            "    {} = {}  ({} to {}) {}",
            value.key,
            value.now,
            value.spec.low,
            value.spec.high,
            value.spec.about.trim()
        )?;
    }
    writeln!(out)
}

fn write_markdown(chapter: &Chapter, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "## {}\n\n`{}` ({})\n", plain(&chapter.page.title), chapter.id, chapter.page.origin)?;
    for (label, text) in chapter.page.paragraphs() {
        writeln!(out, "{}{}\n", label.map_or_default(|label| format!("**{label}:** ")), plain(text))?;
    }
    if !chapter.values.is_empty() {
        writeln!(out, "| name | value | limits | meaning |\n|---|---|---|---|")?;
        for value in &chapter.values {
            writeln!(
                out,
                "| `{}` | {} | {} to {} | {} |",
                value.spec.name,
                value.now,
                value.spec.low,
                value.spec.high,
                value.spec.about.trim()
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
