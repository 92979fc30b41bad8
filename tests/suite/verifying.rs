//! What `check` reports: each cause once, at the line to change, and the same on any number of threads.

use serde_json::Value;

use crate::card::{HEAD, one_card, template};
use crate::support::{Folder, Run, finish};

const ONE_CARD: &str = "[[cards]]\nid = 'a'\n";
const GROUND: &str = "<rect width='58' height='81' fill='teal'/>";

impl Folder {
    pub fn on_threads(&self, threads: usize, arguments: &[&str]) -> Run {
        let mut command = self.command(arguments);
        command.env("RAYON_NUM_THREADS", threads.to_string());
        finish(command)
    }

    /// What `check` finds, which must not depend on threads.
    #[track_caller]
    fn findings(&self) -> Vec<Value> {
        let [one, two, seven] = [1, 2, 7].map(|n| self.on_threads(n, &["check", ".", "--json"]));
        assert_eq!((&two.stdout, &seven.stdout), (&one.stdout, &one.stdout));
        one.json()["diagnostics"].as_array().unwrap().clone()
    }

    /// The one thing that `check` finds, which must have this code and be on this line.
    #[track_caller]
    fn only_finding(&self, code: &str, file: &str, line: usize) -> Value {
        let found = self.findings();
        let wanted = [(code, file, line)];
        assert_eq!(
            Vec::from_iter(found.iter().map(brief)),
            wanted,
            "{found:#?}"
        );
        found[0].clone()
    }

    /// Changes a file, and gives the number of the line that has changed.
    #[track_caller]
    fn spoil(&self, name: &str, right: &str, wrong: &str) -> usize {
        let text = self.text(name);
        self.write(name, text.replacen(right, wrong, 1));
        1 + text[..text.find(right).unwrap()].matches('\n').count()
    }
}

/// The code, the file and the line, which is 0 for a whole file.
fn brief(found: &Value) -> (&str, &str, usize) {
    let text = |key| found[key].as_str().unwrap_or_default();
    let line = found["line"].as_u64().unwrap_or_default();
    (text("code"), text("file"), line as usize)
}

fn cards(found: &Value) -> Vec<&str> {
    let ids = found["cards"].as_array().unwrap().iter();
    ids.map(|id| id.as_str().unwrap()).collect()
}

fn starter() -> Folder {
    let folder = Folder::empty();
    folder.ok(&["new", "."]);
    folder
}

/// A deck with a template of its own for each card, `0.svg` and so on.
fn templates(count: usize, body: impl Fn(usize) -> String) -> Folder {
    let cards = format!(
        "[[cards]]\neach = {{ n = '0..{}' }}\nfront = '{{{{ n }}}}.svg'",
        count - 1
    );
    let folder = Folder::with(&[("deck.toml", &format!("{HEAD}{cards}"))]);
    for n in 0..count {
        let own = format!("<text x='9' y='70' font-size='4'>No. {n}</text>");
        folder.write(&format!("{n}.svg"), template(&(body(n) + &own)));
    }
    folder
}

#[test]
fn a_card_that_does_not_fit_fails_the_check_at_the_line_to_change() {
    let folder = one_card(GROUND, "");
    for setting in ["paper = '50x60mm'", "margin = '90mm'"] {
        folder.write("deck.toml", format!("{HEAD}[print]\n{setting}\n{ONE_CARD}"));
        folder.only_finding("card-too-large", "deck.toml", 8);
        folder.fails(&["build", "."], 1, &["card-too-large", "deck.toml:8"]);
    }

    let mat = "[[cards]]\nid = 'mat'\nsize = '400x250mm'\nfront = 'mat.svg'\n";
    folder.write("deck.toml", format!("{HEAD}{ONE_CARD}{mat}"));
    folder.write("mat.svg", "<svg width='400mm' height='250mm'/>");
    let found = folder.only_finding("card-too-large", "deck.toml", 11);
    assert_eq!(cards(&found), ["mat"]);
    folder.fails(&["build", "."], 1, &["deck.toml:11", "`mat`"]);

    let single = "[print]\nlayout = 'single'\n";
    folder.write("deck.toml", format!("{HEAD}{ONE_CARD}{mat}{single}"));
    folder.ok(&["check", ".", "--strict"]);
    // At 300 dpi this has 11,811 pixels a side.
    folder.spoil("deck.toml", "400x250mm", "1000x1000mm");
    folder.write("mat.svg", "<svg width='1000mm' height='1000mm'/>");
    folder.only_finding("limit", "deck.toml", 11);
}

