//! How large an input may be. Each limit is checked before the thing is built, and each is
//! listed in docs/limits.md.

const MIB: u64 = 1 << 20;

/// A picture, font or workbook.
pub(crate) const FILE_BYTES: u64 = 128 * MIB;
/// A deck file, template, CSV file or rulebook, unpacked.
pub(crate) const TEXT_BYTES: u64 = 64 * MIB;
/// Any length, in millimetres.
pub(crate) const LENGTH_MM: f64 = 5_000.0;
/// Cards that fit on one sheet, each of which has its marks.
pub(crate) const CARDS_ON_A_SHEET: usize = 10_000;
/// Cards in a deck, copies counted. Also the values in a range and the combinations of a rule.
pub(crate) const CARDS: usize = 200_000;
/// The fields of all cards together.
pub(crate) const FIELD_BYTES: u64 = 160 * MIB;
/// The different field names in a deck, and so a spreadsheet's columns.
pub(crate) const FIELDS: usize = 1_000;
/// A deck file. Its tree takes many times the room of its text.
pub(crate) const DECK_FILE_BYTES: u64 = 2 * MIB;
/// A decklist.
pub(crate) const LIST_BYTES: u64 = 4 * MIB;
pub(crate) const LIST_LINES: usize = 20_000;
/// The decks that one deck extends, each through the last.
pub(crate) const BASES: usize = 16;
/// The names in a key that is set for one run.
pub(crate) const KEY_DEPTH: usize = 32;
/// The `[[rules]]` of a deck.
pub(crate) const RULES: usize = 1_000;
/// The faults that one step of loading reports. More would tell nobody anything.
pub(crate) const FAULTS_REPORTED: usize = 500;
/// The filled cells of all of a deck's spreadsheets.
pub(crate) const CELLS: usize = 3_000_000;
/// The XML tags in a workbook, opening and closing.
pub(crate) const WORKBOOK_TAGS: usize = 12_000_000;
/// A workbook's styles, if each of their tags were as long as the longest.
pub(crate) const WORKBOOK_STYLE_BYTES: u64 = 200 * MIB;
/// The XML tags in a workbook's styles.
pub(crate) const WORKBOOK_STYLE_TAGS: usize = 500_000;
/// All of a deck's spreadsheets, unpacked.
pub(crate) const SPREADSHEET_BYTES: u64 = 128 * MIB;
/// The files and folders among which pictures are looked for by name.
pub(crate) const PICTURE_FOLDER_ENTRIES: usize = 100_000;
/// The pictures that a new deck takes, together.
pub(crate) const NEW_PICTURE_BYTES: u64 = 2048 * MIB;
/// The text of one expression.
pub(crate) const EXPRESSION_BYTES: usize = 10_000;
/// Operations inside operations in an expression, and lists inside lists in a value.
pub(crate) const EXPRESSION_DEPTH: usize = 100;
/// The bytes that one expression may read and make. Each operation counts as a few.
pub(crate) const EXPRESSION_WORK: u64 = 16 * MIB;
/// The same for all expressions that make the cards, or that check them.
pub(crate) const DECK_WORK: u64 = 1024 * MIB;
/// The same for all expressions in templates that read `deck.cards` or `deck.tables`, and their patterns, in one run.
pub(crate) const LISTING_WORK: u64 = 16 * 1024 * MIB;
/// A regular expression, compiled.
pub(crate) const PATTERN_BYTES: usize = 4 << 20;
/// The turns of one `data-for`.
pub(crate) const TURNS_OF_ONE_LOOP: usize = 100_000;
/// The cards in one total of a `reach` rule.
pub(crate) const REACH_CARDS: usize = 60;
/// The part-totals that `reach` rules may work out.
pub(crate) const REACH_SUMS: usize = 4_000_000;

