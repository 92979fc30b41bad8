//! Other people's tables, which must never give the wrong cards in silence.

use std::fs;

use serde_json::{Value, json};

use crate::deck_file::{deck, listed};
use crate::spreadsheets::{fields, with_csv};
use crate::support::{Folder, repository};
use crate::workbooks::{ods_row, row, text, with_workbook, zip};
use crate::xlsx::Xlsx;

fn fixture(name: &str, keys: &str) -> Folder {
    let path = repository(&format!("tests/fixtures/tables/{name}.xlsx"));
    with_workbook("a.xlsx", keys, fs::read(path).unwrap())
}

/// A sheet whose columns are `id` and `cell`.
fn sheet(cells: &[&str], calculation: &'static str) -> Folder {
    let rows = (1..)
        .zip(cells)
        .map(|(at, cell)| row(&[&text(&format!("c{at}")), cell]));
    let book = Xlsx {
        rows: row(&[&text("id"), &text("cell")]) + &String::from_iter(rows),
        calculation,
        ..Xlsx::default()
    };
    with_workbook("a.xlsx", "", book.bytes())
}

fn warnings(folder: &Folder) -> String {
    folder.ok(&["list", "."]).stderr
}

#[track_caller]
fn warns(folder: &Folder, words: &[&str]) {
    let said = warnings(folder);
    for word in words {
        assert!(said.contains(word), "no `{word}` in:\n{said}");
    }
}

fn template(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 69.5 94.9'>{inside}</svg>")
}

#[test]
fn a_column_of_copies_is_named_with_the_key_that_reads_it() {
    let headers = "Qty|QTY.|Quantity|Copies|Amount|# of copies|Card Count|CardQty|item-amount|\
        Number of cards|No. in deck|Num|#|How many?|Print qty|Cantidad|Nº de copias|Quantité|Qté|\
        Nombre d'exemplaires|Anzahl|Stück|Quantità|Qtd|Aantal|Antal|Ilość|Počet|Кол-во|枚数|数量|수량";
    for header in headers.split('|') {
        let csv = format!("Name,{header}\nOwl,5\nElk,2\nFox,\n");
        let key = format!("count_column = \"{header}\"");
        warns(
            &with_csv("", &csv),
            &["warning[count-column]", &key, "8 cards", "deck.toml:6"],
        );
        let mended = with_csv(&key, &csv);
        assert_eq!(listed(&mended)[0]["count"], 5);
        assert_eq!(warnings(&mended), "");
    }
}

#[test]
fn a_column_that_is_not_of_copies_gets_no_warning() {
    const QTY: &str = "name,qty\nOwl,5\nElk,2";
    for (keys, csv) in [
        ("", "name,qty\nOwl,1\nElk,1"),
        ("", "name,qty\nOwl,2 cups\nElk,3"),
        ("", "name,amount\nOwl,2.5\nElk,3"),
        ("", "name,count,qty\nOwl,1,5\nElk,2,2"),
        ("", "name,number\nOwl,1\nElk,2\nFox,3"),
        (
            "",
            "name,card number,dice count,gold amount\nOwl,5,5,5\nElk,2,2,2",
        ),
        ("count = 1", QTY),
        ("fields = { worth = \"{{ qty * 2 }}\" }", QTY),
        ("[[rules]]\nsum = \"qty\"\nequals = 7", QTY),
        ("[check]\nallow = \"count-column\"", QTY),
    ] {
        assert_eq!(warnings(&with_csv(keys, csv)), "", "{keys}\n{csv}");
    }
    for (front, is_read) in [
        ("<text>{{ qty }}</text>", true),
        ("<g data-for='n in range(qty)'/>", true),
        ("<use href='part.svg#pips'/>", true),
        (
            "<text id='qty'>qty {{ name }} {{ qty_left|default(0) }}</text>",
            false,
        ),
    ] {
        let folder = with_csv("", QTY);
        folder.write("front.svg", template(front));
        folder.write(
            "part.svg",
            template("<g id='pips' data-if=\"card['qty']\"/>"),
        );
        assert_eq!(warnings(&folder).is_empty(), is_read, "{front}");
    }
}

