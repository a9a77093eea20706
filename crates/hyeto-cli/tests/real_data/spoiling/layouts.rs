//! The ways in which a record is written to a file.

use jiff::civil::date;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::records::Rain;

/// The rows of a table, with the header first.
type Rows = Vec<Vec<String>>;

/// A way to set out a record in rows and columns.
pub struct Layout {
    pub name: &'static str,
    holds_networks: bool,
    holds_hours: bool,
    rows: fn(&Rain, &Style) -> Rows,
}

pub const LAYOUTS: [Layout; 5] = [
    Layout {
        name: "a column for each station",
        holds_networks: true,
        holds_hours: true,
        rows: wide,
    },
    Layout {
        name: "a row for each station and step",
        holds_networks: true,
        holds_hours: true,
        rows: long,
    },
    Layout {
        name: "beside other weather",
        holds_networks: false,
        holds_hours: true,
        rows: beside_weather,
    },
    Layout {
        name: "year, month and day",
        holds_networks: true,
        holds_hours: false,
        rows: split_dates,
    },
    Layout {
        name: "a row for each month",
        holds_networks: false,
        holds_hours: false,
        rows: month_rows,
    },
];

/// The headings in one language.
#[derive(Clone, Copy)]
struct Language {
    station: &'static str,
    date: &'static str,
    year_month_day: [&'static str; 3],
    rain: &'static str,
}

const LANGUAGES: [Language; 5] = [
    Language {
        station: "station",
        date: "date",
        year_month_day: ["year", "month", "day"],
        rain: "rain",
    },
    Language {
        station: "Site",
        date: "Date",
        year_month_day: ["YEAR", "MO", "DY"],
        rain: "Precipitation",
    },
    Language {
        station: "Estación",
        date: "Fecha",
        year_month_day: ["Año", "Mes", "Día"],
        rain: "Lluvia",
    },
    Language {
        station: "Poste",
        date: "Date",
        year_month_day: ["Année", "Mois", "Jour"],
        rain: "Pluie",
    },
    Language {
        station: "Stationsname",
        date: "Datum",
        year_month_day: ["Jahr", "Monat", "Tag"],
        rain: "Niederschlag",
    },
];

/// How the cells and the lines around a table are written.
#[derive(Debug)]
pub struct Style {
    language_index: usize,
    separator: &'static str,
    /// A pattern for `strftime`, or "serial" for a spreadsheet's count of days.
    dates: &'static str,
    missing: &'static str,
    has_titles: bool,
    has_footnote: bool,
}

impl Style {
    pub fn draw(generator: &mut impl Rng) -> Self {
        let dates = [
            "%F", "%F", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d", "%d-%b-%Y", "serial",
        ];
        Self {
            language_index: generator.random_range(0..LANGUAGES.len()),
            separator: [",", ";", "\t"].choose(generator).unwrap(),
            dates: dates.choose(generator).unwrap(),
            missing: ["", "", "NA", "-999", "#N/A"].choose(generator).unwrap(),
            has_titles: generator.random(),
            has_footnote: generator.random(),
        }
    }

    fn language(&self) -> Language {
        LANGUAGES[self.language_index]
    }

    fn number(&self, number: Option<f64>) -> String {
        let Some(number) = number else {
            return self.missing.to_owned();
        };
        let text = ((number * 1e4).round() / 1e4).to_string();
        if self.separator == ";" {
            text.replace('.', ",")
        } else {
            text
        }
    }

    /// Writes a day, or the end of a shorter step.
    fn stamp(&self, rain: &Rain, index: usize) -> String {
        let time = rain.time_at(index + usize::from(!rain.is_daily()));
        if self.dates == "serial" {
            let since = time.duration_since(date(1899, 12, 30).into());
            let days = since.as_secs_f64() / 86_400.0;
            // A spreadsheet has no dates before 1900, and counts its first two months wrongly.
            if rain.time_at(0).year() > 1900 {
                let text = ((days * 1e8).round() / 1e8).to_string();
                return if self.separator == ";" {
                    text.replace('.', ",")
                } else {
                    text
                };
            }
        }
        let pattern = if self.dates == "serial" {
            "%F"
        } else {
            self.dates
        };
        let day = time.strftime(pattern).to_string();
        if rain.is_daily() {
            day
        } else {
            format!("{day} {}", time.strftime("%H:%M"))
        }
    }

