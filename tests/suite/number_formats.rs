//! A workbook's cells print as a spreadsheet shows them.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, repository};
use crate::workbooks::{row, text, with_workbook};
use crate::xlsx::Xlsx;

const SHOWN: &str = "fields = { shown = \"{{ name|string }}\" }";

/// A format's code or its built-in number, and a cell's number, date or text.
type Case = (String, String);

fn workbook(cases: &[Case], counts_from_1904: bool) -> Vec<u8> {
    let mut book = Xlsx {
        rows: row(&[&text("id"), &text("name")]),
        counts_from_1904,
        ..Xlsx::default()
    };
    for (at, (code, value)) in cases.iter().enumerate() {
        let built_in = code.strip_prefix("built-in ").map(|id| id.parse().unwrap());
        let format = built_in.ok_or(code.clone());
        if book.formats.last() != Some(&format) {
            book.formats.push(format);
        }
        let style = book.formats.len();
        let cell = match value.parse::<f64>() {
            Ok(_) => format!("<c s='{style}'><v>{value}</v></c>"),
            Err(_) if value.starts_with("20") => format!("<c s='{style}' t='d'><v>{value}</v></c>"),
            Err(_) => format!("<c s='{style}' t='inlineStr'><is><t>{value}</t></is></c>"),
        };
        book.rows += &row(&[&text(&format!("c{at}")), &cell]);
    }
    book.bytes()
}

/// A run of spaces prints as one.
fn spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// What each card prints, and the warnings.
fn printed(bytes: Vec<u8>) -> (Vec<String>, String) {
    let run = with_workbook("a.xlsx", SHOWN, bytes).ok(&["list", ".", "--json"]);
    let shown = |card: &serde_json::Value| spaced(card["fields"]["shown"].as_str().unwrap());
    let cards = run.json().as_array().unwrap().iter().map(shown).collect();
    (cards, run.stderr)
}

#[test]
fn a_workbook_that_a_script_wrote_prints_as_it_shows() {
    let bytes = fs::read(repository("tests/fixtures/tables/number-formats.xlsx")).unwrap();
    let (cards, warnings) = printed(bytes);
    assert_eq!(cards, ["$1,250.00", "", "0", "«Owl»", "2 de enero de 2024"]);
    assert_eq!(warnings, "");
}

#[test]
fn each_kind_of_format_is_applied() {
    let cases = [
        ("built-in 5", "-1250", "($1,250)"),
        ("built-in 47", "0.04272", "01:31.0"),
        ("0.0", "-0.04", "0.0"),
        ("#.##", "5", "5"),
        ("0%", "1.005", "101%"),
        ("0;[Red]0", "-4", "4"),
        ("0,", "1250", "1"),
        ("[=1]0\" coin\";0\" coins\"", "-2", "-2 coins"),
        ("[>=1000]0.0,\"k\";0", "-2", "-2"),
        ("0.0,\"k\"", "1250", "1.3k"),
        ("000-000", "1234", "001-234"),
        ("[>=10]\"big\";[<0]\"owes \"0;0", "-3", "owes 3"),
        ("##0.0E+0", "12345", "12.3E+3"),
        ("0.0E+00", "9.99", "1.0E+01"),
        ("# ?/?", "0.3", "2/7"),
        ("# ?/8", "-1.99", "-2"),
        ("?/?", "1.5", "3/2"),
        ("[h]:mm", "1.5", "36:00"),
        ("h:mm AM/PM", "0.999999", "12:00 AM"),
        ("dddd d mmm yyyy", "45351", "Thursday 29 Feb 2024"),
        ("d/m/yy h:mm", "2024-02-29T18:05:00", "29/2/24 18:05"),
        ("[$-419]d mmmm", "45293", "2 января"),
        ("[$-de-DE]dddd, mmmm", "45352", "Freitag, März"),
        ("0;0;0;\"(\"@\")\"", "Owl", "(Owl)"),
        (";;;", "Owl", ""),
    ];
    let given = cases.map(|(code, value, _)| (code.into(), value.into()));
    let (cards, warnings) = printed(workbook(&given, false));
    assert_eq!(cards, cases.map(|case| case.2));
    assert_eq!(warnings, "");
    let day = [("yyyy-mm-dd".into(), "1".into())];
    assert_eq!(printed(workbook(&day, true)).0, ["1904-01-02"]);
}

