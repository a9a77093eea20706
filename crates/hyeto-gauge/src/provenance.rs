//! How a gauge's values were read, as far as the quality checks need to know.

/// Why something is believed of a gauge's values, from the weakest reason to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grounds {
    /// Nobody said it. It is the default.
    Assumed,
    /// The file or its format says it.
    Stated,
    /// The user said it, with a setting.
    Given,
}

/// How a gauge's values were read.
///
/// A check asks for less proof against what was only assumed than against what a file states, and
/// it does not question what the user has said. It also quotes values as the file wrote them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Provenance {
    /// The millimetres that a 1 in the file became. For a rate, that is over one step of a record.
    pub mm_per_unit: f64,
    /// Whether the file wrote rates, such as millimetres an hour, and not depths.
    pub is_rate: bool,
    /// Why the values were read in that unit.
    pub unit: Grounds,
    /// Why they were taken for what they are now: the rain of single steps, or annual maxima.
    pub values: Grounds,
    /// Whether the heading of a table of yearly values calls them totals.
    pub are_called_totals: bool,
    /// Whether the user vouches for the gauge, however unlike rain it looks.
    pub is_trusted: bool,
}

/// The provenance of a gauge that is made in code: depths in millimetres.
impl Default for Provenance {
    fn default() -> Self {
        Self {
            mm_per_unit: 1.0,
            is_rate: false,
            unit: Grounds::Stated,
            values: Grounds::Assumed,
            are_called_totals: false,
            is_trusted: false,
        }
    }
}
