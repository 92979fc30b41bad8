//! What to say when a table, a PDF or a picture is given in place of a deck.

use std::path::Path;

use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, bare_option, option};
use crate::files::Kind;

/// Refuses a deck file that is plainly something else, with the way to make a deck of it.
pub(super) fn refuse(loader: &mut Loader) -> Result<(), Diagnostic> {
    let extension = loader.file.extension();
    let by_content = || {
        let bytes = (extension != "toml").then(|| loader.files.read(loader.file));
        Kind::by_content(&bytes?.ok()?)
    };
    let Some(kind) = Kind::by_extension(&extension).or_else(by_content) else {
        return Ok(());
    };
    let name = loader.files.name(loader.file);
    let build_folder = "then give that folder: `deckpress build FOLDER`";
    let hint = match kind {
        Kind::Table | Kind::Workbook => for_table(loader, &name),
        Kind::OtherWorkbook => "save it as XLSX, ODS or CSV, and give that file instead".into(),
        Kind::Pdf => for_pdf(&name),
        Kind::Document => "copy its table of cards into a spreadsheet, or export it as a PDF with \
            one card on each page, and give that file instead"
            .into(),
        Kind::Archive => format!("unpack it to a folder, {build_folder}"),
        Kind::Picture => {
            format!("put it in a folder with the other cards' pictures, {build_folder}")
        }
        Kind::OtherPicture => {
            format!("save each card in one folder as PNG or JPEG, {build_folder}")
        }
        Kind::Drawing => format!(
            "if it is a finished card, put it in a folder with the others, {build_folder}\n\
             if it is a template, name it as `front` in a deck file; `deckpress new` starts one"
        ),
    };
    let cause = format!("`{name}` is {kind}, not a deck file");
    Err(Diagnostic::error(Code::FileUnsupported, cause).hint(hint))
}

fn for_table(loader: &Loader, name: &str) -> String {
    let from = serde_json::Value::from(loader.file.file_name());
    let deck = quoted(
        &Path::new(name)
            .with_file_name("deck.toml")
            .to_string_lossy(),
    );
    if loader
        .files
        .find(&loader.file.parent(), "deck.toml")
        .is_some()
    {
        return format!(
            "run `deckpress build {deck}`; it reads this file if a `[[cards]]` table has `from = {from}`"
        );
    }
    let folder = quoted(&Path::new(name).with_extension("").to_string_lossy());
    let folder = if Path::new(name).extension().is_some() {
        &folder
    } else {
        "my-deck"
    };
    format!(
        "make a deck of it, and print that:

    deckpress new {folder} {} {}
    deckpress build {folder}

add {} to the first line if there is a folder of pictures for its rows",
        bare_option("from"),
        quoted(name),
        option("pictures")
    )
}

fn for_pdf(name: &str) -> String {
    let folder = format!("{}-pages", Path::new(name).with_extension("").display());
    let (pdf, pictures) = (quoted(name), quoted(&format!("{folder}/card")));
    let folder = quoted(&folder);
    format!(
        "if each page is one card, make a folder of pictures with Poppler's `pdftoppm`:

    mkdir {folder}
    pdftoppm -r 300 -png {pdf} {pictures}
    deckpress build {folder}

if its pages are sheets of cards, print it as it is"
    )
}

/// A path as a shell wants it.
fn quoted(path: &str) -> String {
    let path = format!("{}{path}", if path.starts_with('-') { "./" } else { "" });
    if (path.chars()).all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return path;
    }
    format!("'{}'", path.replace('\'', r"'\''"))
}
