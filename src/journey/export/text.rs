//! Keeps people's own words as words, in each format.

/// The text on one line, with nothing in it that cannot be printed.
fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| {
        letter.is_whitespace() || letter.is_control() || "\u{fffe}\u{ffff}".contains(letter)
    });
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Text for SVG or HTML, in an element or an attribute.
pub fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&one_line(text)).into_owned()
}

/// Text for Markdown, at the start of a line or anywhere in one.
pub fn markdown(text: &str) -> String {
    let text = one_line(text);
    // A list starts with a dash, or with a number and a stop.
    let marker = text
        .find(|letter: char| !letter.is_ascii_digit())
        .filter(|&at| text[at..].starts_with(['-', '+', '=', '.', ')']));
    let special = |at: usize, letter: char| {
        let links = text[at..].starts_with("://") || letter == '.' && text[..at].ends_with("www");
        "\\`*_[]<>#|&~$@".contains(letter) || marker == Some(at) || links
    };
    text.char_indices()
        .flat_map(|(at, letter)| special(at, letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

/// Text for a CSV cell, which a spreadsheet will not take for a formula.
pub fn cell(text: &str) -> String {
    let text = one_line(text);
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A page with each `%%name%%` in it filled. It is cut up first, so nobody's words are ever taken for a gap.
pub fn fill(page: &str, gap: impl Fn(&str) -> String) -> String {
    page.split("%%")
        .enumerate()
        .map(|(index, piece)| if index % 2 == 0 { piece.into() } else { gap(piece) })
        .collect()
}
