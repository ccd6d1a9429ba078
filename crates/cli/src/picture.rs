//! Draws a level from above: its navmesh, lighter where it is higher, and trails over that.

use std::path::Path;

use denizen::internal::{cannot_write, write_file};
use denizen::{Navigator, Result};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

const LONGEST_SIDE: f32 = 1400.0;
const MARGIN: f32 = 24.0;
const HUES: [[u8; 3]; 8] = [
    [255, 122, 89],
    [255, 209, 102],
    [92, 230, 160],
    [255, 130, 200],
    [190, 150, 255],
    [180, 235, 90],
    [255, 165, 60],
    [90, 225, 235],
];

/// Each digit as one stroke through a grid of two columns and three rows, numbered from the top left.
const DIGITS: [&[u8]; 10] = [
    &[0, 1, 5, 4, 0],
    &[1, 5],
    &[0, 1, 3, 2, 4, 5],
    &[0, 1, 3, 2, 3, 5, 4],
    &[0, 2, 3, 1, 5],
    &[1, 0, 2, 3, 5, 4],
    &[1, 0, 4, 5, 3, 2],
    &[0, 1, 5],
    &[2, 0, 1, 5, 4, 2, 3],
    &[3, 2, 0, 1, 5, 4],
];

pub struct Picture {
    canvas: Option<Pixmap>,
    /// The least x and z, and pixels per metre.
    origin: [f32; 2],
    scale: f32,
    /// Where numbers have been written.
    labels: Vec<(f32, f32)>,
}