#[test]
fn a_formula_that_was_never_worked_out_gets_a_warning() {
    let folder = fixture("uncalculated-formula", "");
    warns(&folder, &["warning[formula-uncalculated]", "cell B3"]);
    let (zero, five) = ("<c><f>2-2</f><v>0</v></c>", "<c><f>2+3</f><v>5</v></c>");
    let empty = "<c t='str'><f>A1</f><v></v></c>";
    let script = "fullCalcOnLoad='1'";
    warns(
        &sheet(&[five, empty, zero], script),
        &["cell B3", "also in `B4`"],
    );
    warns(
        &sheet(&[five], "calcMode='manual' calcOnSave='0'"),
        &["cell B2 may be out of date"],
    );
    assert_eq!(warnings(&sheet(&[five, "<c><v>0</v></c>"], script)), "");
    assert_eq!(warnings(&sheet(&[zero, empty], "")), "");
}

#[test]
fn a_count_that_its_format_hides_still_counts() {
    let card = |id, count| row(&[&text(id), &format!("<c s='1'><v>{count}</v></c>")]);
    let book = Xlsx {
        formats: vec![Err(";;;".into())],
        rows: row(&[&text("id"), &text("count")]) + &card("a", 0) + &card("b", 3),
        ..Xlsx::default()
    };
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let content = format!(
        "<table:table><table:table-row>{}{}</table:table-row><table:table-row>{}\
         <table:table-cell office:value-type='float' office:value='3'><text:p/></table:table-cell>\
         </table:table-row></table:table>",
        cell("id"),
        cell("count"),
        cell("b")
    );
    for (name, bytes) in [
        ("a.xlsx", book.bytes()),
        ("a.ods", zip(&[("content.xml", &content)])),
    ] {
        let cards = listed(&with_workbook(name, "", bytes));
        assert_eq!(cards, json!([{ "id": "b", "count": 3, "fields": {} }]));
    }
}

#[test]
fn a_guessed_encoding_shows_its_words_and_a_key_settles_it() {
    for (words, encoding, as_read) in [
        ("Красный дракон", "windows-1251", "`Красный`"),
        ("Dragón", "macintosh", "`Drag—n`"),
        ("Żółw", "windows-1250", "`¯ó³w`"),
        ("Сова", "windows-1251", "`Ñîâà`"),
        ("Piñón", "windows-1252", "`Piñón`"),
        (
            "赤い竜と青い鯨と白い虎",
            "shift_jis",
            "`赤い竜と青い鯨と白い虎`",
        ),
    ] {
        let csv = format!("name\r{words}\r");
        let bytes = encoding_rs::Encoding::for_label(encoding.as_bytes())
            .unwrap()
            .encode(&csv)
            .0;
        let right = format!("`{}`", words.split(' ').next().unwrap());
        let name = format!("\"{encoding}\"");
        let said = [
            "warning[encoding-guessed]",
            as_read,
            &right,
            &name,
            "encoding = ",
        ];
        warns(&with_csv("", &bytes), &said);
        // The key does no harm once the file is saved as UTF-8.
        for bytes in [&bytes, csv.as_bytes()] {
            let folder = with_csv(&format!("encoding = {name}"), bytes);
            assert_eq!(fields(&folder), json!([{ "name": words }]));
            assert_eq!(warnings(&folder), "");
        }
    }
    let unknown = with_csv("encoding = \"mackintosh\"", "a\nb");
    unknown.fails(&["list", "."], 1, &["did you mean `macintosh`?"]);
    fixture("number-formats", "encoding = \"gbk\"").fails(&["list", "."], 1, &["key-unused"]);
}

#[test]
fn any_text_file_of_a_deck_says_that_its_encoding_was_guessed() {
    for file in ["deck.toml", "front.svg", "rules.md"] {
        let folder = deck("[rulebook]\ntext = \"rules.md\"\n[[cards]]\n");
        folder.write("rules.md", "");
        folder.write(file, [&folder.read(file)[..], b"# Drag\x97n"].concat());
        warns(&folder, &["warning[encoding-guessed]", "`Drag—n`", file]);
    }
}

#[test]
fn text_cells_with_thousands_marks_are_read_as_in_csv() {
    let folder = sheet(&[&text("1.250"), &text("2,75"), "<c><v>1.125</v></c>"], "");
    let cells = json!([{ "cell": "1.250" }, { "cell": "2,75" }, { "cell": 1.125 }]);
    assert_eq!(fields(&folder), cells);
    folder.fails(
        &["list", ".", "--only", "cell + 1"],
        1,
        &["the text `1.250`"],
    );
    assert_eq!(
        fields(&sheet(&[&text("1.250"), &text("2.75")], ""))[0]["cell"],
        1.25
    );
    let comma = ods_row(
        "office:value-type='float' office:value='2.75'",
        "<text:p>2,75</text:p>",
    );
    let rows = ods_row("office:value-type='string'", "<text:p>1.250</text:p>") + &comma;
    assert_eq!(
        fields(&ods(&rows)),
        json!([{ "cell": "1.250" }, { "cell": 2.75 }])
    );
}