#[test]
fn an_icon_from_a_moved_layer_is_missed() {
    for (uses, is_off) in [
        ("<use href='icons.svg#coin' x='10' y='10'/>", true),
        ("<g opacity='.5'><use href='icons.svg#coin'/></g>", true),
        (
            "<use href='icons.svg#coin' data-for='n in range(3)' x='{{ 9 * n }}'/>",
            true,
        ),
        ("<use href='icons.svg#coin' x='10' y='-940'/>", false),
        ("<use href='icons.svg#layer' x='10' y='10'/>", false),
    ] {
        let folder = one_card(&format!("{GROUND}\n{uses}"), "");
        let layer = "<g id='layer' transform='translate(0,-962)'><circle id='coin' cx='10' cy='972' r='9'/></g>";
        folder.write("icons.svg", template(layer));
        let found = folder.findings();
        let wanted = is_off.then_some(("art-off-card", "front.svg", 2));
        assert_eq!(found.first().map(brief), wanted, "{uses}");
    }
}

#[test]
fn html_in_a_cell_is_reported_at_its_row() {
    let folder = one_card(
        "<text x='8' y='14' font-size='3' data-markup=''>{{ name }}</text>",
        "",
    );
    folder.write("deck.toml", format!("{HEAD}[[cards]]\nfrom = 'cards.csv'"));
    for cell in [
        "Draw <i>two</i>",
        "Draw<BR />pass",
        "Cut &amp; run",
        "It&#39;s",
    ] {
        folder.write("cards.csv", format!("id,name\na,Plain\nb,{cell}\n"));
        let found = folder.only_finding("text-html", "cards.csv", 3);
        assert_eq!(cards(&found), ["b"]);
        let hint = found["hint"].as_str().unwrap();
        assert!(hint.contains("data-markup=\"rich\""), "{hint}");
    }
}

#[test]
fn a_slip_in_a_shared_file_is_reported_for_every_card() {
    let folder = templates(6, |_| "<use href='parts.svg#badge'/>".into());
    let badge = "\n<circle id='badge' cx='20' cy='20' r='5' data-iff='false'/>";
    folder.write("parts.svg", template(badge));
    assert_eq!(
        cards(&folder.only_finding("unknown-key", "parts.svg", 2)).len(),
        6
    );
}

#[test]
fn equal_art_in_many_files_is_reported_in_each() {
    let hairline = "<path d='M10 10h30' stroke='black' stroke-width='.01'/>";
    let folder = templates(40, |n| "\n".repeat(n % 3) + hairline);
    let found = folder.findings();
    assert_eq!(found.len(), 40);
    for (n, found) in found.iter().enumerate() {
        assert_eq!(brief(found), ("line-thin", &*format!("{n}.svg"), 1 + n % 3));
    }

    let folder = templates(8, |_| "<image href='art/{{ n }}.svg'/>".into());
    (0..8).for_each(|n| {
        folder.write(
            &format!("art/{n}.svg"),
            template("<path d='M9 9h30' stroke='red' stroke-width='.01'/>"),
        )
    });
    let files = Vec::from_iter(folder.findings().iter().map(|it| brief(it).1.to_owned()));
    assert_eq!(
        files,
        Vec::from_iter((0..8).map(|n| format!("art/{n}.svg")))
    );
}

