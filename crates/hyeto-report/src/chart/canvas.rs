//! A surface that is drawn on in pixels, with y running down, and then written as SVG and PNG.
//!
//! The crate `kuva` writes both formats. Its `Scene` is a list of shapes, which it calls
//! primitives.

use std::fmt::Write;

use kuva::backend::raster::RasterBackend;
use kuva::backend::svg::SvgBackend;
use kuva::render::color::Color;
use kuva::render::render::{PathData, Primitive, Scene, TextAnchor};

use super::colour::Colour;
use super::marks::{Dot, Point, Stroke};
use crate::output::Figure;

/// The size in pixels of most text.
pub(super) const TEXT_SIZE: u32 = 12;
/// The size in pixels of text that has little room.
pub(super) const SMALL_TEXT_SIZE: u32 = 10;
/// The size in pixels of a chart's title.
const TITLE_SIZE: u32 = 13;
/// A PNG has this many times the chart's width and height, so that its text is sharp.
const PNG_SCALE: f32 = 1.5;
/// The width in pixels of a hollow dot's ring.
const RING_WIDTH: f64 = 1.2;
/// A box grows by this many pixels on each side, so that no seam shows between neighbours and no
/// thin box vanishes.
const BOX_OVERLAP: f64 = 0.3;
/// The estimated width of a capital letter, as a share of the text's size.
const CAPITAL_WIDTH: f64 = 0.7;
/// The estimated width of any other character, as a share of the text's size.
const OTHER_CHARACTER_WIDTH: f64 = 0.61;
/// The pattern of a dashed line: 5 pixels are drawn, and then 3 are left out.
const DASH_PATTERN: &str = "5 3";

/// Estimates the width of a text in pixels. It cannot be known, since the browser picks the font.
pub(super) fn text_width(text: &str, size: u32) -> f64 {
    let relative_width = |letter: char| {
        if letter.is_uppercase() {
            CAPITAL_WIDTH
        } else {
            OTHER_CHARACTER_WIDTH
        }
    };
    text.chars().map(relative_width).sum::<f64>() * f64::from(size)
}

/// The style of a text.
pub(super) struct TextStyle {
    /// The size in pixels.
    size: u32,
    /// Whether the start, the middle or the end of the text stands at its point.
    anchor: TextAnchor,
    /// Whether the text is turned to read upward.
    is_vertical: bool,
    /// Whether the text is bold.
    is_bold: bool,
}

impl TextStyle {
    /// Ordinary text that starts at its point.
    pub const STARTING: Self = Self::anchored(TextAnchor::Start);
    /// Ordinary text whose middle is at its point.
    pub const CENTRED: Self = Self::anchored(TextAnchor::Middle);
    /// Ordinary text that ends at its point.
    pub const ENDING: Self = Self::anchored(TextAnchor::End);
    /// The style of a chart's title.
    pub const TITLE: Self = Self {
        size: TITLE_SIZE,
        is_bold: true,
        ..Self::STARTING
    };

    /// Makes ordinary text with an anchor.
    const fn anchored(anchor: TextAnchor) -> Self {
        Self {
            size: TEXT_SIZE,
            anchor,
            is_vertical: false,
            is_bold: false,
        }
    }

    /// Makes the text small.
    pub fn small(self) -> Self {
        Self {
            size: SMALL_TEXT_SIZE,
            ..self
        }
    }

    /// Turns the text to read upward.
    pub fn vertical(self) -> Self {
        Self {
            is_vertical: true,
            ..self
        }
    }
}

/// A drawing in progress.
pub(super) struct Canvas {
    /// What has been drawn so far.
    scene: Scene,
}

impl Canvas {
    /// Starts a blank drawing of a size in pixels.
    pub fn new(width: f64, height: f64) -> Self {
        let mut scene = Scene::new(width, height);
        scene.font_family = Some("DejaVu Sans, Verdana, sans-serif".to_owned());
        scene.text_color = Some(Colour::INK.to_string());
        Self { scene }
    }

    /// Writes a text with its baseline at a point.
    pub fn text(&mut self, at: Point, text: &str, style: TextStyle) {
        // `kuva` would read text between two dollar signs as a formula, so they are escaped.
        // Control characters are not allowed in SVG.
        let content = text.replace('$', "\\$").replace(char::is_control, " ");
        let (x, y) = to_tenths(at);
        self.scene.add(Primitive::Text {
            x,
            y,
            content,
            size: style.size,
            anchor: style.anchor,
            rotate: style.is_vertical.then_some(-90.0),
            bold: style.is_bold,
            color: None,
        });
    }

