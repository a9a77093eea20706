//! The ways in which a record is spoiled. Each spoils the first station.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil::{DateTime, Weekday};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::records::{Needs, Numbers, Rain};

/// A kind of fault.
pub struct Fault {
    pub name: &'static str,
    pub needs: Needs,
    pub spoil: fn(&Rain, &mut dyn Rng) -> Spoiled,
    /// A refusal names the cause if it has one of these phrases.
    pub causes: &'static [&'static str],
}

/// A record after it was spoiled.
pub struct Spoiled {
    pub how: String,
    pub rain: Rain,
    /// The whole file, if the fault is that it holds no record.
    pub text: Option<String>,
    /// The record without what was spoiled, if the fault destroys rain.
    pub rest: Option<Rain>,
}

pub const FAULTS: [Fault; 12] = [
    Fault {
        name: "unit of the whole record",
        needs: Needs::AnyStation,
        spoil: whole_unit,
        causes: &["units = "],
    },
    Fault {
        name: "unit from a date",
        needs: Needs::AnyStation,
        spoil: unit_for_a_period,
        causes: &["unit seems to change"],
    },
    Fault {
        name: "unit at one station",
        needs: Needs::Network,
        spoil: unit_at_one_station,
        causes: &["true-units = \"Alder:"],
    },
    Fault {
        name: "running total",
        needs: Needs::AnyStation,
        spoil: running_total,
        causes: &["running-total"],
    },
    Fault {
        name: "rates",
        needs: Needs::TenMinutes,
        spoil: rates,
        causes: &["mm/h"],
    },
    Fault {
        name: "totals of several days",
        needs: Needs::DailyStation,
        spoil: several_days,
        causes: &["several days", "totals"],
    },
    Fault {
        name: "total of a month or year in a day",
        needs: Needs::DailyStation,
        spoil: total_in_a_day,
        causes: &["total"],
    },
    Fault {
        name: "annual totals as maxima",
        needs: Needs::DailyStation,
        spoil: annual_totals,
        causes: &["annual totals"],
    },
    Fault {
        name: "code",
        needs: Needs::AnyStation,
        spoil: code,
        causes: &["`missing"],
    },
    Fault {
        name: "outages as zeros",
        needs: Needs::AnyStation,
        spoil: outages,
        causes: &["outage"],
    },
    Fault {
        name: "not rain",
        needs: Needs::DailyStation,
        spoil: other_quantity,
        causes: &["not rain", "holds rain"],
    },
    Fault {
        name: "record as maxima",
        needs: Needs::DailyStation,
        spoil: record_as_maxima,
        causes: &["a record"],
    },
];

impl Spoiled {
    /// Gives the first station of a record other numbers.
    fn new(how: String, rain: &Rain, numbers: Numbers) -> Self {
        let mut rain = rain.clone();
        rain.stations[0].numbers = numbers;
        Self {
            how,
            rain,
            text: None,
            rest: None,
        }
    }

    /// Notes that the rain of these steps is destroyed.
    fn losing(mut self, steps: impl IntoIterator<Item = usize>) -> Self {
        let mut rest = self.rain.clone();
        for index in steps {
            rest.stations[0].numbers[index] = None;
        }
        self.rest = Some(rest);
        self
    }
}

fn depths(rain: &Rain) -> Numbers {
    rain.stations[0].numbers.clone()
}

fn rounded(number: f64, step: f64) -> f64 {
    (number / step).round() * step
}

/// Draws a stretch of the record that lasts a number of days in this range.
fn stretch(rain: &Rain, days: Range<usize>, generator: &mut dyn Rng) -> Range<usize> {
    let length = generator.random_range(days) * rain.steps_a_day();
    let first = generator.random_range(0..=rain.steps() - length);
    first..first + length
}

/// Draws the whole record, its beginning, its end or some years in its middle.
fn part(rain: &Rain, may_be_whole: bool, generator: &mut dyn Rng) -> Range<usize> {
    let middle = stretch(rain, 365..3650, generator);
    let date = rain.steps() / 10 + generator.random_range(0..rain.steps() * 8 / 10);
    match generator.random_range(0..if may_be_whole { 6 } else { 3 }) {
        0 => 0..date,
        1 => date..rain.steps(),
        2 => middle,
        _ => 0..rain.steps(),
    }
}