#[test]
fn a_damaged_front_of_many_cards_is_one_error() {
    let rows: String = (0..400).map(|n| format!("card{n},{n}\n")).collect();
    let deck = HEAD.replace("front.svg", "front.png") + "[[cards]]\nfrom = 'cards.csv'";
    let folder = Folder::with(&[
        ("deck.toml", &deck),
        ("cards.csv", &format!("id,n\n{rows}")),
        ("front.png", "not a picture"),
    ]);
    let found = folder.findings();
    assert_eq!((found.len(), brief(&found[0]).1), (1, "front.png"));
    assert_eq!(cards(&found[0]).len(), 400);
}

#[test]
fn a_limit_ends_the_run_at_the_same_card_on_any_threads() {
    let endless = "<g data-for='i in range(200000)'/>";
    let small = "<text x='9' y='9' font-size='1'>small</text>";
    let folder = templates(30, |n| if n == 20 { endless } else { small }.into());
    let backs = "'{{ n }}.svg'\nback = '{{ 20 if n == 1 else 0 }}.svg'";
    folder.spoil("deck.toml", "'{{ n }}.svg'", backs);
    let found = folder.findings();
    assert_eq!(cards(found.last().unwrap()), ["card-2"]);
    let [one, two, seven] = [1, 2, 7].map(|n| folder.on_threads(n, &["build", "."]).stderr);
    assert!(
        one.contains("error[limit]") && one.contains("8.svg"),
        "{one}"
    );
    assert_eq!((&two, &seven), (&one, &one));
}

#[test]
fn a_missing_font_is_one_error_and_has_no_consequences() {
    let text = "<text x='9' y='9' font-size='9' font-family='Narrow Gothic'>Far too wide for the card</text>\n";
    let found = templates(68, |_| text.repeat(3)).only_finding("font-missing", "0.svg", 1);
    assert_eq!(cards(&found).len(), 68);
    let note = found["notes"][0].as_str().unwrap();
    assert!(
        note.starts_with("also at 0.svg:2, 0.svg:3, 1.svg:1") && note.ends_with("and 195 more")
    );
}

#[test]
fn a_wrong_value_is_one_error_where_it_was_written() {
    for (file, right, wrong, code) in [
        ("deck.toml", "#d9622b", "#d9622", "expression"),
        ("deck.toml", "#fdf7e9", "creem", ""),
        ("deck.toml", "\"Fredoka\"", "\"Fredokka\"", "font-missing"),
        (
            "cards.csv",
            "Mirage,dune,2",
            "Mirage,dune,two",
            "wrong-type",
        ),
        (
            "cards.csv",
            "of any :tide:",
            "of any :tyde:",
            "icon-missing",
        ),
    ] {
        let folder = starter();
        let line = folder.spoil(file, right, wrong);
        let found = folder.findings();
        let code = if code.is_empty() {
            brief(&found[0]).0
        } else {
            code
        };
        let found = folder.only_finding(code, file, line);
        assert!(found["notes"].to_string().contains("templates/"), "{found}");
        let built = folder.run(&["build", "."]);
        assert_eq!(built.stderr.matches("error[").count(), 1, "{built:?}");
    }
}

#[test]
fn a_wrong_value_that_the_deck_file_uses_is_reported_where_it_was_written() {
    let folder = one_card(GROUND, "");
    let tables = "[data]\nnight = '#12'\n[box]\ncolour = '{{ deck.data.night }}'\n";
    folder.write("deck.toml", format!("{HEAD}{tables}{ONE_CARD}"));
    folder.only_finding("wrong-value", "deck.toml", 8);

    let table = "[[cards]]\nfrom = 'cards.csv'\nfields = { price = '{{ 2 * cost }}' }";
    folder.write("deck.toml", format!("{HEAD}{table}"));
    folder.write("cards.csv", "id,cost\na,1\nb,two\nc,two\n");
    let found = folder.only_finding("expression", "cards.csv", 3);
    assert_eq!(cards(&found), ["b", "c"]);
    assert_eq!(found["notes"][0], "the field `cost` is used at deck.toml:9");
}

