//! The preview's page, in real Chromium. Set `SCREENSHOTS` to a folder to keep pictures of it.

use base64::Engine;
use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::preview::{edit, starter};
use crate::served::Served;
use crate::support::Folder;

const READY: &str = "$('#status').textContent == 'Ready to print'";

fn open(served: &Served) -> Chromium {
    let mut page = Chromium::open(&format!("http://{}/", served.host));
    page.until(READY);
    page
}

/// An expression for a digest of the pixels that a card's front shows, or 0 if it shows none.
fn pixels(id: &str) -> String {
    format!(
        "((image) => {{
            if (!image) return 0;
            const context = new OffscreenCanvas(100, 140).getContext('2d');
            context.drawImage(image, 0, 0, 100, 140);
            return context.getImageData(0, 0, 100, 140).data.reduce((sum, byte) => (sum * 31 + byte) % 1e9, 1);
        }})($('[data-id={id}] .front img'))"
    )
}

fn press(page: &mut Chromium, keys: &[&str]) {
    for key in keys {
        let (code, text) = match *key {
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "Tab" => (9, ""),
            _ if key.len() > 1 => (0, ""),
            _ => (0, *key),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
            page.call("Input.dispatchKeyEvent", event);
        }
    }
}

fn screenshot(page: &mut Chromium, name: &str) {
    if let Some(folder) = std::env::var_os("SCREENSHOTS") {
        let shot = page.call("Page.captureScreenshot", json!({}));
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap());
        std::fs::write(
            std::path::Path::new(&folder).join(format!("{name}.png")),
            png.unwrap(),
        )
        .unwrap();
    }
}

/// `D` gives the very file that `build` writes with these options.
fn assert_d_downloads(page: &mut Chromium, folder: &Folder, options: &[&str]) {
    let downloads = tempfile::tempdir().unwrap();
    let saving =
        json!({ "behavior": "allow", "downloadPath": downloads.path(), "eventsEnabled": true });
    page.call("Browser.setDownloadBehavior", saving);
    let seen = page.events.len();
    press(page, &["d"]);
    let has_arrived = |_| {
        page.eval("new Promise((done) => setTimeout(done, 100))");
        (page.events[seen..].iter()).any(|event| event["params"]["state"] == "completed")
    };
    assert!((0..600).any(has_arrived));
    folder.ok(&[&["build", ".", "-o", "built.pdf"], options].concat());
    let file = std::fs::read_dir(downloads.path()).unwrap().next().unwrap();
    assert!(std::fs::read(file.unwrap().path()).unwrap() == folder.read("built.pdf"));
}

/// Gives a list or a field the focus and a value.
fn choose(page: &mut Chromium, id: &str, value: &str) {
    page.until(&format!(
        "((it) => (it.focus(), it.value = '{value}', ['input', 'change'].map((name) => it.dispatchEvent(new Event(name)))))($('#{id}'))"
    ));
}

fn click(page: &mut Chromium, selector: &str) {
    page.until(&format!("$('{selector}') && [$('{selector}').click()]"));
}

fn reload(page: &mut Chromium) {
    let seen = page.events.len();
    page.call("Page.reload", json!({}));
    page.await_load(seen);
}

/// Cards `c1` to `cN`, each twice, which print their number after a word that is in no field.
fn numbered(cards: usize) -> (Folder, Served) {
    let folder = Folder::empty();
    let front =
        "<svg viewBox='0 0 58 81'><text x='9' y='20' font-size='5'>Piñón +{{ n }}.</text></svg>";
    folder.write("front.svg", front);
    folder.write(
        "deck.toml",
        format!(
            "format = 1\n[card]\nsize = '52x75mm'\nfront = 'front.svg'\n\
             [[cards]]\nid = 'c{{{{ n }}}}'\ncount = 2\neach = {{ n = '1..{cards}' }}\n"
        ),
    );
    let served = Served::start(folder.command(&["preview", "."]));
    (folder, served)
}