fn paint([red, green, blue]: [u8; 3], alpha: u8, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// The whole level, unless that is so wide that nothing would show. Then it is what lies round some places.
fn frame_round(navigator: &Navigator<'_>, places: &[[f32; 3]]) -> [[f32; 3]; 2] {
    /// In metres.
    const WIDEST: f32 = 1000.0;
    const ROUND: f32 = 60.0;
    let is_wide = |[low, high]: [[f32; 3]; 2]| (high[0] - low[0]).max(high[2] - low[2]) > WIDEST;
    if places.is_empty() || !navigator.level().bounds().is_some_and(is_wide) {
        return [[f32::MIN; 3], [f32::MAX; 3]];
    }
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    let [low, high] =
        [f32::min, f32::max].map(|pick| [0, 2].map(|axis| along(axis).reduce(pick).unwrap_or(0.0)));
    [[low[0] - ROUND, f32::MIN, low[1] - ROUND], [high[0] + ROUND, f32::MAX, high[1] + ROUND]]
}

impl Picture {
    /// Floor that none of `places` leads to, such as a roof, is drawn faintly and underneath.
    pub fn new(navigator: &Navigator<'_>, places: &[[f32; 3]]) -> Self {
        let [corner, opposite] = frame_round(navigator, places);
        let polygons = navigator.polygons_within(corner, opposite);
        let mut reached = if corner[0] == f32::MIN {
            let places: Vec<[f32; 3]> = places.iter().copied().chain(navigator.main_floor()).collect();
            navigator.polygons_reached_from(&places).unwrap_or_default()
        } else {
            polygons.clone()
        };
        let extreme = |pick: fn(f32, f32) -> f32| {
            polygons
                .iter()
                .flatten()
                .copied()
                .reduce(|a, b| std::array::from_fn(|axis| pick(a[axis], b[axis])))
                .unwrap_or_default()
        };
        let (low, high) = (extreme(f32::min), extreme(f32::max));
        let scale = (LONGEST_SIDE - MARGIN * 2.0) / (high[0] - low[0]).max(high[2] - low[2]).max(1.0);
        let side = |axis: usize| ((high[axis] - low[axis]) * scale + MARGIN * 2.0) as u32;
        let mut picture = Self {
            canvas: Pixmap::new(side(0), side(2)),
            origin: [low[0], low[2]],
            scale,
            labels: Vec::new(),
        };
        if let Some(canvas) = &mut picture.canvas {
            canvas.fill(Color::from_rgba8(16, 19, 26, 255));
        }
        let height =
            |polygon: &[[f32; 3]]| polygon.iter().map(|corner| corner[1]).sum::<f32>() / polygon.len() as f32;
        reached.sort_by(|a, b| height(a).total_cmp(&height(b)));
        let (lowest, highest) = (
            reached.first().map_or(0.0, |first| height(first)),
            reached.last().map_or(0.0, |last| height(last)),
        );
        let shade = |polygon: &[[f32; 3]]| {
            let lift = ((height(polygon) - lowest) / (highest - lowest).max(4.0)).sqrt();
            [(72.0, 150.0), (88.0, 168.0), (118.0, 196.0)]
                .map(|(dark, light)| (dark + (light - dark) * lift) as u8)
        };
        // See-through, so that one floor shows under another. Smoothed edges would show as seams.
        let faint = polygons.iter().map(|polygon| (polygon, paint([30, 35, 46], 255, false)));
        for (polygon, paint) in
            faint.chain(reached.iter().map(|polygon| (polygon, paint(shade(polygon), 130, false))))
        {
            if let (Some(outline), Some(canvas)) = (picture.line(polygon), &mut picture.canvas) {
                canvas.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
            }
        }
        picture
    }

    fn pixel(&self, point: [f32; 3]) -> (f32, f32) {
        ((point[0] - self.origin[0]) * self.scale + MARGIN, (point[2] - self.origin[1]) * self.scale + MARGIN)
    }

    fn line(&self, points: &[[f32; 3]]) -> Option<tiny_skia::Path> {
        let mut line = PathBuilder::new();
        for (index, (x, y)) in points.iter().map(|&point| self.pixel(point)).enumerate() {
            if index == 0 { line.move_to(x, y) } else { line.line_to(x, y) }
        }
        line.finish()
    }

    /// From a ring at its start to a dot at its end, or a cross for the dead. With no hue it is white.
    pub fn draw_trail(&mut self, points: &[[f32; 3]], hue: Option<usize>, is_alive: bool) {
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
        let (paint, size) = (
            paint(hue.map_or([255; 3], |hue| HUES[hue % HUES.len()]), 235, true),
            (self.scale * 0.3).clamp(2.0, 8.0),
        );
        let ((start_x, start_y), (x, y)) = (self.pixel(first), self.pixel(last));
        let mut cross = PathBuilder::new();
        if !is_alive {
            for slant in [size, -size] {
                cross.move_to(x - size, y - slant);
                cross.line_to(x + size, y + slant);
            }
        }
        let strokes =
            [self.line(points), PathBuilder::from_circle(start_x, start_y, size * 0.8), cross.finish()];
        let Some(canvas) = &mut self.canvas else { return };
        let pen = Stroke {
            width: (size * 0.35).max(1.0),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        for stroke in strokes.iter().flatten() {
            canvas.stroke_path(stroke, &paint, &pen, Transform::identity(), None);
        }
        if is_alive && let Some(dot) = PathBuilder::from_circle(x, y, size) {
            canvas.fill_path(&dot, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// A ring round a place, with a number beside it, or lower down if others have that spot.
    pub fn draw_mark(&mut self, place: [f32; 3], number: usize, hue: usize) {
        const RING: f32 = 9.0;
        let (x, y) = self.pixel(place);
        let mut mark = PathBuilder::new();
        mark.push_circle(x, y, RING);
        let mut y = y;
        while self.labels.iter().any(|label| (label.0 - x).abs() < 30.0 && (label.1 - y).abs() < 20.0) {
            y += 20.0;
        }
        self.labels.push((x, y));
        for (index, digit) in number.to_string().bytes().enumerate() {
            let left = x + RING + 5.0 + index as f32 * 12.0;
            for (step, corner) in DIGITS[usize::from(digit - b'0')].iter().enumerate() {
                let (x, y) = (left + f32::from(corner % 2) * 7.0, y + f32::from(corner / 2) * 7.0 - 7.0);
                if step == 0 { mark.move_to(x, y) } else { mark.line_to(x, y) }
            }
        }
        let (Some(mark), Some(canvas)) = (mark.finish(), &mut self.canvas) else { return };
        for (colour, width) in [([16, 19, 26], 6.0), (HUES[hue % HUES.len()], 2.2)] {
            let pen =
                Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            canvas.stroke_path(&mark, &paint(colour, 255, true), &pen, Transform::identity(), None);
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let canvas = self.canvas.as_ref().ok_or_else(|| cannot_write(path, "the picture has no size"))?;
        write_file(path, &canvas.encode_png().map_err(|error| cannot_write(path, error))?)
    }
}