#[test]
fn a_format_that_cannot_be_applied_gets_a_warning() {
    for (code, value) in [
        ("[DBNum1]0", "12"),
        ("[$-411]ggge", "45293"),
        ("[$-1070000]d/m/yyyy", "45293"),
        ("[$-45E]mmmm", "45293"),
        ("yyyy", "-3"),
        ("0\"open", "4"),
    ] {
        let (cards, warnings) = printed(workbook(&[(code.into(), value.into())], false));
        assert_eq!(cards, [value]);
        let cause =
            format!("warning[cell-format]: the format `{code}` cannot be applied to cell B2");
        assert!(warnings.contains(&cause), "{warnings}");
    }
}

const AMOUNTS: &str = r##"0.0 | 0.000 | 000 | 00.00 | # | #.## | 0.0# | #,### | .00 | #,##0.0 | ???.??
    0,000 | 0.0, | #,##0,"k" | 0.00,,"M" | 000-000 | (000) 000-0000 | 0" gold" | "x"0 | 0\x | "Lv. "0
    +0;-0;0 | \+0;\-0 | +0;-0; | 0;; | 0;-0;;@ | ;;; | 0;(0);"none" | "yes";"yes";"no" | 0;[Red]0
    +General;-General | General" pts" | [Blue]General | "$"#,##0.00 | \$0 | £#,##0.00 | #,##0.00\ "€"
    [$€-407]\ #,##0.00 | #,##0.00\ [$€-1] | [$£-809]#,##0;[Red]\-[$£-809]#,##0 | [$¥-411]#,##0
    [$$-409]#,##0.00_);\([$$-409]#,##0.00\) | [$USD]\ 0.00 | _-* #,##0.00\ "€"_-;\-* #,##0.00\ "€"_-;_-* "-"??\ "€"_-;_-@_-
    [>=1000]0.0,"k";0 | [>100]"high";[<10]"low";"mid" | [=1]0" coin";0" coins" | [<0]"owes "0;0
    [>=1000000]0.0,,"M";[>=1000]0.0,"k";0 | [<=9999999]000\-0000;\(000\)\ 000\-0000 | [=0]"free";General
    [Red][<5]0.0;[Color10]0 | # ???/??? | ?/? | 0 ?/? | # ?/2 | # ?/4 | # ??/16 | # ??/100 | #\ ?/?" in"
    0.0% | +0%;-0% | 0" %" | #,##0% | 0\% | 0E+0 | 0.0E+00 | 0.000E-00 | 0.00e+00 | ##0.00E+00
    @ | "«"@"»" | @" card" | @\ @ | 0;0;0;"text" | 0.0;@"##;

const MOMENTS: &str = r#"yyyy-mm-dd | dd/mm/yyyy | d.m.yy | m/d/yyyy | mmm\ d,\ yyyy | mmmm\ yyyy | mmmmm
    ddd | dddd,\ mmmm\ dd,\ yyyy | DD-MM-YY | yyyy"年"m"月"d"日" | m/d/yy;@ | [$-409]d\-mmm\-yy;@
    [$-809]dd\ mmmm\ yyyy | [$-C0A]dddd\ d" de "mmmm" de "yyyy | [$-80A]mmmm | [$-407]dddd,\ d\.\ mmmm\ yyyy
    [$-40C]dddd\ d\ mmmm | [$-410]d\ mmmm\ yyyy | [$-416]dddd\ d\ mmmm | [$-413]dddd\ d\ mmmm
    [$-41D]dddd\ d\ mmmm | [$-415]dddd\ d\ mmmm | [$-419]dddd\ d\ mmmm | [$-41F]d\ mmmm\ dddd | [$-411]dddd
    [$-407]dd\/mm\/yyyy | hh:mm | hh:mm:ss | h\ AM/PM | h:mm\ a/p | m:ss | h"h"mm | yyyy-mm-dd\ hh:mm:ss
    [$-409]h:mm:ss\ AM/PM | ss.00 | [h]:mm | [hh]:mm:ss | [m] | [mm]:ss | [s] | [h]" h "m" min""#;

