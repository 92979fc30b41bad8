//! Takes a style's deck file and templates from `templates/styles`.

use super::decisions::Style;
use super::deck_file::Draft;
use super::roles::Casting;
use crate::engine::scaffold::{File, embedded_below};

pub(super) fn style_files(draft: &Draft) -> Vec<File> {
    let style = draft.casting.style;
    let mut folders = vec!["shared".to_owned(), style.to_string()];
    if style == Style::Flash {
        folders.push(format!(
            "flash-{}",
            if draft.has_every_picture.is_some() {
                "tall"
            } else {
                "wide"
            }
        ));
    }
    let below = |folder: &String| embedded_below(&format!("templates/styles/{folder}"), "");
    let file = |(name, bytes): File| {
        let text = String::from_utf8_lossy(&bytes);
        match &*name {
            "deck.toml" => (name, draft.written(&text).into_bytes()),
            // Stars and angle brackets in a question are most often meant as they stand.
            _ if style != Style::Trading && !has_markup(draft.casting) => (
                format!("templates/{name}"),
                text.replace(" data-markup=\"rich\"", "").into_bytes(),
            ),
            _ => (format!("templates/{name}"), text.into_owned().into_bytes()),
        }
    };
    folders.iter().flat_map(below).map(file).collect()
}

fn has_markup(casting: &Casting) -> bool {
    const SIGNS: [&str; 7] = [
        "</b>",
        "</i>",
        "<br",
        "&nbsp;",
        "&amp;",
        "</strong>",
        "</em>",
    ];
    let mut texts = casting
        .sheet
        .columns
        .iter()
        .flat_map(|column| &column.texts);
    texts.any(|text| text.matches("**").count() > 1 || SIGNS.iter().any(|sign| text.contains(sign)))
}
