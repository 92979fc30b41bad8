//! Bold, italic and colour inside a workbook's cell.

use serde_json::json;

use crate::card::*;
use crate::rich_text::{boxed, spelt_out};
use crate::spreadsheets::fields;
use crate::support::Folder;
use crate::workbooks::{row, text, zip};
use crate::xlsx::Xlsx;

const WANTED: &str = "Pay <b>two &amp; <i>three</i></b>,\nthen <red>é</red>at";

fn run(properties: &str, words: &str) -> String {
    format!("<r><rPr>{properties}</rPr><t xml:space='preserve'>{words}</t></r>")
}

/// Cards `a`, `b` and so on, each with its runs in the column `rules`.
fn xlsx(cells: &[String]) -> Vec<u8> {
    let cards = ('a'..).zip(cells).map(|(id, runs)| {
        let cell = format!("<c t='inlineStr'><is>{runs}</is></c>");
        row(&[&text(&id.to_string()), &cell])
    });
    let rows = row(&[&text("id"), &text("rules")]) + &String::from_iter(cards);
    Xlsx {
        rows,
        ..Xlsx::default()
    }
    .bytes()
}

fn sample() -> String {
    let runs = [
        run("<color rgb='FF000000'/>", " Pay "),
        run("<b/>", "two &amp; "),
        run("<b val='true'/><i/>", "three"),
        run("<b val='0'/>", ",\\nthen "),
        run("<color indexed='10'/>", "e\u{301}"),
        run("", "at"),
    ];
    runs.concat()
}

fn deck(name: &str, workbook: impl AsRef<[u8]>, attributes: &str, words: &str) -> Folder {
    let folder = Folder::with(&[
        ("deck.toml", &format!("{HEAD}[[cards]]\nfrom = '{name}'\n")),
        ("front.svg", &template(&boxed(attributes, "", words))),
    ]);
    folder.write(name, workbook);
    folder
}

fn rich(name: &str, workbook: impl AsRef<[u8]>, words: &str) -> Folder {
    deck(name, workbook, "data-markup='rich'", words)
}

#[test]
fn looks_show_in_rich_markup_and_nowhere_else() {
    let plain = "Pay two &amp; three,\nthen éat";
    let workbook = xlsx(&[sample(), run("", plain)]);
    let folder = rich("a.xlsx", &workbook, "{{ rules }}");
    folder.front("a").assert_like(&spelt_out(WANTED));
    folder.front("b").assert_like(&spelt_out(plain));
    let card = json!({ "rules": "Pay two & three,\nthen éat" });
    assert_eq!(fields(&folder), json!([card, card]));
    let equal = "rules == 'Pay two & three,\\nthen éat' and rules|length == 25";
    let listed = folder.ok(&["list", ".", "--only", equal, "--json"]).json();
    assert_eq!(listed.as_array().unwrap().len(), 2);

    let card = deck("a.xlsx", &workbook, "data-markup=''", "{{ rules }}").front("a");
    card.assert_like(&spelt_out(plain));
    // Text that is placed letter by letter has no markup.
    let folder = rich("a.xlsx", &workbook, "");
    let letters =
        "<text data-markup='rich' x='9' y='20' textLength='40' font-size='3'>{{ rules }}</text>";
    folder.write("front.svg", template(letters));
    folder.front("a").assert_like(&folder.front("b"));
}

#[test]
fn looks_pass_through_fields_and_filters() {
    let cases = [
        (
            "{{ rules|replace('two', 'ten')|sub('P.y', 'Get') ~ '!' }}",
            "Get <b>ten &amp; <i>three</i></b>,\nthen <red>é</red>at!",
        ),
        (
            "{{ (rules|split('&amp;'))[1]|trim|upper }}",
            "<b><i>THREE</i></b>,\nTHEN <red>É</red>AT",
        ),
        ("{{ (rules|split('&amp;'))[0] }}x", "Pay <b>two</b> x"),
        ("{{ quoted }}", &format!("“{WANTED}”")),
        // The words are right, though their looks are lost.
        (
            "{{ rules|replace('Pay two', 'Get') }}",
            "Get &amp; three,\nthen éat",
        ),
    ];
    for (words, wanted) in cases {
        let folder = rich("a.xlsx", xlsx(&[sample()]), words);
        let fields = "fields = { quoted = '“{{ rules }}”' }";
        folder.write("deck.toml", folder.text("deck.toml") + fields);
        folder.front("a").assert_like(&spelt_out(wanted));
    }
}