#[test]
fn a_cell_is_blamed_unless_the_template_can_use_none_of_its_column() {
    let deck = format!("{HEAD}[[cards]]\nfrom = 'cards.csv'");
    let sheet = "id,hue,art\na,red,dot\nb,bleu,dot\nc,green,dott\nd,bleu,dot\n";
    let with = |body: &str| {
        let (front, dot) = (template(body), template(""));
        let files = [
            ("front.svg", &*front),
            ("dot.svg", &dot),
            ("cards.csv", sheet),
        ];
        let folder = Folder::with(&files);
        folder.write("deck.toml", &deck);
        folder
    };
    let name = "<text x='9' y='20' font-size='4'>{{ id }}</text>";
    let found = with(&format!(
        "{name}<g fill='{{{{ hue }}}}'/>\n<g stroke='{{{{ hue }}}}'/>"
    ))
    .only_finding("svg-value", "cards.csv", 3);
    assert_eq!(cards(&found), ["b", "d"]);
    assert_eq!(found["notes"][1], "also at cards.csv, row 5");
    with(&format!("{name}<image href='{{{{ art }}}}.svg'/>")).only_finding(
        "file-missing",
        "cards.csv",
        4,
    );
    for wrong in [
        "<g fill='{{ art }}'/>",
        "<image href='lost/{{ art }}.svg'/>",
    ] {
        let found = with(wrong).findings();
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| brief(it).1)),
            ["front.svg"; 2]
        );
    }
}

#[test]
fn a_failed_rule_names_its_cards_with_the_odd_one_out_first() {
    const SHEET: &str = "id,suit,n,count,back\n\
        f1,fire,1,,\nf2,fire,2,,\nf3,fire,3,,\nw1,water,1,,\nw2,water,2,,\nw3,water,3,,\n\
        e1,earth,1,,\ne2,earth,2,,\ne3,earth,3,,\n";
    const SUITS: &str = "suit = ['fire', 'water', 'earth']";
    let beats = "tournament = { field = 'suit', beats = \"{'fire': 'earth', 'earth': 'water', 'water': 'fire'}\" }";
    for (rule, wrong, named) in [
        ("count = 9", "w2,water,2,2,", 9),
        ("count = 9", "w2b,water,2,,\nw2,water,2,,", 10),
        ("per = 'suit'\ncount = 3", "w2,watter,2,,", 3),
        (
            &format!("per = {{ {SUITS} }}\ncount = 3"),
            "w2,watter,2,,",
            3,
        ),
        ("deal = { players = 3 }", "w2,water,2,2,", 9),
        ("sum = 'n'\nequals = 18", "w2,water,20,,", 9),
        ("per = 'suit'\nsum = 'n'\nequals = 6", "w2,water,2.5,,", 3),
        (
            &format!("complete = {{ {SUITS}, n = '1..3' }}"),
            "w2,water,4,,",
            1,
        ),
        ("unique = ['suit', 'n']", "w2,water,3,,", 2),
        ("present = 'n'", "w2,water,,,", 1),
        ("values = { n = '2..3' }", "w2,water,7,,", 4),
        ("every = 'n in [2, 3]'", "w2,water,7,,", 4),
        (
            "reach = { sum = 'n', totals = [4], cards = 2 }",
            "w2,water,7,,",
            1,
        ),
        (
            "reach = { sum = 'n', totals = [4, 10, 99], cards = 2 }",
            "w2,water,7,,",
            9,
        ),
        (beats, "w2,watter,2,,", 9),
        ("same_back = true", "w2,water,2,,front.svg", 1),
    ] {
        let folder = one_card("<text x='9' y='20' font-size='4'>{{ id }}</text>", "");
        let deck =
            format!("{HEAD}back = 'back.svg'\n[[cards]]\nfrom = 'cards.csv'\n[[rules]]\n{rule}");
        folder.write("deck.toml", deck);
        folder.write("back.svg", template(GROUND));
        folder.write("cards.csv", SHEET.replace("w2,water,2,,", wrong));
        let report = folder.run(&["check", ".", "--json"]).json();
        let found = &report["diagnostics"][0];
        assert!(brief(found).0.starts_with("rule-"), "{rule}: {found}");
        assert_eq!(
            (cards(found)[0], cards(found).len()),
            ("w2", named),
            "{rule}: {found}"
        );
        let notes = found["notes"].to_string();
        let mut quoted = notes.split('`').filter(|word| cards(found).contains(word));
        assert_eq!(quoted.next(), Some("w2"), "{rule}: {found}");
    }
}

