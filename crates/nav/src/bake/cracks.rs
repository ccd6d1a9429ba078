//! Floors over gaps that are too narrow to fall into. Left open, each would push the mesh back by a radius.

use super::field::{Field, NONE, joins};
use super::raster::{Fill, Span};
use crate::mesh::BodySize;

/// The spans that cover each gap of at most `widest` cells, in a grid `size` across.
pub fn covers(field: &Field, size: usize, body: BodySize, widest: usize) -> Vec<Span> {
    let mut covers = Vec::new();
    for spot in &field.spots {
        let own = usize::from(spot.z) * size + usize::from(spot.x);
        for (direction, along, stride) in [(0, spot.x, 1), (1, spot.z, size)] {
            if spot.next[direction] != NONE {
                continue;
            }
            let column = |cells: usize| own + cells * stride;
            let is_open = |cells: usize| {
                field.spans_in(column(cells)).iter().all(|span| {
                    matches!(span.fill, Fill::Area(_))
                        || span.top[1] <= spot.top[1] + 0.01
                        || span.bottom >= spot.top[1] + body.height
                })
            };
            let room = size - 1 - usize::from(along);
            let mut widths = (1..room.min(widest + 1)).take_while(|&width| is_open(width));
            let far_side = |width: usize| {
                let mut beyond = field.spots_in(column(width + 1)).iter();
                let other =
                    beyond.find(|other| other.next[direction + 2] == NONE && joins(spot, other, body))?;
                Some((width, spot.top[1].min(other.top[1])))
            };
            if let Some((width, height)) = widths.find_map(far_side) {
                let cover = |cells| Span {
                    column: column(cells) as u32,
                    bottom: height,
                    top: [height; 2],
                    fill: Fill::Floor,
                };
                covers.extend((1..=width).map(cover));
            }
        }
    }
    covers
}