#[test]
fn a_run_that_is_only_a_space_is_kept() {
    // As openpyxl writes it, without `xml:space`.
    let cell = run("<b/>", "Pay") + "<r><t> </t></r>" + &run("<i/>", "two");
    let folder = rich("a.xlsx", xlsx(&[cell]), "{{ rules }}");
    assert_eq!(fields(&folder), json!([{ "rules": "Pay two" }]));
    (folder.front("a")).assert_like(&spelt_out("<b>Pay</b> <i>two</i>"));
}

#[test]
fn what_a_whole_cell_has_is_left_to_the_template() {
    let green = "<i/><color rgb='FF00FF00'/>";
    let cell = run(green, "All ") + &run(&format!("{green}<b/>"), "green");
    let card = rich("a.xlsx", xlsx(&[cell]), "{{ rules }}").front("a");
    card.assert_like(&spelt_out("All <b>green</b>"));
}

#[test]
fn excel_s_first_run_has_its_cell_s_font_and_colours_come_from_the_theme() {
    let theme = String::from_iter(
        ["000000", "FFFFFF", "111111", "EEEEEE", "000080"]
            .map(|colour| format!("<a:srgbClr val='{colour}'/>")),
    );
    // Navy is a quarter as light as white, so a tint of one third makes it pure blue.
    let strings = format!(
        "<sst><si><r><t>Ward</t></r>{}{}<rPh><t>ward</t></rPh></si></sst>",
        run("<color theme='1'/>", " of "),
        run("<color theme='4' tint='0.3333'/>", "ice"),
    );
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, to: &str| {
        format!(
            "<Relationships><Relationship Id='a' Type='{kinds}/{kind}' Target='{to}'/></Relationships>"
        )
    };
    let rows =
        row(&[&text("id"), &text("rules")]) + &row(&[&text("a"), "<c t='s' s='1'><v>0</v></c>"]);
    let workbook = zip(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            &format!(
                "<workbook xmlns:r='{kinds}'><sheets><sheet name='A' r:id='a'/></sheets></workbook>"
            ),
        ),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "a.xml")),
        (
            "xl/a.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><fonts><font/><font><b/></font></fonts><cellXfs><xf/><xf fontId='1'/></cellXfs></styleSheet>",
        ),
        ("xl/sharedStrings.xml", &strings),
        (
            "xl/theme/theme1.xml",
            &format!("<a:theme><a:clrScheme>{theme}</a:clrScheme></a:theme>"),
        ),
    ]);
    let card = rich("a.xlsx", workbook, "{{ rules }}").front("a");
    card.assert_like(&spelt_out("<b>Ward</b> of <blue>ice</blue>"));
}

#[test]
fn an_ods_file_s_spans_nest() {
    let style = |name: &str, look: &str| {
        format!("<style:style style:name='{name}'><style:text-properties {look}/></style:style>")
    };
    let cell =
        |inside: &str| format!("<table:table-cell><text:p>{inside}</text:p></table:table-cell>");
    let content = format!(
        "<office:document-content>{}{}{}<table:table><table:table-row>{}{}</table:table-row>\
         <table:table-row>{}{}</table:table-row></table:table></office:document-content>",
        style("B", "fo:font-weight='700'"),
        style("I", "fo:font-style='italic'"),
        style("R", "fo:color='#ff0000'"),
        cell("id"),
        cell("rules"),
        cell("a"),
        cell(
            "Pay<text:s/><text:span text:style-name='B'>two &amp; <text:span text:style-name='I'>three\
             </text:span></text:span>,</text:p><text:p>then <text:span text:style-name='R'>é</text:span>at"
        ),
    );
    let folder = rich("a.ods", zip(&[("content.xml", &content)]), "{{ rules }}");
    folder.front("a").assert_like(&spelt_out(WANTED));
}

#[test]
#[ignore = "needs LibreOffice"]
fn looks_survive_a_save_in_libreoffice() {
    let power = run("", "x") + &run("<vertAlign val='superscript'/>", "2") + &run("<u/>", " up");
    let typed = run("", "x&lt;sup>2&lt;/sup> &lt;u>up&lt;/u>");
    for format in ["ods", "xlsx"] {
        let name = format!("saved/a.{format}");
        let folder = rich(&name, "", "{{ rules }}");
        folder.write("a.xlsx", xlsx(&[sample(), power.clone(), typed.clone()]));
        let profile = format!(
            "-env:UserInstallation=file://{}",
            folder.path("profile").display()
        );
        let arguments = ["--convert-to", format, "--outdir", "saved", "a.xlsx"];
        folder.tool(
            "soffice",
            &[&[&*profile, "--headless"], &arguments[..]].concat(),
        );
        folder.front("a").assert_like(&spelt_out(WANTED));
        assert!(folder.front("b") == folder.front("c"), "{format}");
    }
}