/// Writes some steps in another unit, rounded as that unit usually is.
fn in_another_unit(rain: &Rain, steps: Range<usize>, generator: &mut dyn Rng) -> Spoiled {
    let units = [
        ("in", 25.4, 0.01),
        ("in", 25.4, 0.01),
        ("0.1mm", 0.1, 1.0),
        ("0.1mm", 0.1, 1.0),
        ("cm", 10.0, 0.01),
    ];
    let &(unit, millimetres, step) = units.choose(generator).unwrap();
    let mut numbers = depths(rain);
    for number in numbers[steps.clone()].iter_mut().flatten() {
        *number = rounded(*number / millimetres, step);
    }
    let how = format!(
        "{unit} from {} to {}",
        rain.time_at(steps.start),
        rain.time_at(steps.end)
    );
    Spoiled::new(how, rain, numbers)
}

fn whole_unit(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    in_another_unit(rain, 0..rain.steps(), generator)
}

fn unit_for_a_period(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let steps = part(rain, false, generator);
    in_another_unit(rain, steps, generator)
}

fn unit_at_one_station(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let mut spoiled = whole_unit(rain, generator);
    let mut others = rain.clone();
    others.stations.remove(0);
    spoiled.rest = Some(others);
    spoiled
}

fn running_total(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let hour = generator.random_range(0..24);
    let month = generator.random_range(1..=12);
    let resets: &[&str] = if rain.is_daily() {
        &["never", "yearly", "monthly", "weekly", "now and then"]
    } else {
        &[
            "never",
            "yearly",
            "monthly",
            "daily",
            "daily",
            "every six hours",
            "now and then",
        ]
    };
    let reset = *resets.choose(generator).unwrap();
    let mut numbers = depths(rain);
    let mut total = 0.0;
    // A total cannot tell the rain of the step after a gap, or after a reset at no known time.
    let mut lost = Vec::new();
    for (index, number) in numbers.iter_mut().enumerate() {
        let time = rain.time_at(index);
        let is_midnight = time == time.start_of_day();
        let starts_again = match reset {
            "yearly" => is_midnight && time.day() == 1 && time.month() == month,
            "monthly" => is_midnight && time.day() == 1,
            "weekly" => time.weekday() == Weekday::Monday,
            "daily" => time.hour() == hour,
            "every six hours" => time.hour() % 6 == 0,
            "now and then" => is_midnight && generator.random_bool(0.01),
            _ => false,
        };
        if starts_again {
            total = 0.0;
        }
        let follows_gap = index > 0 && rain.stations[0].numbers[index - 1].is_none();
        if follows_gap || (starts_again && reset == "now and then") {
            lost.push(index);
        }
        if let Some(number) = number {
            total += *number;
            *number = total;
        }
    }
    Spoiled::new(format!("a total that is reset {reset}"), rain, numbers).losing(lost)
}

fn rates(rain: &Rain, _: &mut dyn Rng) -> Spoiled {
    let per_hour = 3600.0 / rain.step_seconds as f64;
    let mut numbers = depths(rain);
    numbers
        .iter_mut()
        .flatten()
        .for_each(|number| *number *= per_hour);
    Spoiled::new("mm/h".to_owned(), rain, numbers)
}

/// Books the rain of the days on which the gauge was not read on the next day that it was.
fn several_days(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let habit = *["weekdays", "Mondays", "the month's end"]
        .choose(generator)
        .unwrap();
    let is_read = |time: DateTime| match habit {
        "weekdays" => !matches!(time.weekday(), Weekday::Saturday | Weekday::Sunday),
        "Mondays" => time.weekday() == Weekday::Monday,
        _ => time.day() == time.days_in_month(),
    };
    let unread = if generator.random() { None } else { Some(0.0) };
    let steps = part(rain, true, generator);
    let mut numbers = depths(rain);
    let mut lost = Vec::new();
    let mut standing = None;
    for index in steps.clone() {
        let Some(depth) = numbers[index] else {
            continue;
        };
        if !is_read(rain.time_at(index)) {
            standing = Some(standing.unwrap_or(0.0) + depth);
            numbers[index] = unread;
            lost.push(index);
        } else if let Some(earlier) = standing.take() {
            numbers[index] = Some(earlier + depth);
            lost.push(index);
        }
    }
    let how = format!("read on {habit} in days {steps:?}, with {unread:?} between");
    Spoiled::new(how, rain, numbers).losing(lost)
}

/// Puts the total of each month or year in place of its last day, in a part of the record.
fn total_in_a_day(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let is_monthly = generator.random();
    let steps = part(rain, true, generator);
    let mut numbers = depths(rain);
    let mut lost = Vec::new();
    let mut total = 0.0;
    for (index, number) in numbers.iter_mut().enumerate() {
        let day = rain.time_at(index).date();
        total += number.unwrap_or(0.0);
        if day == day.last_of_month() && (is_monthly || day.month() == 12) {
            if steps.contains(&index) && total > 0.0 {
                *number = Some(total);
                lost.push(index);
            }
            total = 0.0;
        }
    }
    let how = format!("totals in days {steps:?}; monthly: {is_monthly}");
    Spoiled::new(how, rain, numbers).losing(lost)
}

