//! What people call their columns, in several languages.

use crate::base::folding::{header_words, plain_letters};

/// What a header says of its column. Where its words say several things, the first of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub(super) enum Meaning {
    Picture,
    Flavour,
    Hint,
    Question,
    Answer,
    Index,
    Category,
    Colour,
    Name,
    Text,
    Note,
    /// A measure, or a language: it shows only that the row is a header.
    Other,
}

/// The words for each [`Meaning`] in turn, between bars and without accents.
const WORDS: [(&str, &str); 12] = [
    (
        "en",
        "picture image img photo photograph pic art artwork illustration icon file filename portrait \
        | flavour flavor quote lore motto tagline | hint clue pronunciation phonetic ipa pinyin romaji \
        | question front prompt q term problem | answer back a translation definition meaning solution match correct \
        | id no nr number num index code ref | category type kind class group suit faction topic subject \
        theme family element team tag unit chapter lesson set deck rarity | colour color \
        | name title word card item animal character country phrase vocabulary \
        | text rules rule effect ability description desc power fact info bio | note example sentence comment keyword \
        | attack defence defense cost health speed strength points weight height length size age year value level capital \
        english spanish french german italian portuguese dutch polish russian chinese japanese korean arabic latin \
        greek hebrew turkish swedish hindi ukrainian",
    ),
    (
        "es",
        "imagen imagenes foto fotografia dibujo ilustracion archivo | cita lema ambientacion | pista pronunciacion \
        | pregunta anverso frente termino | respuesta reverso dorso traduccion definicion significado solucion pareja \
        | numero codigo | categoria tipo clase grupo palo faccion tema familia elemento equipo unidad rareza | \
        | nombre titulo palabra carta personaje pais | texto reglas efecto habilidad descripcion | nota ejemplo frase \
        | ataque defensa coste costo vida velocidad fuerza puntos peso altura espanol castellano ingles frances aleman",
    ),
    (
        "de",
        "bild bilder bilddatei abbildung grafik datei dateiname | zitat stimmungstext | hinweis tipp aussprache \
        | frage vorderseite vorne begriff aufgabe | antwort ruckseite hinten ubersetzung bedeutung losung \
        | nummer | kategorie typ kartentyp klasse gruppe fraktion thema familie lektion seltenheit | farbe \
        | titel wort karte kartenname tier land vokabel | regeln regeltext effekt fahigkeit beschreibung \
        | notiz beispiel beispielsatz anmerkung | angriff verteidigung kosten leben geschwindigkeit starke punkte \
        gewicht grosse hohe alter hauptstadt deutsch englisch spanisch franzosisch latein",
    ),
    (
        "fr",
        "fichier dessin | citation ambiance | indice prononciation | recto terme \
        | reponse verso traduction sens | | categorie classe groupe famille equipe rarete | couleur \
        | nom titre mot carte personnage pays | texte regles effet capacite | exemple remarque \
        | attaque cout vitesse force poids taille capitale francais anglais espagnol allemand",
    ),
    (
        "it",
        "immagine illustrazione | citazione | suggerimento indizio pronuncia | domanda fronte \
        | risposta retro traduzione definizione significato | | gruppo famiglia seme | colore | nome titolo parola animale \
        | testo regole effetto descrizione | esempio | attacco difesa velocita forza italiano inglese",
    ),
    (
        "pt",
        "imagem figura arquivo ficheiro | citacao | dica | pergunta questao | resposta traducao definicao \
        | | naipe | cor | palavra | regras efeito descricao | exemplo | defesa custo velocidade forca portugues",
    ),
    (
        "nl",
        "afbeelding plaatje bestand | citaat | uitspraak | vraag voorkant | antwoord achterkant vertaling betekenis \
        | | soort groep | kleur | naam woord dier | tekst beschrijving omschrijving | voorbeeld \
        | aanval verdediging snelheid nederlands engels",
    ),
    (
        "pl",
        "obraz obrazek zdjecie plik | cytat | podpowiedz wymowa | pytanie przod | odpowiedz tyl tlumaczenie definicja \
        | lp | kategoria rodzaj grupa | kolor | nazwa imie slowo tytul | opis zasady | przyklad \
        | atak obrona koszt polski angielski",
    ),
    (
        "sv",
        "| | ledtrad | fraga framsida | svar baksida oversattning | | kategori | farg | namn ord \
        | beskrivning | exempel | svenska engelska",
    ),
    (
        "tr",
        "resim gorsel fotograf | | ipucu | soru | cevap yanit ceviri anlam | | tur | renk | ad isim kelime \
        | metin aciklama | ornek | turkce ingilizce",
    ),
    (
        "ru",
        "картинка изображение фото рисунок фаил | цитата | подсказка транскрипция | вопрос термин \
        | ответ перевод определение значение | номер | категория тип класс группа тема | цвет \
        | имя название слово карта | текст описание правила эффект | пример примечание \
        | атака защита сила цена русскии англиискии",
    ),
    (
        "ja",
        "画像 写真 图片 圖片 照片 | | ヒント 読み 拼音 提示 | 問題 质问 質問 问题 表 | 答え 答案 意味 翻译 意思 裏 | 番号 编号 \
        | 種類 分類 类别 类型 | 色 颜色 | 名前 名称 名字 単語 单词 | 説明 効果 描述 效果 | 例文 例句 | 日本語 英語 中文 英文",
    ),
];

