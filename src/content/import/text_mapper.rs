//! Text Mapper: a line for each hex and each path.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::survey::Survey;
use crate::content::{Error, HexId, Layout, Source};

const HEX: &str = r"(?:-?\d+\.-?\d+|-?\d\d-?\d\d)";

/// A line's hexes and the rest of it; one hex; and a label or a word.
static PATTERNS: LazyLock<Option<[Regex; 3]>> = LazyLock::new(|| {
    let patterns = [
        format!(r"^({HEX}(?:\s*-\s*{HEX})*)(?:[\s,;:]+(.*))?$"),
        format!(r"(?:^|\s*-\s*)({HEX})"),
        PIECE.into(),
    ];
    let [line, hex, piece] = patterns.map(|pattern| Regex::new(&pattern).ok());
    Some([line?, hex?, piece?])
});
const PIECE: &str = r#"(\w+=)?["“”„«]([^"“”»]*)["“”»]?|[^\s,;"“”„«]+"#;

/// The map, unless no line of the text is a hex.
pub(super) fn read(source: &Source) -> Result<Option<Survey>, Error> {
    let Some([line_pattern, hex_pattern, piece_pattern]) = &*PATTERNS else { return Ok(None) };
    let option = |wanted: &str| {
        source.lines().any(|(_, line)| line.to_lowercase().split_whitespace().eq(["option", wanted]))
    };
    let mut survey = Survey::new(Layout::of(option("horizontal"), option("swap-even-odd")));
    let (mut painted, mut unread) = (false, Vec::new());
    for (span, line) in source.lines() {
        let line = line.replace(['\u{a0}', '\u{feff}'], " ").replace(['–', '−'], "-");
        let Some(found) = line_pattern.captures(line.trim()) else {
            // A title or a drawing instruction is no matter, but a line that starts as a hex does may be a slip.
            unread.extend(line.trim().starts_with(|c: char| c.is_ascii_digit()).then_some(span));
            continue;
        };
        let fault = |cause| Error::at(source, span.clone(), cause);
        let hexes = hex_pattern
            .captures_iter(&found[1])
            .map(|hex| hex[1].parse())
            .collect::<Result<Vec<HexId>, _>>()
            .map_err(fault)?;
        let (mut types, mut label) = (Vec::new(), None);
        let pieces = piece_pattern.captures_iter(found.get(2).map_or("", |rest| rest.as_str()));
        for piece in pieces.take_while(|piece| !piece[0].starts_with('#')) {
            match (piece.get(1), piece.get(2)) {
                (key, Some(text)) if key.is_none_or(|key| key.as_str().eq_ignore_ascii_case("name=")) => {
                    label.get_or_insert_with(|| text.as_str().to_owned());
                }
                // After a label come its size and placing.
                (_, None)
                    if label.is_none()
                        && piece[0].contains(char::is_alphabetic)
                        && !piece[0].contains('=') =>
                {
                    types.push(piece[0].to_lowercase());
                }
                _ => {}
            }
        }
        if types.is_empty() {
            types.push(if hexes.len() > 1 { "(a path)" } else { "nothing" }.into());
        }
        for kind in types {
            let name = survey.name(&kind);
            match hexes[..] {
                [hex] => survey.mark(hex, name, true).map_err(fault)?,
                _ => survey.paths.push((name, hexes.clone())),
            }
        }
        painted |= hexes.len() == 1;
        let [before, after] = [hexes.len() - 1, hexes.len()].map(|end| survey.frame().centre(hexes[end / 2]));
        let middle = survey.frame().nearest(before.midpoint(after));
        survey.labels.extend(label.map(|label| (middle, label)));
    }
    if let Some(first) = unread.first() {
        let place =
            Error::at(source, first.clone(), "this line starts with a number, but is not a hex or a path");
        survey.notes.push(format!("{place}; such lines are left out ({})", unread.len()));
    }
    Ok(painted.then_some(survey))
}
