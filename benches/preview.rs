//! Times the preview of a 520-card deck in Chromium, from a save to the frame that shows it.
//!
//! Run it with `cargo bench --bench preview`. `DECKPRESS` may name another build to time.

#[path = "../tests/suite/chromium.rs"]
mod chromium;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use chromium::Chromium;

const CARDS: usize = 520;
const SAVES: usize = 21;
const TARGET: Duration = Duration::from_millis(200);
const READY: &str = "$('#status').textContent == 'Ready to print'";
/// The address of the picture in each tile that is on the screen.
const ON_SCREEN: &str =
    "$$('.tile').filter((tile) => tile.getBoundingClientRect().top < innerHeight)
    .map((tile) => tile.querySelector('img')?.src)";

/// One kind of save. Each gives a value that is new, so no picture can come from a cache.
struct Edit {
    name: &'static str,
    file: &'static str,
    old: &'static str,
    new: fn(usize) -> String,
    /// Whether `some` or `every` card on the screen must have changed.
    changes: &'static str,
}

const EDITS: [Edit; 3] = [
    Edit {
        name: "a spreadsheet cell (one card)",
        file: "cards.csv",
        old: "Card 2,",
        new: |turn| format!("Edit {turn},"),
        changes: "some",
    },
    Edit {
        name: "the template (every card)",
        file: "templates/front.svg",
        old: "y=\"57.4\"",
        new: |turn| format!("y=\"57.{}\"", 41 + turn),
        changes: "every",
    },
    Edit {
        name: "a colour in all the art (every card)",
        file: "deck.toml",
        old: "#1e2238",
        new: |turn| format!("#1e22{:02x}", 0x40 + 4 * turn),
        changes: "every",
    },
];

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Turns the starter into a deck in which each card has its own name and rules text.
fn enlarge(deck: &Path) {
    let row = |number: usize| {
        let (land, stars) = (
            ["dune", "tide", "grove", "peak"][number % 4],
            1 + number % 3,
        );
        format!(
            "Card {number},{land},{stars},**Draw** {number} :card: for each :{land}: in front of \
             you. Every other player *may* discard one :card: to score one more :star:.,\
             Number {number} of {CARDS}.\n"
        )
    };
    let rows: String = (1..=CARDS).map(row).collect();
    fs::write(
        deck.join("cards.csv"),
        format!("Name,Land,Stars,Rules text,Flavour\n{rows}"),
    )
    .unwrap();
    let text = fs::read_to_string(deck.join("deck.toml")).unwrap();
    let (start, _) = text.split_once("[[rules]]").unwrap();
    fs::write(
        deck.join("deck.toml"),
        format!("{start}[[rules]]\ncount = {CARDS}\n"),
    )
    .unwrap();
}

/// How long each save took to show, from the quickest to the slowest.
fn time(edit: &Edit, deck: &Path, page: &mut Chromium) -> Vec<Duration> {
    let path = deck.join(edit.file);
    let text = fs::read_to_string(&path).unwrap();
    let save = |turn: usize| {
        let before = page.until(&format!(
            "{READY} && {ON_SCREEN}.every(Boolean) && {ON_SCREEN}"
        ));
        let start = Instant::now();
        fs::write(&path, text.replace(edit.old, &(edit.new)(turn))).unwrap();
        page.until(&format!(
            "{ON_SCREEN}.{}((now, index) => now != {before}[index])",
            edit.changes
        ));
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..SAVES).map(save).collect();
    times.sort();
    times
}

fn main() -> ExitCode {
    let program = std::env::var_os("DECKPRESS").unwrap_or(env!("CARGO_BIN_EXE_deckpress").into());
    let folder = tempfile::tempdir().unwrap();
    let deck = folder.path();
    assert!(
        Command::new(&program)
            .arg("new")
            .arg(deck)
            .output()
            .unwrap()
            .status
            .success()
    );
    enlarge(deck);

    let mut command = Command::new(&program);
    command.args(["preview", "--port", "0"]).arg(deck);
    let mut preview = Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut address = String::new();
    BufReader::new(preview.0.stdout.take().unwrap())
        .read_line(&mut address)
        .unwrap();
    let mut page = Chromium::open(address.trim());

    let shown = page.until(&format!("{ON_SCREEN}.length"));
    println!(
        "{CARDS} cards, {shown} on the screen; ms from save to redrawn card, over {SAVES} saves"
    );
    println!("{:38} median  worst", "saved");
    let mut status = ExitCode::SUCCESS;
    for edit in &EDITS {
        let times = time(edit, deck, &mut page);
        let (median, worst) = (times[SAVES / 2], times[SAVES - 1]);
        println!(
            "{:38} {:6} {:6}",
            edit.name,
            median.as_millis(),
            worst.as_millis()
        );
        if median >= TARGET {
            println!("That misses the target of {} ms.", TARGET.as_millis());
            status = ExitCode::FAILURE;
        }
    }
    status
}