/// Languages as a header may name them.
const LANGUAGES: [(&str, &str); 10] = [
    (
        "en",
        "english ingles englisch anglais inglese engels angielski engelska",
    ),
    ("es", "spanish espanol castellano spanisch espagnol"),
    ("de", "german deutsch aleman allemand"),
    ("fr", "french francais frances franzosisch"),
    ("it", "italian italiano"),
    ("pt", "portuguese portugues"),
    ("nl", "dutch nederlands"),
    ("pl", "polish polski"),
    ("sv", "swedish svenska"),
    ("ru", "russian русскии"),
];
/// Short words and spellings that are common in one language, and rare in the others.
const TELLTALES: [(&str, &str, &str); 8] = [
    ("en", "the of and is you your with what", ""),
    (
        "de",
        "der die das und ist ein eine nicht mit",
        "ß ä ü sch ung keit",
    ),
    ("es", "el los las y una del con por", "ñ ¿ ción"),
    ("fr", "le les et est une des vous dans", "è ê œ eau"),
    ("it", "il gli di che è della", "zione"),
    ("pt", "não um uma os com", "ã õ"),
    ("nl", "het een van niet", "ijk"),
    ("ru", "и в не на", "ы э"),
];

pub(super) fn words(header: &str) -> Vec<String> {
    header_words(&header.replace(['#', '№'], " no "), plain_letters)
}

/// A word's meaning, and the first language in which it has one.
fn look_up(word: &str) -> Option<(Meaning, &'static str)> {
    let is_it =
        |known: &str| known == word || known.len() > 2 && word.strip_suffix('s') == Some(known);
    WORDS.iter().find_map(|(language, lists)| {
        let mut lists = <Meaning as strum::VariantArray>::VARIANTS
            .iter()
            .zip(lists.split('|'));
        let (meaning, _) = lists.find(|(_, list)| list.split_whitespace().any(is_it))?;
        Some((*meaning, *language))
    })
}

/// What a header means, and in which language. A sentence is no header, whatever words it has.
pub(super) fn meaning(header: &str) -> Option<(Meaning, &'static str)> {
    let words = words(header);
    match &words[..] {
        [word] => look_up(word),
        _ if words.len() > 4 => None,
        _ => {
            let known = words.iter().filter(|word| word.chars().count() > 1);
            let mut known = Vec::from_iter(known.filter_map(|word| look_up(word)));
            // `Card text` is text, and `Number of legs` numbers no cards.
            if known.len() > 1 && words.iter().any(|word| word == "card") {
                known.retain(|(meaning, _)| {
                    *meaning != Meaning::Name || words.contains(&"name".into())
                });
            }
            if !words.iter().any(|it| it == "card" || it == "id") {
                known.retain(|(meaning, _)| *meaning != Meaning::Index);
            }
            known.into_iter().min()
        }
    }
}

/// The language that a header such as `Español` names.
pub(super) fn language_named(header: &str) -> Option<&'static str> {
    let words = words(header);
    let is_named = |names: &str| {
        names
            .split(' ')
            .any(|name| words.iter().any(|it| it == name))
    };
    let found = LANGUAGES.iter().find(|(_, names)| is_named(names));
    found.map(|(code, _)| *code)
}

/// The language that these headers and this text are likeliest to be in.
pub(super) fn language_of<'h>(headers: impl Iterator<Item = &'h str>, text: &str) -> &'static str {
    const WEIGHT_OF_A_HEADER: usize = 3;
    let text = text.to_lowercase();
    let spoken = Vec::from_iter(headers.filter_map(meaning).map(|(_, language)| language));
    let score = |code: &&str| {
        let signs = TELLTALES
            .iter()
            .filter(|it| it.0 == *code)
            .map(|(_, common, spellings)| {
                let is_common = |word: &&str| common.split(' ').any(|it| it == *word);
                let spelt = spellings
                    .split_whitespace()
                    .map(|it| text.matches(it).count());
                text.split_whitespace().filter(is_common).count() + spelt.sum::<usize>()
            });
        signs.sum::<usize>() + WEIGHT_OF_A_HEADER * spoken.iter().filter(|it| *it == code).count()
    };
    // The last list holds Chinese too, and neither is hyphenated.
    let codes = WORDS[..WORDS.len() - 1].iter().map(|(code, _)| *code);
    codes.rev().max_by_key(score).unwrap_or("en")
}

/// Whether a name speaks of a game of pairs.
pub(super) fn speaks_of_pairs(name: &str) -> bool {
    const PAIRS: &str =
        "memory memo memorama memoria pairs pair match matching parejas pareja paare paires pexeso";
    words(name)
        .iter()
        .any(|word| PAIRS.split(' ').any(|it| it == word))
}
