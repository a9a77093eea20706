//! The report's colours, chosen to stay apart in grey print and for colour-blind readers.
//!
//! A ramp is a list of colours between which any share from 0 to 1 is interpolated.

use std::fmt;

/// An opaque colour. It is displayed as CSS writes it, such as `#1f66a8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour {
    /// The amount of red.
    pub red: u8,
    /// The amount of green.
    pub green: u8,
    /// The amount of blue.
    pub blue: u8,
}

/// Makes a colour from its red, green and blue.
const fn rgb(red: u8, green: u8, blue: u8) -> Colour {
    Colour { red, green, blue }
}

/// The colours of things without an order.
const CATEGORY_COLOURS: [Colour; 10] = [
    Colour::BLUE,
    Colour::ORANGE,
    rgb(0, 140, 105),
    rgb(190, 50, 70),
    rgb(125, 85, 170),
    rgb(86, 180, 233),
    rgb(130, 95, 50),
    rgb(215, 125, 180),
    rgb(160, 160, 40),
    Colour::INK,
];

/// A ramp from teal through blue to dark red, all dark enough for thin lines.
const ORDERED_RAMP: [Colour; 5] = [
    rgb(70, 175, 160),
    Colour::BLUE,
    rgb(115, 70, 160),
    rgb(205, 70, 75),
    rgb(110, 20, 30),
];

/// A ramp from pale yellow through green to dark blue.
const RAIN_RAMP: [Colour; 5] = [
    rgb(250, 250, 205),
    rgb(165, 218, 185),
    rgb(70, 178, 196),
    rgb(45, 120, 184),
    rgb(42, 60, 150),
];

/// A ramp from pale yellow through green, blue and purple to black. Each colour is darker than the
/// one before by about 9 in CIE lightness, so their order shows in grey and without colour vision.
const RADAR_RAMP: [Colour; 10] = [
    rgb(247, 240, 177),
    rgb(194, 227, 136),
    rgb(121, 209, 141),
    rgb(43, 184, 176),
    rgb(3, 153, 202),
    rgb(11, 117, 214),
    rgb(122, 64, 183),
    rgb(145, 2, 82),
    rgb(108, 0, 24),
    rgb(37, 19, 19),
];

impl Colour {
    /// The near black of text and outlines.
    pub const INK: Self = rgb(33, 41, 52);
    /// The colour of what matters less.
    pub const GREY: Self = rgb(140, 148, 158);
    /// The colour of grid lines.
    pub const GRID_LINE: Self = rgb(226, 230, 235);
    /// The colour of areas with little or nothing in them.
    pub const PALE: Self = rgb(232, 234, 237);
    /// The ground of an area of which nothing is known. It is hatched as well.
    pub const UNKNOWN: Self = rgb(208, 211, 216);
    /// The colour of the paper.
    pub const WHITE: Self = rgb(255, 255, 255);
    /// The main colour of data.
    pub const BLUE: Self = rgb(31, 102, 168);
    /// The colour for data that are contrasted with the blue ones.
    pub const ORANGE: Self = rgb(222, 120, 20);

    /// How many colours [`Self::category`] gives before they repeat.
    pub const CATEGORY_COUNT: usize = CATEGORY_COLOURS.len();

    /// Gives the colour of one of several things without an order, such as stations.
    pub fn category(index: usize) -> Self {
        CATEGORY_COLOURS[index % Self::CATEGORY_COUNT]
    }

    /// Gives the colour of one of `count` things in order, such as return periods. A thing on its
    /// own is blue.
    pub fn ordered(index: usize, count: usize) -> Self {
        if count <= 1 {
            return Self::BLUE;
        }
        Self::interpolate(&ORDERED_RAMP, index as f64 / (count - 1) as f64)
    }

    /// Gives the colour of an area with little (0) to much (1) rain.
    pub fn rain(share: f64) -> Self {
        Self::interpolate(&RAIN_RAMP, share)
    }

    /// Gives the colour of a weak (0) to strong (1) value. This ramp has more hues than that of
    /// [`Self::rain`], so it suits values that span a wide range.
    pub fn radar(share: f64) -> Self {
        Self::interpolate(&RADAR_RAMP, share)
    }

    /// Mixes the colour with a share of white, from 0 to 1.
    pub fn lighter(self, share: f64) -> Self {
        Self::interpolate(&[self, Self::WHITE], share)
    }

    /// Mixes the colour with a share of near black, from 0 to 1.
    pub fn darker(self, share: f64) -> Self {
        Self::interpolate(&[self, Self::INK], share)
    }

    /// Finds the colour at a share, from 0 to 1, of the way along a ramp of evenly spaced colours.
    fn interpolate(ramp: &[Self], share: f64) -> Self {
        let position = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
        let before = ramp[position.floor() as usize];
        let after = ramp[position.ceil() as usize];
        let mix = |from: u8, to: u8| {
            let change = f64::from(to) - f64::from(from);
            (f64::from(from) + position.fract() * change).round() as u8
        };
        Self {
            red: mix(before.red, after.red),
            green: mix(before.green, after.green),
            blue: mix(before.blue, after.blue),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the CIE lightness of a colour, from 0 for black to 100 for white.
    fn lightness(colour: Colour) -> f64 {
        let linear = |amount: u8| ((f64::from(amount) / 255.0 + 0.055) / 1.055).powf(2.4);
        let luminance = 0.2126 * linear(colour.red)
            + 0.7152 * linear(colour.green)
            + 0.0722 * linear(colour.blue);
        116.0 * luminance.cbrt() - 16.0
    }

    #[test]
    fn each_colour_of_the_radar_ramp_is_plainly_darker_than_the_one_before() {
        let mut before = Colour::WHITE;
        for colour in RADAR_RAMP {
            assert!(lightness(before) - lightness(colour) > 5.0, "{colour}");
            before = colour;
        }
    }
}
