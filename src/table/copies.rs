//! Tells a column of copies that is not named `count`.

use std::sync::LazyLock;

use super::rows::{Own, Role, Table};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::folding::{header_words, unmarked};
use crate::expr::Value;

/// Words that say how many there are of a row.
const COPIES: &str = "count counts cnt qty qtys qnty qnt qtty quant quantity quantities quanity \
    copies copy amount amt howmany many multiplicity duplicates dupes repeat repeats repetitions \
    pcs pieces cantidad cant cantidades copias ejemplares unidades uds repeticiones quantitat \
    quantidade qtd qtde qtdade exemplares quantité qté exemplaires quantità qtà copie pezzi \
    anzahl anz menge stück stueck stückzahl stueckzahl stk kopien exemplare kartenanzahl aantal \
    hoeveelheid exemplaren kopieën antal antall kopior kopier määrä lukumäärä kpl ilość ilosc \
    sztuk szt kopie kopii počet množství množstvo kusů ks darab darabszám db mennyiség \
    cantitate količina adet miktar jumlah kogus kiekis daudzums количество колво кол копии копий \
    копія копії кількість шт брой ποσότητα αντίγραφα כמות الكمية العدد 数量 數量 枚数 張數 张数 \
    份数 份數 個数 部数 수량 매수 장수 개수 จำนวน lượng";
/// Words that may as well say which card it is, or what is printed on it.
const NUMBERS: &str = "number num no nr nb n nº x times freq frequency multi mult multiplier \
    nombre nbre numero número zahl liczba число";
const CARDS: &str = "cards cartas cartes carte karten kaarten kart карт deck";
/// Words that change nothing, as in `Total qty to print`.
const FILLERS: &str = "of in per the to how d de di del en im w во số card item total print prints \
    printed needed reg main imprimir imprimer mazo";

fn words(header: &str) -> Vec<String> {
    header_words(
        &header.replace('#', " number ").replace("Q'", "Q"),
        unmarked,
    )
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Sure,
    /// Only if the cells do not look like a numbering.
    Possible,
}

static LISTS: LazyLock<[String; 4]> =
    LazyLock::new(|| [COPIES, NUMBERS, CARDS, FILLERS].map(unmarked));

fn likeness(header: &str) -> Option<Likeness> {
    const COPIES: usize = 0;
    const NUMBERS: usize = 1;
    const CARDS: usize = 2;
    const FILLERS: usize = 3;
    let list_of = |word: &String| (LISTS.iter()).position(|it| it.split(' ').any(|it| it == word));
    let kinds: Vec<usize> = words(header).iter().map(list_of).collect::<Option<_>>()?;
    match kinds[..] {
        _ if kinds.contains(&COPIES) => Some(Likeness::Sure),
        // `Number of cards`, but not `Card number`.
        [NUMBERS, .., CARDS] | [NUMBERS, FILLERS, FILLERS] => Some(Likeness::Sure),
        [NUMBERS] | [FILLERS, CARDS] => Some(Likeness::Possible),
        _ => None,
    }
}

/// Whether a header surely says how many there are of each row.
pub(crate) fn says_copies(header: &str) -> bool {
    likeness(header) == Some(Likeness::Sure)
}

/// Whether a header may say so, as `#` and `Number` do.
pub(super) fn may_say_copies(header: &str) -> bool {
    likeness(header).is_some()
}

pub(crate) fn not_a_count(value: &Value) -> Diagnostic {
    let cause = format!("a count cannot be {}", value.described());
    Diagnostic::error(Code::WrongValue, cause)
        .hint("write a whole number of copies; 0 leaves the card out")
}

pub(crate) fn is_numbering(numbers: &[i64]) -> bool {
    let steps = numbers.windows(2).filter(|pair| pair[1] - pair[0] == 1);
    let different = rustc_hash::FxHashSet::from_iter(numbers).len();
    2 * steps.count() >= numbers.len()
        || numbers.len() > 5 && different == numbers.len()
        || numbers.iter().any(|number| *number > 60)
}

/// A column that seems to hold the number of copies.
pub(crate) struct CopiesColumn<'t> {
    pub field: &'t str,
    pub header: &'t str,
    /// How many cards it would make.
    pub total: i64,
}

impl Table {
    /// The columns that would change the deck as its `count_column`, the likeliest first.
    pub fn columns_of_copies(&self) -> Vec<CopiesColumn<'_>> {
        if self.column(Own::Count).is_some() {
            return Vec::new();
        }
        let judge = |(index, header): (usize, &String)| {
            let likeness = likeness(header)?;
            let cells = self.rows.iter().flat_map(|row| &row.cells);
            let cells = cells.filter(|(role, _)| *role == Role::Field(index as u32));
            let count = |cell: &Value| cell.as_int().filter(|it| (0..=10_000).contains(it));
            let numbers: Vec<i64> = cells.map(|(_, cell)| count(cell)).collect::<Option<_>>()?;
            let is_numbering = likeness == Likeness::Possible && is_numbering(&numbers);
            let total = numbers.iter().sum::<i64>() + (self.rows.len() - numbers.len()) as i64;
            let changes_deck = numbers.iter().any(|number| *number != 1);
            (changes_deck && !is_numbering).then_some((likeness, index, total))
        };
        let mut found: Vec<_> = self.headers.iter().enumerate().filter_map(judge).collect();
        found.sort();
        let column = |(_, index, total): (Likeness, usize, i64)| CopiesColumn {
            field: &self.fields[index],
            header: &self.headers[index],
            total,
        };
        found.into_iter().map(column).collect()
    }
}
