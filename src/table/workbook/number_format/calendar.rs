//! The day that a spreadsheet's number stands for, and its names in other languages.

/// The days from 1 March 1600 to a spreadsheet's day 0, and from there to that of 1904.
const EPOCH: u64 = 109_511;
const LATER_EPOCH: u64 = 1462;

pub(super) struct Day {
    pub year: u64,
    /// From 1.
    pub month: u64,
    pub of_month: u64,
    /// From 0 for Sunday.
    of_week: usize,
}

impl Day {
    pub fn of(serial: u64, counts_from_1904: bool) -> Self {
        let serial = serial + if counts_from_1904 { LATER_EPOCH } else { 0 };
        let (year, month, of_month) = match serial {
            // Excel has a 0th of January and a 29th of February in 1900.
            ..=31 => (1900, 1, serial),
            32..=60 => (1900, 2, serial - 31),
            _ => {
                // Years that start in March end with their leap day. 1600 starts a cycle of 400.
                let days = serial + EPOCH;
                let (century, days) = ((4 * days + 3) / 146_097, (4 * days + 3) % 146_097 / 4);
                let (year, days) = ((4 * days + 3) / 1461, (4 * days + 3) % 1461 / 4);
                let (month, days) = ((5 * days + 2) / 153, (5 * days + 2) % 153 / 5);
                let year = 1600 + 100 * century + year + u64::from(month >= 10);
                (year, (month + 2) % 12 + 1, days + 1)
            }
        };
        Self {
            year,
            month,
            of_month,
            of_week: ((serial + 6) % 7) as usize,
        }
    }
}

/// The number for a date such as `2024-01-02` or `2024-01-02T18:00:00`, from March 1900 on.
pub(in crate::table::workbook) fn serial(date: &str, counts_from_1904: bool) -> Option<f64> {
    let (day, time) = date
        .trim_end_matches('Z')
        .split_once('T')
        .unwrap_or((date, "0"));
    let parts = day
        .split('-')
        .map(|part| part.parse::<u16>().ok().map(u64::from));
    let [year @ 1900..=9999, month @ 1..=12, day @ 1..=31] = parts.collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    let (year, month) = (year - 1600 - u64::from(month < 3), (month + 9) % 12);
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 1;
    let days = days.checked_sub(EPOCH + if counts_from_1904 { LATER_EPOCH } else { 0 })?;
    let share = |(part, of_a_day): (&str, f64)| Some(part.parse::<f64>().ok()? / of_a_day);
    let shares = time.split(':').zip([24.0, 1440.0, 86_400.0]).map(share);
    Some(days as f64 + shares.sum::<Option<f64>>()?)
}

type Words = &'static [&'static str];

pub(super) struct Names {
    /// Windows' number for the language.
    number: u32,
    locale: &'static str,
    months: Words,
    /// Where a month has another form with no day beside it.
    lone_months: Option<Words>,
    short_months: Words,
    weekdays: Words,
    short_weekdays: Words,
    half_days: Words,
}

macro_rules! languages {
    ($($number:literal $locale:ident)*) => {
        &[$(Names {
            number: $number,
            locale: stringify!($locale),
            months: pure_rust_locales::$locale::LC_TIME::MON,
            lone_months: pure_rust_locales::$locale::LC_TIME::ALT_MON,
            short_months: pure_rust_locales::$locale::LC_TIME::ABMON,
            weekdays: pure_rust_locales::$locale::LC_TIME::DAY,
            short_weekdays: pure_rust_locales::$locale::LC_TIME::ABDAY,
            half_days: pure_rust_locales::$locale::LC_TIME::AM_PM,
        }),*]
    };
}

/// A number over 0x3ff is of one country, and a lower one is of all that speak the language.
static LANGUAGES: &[Names] = languages! {
    0x09 en_US  0x02 bg_BG  0x03 ca_ES  0x04 zh_CN  0x05 cs_CZ  0x06 da_DK  0x07 de_DE  0xc07 de_AT
    0x08 el_GR  0x0a es_ES  0x0b fi_FI  0x0c fr_FR  0x0d he_IL  0x0e hu_HU  0x0f is_IS  0x10 it_IT
    0x11 ja_JP  0x12 ko_KR  0x13 nl_NL  0x14 nb_NO  0x15 pl_PL  0x16 pt_BR  0x18 ro_RO  0x19 ru_RU
    0x41a hr_HR 0x1b sk_SK  0x1d sv_SE  0x1f tr_TR  0x21 id_ID  0x22 uk_UA  0x24 sl_SI  0x25 et_EE
    0x26 lv_LV  0x27 lt_LT  0x2d eu_ES  0x56 gl_ES
};

impl Names {
    /// `locale` is a number in hexadecimal, or a tag such as `es-es`.
    pub fn of(locale: Option<&str>) -> Option<&'static Self> {
        let find = |is_it: &dyn Fn(&Self) -> bool| LANGUAGES.iter().find(|names| is_it(names));
        // These ask for the reader's own language, which no file records.
        let locale = match locale {
            None | Some("f800" | "f400" | "x-sysdate" | "x-systime" | "0") => "409",
            Some(locale) => locale,
        };
        let is_number = locale.contains(|c: char| c.is_ascii_digit()) || locale.len() > 2;
        match u32::from_str_radix(locale, 16) {
            Ok(number) if is_number => find(&|names| names.number == number & 0xffff)
                .or_else(|| find(&|names| names.number == number & 0x3ff)),
            _ => find(&|names| names.locale.eq_ignore_ascii_case(&locale.replace('-', "_")))
                .or_else(|| find(&|names| locale.split('-').next() == Some(&names.locale[..2]))),
        }
    }

    pub fn month(&self, day: &Day, is_beside_day: bool) -> &'static str {
        let lone = self.lone_months.filter(|_| !is_beside_day);
        lone.unwrap_or(self.months)[day.month as usize - 1]
    }

    pub fn short_month(&self, day: &Day) -> &'static str {
        self.short_months[day.month as usize - 1].trim()
    }

    pub fn weekday(&self, day: &Day, is_short: bool) -> String {
        match self.locale {
            _ if is_short => self.short_weekdays[day.of_week].into(),
            "pt_BR" if (1..=5).contains(&day.of_week) => {
                format!("{}-feira", self.weekdays[day.of_week])
            }
            // The C library has these as they would start a sentence.
            "ru_RU" | "cs_CZ" | "sk_SK" => self.weekdays[day.of_week].to_lowercase(),
            _ => self.weekdays[day.of_week].into(),
        }
    }

    /// The words for before and after noon, where they are not AM and PM.
    pub fn half_days(&self) -> Option<[&'static str; 2]> {
        matches!(self.locale, "zh_CN" | "ja_JP" | "ko_KR")
            .then(|| [self.half_days[0], self.half_days[1]])
    }
}