    /// Gives the headings of the stations' columns.
    fn rain_headings(&self, rain: &Rain) -> Vec<String> {
        if rain.stations.len() == 1 {
            return vec![with_unit(self.language().rain, rain)];
        }
        rain.stations
            .iter()
            .map(|station| with_unit(&station.id, rain))
            .collect()
    }

    fn cells_at(&self, rain: &Rain, index: usize) -> Vec<String> {
        rain.stations
            .iter()
            .map(|station| self.number(station.numbers[index]))
            .collect()
    }
}

fn with_unit(heading: &str, rain: &Rain) -> String {
    if rain.states_unit {
        format!("{heading} (mm)")
    } else {
        heading.to_owned()
    }
}

impl Layout {
    pub fn fits(&self, rain: &Rain) -> bool {
        (self.holds_networks || rain.stations.len() == 1) && (self.holds_hours || rain.is_daily())
    }

    pub fn write(&self, rain: &Rain, style: &Style) -> String {
        let mut text = String::new();
        if style.has_titles {
            text += "River Board, Hydrometry Section\nExported on request, not for resale\n\n";
        }
        for row in (self.rows)(rain, style) {
            text += &row.join(style.separator);
            text.push('\n');
        }
        if style.has_footnote {
            text += "\n* The gauge was moved 200 m in 1998, and serviced twice a year\n";
        }
        text
    }
}

/// Writes a record in the plainest way, with its unit.
pub fn plain(rain: &Rain) -> String {
    let style = Style {
        language_index: 0,
        separator: ",",
        dates: "%F",
        missing: "",
        has_titles: false,
        has_footnote: false,
    };
    let mut rain = rain.clone();
    rain.states_unit = true;
    LAYOUTS[0].write(&rain, &style)
}

fn wide(rain: &Rain, style: &Style) -> Rows {
    let header = [
        vec![style.language().date.to_owned()],
        style.rain_headings(rain),
    ];
    let mut rows = vec![header.concat()];
    for index in 0..rain.steps() {
        let mut row = style.cells_at(rain, index);
        row.insert(0, style.stamp(rain, index));
        rows.push(row);
    }
    rows
}

fn long(rain: &Rain, style: &Style) -> Rows {
    let language = style.language();
    let heading = with_unit(language.rain, rain);
    let mut rows = vec![vec![
        language.station.to_owned(),
        language.date.to_owned(),
        heading,
    ]];
    for station in &rain.stations {
        for (index, &number) in station.numbers.iter().enumerate() {
            if number.is_some() {
                rows.push(vec![
                    station.id.clone(),
                    style.stamp(rain, index),
                    style.number(number),
                ]);
            }
        }
    }
    rows
}

fn beside_weather(rain: &Rain, style: &Style) -> Rows {
    let mut rows = wide(rain, style);
    rows[0].insert(1, "T2M".to_owned());
    rows[0].push("RECORD".to_owned());
    for (index, row) in rows.iter_mut().enumerate().skip(1) {
        let temperature = 15.0 + (index % 73) as f64 / 10.0 + (index * 7 % 11) as f64;
        row.insert(1, style.number(Some(temperature)));
        row.push(index.to_string());
    }
    rows
}

fn split_dates(rain: &Rain, style: &Style) -> Rows {
    let parts = style.language().year_month_day.map(str::to_owned);
    let mut rows = vec![[parts.to_vec(), style.rain_headings(rain)].concat()];
    for index in 0..rain.steps() {
        let day = rain.time_at(index);
        let parts = [day.year(), day.month().into(), day.day().into()].map(|part| part.to_string());
        rows.push([parts.to_vec(), style.cells_at(rain, index)].concat());
    }
    rows
}

fn month_rows(rain: &Rain, style: &Style) -> Rows {
    let [year, month, _] = style.language().year_month_day.map(str::to_owned);
    let days = (1..=31).map(|day| day.to_string());
    let mut rows = vec![[year, month].into_iter().chain(days).collect::<Vec<_>>()];
    let mut index = 0;
    while index < rain.steps() {
        let first = rain.time_at(index);
        let length = first.days_in_month() as usize;
        let mut row = vec![first.year().to_string(), first.month().to_string()];
        let numbers = &rain.stations[0].numbers[index..index + length];
        row.extend(numbers.iter().map(|&number| style.number(number)));
        row.resize(2 + 31, String::new());
        rows.push(row);
        index += length;
    }
    rows
}