fn seeded_cases() -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let codes = |list: &str| Vec::from_iter(list.split(['|', '\n']).map(|it| it.trim().to_owned()));
    let built_in = |id: u32| format!("built-in {id}");
    let mut cases = Vec::new();
    for code in (0..=13)
        .chain(37..=44)
        .chain([48, 49])
        .map(built_in)
        .chain(codes(AMOUNTS))
    {
        let edges = "0 1 -1 0.5 -0.4 2.5 1.005 0.999 999.5 1000 -1250 1234567.891 Owl";
        cases.extend(edges.split(' ').map(|value| (code.clone(), value.into())));
        for _ in 0..12 {
            let size = 10_i32.pow(random.random_range(1..7));
            let unit = 10_f64.powi(random.random_range(0..4));
            let value = f64::from(random.random_range(-size..size)) / unit;
            cases.push((code.clone(), value.to_string()));
        }
    }
    for code in (14..=22).chain(45..=47).map(built_in).chain(codes(MOMENTS)) {
        for turn in 0..24 {
            let is_length =
                ["[h", "[m", "[s"].iter().any(|it| code.starts_with(it)) || code == "built-in 46";
            let days = if is_length { 0..9 } else { 61..60_000 };
            let seconds = random.random_range(0..86_400) * (turn % 4).min(1);
            // LibreOffice shows a time that is stored a hair below its second as the second before.
            let value =
                f64::from(random.random_range(days)) + (f64::from(seconds) + 0.001) / 86_400.0;
            cases.push((code.clone(), value.to_string()));
        }
    }
    cases.retain(|case| !libreoffice_is_wrong(case));
    cases
}

/// It drops the minus sign in the section for what no condition takes, and rounds 100.5% down.
/// `each_kind_of_format_is_applied` holds the right values.
fn libreoffice_is_wrong((code, value): &Case) -> bool {
    let leaves_negatives = code.starts_with("[>=") || code.starts_with("[=");
    let is_percent = code.contains("0%") || code == "built-in 9";
    leaves_negatives && value.starts_with('-') || is_percent && value == "1.005"
}

#[test]
#[ignore = "needs LibreOffice"]
fn workbooks_print_as_libreoffice_shows_them() {
    let cases = seeded_cases();
    // These two follow the reader's own settings, so the manual gives them a form of ours.
    let spelled_out = |(code, value): &Case| match code.as_str() {
        "built-in 14" => ("yyyy-mm-dd".into(), value.clone()),
        "built-in 22" => ("yyyy-mm-dd h:mm".into(), value.clone()),
        _ => (code.clone(), value.clone()),
    };
    let folder = Folder::empty();
    let theirs = Vec::from_iter(cases.iter().map(spelled_out));
    folder.write("a.xlsx", workbook(&theirs, false));
    let profile = format!(
        "-env:UserInstallation=file://{}",
        folder.path("profile").display()
    );
    // Tabs between cells, UTF-8, and each cell as it is shown.
    let filter = "csv:Text - txt - csv (StarCalc):9,34,76,1,,1033,false,true,true";
    let mut office = vec!["LC_ALL=en_US.UTF-8", "soffice", &profile, "--headless"];
    office.extend(["--convert-to", filter, "a.xlsx"]);
    folder.tool("env", &office);
    let theirs = folder.text("a.csv");
    let cell = |line: &str| spaced(line.split_once('\t').unwrap().1);
    let theirs = Vec::from_iter(theirs.lines().skip(1).map(cell));

    let (ours, warnings) = printed(workbook(&cases, false));
    assert_eq!((ours.len(), theirs.len()), (cases.len(), cases.len()));
    let differences: Vec<String> = (cases.iter().zip(ours).zip(theirs))
        .filter(|((_, ours), theirs)| ours != theirs)
        .map(|(((code, value), ours), theirs)| {
            format!("{value} as {code}: `{ours}`, not `{theirs}`")
        })
        .collect();
    let (count, all, list) = (differences.len(), cases.len(), differences.join("\n"));
    assert!(count == 0, "{count} of {all} cells differ:\n{list}");
    assert_eq!(warnings, "");
}