/// No script has failed, the content policy has blocked nothing, and nothing came from outside.
fn assert_clean(page: &mut Chromium, served: &Served) {
    let hosts =
        "[...new Set(performance.getEntriesByType('resource').map((it) => new URL(it.name).host))]";
    assert_eq!(page.eval(hosts), json!([served.host]));
    let is_complaint = |event: &&Value| {
        ["Runtime.exceptionThrown", "Runtime.consoleAPICalled"]
            .map(Value::from)
            .contains(&event["method"])
            || event["params"]["entry"]["source"] == "security"
    };
    assert_eq!(page.events.iter().find(is_complaint), None);
}

#[test]
#[ignore = "needs Chromium"]
fn a_cell_is_edited_then_a_template_is_broken_and_mended() {
    let (folder, served) = starter();
    let mut page = open(&served);
    let (mirage, echo) = (page.until(&pixels("mirage")), page.until(&pixels("echo")));
    screenshot(&mut page, "cards");

    edit(&folder, "cards.csv", "mirage,Mirage", "mirage,Oasis");
    let oasis = page.until(&format!("{0} != {mirage} && {0}", pixels("mirage")));
    page.until(READY);
    assert_eq!(page.until(&pixels("echo")), echo);

    edit(&folder, "templates/front.svg", "{{ name }}", "{{ nmae }}");
    let error = page
        .until("!$('#trouble').hidden && $('[data-id=mirage] .stale') && $('#trouble').innerText");
    for words in ["nmae", "front.svg", "you mean `name`?"] {
        assert!(error.as_str().unwrap().contains(words), "{error}");
    }
    assert_eq!(page.until(&pixels("mirage")), oasis);
    screenshot(&mut page, "broken");

    edit(
        &folder,
        "templates/front.svg",
        "{{ nmae }}",
        "{{ name|upper }}",
    );
    page.until(&format!(
        "{READY} && $('#trouble').hidden && !$('.stale') && {} != {oasis}",
        pixels("mirage")
    ));
    edit(
        &folder,
        "templates/front.svg",
        "{{ name|upper }}",
        "{{ name }}",
    );
    page.until(&format!("{} == {oasis}", pixels("mirage")));
    assert_clean(&mut page, &served);
}

#[test]
#[ignore = "needs Chromium"]
fn everything_works_by_keyboard() {
    let (folder, served) = starter();
    let mut page = open(&served);
    press(
        &mut page,
        &["/", "t", "i", "d", "e", " ", "f", "a", "i", "r"],
    );
    page.until("$$('.tile').map((tile) => tile.dataset.id) == 'breeze'");
    press(&mut page, &["Escape"]);
    page.until("$$('.tile').length == 12");
    press(&mut page, &["Enter"]);
    page.until("document.activeElement.dataset.id == 'caravan'");
    press(&mut page, &["ArrowRight", "Enter", "ArrowRight"]);
    page.until("$('#closeup-name').innerText == 'city' && $$('#closeup img').length == 2");
    page.until("$('#fields').innerText.includes('The maps all disagree.')");

    // The picture is 69 mm wide. The trim lies 3 mm inside it, and the safe zone 6 mm.
    for (guide, millimetres, line) in [("trim", 3.0, "none"), ("safe", 6.0, "5px, 3px")] {
        page.until(&format!(
            "getComputedStyle($('#closeup-faces .{guide}')).strokeDasharray == '{line}'"
        ));
        let inset = page.until(&format!(
            "((picture, guide) => (guide.left - picture.left) / picture.width * 69)
                (...['img', '.{guide}'].map((it) => $('#closeup-faces ' + it).getBoundingClientRect()))"
        ));
        assert!(
            (inset.as_f64().unwrap() - millimetres).abs() < 0.05,
            "{guide}: {inset}"
        );
    }
    screenshot(&mut page, "closeup");
    press(&mut page, &["t"]);
    page.until("!$('#closeup-faces .trim').checkVisibility() && $('#closeup-faces .safe').checkVisibility()");
    press(&mut page, &["Escape"]);
    page.until("!$('#closeup').open && document.activeElement.dataset.id == 'city'");

    press(&mut page, &["f"]);
    page.until("$('.tile .back img')?.checkVisibility() && !$('.tile .front').checkVisibility()");
    press(&mut page, &["2"]);
    page.until("$('#page-count').innerText == '4 A4 pages' && $$('#pages img').length >= 2");
    screenshot(&mut page, "sheets");
    press(&mut page, &["3"]);
    page.until("$('#report').checkVisibility() && $$('.proved li').length == 4");
    screenshot(&mut page, "checks");

    assert_d_downloads(&mut page, &folder, &[]);
    assert_clean(&mut page, &served);
}