    /// Draws separate lines in one style.
    pub fn lines(&mut self, lines: &[Vec<Point>], stroke: Stroke) {
        self.add_path(PathData {
            d: path_commands(lines, ""),
            fill: None,
            stroke: stroke.colour.into(),
            stroke_width: stroke.width,
            opacity: None,
            stroke_dasharray: stroke.is_dashed.then(|| DASH_PATTERN.to_owned()),
        });
    }

    /// Fills polygons with one colour.
    pub fn polygons(&mut self, outlines: &[Vec<Point>], colour: Colour) {
        self.add_path(PathData {
            d: path_commands(outlines, "Z"),
            fill: Some(colour.into()),
            stroke: Color::None,
            stroke_width: 0.0,
            opacity: None,
            stroke_dasharray: None,
        });
    }

    /// Fills boxes, each given by two opposite corners, with one colour.
    pub fn boxes(&mut self, corners: &[[Point; 2]], colour: Colour) {
        let outlines: Vec<Vec<Point>> = corners.iter().map(box_outline).collect();
        self.polygons(&outlines, colour);
    }

    /// Draws a dot at each point.
    pub fn dots(&mut self, points: &[Point], dot: Dot) {
        let (all_x, all_y) = points.iter().copied().map(to_tenths).unzip();
        let fill = if dot.is_hollow {
            Colour::WHITE
        } else {
            dot.colour
        };
        self.scene.add(Primitive::CircleBatch {
            cx: all_x,
            cy: all_y,
            r: dot.radius,
            fill: fill.into(),
            fill_opacity: None,
            stroke: dot.is_hollow.then(|| dot.colour.into()),
            stroke_width: dot.is_hollow.then_some(RING_WIDTH),
        });
    }

    /// Hides what is drawn from now on outside a box, until [`Self::end_clip`].
    pub fn clip_to(&mut self, top_left: Point, bottom_right: Point) {
        let (x, y) = to_tenths(top_left);
        let (width, height) = to_tenths((bottom_right.0 - x, bottom_right.1 - y));
        // All the figures of a page share their ids, so only equal boxes may have the same one.
        let id = format!("clip-{x}-{y}-{width}-{height}");
        self.scene.add(Primitive::ClipStart {
            x,
            y,
            width,
            height,
            id,
        });
    }

    /// Lets the whole canvas be drawn on again.
    pub fn end_clip(&mut self) {
        self.scene.add(Primitive::ClipEnd);
    }

    /// Adds a path to the drawing, unless it is empty.
    fn add_path(&mut self, path: PathData) {
        if !path.d.is_empty() {
            self.scene.add(Primitive::Path(Box::new(path)));
        }
    }

    /// Writes the drawing as SVG that scales with its container, and as PNG.
    pub fn finish(self) -> Figure {
        let scene = &self.scene;
        let scalable_start = format!(
            "<svg viewBox=\"0 0 {} {}\" role=\"img\" ",
            scene.width, scene.height
        );
        let svg = SvgBackend::new().render_scene(scene);
        let png = RasterBackend::new()
            .with_scale(PNG_SCALE)
            .render_scene(scene)
            .expect("a chart has a size");
        Figure {
            svg: svg.replacen("<svg ", &scalable_start, 1),
            // The renderer's buffer has far more capacity than the PNG needs. A copy of the exact
            // size lets that memory be freed.
            png: png.to_vec(),
        }
    }
}

impl From<Colour> for Color {
    fn from(colour: Colour) -> Self {
        Self::Rgb(colour.red, colour.green, colour.blue)
    }
}

/// Rounds a point to tenths of a pixel, which keeps the SVG short.
fn to_tenths((x, y): Point) -> Point {
    ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
}

/// Writes the SVG commands that trace each line of two points or more. "M" moves to a line's first
/// point, and "L" draws to each later one. `ending` is written after each line: "Z" joins its last
/// point to its first, and "" leaves it open.
fn path_commands(lines: &[Vec<Point>], ending: &str) -> String {
    let mut commands = String::new();
    for line in lines.iter().filter(|line| line.len() > 1) {
        let mut points: Vec<Point> = line.iter().copied().map(to_tenths).collect();
        points.dedup();
        for (index, (x, y)) in points.into_iter().enumerate() {
            let move_or_line = if index == 0 { 'M' } else { 'L' };
            // Writing to a string cannot fail.
            let _ = write!(commands, "{move_or_line}{x} {y}");
        }
        commands.push_str(ending);
    }
    commands
}

/// Lists the four corners of a box, from two opposite ones, grown by [`BOX_OVERLAP`].
fn box_outline(&[(x1, y1), (x2, y2)]: &[Point; 2]) -> Vec<Point> {
    let left = x1.min(x2) - BOX_OVERLAP;
    let right = x1.max(x2) + BOX_OVERLAP;
    let top = y1.min(y2) - BOX_OVERLAP;
    let bottom = y1.max(y2) + BOX_OVERLAP;
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}
