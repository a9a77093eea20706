//! What can be drawn on a chart, and in what style.

use super::colour::Colour;

/// A place on a chart, as x and then y.
pub(crate) type Point = (f64, f64);

/// The style of a line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stroke {
    /// The line's colour.
    pub(super) colour: Colour,
    /// Its width in pixels.
    pub(super) width: f64,
    /// Whether it is dashed rather than solid.
    pub(super) is_dashed: bool,
}

impl Stroke {
    /// The slanting lines on an area that is not known. Its ground is [`Colour::UNKNOWN`].
    pub const HATCHING: Self = Self {
        colour: Colour::GREY,
        width: 0.7,
        is_dashed: false,
    };

    /// Makes a solid line with a width in pixels.
    pub fn new(colour: Colour, width: f64) -> Self {
        Self {
            colour,
            width,
            is_dashed: false,
        }
    }

    /// Makes the line dashed.
    pub fn dashed(self) -> Self {
        Self {
            is_dashed: true,
            ..self
        }
    }
}

/// The style of a dot.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dot {
    /// The dot's colour.
    pub(super) colour: Colour,
    /// Its radius in pixels.
    pub(super) radius: f64,
    /// Whether it is a ring with a white middle.
    pub(super) is_hollow: bool,
}

impl Dot {
    /// Makes a filled dot with a radius in pixels.
    pub fn new(colour: Colour, radius: f64) -> Self {
        Self {
            colour,
            radius,
            is_hollow: false,
        }
    }

    /// Makes the dot a ring with a white middle.
    pub fn hollow(self) -> Self {
        Self {
            is_hollow: true,
            ..self
        }
    }
}

/// The small example of a mark that is drawn before the text of a row in the legend.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Symbol {
    /// A short line.
    Line(Stroke),
    /// A single dot.
    Dot(Dot),
    /// A small filled box.
    Patch(Colour),
    /// A small box with slanting lines, for what is not known.
    Hatching,
    /// No symbol: the text is a heading for the entries below it.
    Heading,
}

/// Something drawn on a chart, in the coordinates of the data.
pub(super) enum Mark {
    /// Separate lines in one style.
    Lines(Vec<Vec<Point>>, Stroke),
    /// Dots in one style.
    Dots(Vec<Point>, Dot),
    /// A filled polygon.
    Area(Vec<Point>, Colour),
    /// Filled boxes, each given by two opposite corners.
    Boxes(Vec<[Point; 2]>, Colour),
    /// Text above a point, left out where it would cover an earlier label.
    Label(Point, String),
    /// Small text on a white ground, centred on a point. It can be read on any colour.
    Tag(Point, String),
}

impl Mark {
    /// Lists all the points of the mark.
    pub fn points(&self) -> Box<dyn Iterator<Item = &Point> + '_> {
        match self {
            Self::Lines(lines, _) => Box::new(lines.iter().flatten()),
            Self::Dots(points, _) | Self::Area(points, _) => Box::new(points.iter()),
            Self::Boxes(corners, _) => Box::new(corners.iter().flatten()),
            Self::Label(point, _) | Self::Tag(point, _) => Box::new(std::iter::once(point)),
        }
    }

    /// Lists all the points of the mark, so that they can be moved.
    pub fn points_mut(&mut self) -> Box<dyn Iterator<Item = &mut Point> + '_> {
        match self {
            Self::Lines(lines, _) => Box::new(lines.iter_mut().flatten()),
            Self::Dots(points, _) | Self::Area(points, _) => Box::new(points.iter_mut()),
            Self::Boxes(corners, _) => Box::new(corners.iter_mut().flatten()),
            Self::Label(point, _) | Self::Tag(point, _) => Box::new(std::iter::once(point)),
        }
    }
}
