//! XLSX and ODS files, written here from their XML.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::deck_file::{deck, ids};
use crate::spreadsheets::fields;
use crate::support::Folder;

const SHOWN: &str = "fields = { shown = \"<{{ cell }}>\" }";

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A workbook with a hidden sheet, and then `Cards` and `More`. Style 1 has the first format.
fn xlsx(formats: &[&str], cards: &str) -> Vec<u8> {
    let each = |part: &dyn Fn(usize, &str) -> String| {
        String::from_iter((164..).zip(formats).map(|(id, code)| part(id, code)))
    };
    let styles = format!(
        r#"<styleSheet><numFmts>{}</numFmts><cellXfs><xf numFmtId="0"/>{}<xf numFmtId="14"/></cellXfs></styleSheet>"#,
        each(&|id, code| format!("<numFmt numFmtId='{id}' formatCode='{code}'/>")),
        each(&|id, _| format!("<xf numFmtId='{id}'/>")),
    );
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let links = String::from_iter(
        ["a", "b", "c"].map(|id| link(id, "worksheet", &format!("worksheets/{id}.xml"))),
    );
    let sheet = |id: &str| {
        format!(
            "<worksheet><sheetData>{}{}</sheetData></worksheet>",
            row(&[&text("id")]),
            row(&[&text(id)])
        )
    };
    let workbook = r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>
        <sheet name="Notes" state="hidden" r:id="a"/><sheet name="Cards" r:id="b"/><sheet name="More" r:id="c"/>
        </sheets></workbook>"#;
    zip(&[
        (
            "_rels/.rels",
            &format!(
                "<Relationships>{}</Relationships>",
                link("w", "officeDocument", "xl/workbook.xml")
            ),
        ),
        ("xl/workbook.xml", workbook),
        (
            "xl/_rels/workbook.xml.rels",
            &format!("<Relationships>{links}</Relationships>"),
        ),
        ("xl/styles.xml", &styles),
        ("xl/worksheets/a.xml", &sheet("hidden")),
        (
            "xl/worksheets/b.xml",
            &format!("<worksheet>{cards}</worksheet>"),
        ),
        ("xl/worksheets/c.xml", &sheet("more")),
    ])
}

pub fn row(cells: &[&str]) -> String {
    format!("<row>{}</row>", cells.concat())
}

pub fn text(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// A sheet's one column, named `cell`.
fn column(cells: &[String]) -> String {
    let rows = String::from_iter(cells.iter().map(|cell| row(&[cell])));
    format!("<sheetData>{}{rows}</sheetData>", row(&[&text("Cell")]))
}

/// A workbook with a hidden sheet, and then `Cards`, whose first column is named `cell`.
fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Notes" table:style-name="unseen"/><table:table table:name="Cards">
        <table:table-row><table:table-cell><text:p>Cell</text:p></table:table-cell></table:table-row>{rows}
        <table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
        </table:table></office:document-content>"#
    );
    zip(&[("content.xml", &content)])
}

pub fn ods_row(attributes: &str, inside: &str) -> String {
    format!(
        "<table:table-row><table:table-cell {attributes}>{inside}</table:table-cell></table:table-row>"
    )
}

pub fn with_workbook(name: &str, keys: &str, bytes: impl AsRef<[u8]>) -> Folder {
    let folder = deck(&format!("[[cards]]\nfrom = \"{name}\"\n{keys}"));
    folder.write(name, bytes);
    folder
}

