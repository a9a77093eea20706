//! Choosing the variable of rain among those of a file.

use hyeto_base::{Error, listed, message, setting};
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::{Label, ReadOptions, Role, Units, words};

use crate::maxima::duration_in_name;

/// The short names that climate models and gridded data sets give to all the rain, in lower case.
const SHORT_NAMES: [&str; 11] = [
    "pr", "pre", "rr", "tp", "prect", "prate", "apcp", "ppt", "prectot", "tot_prec", "mtpr",
];
/// The beginnings of words for a part of the rain, or for something that only describes it.
const NOT_ALL_RAIN: [&str; 16] = [
    "convective",
    "stratiform",
    "large",
    "snow",
    "solid",
    "frozen",
    "error",
    "uncertain",
    "spread",
    "anomal",
    "quality",
    "count",
    "cnt",
    "probab",
    "fraction",
    "type",
];
/// The beginnings of words for other things that are measured in the units of rain.
const OTHER_QUANTITIES: [&str; 10] = [
    "evap",
    "pet",
    "runoff",
    "wind",
    "soil",
    "melt",
    "vapo",
    "precipitable",
    "discharge",
    "storage",
];

/// Finds the index of the variable of rain. It must have at least so many dimensions.
///
/// It is the one that the user names. Otherwise it is the only one that is called rain, has a unit
/// of rain, and is not just a part of it. A variable that nothing calls rain is taken only if it
/// has no rival, and nothing calls it something else.
pub fn find_rain(
    headers: &[Header],
    least_dimensions: usize,
    options: &ReadOptions,
) -> Result<usize, Error> {
    let mut all_data: Vec<usize> = (0..headers.len()).collect();
    all_data.retain(|&index| is_data(&headers[index], headers));
    let found = match options.column.get(&Role::Value) {
        Some(name) => {
            let name = name.trim_start_matches('/');
            let named = |matches: &dyn Fn(&Header) -> bool| -> Vec<usize> {
                (0..headers.len())
                    .filter(|&index| matches(&headers[index]))
                    .collect()
            };
            let by_path = named(&|header| header.path() == name);
            if by_path.is_empty() {
                named(&|header| header.name == name)
            } else {
                by_path
            }
        }
        None => {
            let mut candidates = all_data.clone();
            candidates.retain(|&index| headers[index].dimensions.len() >= least_dimensions);
            likeliest(candidates, headers, options)
        }
    };
    let shown = match found[..] {
        [only] => return Ok(only),
        [] => all_data,
        _ => found,
    };
    let names = listed(shown.iter().map(|&index| headers[index].path()));
    let column = setting("column").to("value=NAME");
    let cause = message!("has no single variable of rain among {names}", names);
    let mut remedy = message!("Name it with {column}", column);
    if shown.len() > 1 && shown.iter().all(|&index| has_unit_of_rain(&headers[index])) {
        remedy = message!(
            "{remedy}. If these are parts of the rain, add them up first",
            remedy
        );
    }
    Err(Error::ambiguous(cause).with_remedy(remedy))
}

/// Keeps those of the candidates that are most likely to be the rain.
fn likeliest(candidates: Vec<usize>, headers: &[Header], options: &ReadOptions) -> Vec<usize> {
    let passing = |indices: &[usize], test: fn(&Header) -> bool| -> Vec<usize> {
        let indices = indices.iter().copied();
        indices.filter(|&index| test(&headers[index])).collect()
    };
    let mut called_rain = passing(&candidates, is_called_rain);
    if let ([], &[only]) = (&called_rain[..], &candidates[..]) {
        let header = &headers[only];
        let has_unit = has_unit_of_rain(header) || options.units.is_some();
        return Vec::from_iter((has_unit && !is_called_something_else(header)).then_some(only));
    }
    // Each test narrows the choice, unless it would leave nothing.
    for test in [has_unit_of_rain, is_all_rain] {
        let narrowed = passing(&called_rain, test);
        if !narrowed.is_empty() {
            called_rain = narrowed;
        }
    }
    if let [only] = called_rain[..]
        && !is_all_rain(&headers[only])
    {
        return Vec::new();
    }
    called_rain
}

/// Tells whether a variable holds data, and not coordinates, bounds or flags for another.
fn is_data(header: &Header, all: &[Header]) -> bool {
    let is_referred_to = all.iter().any(|other| {
        let lists = ["bounds", "climatology", "coordinates", "grid_mapping"];
        let mut names = lists.iter().flat_map(|list| other.text(list).split(' '));
        names.any(|name| name == header.name)
    });
    let is_coordinate = header.dimensions.iter().any(|own| own.name == header.name);
    // Bounds that no attribute names are known by their last dimension, such as `bnds`.
    let has_corners = header.dimensions.last().is_some_and(|last| {
        let name = last.name.as_str();
        name.ends_with("nds") || name.ends_with("bnd") || matches!(name, "vertices" | "nv")
    });
    let is_flags = header.attribute("flag_meanings").is_some();
    !(header.dimensions.is_empty() || is_referred_to || is_coordinate || has_corners || is_flags)
}

/// Tells whether a variable's name, standard name or long name speaks of rain.
fn is_called_rain(header: &Header) -> bool {
    let name = header.name.to_lowercase();
    let is_index_of_maxima = name.starts_with("rx") && duration_in_name(&name).is_some();
    let speaks_of_rain = |text: &str| Label::new(text).speaks_of_rain();
    let is_described_so = [
        &name,
        header.text("standard_name"),
        header.text("long_name"),
    ]
    .into_iter()
    .any(speaks_of_rain);
    SHORT_NAMES.contains(&name.as_str())
        || is_index_of_maxima
        || (is_described_so && !mentions_any(header, &OTHER_QUANTITIES))
}

/// Tells whether a variable that is not called rain is said to be another quantity.
fn is_called_something_else(header: &Header) -> bool {
    !matches!(header.text("standard_name"), "" | "unknown")
        || mentions_any(header, &OTHER_QUANTITIES)
        || !is_all_rain(header)
}

/// Tells whether a variable's attribute `units` is a depth or a rate of rain.
fn has_unit_of_rain(header: &Header) -> bool {
    Units::from_attribute(header.text("units")).is_some()
}

/// Tells whether nothing says that a variable is only a part of the rain, or a statement about it.
fn is_all_rain(header: &Header) -> bool {
    // A blank comes before a modifier, as in "precipitation_amount standard_error".
    let has_modifier = header.text("standard_name").contains(' ');
    // The long name of all the rain may list its parts, as in "Total (rain and snow)".
    let is_called_whole = SHORT_NAMES.contains(&header.name.to_lowercase().as_str())
        || Label::new(&header.name).is_rain();
    !has_modifier && (is_called_whole || !mentions_any(header, &NOT_ALL_RAIN))
}

/// Tells whether a word of a variable's name, standard name or long name begins with any of these.
fn mentions_any(header: &Header, beginnings: &[&str]) -> bool {
    let names = [
        &header.name,
        header.text("standard_name"),
        header.text("long_name"),
    ];
    let is_listed = |word: String| beginnings.iter().any(|start| word.starts_with(start));
    names.into_iter().flat_map(words).any(is_listed)
}

/// Tells whether a variable is a coordinate of time: by its unit, or else by its name.
pub fn is_time(header: &Header) -> bool {
    let is_named_so = matches!(
        header.name.to_lowercase().as_str(),
        "time" | "year" | "years"
    );
    header.dimensions.len() == 1 && (is_named_so || header.text("units").contains(" since "))
}