/// A sheet with one column, `cell`, and a style `cut`.
fn ods(rows: &str) -> Folder {
    let content = format!(
        "<office:document-content><style:style style:name='cut'>\
         <style:text-properties style:text-line-through-style='solid'/></style:style>\
         <table:table>{}{rows}</table:table></office:document-content>",
        ods_row("", "<text:p>Cell</text:p>")
    );
    with_workbook("a.ods", "", zip(&[("content.xml", &content)]))
}

#[test]
fn a_picture_in_a_cell_is_a_fault_only_where_it_is_used() {
    let folder = fixture("picture-in-a-cell", "");
    folder.write(
        "front.svg",
        template("<text x='9' y='20' font-size='5'>{{ name }}</text>"),
    );
    folder.ok(&["build", ".", "--strict"]);
    let said = ["error[cell-picture]", "cell B2 holds a picture"];
    for used in [
        "<image width='9' height='9' href='{{ sketch }}'/>",
        "<g data-if='card.sketch'/>",
    ] {
        folder.write("front.svg", template(used));
        folder.fails(&["check", "."], 1, &said);
    }
    for formula in [
        "<c><f>IMAGE(\"owl.png\")</f></c>",
        "<c t='e'><f>_xlfn.IMAGE(A1)</f><v>#VALUE!</v></c>",
        "<c t='str'><f>_xlfn.DISPIMG(\"ID_1\",1)</f><v>=DISPIMG(\"ID_1\",1)</v></c>",
    ] {
        let folder = sheet(&[formula], "");
        assert_eq!(warnings(&folder), "");
        folder.fails(&["list", ".", "--only", "cell"], 1, &said);
    }
}

#[test]
fn struck_out_words_get_a_warning() {
    let said = ["warning[cell-struck-out]", "`three` is struck out", "row 2"];
    let run = |style: &str| {
        format!(
            "<c t='inlineStr'><is><r><t>Draw</t></r><r><rPr>{style}</rPr><t>three</t></r></is></c>"
        )
    };
    for folder in [
        fixture("struck-out-words", ""),
        sheet(&[&run("<strike/>")], ""),
        sheet(&["<c s='1' t='inlineStr'><is><t>three</t></is></c>"], ""),
        ods(&ods_row("table:style-name='cut'", "<text:p>three</text:p>")),
        ods(&ods_row(
            "",
            "<text:p>Draw <text:span text:style-name='cut'>three</text:span> two</text:p>",
        )),
    ] {
        warns(&folder, &said);
    }
    assert_eq!(
        warnings(&sheet(&[&run("<strike val='false'/>"), "<c s='1'/>"], "")),
        ""
    );
}

#[test]
fn operators_tests_and_filters_agree() {
    let cases = [
        (
            "[name > 3, name is gt(3), name is le(3), name is ne(3)]",
            json!([false, false, false, true]),
        ),
        (
            "[(0.1 + 0.2) is eq(0.3), (0.1 + 0.2) is gt(0.3), code is in([7])]",
            json!([true, false, true]),
        ),
        ("[name, code, 2]|select('gt', 3)|join", json!("007")),
        ("[name, code, 2]|reject('>', 3)|join", json!("Owl2")),
        (
            "[{'a': name}, {'a': code}, {}]|selectattr('a', 'ge', 3)|map(attribute='a')|join",
            json!("007"),
        ),
        (
            "[{'a': 1}, {}]|selectattr('a', 'undefined')|length",
            json!(1),
        ),
        ("[9, code, 7, 1]|sort|join(' ')", json!("1 007 7 9")),
        ("[code, 1]|reverse|list|join(' ')", json!("1 007")),
        (
            "[[code, 9]|min, [code, 1]|max, [code]|first, [code]|last]|join",
            json!("007007007007"),
        ),
        (
            "[code, 7, 0.1 + 0.2, 0.3]|unique|join(' ')",
            json!("007 0.3"),
        ),
        (
            "[code, 1, 2]|batch(2)|map('join', '-')|join(' ')",
            json!("007-1 2"),
        ),
        (
            "[1]|chain([code])|zip([code, 2])|map('join', '-')|join(' ')",
            json!("1-007 007-2"),
        ),
        (
            "{'b': code, 'a': 1}|dictsort|map('join')|join",
            json!("a1b007"),
        ),
        ("[{'a': code}]|groupby('a')|map('first')|join", json!("007")),
        ("[{'a': code}]|join(attribute='a')", json!("007")),
        (
            "[code, '']|map('default', '-')|map('upper')|join",
            json!("007-"),
        ),
        (
            "'%s %02d %s'|format(code, code, 0.1 + 0.2)",
            json!("007 07 0.3"),
        ),
        ("'a#'|replace('#', code)", json!("a007")),
        ("'0070' is startingwith(code)", json!(true)),
    ];
    let field =
        |(at, (text, _)): (usize, &(&str, Value))| format!("f{at} = \"{{{{ {text} }}}}\"\n");
    let keys = String::from_iter(cases.iter().enumerate().map(field));
    let csv = "name,code,price\nOwl,007,\"1,250\"";
    let card = &fields(&with_csv(&format!("[cards.fields]\n{keys}"), csv))[0];
    for (at, (text, wanted)) in cases.iter().enumerate() {
        assert_eq!(&card[format!("f{at}")], wanted, "{text}");
    }
    for doubtful in [
        "price > 3",
        "price is gt(3)",
        "[price]|select('gt', 3)",
        "[price, 3]|max",
    ] {
        with_csv("", csv).fails(&["list", ".", "--only", doubtful], 1, &["cannot compare"]);
    }
}

