//! Generated decks, sound and faulty. If `check` passes one, a plain `build` and `export` succeed, and
//! no report depends on the number of threads.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::Folder;

const DECKS: u64 = 80;

struct Dice {
    numbers: ChaCha8Rng,
    /// The chance that a choice is a faulty one.
    bad_luck: f64,
}

impl Dice {
    fn one<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.numbers.random_range(0..all.len())]
    }

    fn either<T: Copy>(&mut self, sound: &[T], faulty: &[T]) -> T {
        let is_faulty = self.numbers.random_bool(self.bad_luck);
        self.one(if is_faulty { faulty } else { sound })
    }
}

fn svg([width, height]: [u32; 2], body: &str) -> String {
    let (width, height) = (width + 6, height + 6);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}mm' height='{height}mm' \
         viewBox='0 0 {width} {height}' font-size='3'>\n{body}</svg>"
    )
}

fn body(dice: &mut Dice) -> String {
    let element = |_| {
        let sound = [
            "<rect width='100%' height='100%' fill='{{ hue }}'/>",
            "<text x='7' y='10'>{{ name }}</text>",
            "<text x='7' y='15' font-family='{{ deck.data.font }}'>No. {{ n }}</text>",
            "<text x='7' y='20' font-size='1'>small</text>",
            "<path d='M7 7h9' stroke='black' stroke-width='.01'/>",
            "<image x='7' y='7' width='9' height='9' href='{{ art }}'/>",
            "<use href='parts.svg#pip' data-for='i in range(n % 3)' x='{{ 2 * i }}'/>",
            "<circle cx='9' cy='9' r='2' fill='{{ deck.data.ink }}' data-iff='n'/>",
        ];
        let faulty = [
            "<text x='7' y='10' font-family='Lost Sans'>{{ name }}</text>",
            "<text x='7' y='10' style='inline-size:2px'>Overflowing</text>",
            "<image width='9' height='9' href='damaged.png'/>",
            "<image width='9' height='9' href='cut.png'/>",
            "<image width='9' height='9' href='cut.jpg'/>",
            "<use href='#nothing'/>",
            "<g data-for='i in range(200000 if n % 5 == 4 else 1)'/>",
            "<text>{{ nome }}</text>",
        ];
        format!("{}\n", dice.either(&sound, &faulty))
    };
    (0..4).map(element).collect()
}

