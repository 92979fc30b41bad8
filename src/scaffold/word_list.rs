//! Tells a list of lines such as `dog = perro` from a CSV file, and finds its sign.

use crate::base::diagnostic::{Code, Diagnostic, Place, Source};
use crate::table::Survey;

const SIGNS: [char; 6] = ['=', '–', '—', ':', '→', '-'];
const MOST_TITLES: usize = 2;

/// `survey` is of the same text as CSV.
pub(super) fn sign(source: &Source, survey: &Survey) -> Result<Option<char>, Diagnostic> {
    let lines = (1..).zip(source.text.lines().map(str::trim));
    let lines = Vec::from_iter(lines.filter(|(_, line)| !line.is_empty()));
    let titles = (lines.iter().take(MOST_TITLES))
        .take_while(|(_, line)| {
            !SIGNS
                .iter()
                .any(|sign| parts(*sign, line) || is_spaced(*sign, line))
        })
        .count();
    let lines = &lines[if lines.len() > titles + 1 { titles } else { 0 }..];
    let has_spaced_sign = |line: &str| SIGNS.iter().any(|sign| is_spaced(*sign, line));
    let is_plainly_one = lines.iter().all(|(_, line)| has_spaced_sign(line));
    if !survey.has_one_column() && (!is_plainly_one || is_csv(source, survey)) {
        return Ok(None);
    }
    let parted = |sign: &char| lines.iter().filter(|(_, it)| parts(*sign, it)).count();
    let best = SIGNS.into_iter().rev().max_by_key(parted).unwrap_or('=');
    match lines.iter().find(|(_, line)| !parts(best, line)) {
        None => Ok(Some(best)),
        Some((number, _)) if is_plainly_one && parted(&best) > 0 => {
            let cause = format!("one `{best}` parts other lines in two, but not this one");
            let hint = "give every line the same sign, once; `=` or a tab is safest";
            let fault = Diagnostic::error(Code::CsvSyntax, cause).hint(hint);
            Err(fault.at(Place::row(source.name.clone(), *number)))
        }
        Some(_) => Ok(None),
    }
}

fn parts(sign: char, line: &str) -> bool {
    match line.split(sign).collect::<Vec<_>>()[..] {
        [left, right] if matches!(sign, '-' | ':') => right.starts_with(' ') && !left.is_empty(),
        [left, right] => !left.is_empty() && !right.is_empty(),
        _ => false,
    }
}

fn is_spaced(sign: char, line: &str) -> bool {
    line.contains(&format!(" {sign} "))
}

/// Whether the cells were parted on purpose, and not by the commas of a sentence.
fn is_csv(source: &Source, survey: &Survey) -> bool {
    let text = &source.text;
    let is_even = survey.widths.windows(2).all(|pair| pair[0] == pair[1]);
    text.contains(['\t', '|', '"'])
        || (text.match_indices([',', ';'])).any(|(at, _)| !text[at + 1..].starts_with(' '))
        || is_even && source.name.to_lowercase().ends_with(".csv")
}