#[test]
fn a_table_given_as_a_deck_shows_the_command_that_makes_it_one() {
    let workbook = fs::read(repository("tests/fixtures/tables/picture-in-a-cell.xlsx")).unwrap();
    for (name, bytes, kind) in [
        ("words.xlsx", &workbook[..], "is a workbook"),
        ("my \"words\".csv", b"Name\nOwl", "is a table"),
    ] {
        let folder = Folder::empty();
        folder.write(name, bytes);
        folder.fails(&["build", name], 1, &[kind, "deckpress new ", " --from "]);
        folder.ok(&["new", ".", "--from", name]);
        folder.ok(&["build", "deck.toml", "--strict"]);
        folder.fails(
            &["build", name],
            1,
            &["help: run `deckpress build deck.toml`"],
        );
    }
}

#[test]
fn any_other_file_given_as_a_deck_is_named_for_what_it_is() {
    let document = zip(&[("word/document.xml", "")]);
    for (name, bytes, said) in [
        (
            "cards.pdf",
            &b"%PDF-1.7\n\0"[..],
            ["is a PDF", "pdftoppm -r 300 -png cards.pdf"],
        ),
        (
            "download",
            b"%PDF-1.7\n\0",
            ["is a PDF", "deckpress build download-pages"],
        ),
        ("a.docx", &document, ["is a document", "spreadsheet"]),
        (
            "a.zip",
            &zip(&[("deck.toml", "")]),
            ["is an archive", "unpack"],
        ),
        ("a.xls", b"\xd0\xcf\x11\xe0", ["is a workbook", "XLSX"]),
        (
            "a.ods",
            b"",
            ["is a workbook", "deckpress new a --from a.ods"],
        ),
        (
            "a.JPG",
            b"\xff\xd8\xff",
            ["is a picture", "deckpress build FOLDER"],
        ),
        ("a.svg", b"<svg/>", ["is an SVG drawing", "`front`"]),
    ] {
        let folder = Folder::empty();
        folder.write(name, bytes);
        folder.fails(&["build", name], 1, &said);
    }
    with_csv("", document).fails(&["list", "."], 1, &["is a document, not text"]);
}

#[test]
#[ignore = "needs Poppler"]
fn the_commands_shown_for_a_pdf_make_a_deck_of_it() {
    let folder = deck("[[cards]]\neach = { n = \"1..2\" }");
    folder.write(
        "front.svg",
        template("<text x='9' y='20' font-size='5'>{{ n }}</text>"),
    );
    folder.ok(&[
        "build",
        ".",
        "--layout",
        "single",
        "--bleed",
        "0mm",
        "-o",
        "my cards.pdf",
    ]);
    let help = folder.fails(&["build", "my cards.pdf"], 1, &[]).stderr;
    let commands = help.lines().map(str::trim);
    let commands =
        commands.filter(|line| line.starts_with("mkdir") || line.starts_with("pdftoppm"));
    folder.tool("sh", &["-ec", &Vec::from_iter(commands).join("\n")]);
    let cards = folder.ok(&["list", "my cards-pages", "--json"]).json();
    assert_eq!(cards.as_array().unwrap().len(), 2);
}
