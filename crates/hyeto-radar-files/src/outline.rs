//! A sweep before its values are read, and the choice among a file's sweeps and fields.
//!
//! A "sweep" is one turn of the antenna. It consists of rays, and each ray of "gates" at increasing
//! range. Its "outline" is its description without the values. A "moment" is a quantity that the
//! radar measures, such as reflectivity, and a "field" is a named array of a file that may hold
//! one.

use hyeto_radar::{Header, Quantity, SAME_ELEVATION_DEG};
use hyeto_rain_table::{ReadOptions, Role};

/// The elevation that is asked for when the lowest sweep is wanted, since the lowest is nearest to
/// it.
const STRAIGHT_DOWN_DEG: f64 = -90.0;
/// The distance given to a sweep that does not turn in azimuth, such as a vertical section. It is
/// larger than any true distance, so such a sweep is chosen only if there is no other.
const FARTHEST_DEG: f64 = 1000.0;

/// A sweep before its values are read.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// The radar, the time and the gates.
    pub header: Header,
    /// The names of all its fields.
    pub fields: Vec<String>,
}

/// The field of a file from which a moment is to be read.
#[derive(Debug, Clone)]
pub(crate) struct ChosenField {
    /// The moment.
    pub quantity: Quantity,
    /// What the file calls it.
    pub name: String,
    /// The names of all the fields of its sweep.
    pub siblings: Vec<String>,
}

impl Outline {
    /// Gives the name of the field that holds a moment, if the sweep has one.
    pub fn field(&self, quantity: Quantity, options: &ReadOptions) -> Option<&str> {
        field_among(options, &self.fields, quantity)
    }

    /// Chooses a field for each moment that the sweep has.
    pub(crate) fn chosen_fields(&self, options: &ReadOptions) -> Vec<ChosenField> {
        let mut chosen = Vec::new();
        for quantity in Quantity::ALL {
            if let Some(name) = self.field(quantity, options) {
                let name = name.to_owned();
                chosen.push(ChosenField {
                    quantity,
                    name,
                    siblings: self.fields.clone(),
                });
            }
        }
        chosen
    }

    /// Counts the moments that the sweep has.
    pub(crate) fn count_moments(&self, options: &ReadOptions) -> usize {
        let is_present = |&quantity: &Quantity| self.field(quantity, options).is_some();
        Quantity::MOMENTS.into_iter().filter(is_present).count()
    }

    /// Gives the indices of the sweeps that are nearest to an elevation, or of the lowest if none
    /// is given. Among those, only the sweeps with the most moments are kept. There is at least
    /// one, unless `all` is empty.
    pub fn nearest(all: &[Self], elevation_deg: Option<f64>, options: &ReadOptions) -> Vec<usize> {
        let distances = all
            .iter()
            .map(|outline| outline.distance_deg(elevation_deg));
        let least_distance = distances.fold(f64::INFINITY, f64::min);
        let moments_if_near = |outline: &Self| {
            let is_near =
                outline.distance_deg(elevation_deg) <= least_distance + SAME_ELEVATION_DEG;
            is_near.then(|| outline.count_moments(options))
        };
        let moment_counts: Vec<Option<usize>> = all.iter().map(moments_if_near).collect();
        let most_moments = moment_counts.iter().flatten().max().copied();
        (0..all.len())
            .filter(|&index| moment_counts[index] == most_moments)
            .collect()
    }

    /// Tells how far the sweep is from an elevation, or from straight down if none is given.
    pub(crate) fn distance_deg(&self, elevation_deg: Option<f64>) -> f64 {
        if self.header.is_ppi() {
            (self.header.elevation_deg - elevation_deg.unwrap_or(STRAIGHT_DOWN_DEG)).abs()
        } else {
            FARTHEST_DEG
        }
    }
}

/// Chooses among a sweep's fields the one that the user names for a moment. If the user names none,
/// it takes the one whose name is the most usual for that moment.
pub fn field_among<'a>(
    options: &ReadOptions,
    all_names: &'a [String],
    quantity: Quantity,
) -> Option<&'a str> {
    let mut names = all_names.iter().map(String::as_str);
    if quantity == Quantity::UnfilteredZh {
        // A field that serves as Zh is not read a second time.
        let zh = field_among(options, all_names, Quantity::Zh)?;
        return quantity.choose(names.filter(|&name| name != zh), |name| name);
    }
    match options.column.get(&role_of(quantity)) {
        Some(chosen) => names.find(|name| name.eq_ignore_ascii_case(chosen)),
        None => quantity.choose(names, |name| name),
    }
}

/// Gives the role under which the setting `column` names a moment's field.
pub(crate) fn role_of(quantity: Quantity) -> Role {
    match quantity {
        Quantity::Zh | Quantity::UnfilteredZh => Role::Zh,
        Quantity::Zdr => Role::Zdr,
        Quantity::PhiDp => Role::Phidp,
        Quantity::RhoHv => Role::Rhohv,
        Quantity::Kdp => Role::Kdp,
    }
}
