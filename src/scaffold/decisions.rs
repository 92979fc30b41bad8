//! What was decided about a new deck, as data.

/// A design for a deck that is made from a spreadsheet or from photographs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// A question or a picture in front, and the answer behind
    Flash,
    /// Two cards for each row, all with one back
    Memory,
    /// A name, a picture, a line for each number, and text
    Trading,
}

/// What a column gives its cards. `Display` says it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum ColumnRole {
    /// A flash card's front.
    #[strum(to_string = "the question, in front")]
    Question,
    /// A small line below a flash card's question, or one of the answers to choose from.
    #[strum(to_string = "a line below the question")]
    Hint,
    /// A flash card's back.
    #[strum(to_string = "the answer, behind")]
    Answer,
    /// Small lines below a flash card's answer.
    #[strum(to_string = "a note, below the answer")]
    Note,
    /// The word of a pair.
    #[strum(to_string = "the word")]
    Word,
    /// The word on a pair's second card.
    #[strum(to_string = "the word that matches it")]
    Match,
    /// A trading card's name.
    #[strum(to_string = "the name")]
    Name,
    /// A labelled line of a trading card.
    #[strum(to_string = "a line of figures")]
    Figure,
    /// A trading card's rules or description.
    #[strum(to_string = "the text")]
    Text,
    /// Words in italics, below a trading card's text.
    #[strum(to_string = "flavour text, in italics")]
    Flavour,
    /// The group that gives a card its colour.
    #[strum(to_string = "the category, with a colour for each")]
    Category,
    /// The name of the card's picture.
    #[strum(to_string = "the picture")]
    Picture,
    /// The name of the picture on a flash card's back, or on a pair's second card.
    #[strum(to_string = "the second picture")]
    SecondPicture,
    /// How many copies are printed.
    #[strum(to_string = "the number of copies")]
    Copies,
    /// Nothing, though templates can read it.
    #[strum(to_string = "not shown")]
    Unused,
}

/// One column, and what was made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnUse {
    /// As a spreadsheet shows it: `A` for the first.
    pub letter: String,
    /// Its header, if it has one.
    pub header: Option<String>,
    /// The name by which templates read it.
    pub field: String,
    /// What it gives its cards.
    pub role: ColumnRole,
    /// Its cell in each row that makes cards, as it prints.
    pub cells: Vec<String>,
}

/// One row, and the picture that was found for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowPicture {
    /// As a spreadsheet numbers it.
    pub row: usize,
    /// What the row is called.
    pub name: String,
    /// The picture's path in the new deck.
    pub picture: Option<String>,
}

/// What was made of a spreadsheet and its pictures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decisions {
    /// The design.
    pub style: Style,
    /// The spreadsheet's path in the new deck.
    pub table: String,
    /// The sheet that was read, if the workbook has several.
    pub sheet: Option<String>,
    /// The workbook's other sheets.
    pub other_sheets: Vec<String>,
    /// The row that names the columns, if one does.
    pub header_row: Option<usize>,
    /// The row of the first card.
    pub first_row: usize,
    /// How many rows make cards.
    pub rows: usize,
    /// How many cards they make, copies counted.
    pub cards: usize,
    /// The language that words are hyphenated in.
    pub language: String,
    /// Every column, from the left.
    pub columns: Vec<ColumnUse>,
    /// The folder of the new deck in which its rows find their pictures.
    pub picture_folder: String,
    /// Every row, if there are pictures or a column names some.
    pub pictures: Vec<RowPicture>,
    /// Whether those go on the back, since they would give the answers away.
    pub pictures_are_behind: bool,
    /// The pictures that no row is named like.
    pub spare_pictures: Vec<String>,
    /// Whether those are in the new deck too. A great many are left where they are.
    pub keeps_spare_pictures: bool,
}