#[test]
fn xlsx_numbers_print_as_their_formats_show_them() {
    let cases = [
        ("3", "General", "3", json!(3)),
        ("0.30000000000000004", "General", "0.3", json!(0.3)),
        ("7", "000", "007", json!(7)),
        ("1", r"\+0;\-0;0", "+1", json!(1)),
        ("-2", "+0;-0;0", "-2", json!(-2)),
        ("0.5", "# ?/?", "1/2", json!("1/2")),
        ("0.5", "0%", "50%", json!("50%")),
        ("1.2345", "0.00", "1.23", json!(1.23)),
        ("1.005", "0.00", "1.01", json!(1.01)),
        ("20", "+General;-General", "+20", json!(20)),
        ("-1.5", "+General;-General", "-1.5", json!(-1.5)),
        ("1234", "#,##0", "1,234", json!(1234)),
        ("5", r#"0" gold""#, "5 gold", json!(5)),
        ("4.5", "[$€-407] #,##0.00", "€ 4.50", json!(4.5)),
        ("45293", "m/d", "1/2", json!("1/2")),
        ("0.5", "s.000000000000", "0.000000000", json!("0.000000000")),
        ("0.75", "h:mm", "18:00", json!("18:00")),
    ];
    let formats: Vec<&str> = cases.iter().map(|case| case.1).collect();
    let number = |style: usize, number: &str| format!(r#"<c s="{style}"><v>{number}</v></c>"#);
    let mut cells: Vec<String> = (1..)
        .zip(&cases)
        .map(|(style, case)| number(style, case.0))
        .collect();
    cells.extend([
        number(cases.len() + 1, "45293"),
        text("007"),
        r#"<c t="b"><v>0</v></c>"#.into(),
    ]);
    let others = [
        ("2024-01-02", json!("2024-01-02")),
        ("007", json!(7)),
        ("FALSE", json!(false)),
    ];
    let wanted = (cases.into_iter().map(|case| (case.2, case.3)).chain(others))
        .map(|(shown, cell)| json!({ "cell": cell, "shown": format!("<{shown}>") }));
    let folder = with_workbook("a.xlsx", SHOWN, xlsx(&formats, &column(&cells)));
    assert_eq!(fields(&folder), serde_json::Value::from_iter(wanted));
}

#[test]
fn ods_cells_print_as_the_file_shows_them() {
    let rows = [
        ods_row(
            r#"office:value-type="float" office:value="7""#,
            "<text:p>007</text:p>",
        ),
        ods_row(
            r#"office:value-type="float" office:value="1.5""#,
            "<text:p>1,50</text:p>",
        ),
        ods_row(
            r#"office:value-type="float" office:value="1234""#,
            "<text:p>1.234</text:p>",
        ),
        ods_row(
            r#"office:value-type="percentage" office:value="0.5""#,
            "<text:p>50%</text:p>",
        ),
        ods_row(
            r#"office:value-type="boolean" office:boolean-value="false""#,
            "<text:p>FALSO</text:p>",
        ),
        ods_row(
            r#"office:value-type="string""#,
            "<office:annotation><text:p>a comment</text:p></office:annotation>\
             <text:p>R&amp;D<text:s/><text:span>&#60;3</text:span></text:p><text:p>two</text:p>",
        ),
    ];
    let wanted = json!([
        { "cell": 7, "shown": "<007>" },
        { "cell": 1.5, "shown": "<1,50>" },
        { "cell": 1234, "shown": "<1.234>" },
        { "cell": "50%", "shown": "<50%>" },
        { "cell": false, "shown": "<FALSO>" },
        { "cell": "R&D <3\ntwo", "shown": "<R&D <3\ntwo>" },
    ]);
    assert_eq!(
        fields(&with_workbook("a.ods", SHOWN, ods(&rows.concat()))),
        wanted
    );
}

#[test]
fn a_sheet_is_chosen_by_name() {
    let bytes = xlsx(&[], &column(&[text("a")]));
    assert_eq!(
        ids(&with_workbook("a.xlsx", "sheet = \"more\"", &bytes), &[]),
        ["more"]
    );
    assert_eq!(
        ids(&with_workbook("a.xlsx", "sheet = \"Notes\"", &bytes), &[]),
        ["hidden"]
    );
    for (name, bytes) in [("a.xlsx", bytes), ("a.ods", ods(""))] {
        with_workbook(name, "sheet = \"Crads\"", bytes).fails(
            &["list", "."],
            1,
            &["deck.toml:7", "did you mean `Cards`?"],
        );
    }
}

#[test]
fn a_first_sheet_that_looks_like_notes_is_not_taken_in_silence() {
    let with_notes = |notes: &[String]| with_workbook("a.xlsx", "", xlsx(&[], &column(notes)));
    assert!(
        with_notes(&[text("a")])
            .ok(&["list", "."])
            .stderr
            .contains("sheet = \"More\"")
    );
    with_notes(&[]).fails(&["list", "."], 1, &["sheet = \"More\""]);
}

#[test]
fn a_number_that_its_format_hides_is_an_empty_cell() {
    let rows = [
        row(&[&text("id"), &text("n")]),
        row(&[&text("a"), r#"<c s="1"><v>0</v></c>"#]),
    ];
    let sheet = format!("<sheetData>{}</sheetData>", rows.concat());
    assert_eq!(
        fields(&with_workbook("a.xlsx", "", xlsx(&["0;;"], &sheet))),
        json!([{ "n": "" }])
    );
}

#[test]
fn a_merged_cell_belongs_to_each_row_that_it_spans() {
    let rows = [["suit", "n"], ["fire", "1"], ["", "2"], ["", "3"]]
        .map(|[a, b]| row(&[&text(a), &text(b)]));
    let sheet = format!(
        r#"<sheetData>{}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#,
        rows.concat()
    );
    let wanted =
        json!([{ "suit": "fire", "n": 1 }, { "suit": "fire", "n": 2 }, { "suit": "", "n": 3 }]);
    assert_eq!(
        fields(&with_workbook("a.xlsx", "", xlsx(&[], &sheet))),
        wanted
    );
}

#[test]
fn a_formula_with_no_good_result_is_an_error_that_names_its_cell() {
    let with_cell =
        |cell: &str| with_workbook("a.xlsx", "", xlsx(&[], &column(&[text("a"), cell.into()])));
    with_cell(r#"<c t="e"><f>1/0</f><v>#DIV/0!</v></c>"#).fails(
        &["list", "."],
        1,
        &["cell A3", "#DIV/0!"],
    );
    with_cell("<c><f>1+1</f><v/></c>").fails(&["list", "."], 1, &["cell A3", "no result"]);
    assert_eq!(
        fields(&with_cell("<c><f>1+1</f><v>2</v></c>"))[1]["cell"],
        2
    );
    let failed = ods_row(
        r#"office:value-type="string" calcext:value-type="error""#,
        "<text:p>#REF!</text:p>",
    );
    with_workbook("a.ods", "", ods(&failed)).fails(&["list", "."], 1, &["cell A2", "#REF!"]);
}

#[test]
fn a_far_away_cell_costs_no_more_than_a_near_one() {
    let sheet = column(&[text("a"), r#"<c r="XFD1048576"><v>1</v></c>"#.into()]);
    let run = with_workbook("a.xlsx", "", xlsx(&[], &sheet)).ok(&["list", ".", "--json"]);
    assert_eq!(run.json().as_array().unwrap().len(), 1);
    assert!(run.stderr.contains("column XFD has no name") && run.stderr.contains("row 1048576"));
}

#[test]
fn a_small_file_that_unpacks_past_a_limit_is_refused() {
    let repeated = |rows: u32, columns: u32| {
        ods(&format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell table:number-columns-repeated="{columns}"><text:p>x</text:p></table:table-cell></table:table-row>"#
        ))
    };
    for (name, bytes, limit) in [
        ("a.ods", repeated(4_000_000_000, 1), "200000 cards"),
        ("a.ods", repeated(1, 4_000_000_000), "1000 fields"),
        (
            "a.xlsx",
            zip(&[("xl/styles.xml", &"<xf/>".repeat(500_001))]),
            "500000 tags",
        ),
        (
            "a.xlsx",
            xlsx(&[&[&*"0".repeat(1 << 20)][..], &["0"; 200]].concat(), ""),
            "usual length",
        ),
        (
            "a.xlsx",
            zip(&[("xl/sharedStrings.xml", &" ".repeat(129 << 20))]),
            "128 MiB",
        ),
    ] {
        with_workbook(name, "", bytes).fails(&["list", "."], 1, &["error[limit]", limit]);
    }
}

#[test]
fn a_damaged_workbook_is_an_error_that_names_the_file() {
    let whole = xlsx(&[], &column(&[text("a")]));
    let mut flipped = whole.clone();
    flipped[60] ^= 0xff;
    for (name, bytes, cause) in [
        ("a.xlsx", whole[..whole.len() / 2].to_vec(), "damaged"),
        ("a.xlsx", flipped, "damaged"),
        ("a.xlsx", xlsx(&[], "<sheetData><row><c>"), "damaged"),
        ("a.xlsx", b"id\na\n".to_vec(), "not a workbook"),
        (
            "a.xlsx",
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(),
            "password",
        ),
        ("a.ods", ods("<table:table-row>"), "damaged"),
        ("a.ods", Vec::new(), "damaged"),
    ] {
        with_workbook(name, "", bytes).fails(&["list", "."], 1, &[name, cause]);
    }
}