#[test]
#[ignore = "needs Chromium"]
fn a_decks_words_stay_words() {
    const MARKUP: &str = "<b class=loose>R&D</b>";
    let (folder, served) = starter();
    let mut page = open(&served);
    edit(
        &folder,
        "deck.toml",
        "\"Wildlands\"",
        &format!("\"{MARKUP}\""),
    );
    edit(
        &folder,
        "cards.csv",
        "caravan,Caravan",
        &format!("{MARKUP},{MARKUP}"),
    );
    page.until(&format!("$('h1').innerText == '{MARKUP}' && $('.tile bdi').innerText == '{MARKUP}' && $('.tile img')"));
    page.eval("document.querySelector('.tile').click()");
    page.until(&format!(
        "$('#closeup-name').innerText == '{MARKUP}' && $('#fields').innerText.includes('{MARKUP}')"
    ));
    edit(&folder, "deck.toml", "format = 1", MARKUP);
    page.until(&format!(
        "$('#closeup-trouble').innerText.includes('{MARKUP}')"
    ));
    assert_eq!(page.eval("document.querySelectorAll('.loose').length"), 0);
    assert_clean(&mut page, &served);
}

#[test]
#[ignore = "needs Chromium"]
fn problems_sit_beside_the_cards_newest_first_and_lead_to_them() {
    let (folder, served) = starter();
    let mut page = open(&served);
    let mut deck = folder.text("deck.toml");
    for id in ["mirage", "echo"] {
        deck += &format!("\n[[rules]]\nname = 'No {id}'\nevery = \"id != '{id}'\"\n");
        folder.write("deck.toml", &deck);
        page.until(&format!(
            "$('#trouble .links button')?.innerText == '{id}' && $('[data-id={id}] .flag.error')"
        ));
    }
    page.until("$$('#trouble .finding').length == 2 && $$('.flag.error').length == 2");
    page.until(
        "$('#trouble').getBoundingClientRect().left >= $('#cards').getBoundingClientRect().right",
    );
    page.until("$('#trouble-list').scrollWidth == $('#trouble-list').clientWidth");
    screenshot(&mut page, "problems");
    click(&mut page, "#trouble .links button");
    page.until("$('#closeup-name').innerText == 'echo' && $$('#closeup .finding').length == 1");
    click(&mut page, "#close");
    click(&mut page, "#trouble-close");
    page.until("$('#trouble').hidden");
    click(&mut page, "#status");
    page.until("!$('#trouble').hidden");
    assert_clean(&mut page, &served);
}

#[test]
#[ignore = "needs Chromium"]
fn printing_choices_say_what_they_are_and_outlast_a_reload() {
    let (folder, _) = starter();
    let options = ["preview", ".", "--paper=letter", "--parts=cards,box"];
    let served = Served::start(folder.command(&options));
    let mut page = open(&served);
    let chosen = |values: &str| {
        format!("$$('#paper, #way, #layout, #parts :checked').map((it) => it.value) == '{values}'")
    };
    press(&mut page, &["2"]);
    page.until(&chosen("printer,Letter,grid,cards,box"));
    choose(&mut page, "paper", "A3");
    choose(&mut page, "way", "hand");
    click(&mut page, "#parts [value=box]");
    choose(&mut page, "layout", "tight");
    assert_d_downloads(
        &mut page,
        &folder,
        &["--paper=a3", "--order=stack", "--layout=tight"],
    );
    reload(&mut page);
    page.until(&format!("{READY} && {}", chosen("hand,A3,tight,cards")));
    page.until("$('#instructions').innerText.includes('Turn the stack')");
}