/// Requires the warning from each command, and then none once it is allowed.
#[track_caller]
fn can_be_allowed(folder: &Folder, code: &str, commands: &[&str]) {
    let run = |command: &str| {
        let arguments = format!("{command} . --strict");
        folder.run(&Vec::from_iter(arguments.split(' ')))
    };
    for command in commands {
        let said = run(command);
        let warns = said.stderr.contains(&format!("warning[{code}]"));
        assert!(warns && said.status == 1, "{code}, {command}: {said:?}");
    }
    let deck = folder.text("deck.toml");
    folder.write("deck.toml", format!("{deck}\n[check]\nallow = ['{code}']"));
    for command in commands {
        let said = run(command);
        assert!(
            said.status == 0 && said.stderr.is_empty(),
            "{code}, {command}: {said:?}"
        );
    }
}

const ALL_THREE: [&str; 3] = ["check", "build", "export -o out --dpi 30 --bleed 3mm"];

#[test]
fn any_warning_about_a_face_can_be_allowed() {
    let text =
        |more: &str, words: &str| format!("<text x='9' y='20' font-size='5' {more}>{words}</text>");
    for (code, body) in [
        (
            "art-off-card",
            "<circle id='c' cx='9' cy='9' r='3'/><use href='#c' x='900'/>".into(),
        ),
        (
            "bleed-short",
            "<rect x='3' y='3' width='52' height='75'/>".into(),
        ),
        ("font-missing", text("font-family='Lost, sans-serif'", "a")),
        (
            "image-low-dpi",
            "<image href='q.png' y='30' width='58'/>".into(),
        ),
        (
            "line-thin",
            "<path d='M9 9h9' stroke='red' stroke-width='.01'/>".into(),
        ),
        (
            "svg-reference",
            "<circle cx='9' cy='9' r='3' fill='url(#lost)'/>".into(),
        ),
        ("svg-unsupported", "<foreignObject/>".into()),
        ("text-hidden", text("", "Mm") + GROUND),
        ("text-html", text("", "a&lt;br>b")),
        ("text-outside-safe", text("dx='-7'", "a")),
        ("text-overlap", text("", "MMM") + &text("", "WWW")),
        ("text-small", text("style='font-size:1px'", "a")),
        ("unknown-key", text("data-iff='x'", "a")),
    ] {
        let folder = one_card(&body, "");
        folder.copy("tests/pictures/quarters.png", "q.png");
        can_be_allowed(&folder, code, &ALL_THREE);
    }
    let folder = one_card(&text("style='inline-size:5px'", "Overflowing"), "");
    can_be_allowed(
        &folder,
        "text-overflow",
        &["build --force", "export -o out --dpi 30 --force"],
    );
    folder.fails(&["check", "."], 1, &["error[text-overflow]"]);
}

#[test]
fn any_warning_about_a_table_or_a_part_can_be_allowed() {
    let folder = one_card("<text x='9' y='20' font-size='4'>{{ n }}</text>", "");
    folder.write("rules.md", "Some <b>rules</b>.");
    folder.write(
        "panel.svg",
        "<svg viewBox='0 0 52 75'><text x='20' y='5' font-size='4'>High up</text></svg>",
    );
    let all = &ALL_THREE[..];
    for (code, tables, sheet, commands) in [
        ("cards-identical", "", "n,m\n1,1\n1,2", all),
        ("cell-error", "", "n,m\n1,#REF!\n2,3", all),
        ("column-unnamed", "", "n,m,\n1,2,3\n2,3,4", all),
        ("row-total", "", "name,n\na,1\nb,2\nTotal,3", all),
        (
            "markdown-html",
            "[rulebook]\ntext = 'rules.md'",
            "n\n1",
            &["check", "build --parts all"],
        ),
        (
            "box-notch",
            "[box]\nback = 'panel.svg'",
            "n,count\n1,40",
            &["check", "build --parts box"],
        ),
    ] {
        folder.write(
            "deck.toml",
            format!("{HEAD}[[cards]]\nfrom = 'cards.csv'\n{tables}"),
        );
        folder.write("cards.csv", sheet);
        can_be_allowed(&folder, code, commands);
    }
}

