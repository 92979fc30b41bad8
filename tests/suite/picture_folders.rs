//! Which picture of a folder is a front, and which is whose back.

use deckpress::{Deck, OpenOptions};

/// Each card as `id=front+back`, and the codes of the warnings.
fn read(names: &str) -> (String, Vec<&'static str>) {
    let card = "<svg xmlns='http://www.w3.org/2000/svg' width='63.5mm' height='88.9mm'/>";
    let files = names.split(',').map(|name| (format!("{name}.svg"), card));
    let deck = Deck::from_files("", files, &OpenOptions::default()).unwrap();
    let cards = deck.cards().map(|card| {
        let (id, front, back) = (card.id(), card.front_file(), card.back_file());
        format!("{id}={front}+{}", back.unwrap_or_default()).replace(".svg", "")
    });
    let warnings = deck.inspect().unwrap();
    (
        Vec::from_iter(cards).join(","),
        warnings.iter().map(|it| it.code()).collect(),
    )
}

#[test]
fn backs_are_paired_however_they_are_named() {
    for (names, cards) in [
        ("01,01__back,02,02_rear", "01=01+01__back,02=02+02_rear"),
        ("a,a-back,b,Back", "a=a+a-back,b=b+Back"),
        (
            "Owl,owl (Back),fox,foxBack,7,7back",
            "7=7+7back,fox=fox+foxBack,Owl=Owl+owl (Back)",
        ),
        (
            "a[face],a[back],b - front,b - back",
            "a=a[face]+a[back],b=b - front+b - back",
        ),
        (
            "front_1,back_1,front_2,back_2",
            "1=front_1+back_1,2=front_2+back_2",
        ),
        (
            "1_f,1_b,Eule,Eule Rückseite",
            "1=1_f+1_b,Eule=Eule+Eule Rückseite",
        ),
        ("a,card_back", "a=a+card_back"),
        ("a (1),a (1) back", "a (1)=a (1)+a (1) back"),
        (
            "front/a,front/b,back/back",
            "a=front/a+back/back,b=front/b+back/back",
        ),
        (
            "Fronts/a,Fronts/b,Backs/A,back",
            "a=Fronts/a+Backs/A,b=Fronts/b+back",
        ),
        (
            "front/1-front,back/1-back,front/2,back/2",
            "1=front/1-front+back/1-back,2=front/2+back/2",
        ),
        ("a,backs/dragon", "a=a+backs/dragon"),
        (
            "comeback,fall-back.front,red-reverse,reverse",
            "comeback=comeback+,fall-back=fall-back.front+,red-reverse=red-reverse+,reverse=reverse+",
        ),
    ] {
        assert_eq!(read(names), (cards.into(), vec![]), "{names}");
    }
}

#[test]
fn a_picture_that_may_be_on_the_wrong_side_or_is_left_out_is_named() {
    for (names, cards, code) in [
        ("a,fall-back", "a=a+,fall-back=fall-back+", "picture-side"),
        ("1,1_b", "1=1+,1_b=1_b+", "picture-side"),
        (
            "box,front/a,back/back",
            "a=front/a+back/back",
            "picture-skipped",
        ),
        ("a,monsters/b", "a=a+", "picture-skipped"),
    ] {
        assert_eq!(read(names), (cards.into(), vec![code]), "{names}");
    }
}