/// Makes a table of years and numbers, which is read as annual maxima.
fn table_of_years(
    how: &str,
    rain: &Rain,
    rows: impl Iterator<Item = (i16, f64)>,
    generator: &mut dyn Rng,
) -> Spoiled {
    let heading = ["rain", "rainfall_mm", "depth_mm", "P (mm)"]
        .choose(generator)
        .unwrap();
    let mut text = format!("year,{heading}\n");
    for (year, number) in rows {
        text += &format!("{year},{number:.1}\n");
    }
    let mut spoiled = Spoiled::new(how.to_owned(), rain, depths(rain));
    spoiled.text = Some(text);
    spoiled
}

/// Lists the measured depths, each with its year.
fn by_year(rain: &Rain) -> impl Iterator<Item = (i16, f64)> {
    let steps = depths(rain).into_iter().enumerate();
    steps.filter_map(|(index, depth)| Some((rain.time_at(index).year(), depth?)))
}

fn annual_totals(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let mut years: BTreeMap<i16, Vec<f64>> = BTreeMap::new();
    for (year, depth) in by_year(rain) {
        years.entry(year).or_default().push(depth);
    }
    let fullest = years.values().map(Vec::len).max().unwrap();
    years.retain(|_, days| 10 * days.len() >= 9 * fullest);
    let totals = years.iter().map(|(&year, days)| (year, days.iter().sum()));
    table_of_years("annual totals", rain, totals, generator)
}

fn record_as_maxima(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    table_of_years(
        "a row for each day, with only its year",
        rain,
        by_year(rain),
        generator,
    )
}

fn code(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let usual = [
        99.0, 99.9, 99.99, 88.8, 888.0, 888.8, 777.0, 998.0, 255.0, 327.67, 6553.5, -1.0, -9.0,
        -88.0,
    ];
    let code = if generator.random_bool(0.7) {
        *usual.choose(generator).unwrap()
    } else {
        rounded(generator.random_range(60.0..1500.0), 0.1)
    };
    let runs = generator.random_range(5..40);
    let longest = *[1, 1, 5, 30].choose(generator).unwrap();
    let mut numbers = depths(rain);
    let mut lost = Vec::new();
    for _ in 0..runs {
        let first = generator.random_range(0..rain.steps() - longest);
        lost.extend(first..first + generator.random_range(1..=longest));
    }
    for &index in &lost {
        numbers[index] = Some(code);
    }
    Spoiled::new(format!("{code} in {} steps", lost.len()), rain, numbers).losing(lost)
}

fn outages(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let mut numbers = depths(rain);
    let mut how = "zeros".to_owned();
    let mut lost = Vec::new();
    for _ in 0..generator.random_range(1..=4) {
        let steps = stretch(rain, 90..730, generator);
        numbers[steps.clone()]
            .iter_mut()
            .flatten()
            .for_each(|number| *number = 0.0);
        let days = steps.len() / rain.steps_a_day();
        how += &format!(" from {} for {days} days;", rain.time_at(steps.start));
        lost.extend(steps);
    }
    Spoiled::new(how, rain, numbers).losing(lost)
}

/// Replaces the rain by a simulated quantity of another kind.
fn other_quantity(rain: &Rain, generator: &mut dyn Rng) -> Spoiled {
    let quantities = [
        "temperature",
        "humidity",
        "river flow",
        "wind",
        "sunshine",
        "evaporation",
    ];
    let quantity = *quantities.choose(generator).unwrap();
    let mut numbers = depths(rain);
    let mut weather = 0.0;
    let mut stored = 0.0;
    for (index, number) in numbers.iter_mut().enumerate() {
        let season = (index as f64 / 365.25 * std::f64::consts::TAU).cos();
        let depth = number.unwrap_or(0.0);
        weather = 0.6 * weather + generator.random_range(-1.4..1.4);
        stored = 0.8 * stored + depth;
        let value: f64 = match quantity {
            "temperature" => 22.0 - 8.0 * season + 3.0 * weather,
            "humidity" => (65.0 + 10.0 * weather + depth).min(100.0),
            "river flow" => 2.0 + 0.7 * stored,
            "wind" => 12.0 * (0.45 * weather).exp(),
            "sunshine" => (6.0 - 2.0 * season + 3.0 * weather - 0.3 * depth).max(0.0),
            _ => (4.0 - 2.5 * season + weather).max(0.0),
        };
        *number = number.map(|_| rounded(value, 0.1));
    }
    Spoiled::new(quantity.to_owned(), rain, numbers)
}