#[test]
fn any_warning_about_the_output_can_be_allowed() {
    let paper = "bleed = 0\n[print]\npaper = '52x75mm'\nmargin = 0\n";
    let folder = Folder::with(&[
        ("deck.toml", &format!("{HEAD}{paper}{ONE_CARD}")),
        ("front.svg", "<svg width='52mm' height='75mm'/>"),
    ]);
    can_be_allowed(&folder, "marks-no-room", &["check", "build"]);

    let folder = one_card(GROUND, "");
    folder.copy("tests/pictures/quarters.png", "out/renamed.front.png");
    can_be_allowed(&folder, "output-stale", &["export -o out --dpi 30"]);
}

#[test]
#[ignore = "needs DejaVu Serif installed"]
fn a_font_from_the_system_can_be_allowed() {
    let text = "<text x='9' y='20' font-size='4' font-family='DejaVu Serif'>H</text>";
    can_be_allowed(&one_card(text, ""), "font-system", &ALL_THREE);
}

#[test]
fn any_rule_that_warns_can_be_allowed_and_none_that_fails() {
    for (code, rule) in [
        ("rule-complete", "complete = { n = '1..3' }"),
        ("rule-count", "count = 9"),
        ("rule-deal", "deal = { players = 3 }"),
        ("rule-empty", "where = 'n > 5'\nper = 'n'\ncount = 1"),
        ("rule-every", "every = 'n > 1'"),
        ("rule-present", "present = 'blank'"),
        (
            "rule-reach",
            "reach = { sum = 'n', totals = [9], cards = 2 }",
        ),
        ("rule-same-back", "same_back = true"),
        ("rule-sum", "sum = 'n'\nequals = 9"),
        (
            "rule-tournament",
            "tournament = { field = 'n', beats = '[]' }",
        ),
        ("rule-unique", "unique = 'same'"),
        ("rule-values", "values = { n = [1] }"),
    ] {
        let folder = one_card("<text x='9' y='20' font-size='4'>{{ n }}</text>", "");
        let cards = "[[cards]]\neach = { n = [1, 2] }\nfields = { blank = '', same = 1 }";
        let deck = format!("{HEAD}{cards}\n[[rules]]\nseverity = 'warning'\n{rule}");
        folder.write("deck.toml", deck);
        can_be_allowed(&folder, code, &ALL_THREE);
        folder.spoil("deck.toml", "severity = 'warning'", "");
        folder.fails(&["check", "."], 1, &[&format!("error[{code}]")]);
        folder.fails(&["build", ".", "--force", "--strict"], 1, &[code]);
    }
}

#[test]
fn an_allowed_limit_is_still_an_error() {
    let folder = one_card("<g data-for='i in range(200000)'/>", "");
    folder.write(
        "deck.toml",
        format!("{HEAD}{ONE_CARD}[check]\nallow = ['limit']"),
    );
    for command in [
        &["check", "."][..],
        &["build", "."],
        &["export", ".", "-o", "out"],
    ] {
        folder.fails(command, 1, &["error[limit]"]);
    }
    // After 500 faults, a warning says that the other cards were not checked.
    let cards = "[[cards]]\neach = { n = '1..600' }\ncount = '{{ -n }}'\n";
    for (allow, warns) in [("[]", true), ("['limit']", false)] {
        folder.write(
            "deck.toml",
            format!("{HEAD}{cards}[check]\nallow = {allow}"),
        );
        let report = folder.run(&["check", ".", "--json"]).json();
        assert_eq!(report["ok"], false);
        assert_eq!(report.to_string().contains("were not checked"), warns);
    }
}