/// Cards in a deck that a referee takes, copies counted.
pub(crate) const PLAYTEST_CARDS: usize = 1_000;
/// Faces in a table of who beats whom.
pub(crate) const PLAYTEST_FACES: usize = 200;
/// A card's number or points, above or below zero.
pub(crate) const PLAYTEST_POINTS: i64 = 1_000_000;
/// The value of a card that is added up at the table, above or below zero.
pub(crate) const PLAYTEST_VALUE: i64 = 100;
/// First tables that `playtest --exhaustive` counts one by one.
pub(crate) const PLAYTEST_TABLES: u64 = 200_000_000;
/// Cards played in all the games of one simulation.
pub(crate) const PLAYTEST_PLAYS: u64 = 2_000_000_000;
/// Cards played in one simulated game, which only one core can work on.
pub(crate) const PLAYTEST_GAME_PLAYS: u64 = 10_000_000;
/// Cards played in a game that is told move by move.
pub(crate) const PLAYTEST_TOLD_PLAYS: u64 = 50_000;
/// A file to import.
#[cfg(feature = "import")]
pub(crate) const IMPORTED_BYTES: u64 = 512 * MIB;
/// The pages of one import.
#[cfg(feature = "import")]
pub(crate) const IMPORTED_PAGES: usize = 2_000;
/// The cards on an imported page.
#[cfg(feature = "import")]
pub(crate) const IMPORTED_CUTS: usize = 500;
/// The shapes, clips, pictures and runs of text on an imported page.
#[cfg(feature = "import")]
pub(crate) const IMPORTED_STEPS: usize = 2_000_000;
/// Pixels in a picture that a card shows.
pub(crate) const PICTURE_PIXELS: u64 = 100_000_000;
/// Pixels along a picture's side. The JPEG decoder that resvg and krilla use takes no more.
pub(crate) const PICTURE_SIDE: usize = 16_384;
/// Pixels in one exported image.
pub(crate) const OUTPUT_PIXELS: u64 = 100_000_000;
/// Elements inside one another, counting through pictures and shared parts.
pub(crate) const SVG_DEPTH: usize = 100;
/// Elements on one face, with loops, pictures and shared parts written out.
pub(crate) const SVG_ELEMENTS: usize = 200_000;
/// Pixels touched in painting a face, for each pixel of the face. On a poker card it is about four
/// seconds' work.
pub(crate) const TOUCHES_PER_PIXEL: f64 = 1_000.0;
/// A smaller face may touch as many pixels as one of this size.
pub(crate) const LEAST_FACE_PIXELS: f64 = 1e6;
/// Work is counted at 300 dpi, or at the lower resolution that gives a face this many pixels.
pub(crate) const MOST_FACE_PIXELS: f32 = 25e6;
/// Pixels held at once in painting a face, for each pixel of the face.
pub(crate) const HELD_PER_PIXEL: f64 = 24.0;
/// Any face may hold this many.
pub(crate) const LEAST_HELD_PIXELS: f64 = 64e6;
/// A file's CSS rules times its elements.
pub(crate) const STYLE_PAIRS: u64 = 200_000_000;
/// Steps from an element up to its parent, in matching one file's CSS selectors.
pub(crate) const STYLE_STEPS: usize = 5_000_000;
/// How far from a card its art may reach, in points, and how much a transform may enlarge.
pub(crate) const COORDINATE: f32 = 1e6;
/// Digits before the point, in a number of a path or a filter.
pub(crate) const WHOLE_DIGITS: usize = 7;
/// Characters in one text element.
pub(crate) const TEXT_CHARACTERS: usize = 100_000;
/// The `[styles]` of a deck.
pub(crate) const STYLES: usize = 1_000;
/// Styles, tags and stars inside one another in rich markup.
pub(crate) const STYLE_DEPTH: usize = 32;
/// One of a style's `words`.
pub(crate) const KEYWORD_CHARACTERS: usize = 80;
/// The `words` of all styles.
pub(crate) const ALL_KEYWORD_CHARACTERS: usize = 500_000;
/// Cards in one PDF, with `--copies`.
pub(crate) const PRINTED_CARDS: usize = 1_000_000;
/// Pieces of tiled boards in one PDF.
pub(crate) const BOARD_PIECES: usize = 2_000;
/// Pages of rulebooks and boxes in one PDF, with `--copies`.
pub(crate) const PRINTED_PART_PAGES: usize = 5_000;
/// A rulebook's Markdown.
pub(crate) const RULEBOOK_BYTES: u64 = MIB;
/// Lists, call-outs and paragraphs inside one another in a rulebook.
pub(crate) const RULEBOOK_DEPTH: usize = 16;