#[test]
#[ignore = "needs Chromium"]
fn a_deck_is_not_ready_while_its_cards_do_not_fit_the_chosen_paper() {
    let (folder, _) = starter();
    let served = Served::start(folder.command(&["preview", ".", "--size=150x210mm"]));
    let mut page = Chromium::open(&format!("http://{}/#sheets", served.host));
    page.until("$('#status').textContent.startsWith('Ready')");
    choose(&mut page, "paper", "A5");
    press(&mut page, &["1"]);
    page.until("$('#status').textContent == 'These sheets cannot be made'");
}

#[test]
#[ignore = "needs Chromium"]
fn the_filter_counts_copies_and_finds_printed_words_and_end_reaches_the_end() {
    let (_folder, served) = numbered(600);
    let mut page = Chromium::open(&format!("http://{}/", served.host));
    page.until("$('.tile') && [$('.tile').focus()]");
    press(&mut page, &["End"]);
    page.until("document.activeElement.dataset.id == 'c600' && $('#gallery-scroll').scrollTop > 0");
    // 2, 20 to 29, and 200 to 299.
    choose(&mut page, "filter", "pinon +2");
    page.until("$('#matches').innerText == '222 cards, 111 different' && $('#gallery-scroll').scrollTop == 0");
}

#[test]
#[ignore = "needs Chromium"]
fn a_broken_template_leaves_sheets_to_see_and_its_refusal_goes_when_it_is_mended() {
    let (folder, served) = starter();
    edit(&folder, "templates/front.svg", "{{ name }}", "{{ nmae }}");
    served.until("/state", |state| state["check"]["findings"]["errors"] == 1);
    let mut page = Chromium::open(&format!("http://{}/#sheets", served.host));
    page.until("$('#sheets-fault').innerText.includes('nmae') && $('#pages .stale img')");
    press(&mut page, &["d"]);
    page.until("$('#refusal').open && $('#refusal').innerText.includes('nmae')");
    edit(&folder, "templates/front.svg", "{{ nmae }}", "{{ name }}");
    page.until(&format!(
        "{READY} && !$('#refusal').open && $('#sheets-fault').hidden && !$('.stale')"
    ));
}

#[test]
#[ignore = "needs Chromium"]
fn a_close_up_shows_no_old_picture_and_tells_when_the_server_stops() {
    let (folder, served) = starter();
    let mut page = open(&served);
    click(&mut page, "[data-id=mirage]");
    let old = page.until("$('#closeup .front img')?.src");
    click(&mut page, "#close");
    let before = page.until(&pixels("mirage"));
    edit(&folder, "cards.csv", "mirage,Mirage", "mirage,Oasis");
    page.until(&format!("{} != {before} && {READY}", pixels("mirage")));
    edit(&folder, "templates/front.svg", "{{ name }}", "{{ nmae }}");
    page.until("$('[data-id=mirage] .stale')");
    click(&mut page, "[data-id=mirage]");
    assert_ne!(page.until("$('#closeup .front .stale img')?.src"), old);
    drop(served);
    page.until("$('#closeup-status').innerText == 'The preview has stopped'");
    click(&mut page, "#next");
    page.until("$('#closeup-name').innerText != 'mirage' && !$('#closeup img')");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_and_in_spanish_the_cards_fill_the_width_and_a_close_up_is_larger() {
    let (_folder, served) = starter();
    let mut page = open(&served);
    let phone = json!({ "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": true });
    page.call("Emulation.setDeviceMetricsOverride", phone);
    let seen = page.events.len();
    page.eval("void setTimeout(() => document.querySelector('#language').click())");
    page.await_load(seen);
    page.until(
        "$('#status').innerText == 'Lista para imprimir' && $('#tab-cards').innerText == 'Cartas'",
    );
    page.until(
        "$$('.tile')[1].getBoundingClientRect().right > 370 && document.body.scrollWidth == 390",
    );
    click(&mut page, ".tile");
    page.until("$('#closeup img')?.clientWidth > 1.7 * $('.tile').clientWidth");
    screenshot(&mut page, "phone");
}
