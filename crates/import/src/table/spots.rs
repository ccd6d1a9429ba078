//! A table of spots, which is one that has the column `spot` and names no kinds.

use denizen_core::internal::{SpotInternals, did_you_mean};
use denizen_core::{Error, Frame, Result, Spot};

use super::cells::{Decimals, flag, invalid, require_headers};
use super::columns::{entry_field, fold, is_remark, names_entries};
use super::sheet::Sheet;
use crate::malformed;

const COLUMNS: [&str; 16] = [
    "spot", "name", "position", "x", "y", "z", "facing", "slots", "ring", "entry", "action", "exit",
    "seconds", "rest", "owner", "enabled",
];
const NUMERIC: [&str; 7] = ["x", "y", "z", "facing", "ring", "seconds", "rest"];

/// `None` for any other table.
pub fn read(text: &str, frame: Frame) -> Result<Option<Vec<Spot>>> {
    // One that cannot be read at all is refused later, with the others.
    let Ok(sheet) = Sheet::find(text) else { return Ok(None) };
    let names_spots = |title: &String| !is_remark(title) && fold(title) == "spot";
    if !sheet.header.iter().any(names_spots) || sheet.header.iter().any(|title| names_entries(title)) {
        return Ok(None);
    }
    let titles = titles(&sheet.header).map_err(|error| error.at_line(sheet.header_line))?;
    let mut decimals = Decimals::new(sheet.separator);
    sheet.each_row(|_, cells| {
        let numeric = cells.iter().zip(&titles).filter(|(_, title)| NUMERIC.contains(title));
        for (cell, _) in numeric {
            decimals.observe(cell);
        }
        Ok(())
    })?;
    let mut spots = Vec::new();
    sheet.each_row(|line, cells| {
        require_headers(cells, |place| sheet.header.get(place).is_some_and(|title| !title.is_empty()))?;
        let filled: Vec<_> =
            titles.iter().copied().zip(cells.iter().copied()).filter(|cell| !cell.1.is_empty()).collect();
        spots.push(row(&filled, decimals, frame).map_err(|error| error.at_line(line))?);
        Ok(())
    })?;
    Ok(Some(spots))
}

/// Which of [`COLUMNS`] each header means, or nothing for a remark. Those that entries have go by the same other names.
fn titles(header: &[String]) -> Result<Vec<&'static str>> {
    let mut titles = Vec::new();
    for (title, number) in header.iter().zip(1usize..) {
        let folded = fold(title);
        if folded.is_empty() || is_remark(title) {
            titles.push("");
            continue;
        }
        let name = entry_field(title).unwrap_or(folded.as_str());
        let Some(column) = COLUMNS.into_iter().find(|&column| column == name) else {
            return Err(did_you_mean("column of a table of spots called", &folded, COLUMNS));
        };
        if let Some(first) = titles.iter().position(|&earlier| earlier == column) {
            let first = first + 1;
            return Err(malformed(format!(
                "column {number} (`{title}`): it means the same as column {first}"
            )));
        }
        titles.push(column);
    }
    Ok(titles)
}

fn row(cells: &[(&str, &str)], decimals: Decimals, frame: Frame) -> Result<Spot> {
    let has = |title: &str| cells.iter().any(|cell| cell.0 == title);
    if has("position") && (has("x") || has("y") || has("z")) {
        return Err(invalid("the row gives its position twice"));
    }
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '|');
    let tags = cells.iter().filter(|cell| cell.0 == "spot").flat_map(|cell| cell.1.split(is_gap));
    let mut tags = tags.filter(|tag| !tag.is_empty());
    let first = Spot::new(tags.next().ok_or_else(|| invalid("the row has no tag under `spot`"))?);
    let (mut spot, mut position) = (tags.fold(first, Spot::tag), [None; 3]);
    for &(title, cell) in cells {
        let blame = |error: Error| Error::new(error.kind(), format!("column `{title}`: {}", error.message()));
        let number = || decimals.number(cell).map_err(blame);
        match title {
            "position" => position = decimals.point(cell).map_err(blame)?.map(Some),
            "x" => position[0] = Some(number()?),
            "y" => position[1] = Some(number()?),
            "z" => position[2] = Some(number()?),
            "name" => spot = spot.named(cell),
            "facing" => spot = spot.facing(number()?),
            "slots" => spot = spot.slots(decimals.whole(cell, u32::MAX.into()).map_err(blame)?),
            "ring" => spot = spot.ring(number()? * frame.metres_per_unit()),
            "entry" => spot = spot.entry(cell),
            "action" => spot = spot.action(cell),
            "exit" => spot = spot.exit(cell),
            "seconds" => {
                spot = decimals.range(cell).map(|[least, most]| spot.lasting(least, most)).map_err(blame)?
            }
            "rest" => spot = spot.rest(number()?),
            "owner" => spot = spot.owner(cell),
            "enabled" => spot = spot.enabled(flag(cell).map_err(blame)?),
            _ => {}
        }
    }
    let [Some(x), Some(y), Some(z)] = position else {
        return Err(invalid("the row needs `position`, or `x`, `y` and `z`"));
    };
    let spot = spot.at(frame.to_world([x, y, z]));
    spot.check().map(|()| spot)
}
