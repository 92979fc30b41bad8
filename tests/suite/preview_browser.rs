//! The preview's page, in real Chromium. Set `SCREENSHOTS` to a folder to keep pictures of it.

use base64::Engine;
use serde_json::{Value, json};

use crate::chromium::Chromium;
use crate::preview::{edit, starter};
use crate::served::Served;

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
    for words in ["nmae", "front.svg", "did you mean `name`?"] {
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

    folder.write("downloads/.keep", "");
    let saving = json!({ "behavior": "allow", "downloadPath": folder.path("downloads"), "eventsEnabled": true });
    page.call("Browser.setDownloadBehavior", saving);
    press(&mut page, &["d"]);
    let has_arrived = |_| {
        page.eval("new Promise((done) => setTimeout(done, 100))");
        page.events
            .iter()
            .any(|event| event["params"]["state"] == "completed")
    };
    assert!((0..600).any(has_arrived));
    folder.ok(&["build", ".", "-o", "built.pdf"]);
    let [_, name] = &folder.list("downloads")[..] else {
        panic!("not one download")
    };
    assert!(folder.read(&format!("downloads/{name}")) == folder.read("built.pdf"));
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