fn generate(seed: u64) -> Folder {
    let dice = &mut Dice {
        numbers: ChaCha8Rng::seed_from_u64(seed),
        bad_luck: [0.0, 0.0, 0.03, 0.12][seed as usize % 4],
    };
    let folder = Folder::empty();
    for kind in ["png", "jpg", "webp"] {
        folder.copy(
            &format!("tests/pictures/quarters.{kind}"),
            &format!("q.{kind}"),
        );
        let whole = folder.read(&format!("q.{kind}"));
        folder.write(&format!("cut.{kind}"), &whole[..whole.len() * 2 / 3]);
    }
    folder.write("damaged.png", "no picture");
    let pip = "<circle id='pip' cx='8' cy='8' r='1' stroke='red' stroke-width='.02'/>";
    folder.write("parts.svg", svg([9, 9], pip));
    let rules = dice.either(
        &["# Rules\n\nPlay.", "![](card:c0)"],
        &["", "![](card:lost)"],
    );
    folder.write("rules.md", rules);
    let font = dice.either(&["Source Sans 3", "Noto Sans JP"], &["Lost Sans"]);
    folder.copy("tests/fonts/NotoSansJP-Subset.ttf", "fonts/own.ttf");
    if dice.either(&[false], &[true]) {
        folder.write("fonts/own.ttf", &folder.read("fonts/own.ttf")[..600]);
    }

    let size = dice.one(&[[20, 30], [30, 20], [25, 25], [41, 63]]);
    // Templates with equal parts, as copies of one file have.
    let shared = body(dice);
    for front in 0..3 {
        let own = if dice.one(&[true, false]) {
            body(dice)
        } else {
            shared.clone()
        };
        let page = dice.either(&[size], &[[70, 12]]);
        folder.write(&format!("f{front}.svg"), svg(page, &own));
    }
    folder.write("back.svg", svg(size, "<rect width='100%' height='100%'/>"));
    let mut sheet = String::from("id,name,n,hue,art,front,count\n");
    for n in 0..dice.one(&[1, 4, 9]) {
        let (name, count) = (
            dice.one(&["Ash", "Oak", "<b>Elm</b>"]),
            dice.one(&[1, 1, 2, 30]),
        );
        let hue = dice.either(&["gold", "#8cf"], &["#12", ""]);
        let art = dice.either(&["q.png", "q.jpg", "q.webp"], &["lost.png", "cut.webp"]);
        let front = dice.either(&["f0.svg", "f1.svg", "f2.svg"], &["damaged.png"]);
        sheet += &format!("c{n},{name},{n},{hue},{art},{front},{count}\n");
    }
    folder.write("cards.csv", sheet);

    let [width, height] = size;
    let mut deck = format!("format = 1\n[card]\nsize = '{width}x{height}mm'\n");
    deck += dice.one(&["", "back = 'back.svg'\n"]);
    let ink = dice.either(&["navy"], &["nave"]);
    deck += &format!("[data]\nfont = '{font}'\nink = '{ink}'\n[[cards]]\nfrom = 'cards.csv'\n");
    if let Some([width, height]) = dice.one(&[
        None,
        None,
        None,
        Some([100, 100]),
        Some([12, 150]),
        Some([15, 320]),
    ]) {
        folder.write("mat.svg", svg([width, height], ""));
        deck +=
            &format!("[[cards]]\nsize = '{width}x{height}mm'\nfront = 'mat.svg'\nback = false\n");
    }
    // A quarter of the decks have nothing wrong with them but, perhaps, their paper.
    let is_cramped = seed % 4 == 1;
    let paper = if is_cramped {
        dice.one(&["45x60mm", "36x46mm", "60x80mm", "100x150mm"])
    } else {
        dice.one(&["a4", "a4", "letter", "a3", "100x150mm"])
    };
    deck += &format!("[print]\npaper = '{paper}'\n");
    deck += dice.one(&["", "", "", "margin = 0\n", "margin = '20mm'\n"]);
    let layout = dice.one(&["grid", "grid", "tight", "fold", "single"]);
    deck += &format!(
        "layout = '{layout}'\nflip = '{}'\n",
        dice.one(&["long", "short"])
    );
    if !is_cramped {
        let parts = dice.one(&["cards", "cards", "cards", "all", "box", "cards,rulebook"]);
        deck += &format!("parts = '{parts}'\n");
        deck += dice.one(&["", "[rulebook]\ntext = 'rules.md'\n"]);
        deck += dice.one(&[
            "",
            "[box]\ncolour = 'teal'\n",
            "[box]\nstock = '2mm'\nfront = 'back.svg'\n",
        ]);
    }
    deck += dice.either(
        &["", "[[rules]]\npresent = 'id'\n"],
        &["[[rules]]\ncount = 3\n"],
    );
    folder.write("deck.toml", deck);
    folder
}

/// Gives the codes of the errors that `check` found.
fn judge(folder: &Folder) -> Result<BTreeSet<String>, String> {
    let [check, two, seven] = [1, 2, 7].map(|n| folder.on_threads(n, &["check", ".", "--json"]));
    if check.stdout != two.stdout || check.stdout != seven.stdout {
        return Err("the report of `check` depends on threads".into());
    }
    if check.status != i32::from(check.json()["ok"] == false) {
        return Err(format!("`check` ends with {}", check.status));
    }
    let [build, seven] = [1, 7].map(|n| folder.on_threads(n, &["build", ".", "-o", "out.pdf"]));
    if build.stderr != seven.stderr {
        return Err("the report of `build` depends on threads".into());
    }
    if check.status != 0 {
        let found = check.json()["diagnostics"].take();
        let errors = (found.as_array().unwrap().iter()).filter(|it| it["severity"] == "error");
        return Ok(errors
            .map(|it| it["code"].as_str().unwrap().into())
            .collect());
    }
    for (command, run) in [
        ("build", build),
        ("export", folder.run(&["export", ".", "-o", "out"])),
    ] {
        if run.status != 0 {
            let error = run.stderr.lines().find(|line| line.starts_with("error"));
            return Err(format!("`check` passes, but `{command}` says {error:?}"));
        }
    }
    Ok(BTreeSet::new())
}

#[test]
fn a_deck_that_passes_builds_and_exports_and_no_report_depends_on_threads() {
    let (mut verdicts, mut faults) = (Vec::new(), Vec::new());
    for seed in 0..DECKS {
        match judge(&generate(seed)) {
            Ok(codes) => verdicts.push(Vec::from_iter(codes).join(" ")),
            Err(fault) => faults.push(format!("seed {seed}: {fault}")),
        }
    }
    assert!(
        faults.is_empty(),
        "{} of {DECKS}:\n{}",
        faults.len(),
        faults.join("\n")
    );
    // Decks with one fault alone are those that `check` could pass by mistake.
    for (verdict, least) in [("", 20), ("card-too-large", 5), ("file-damaged", 1)] {
        let tried = verdicts.iter().filter(|it| *it == verdict).count();
        assert!(
            tried >= least,
            "only {tried} decks got `{verdict}`: {verdicts:?}"
        );
    }
}
