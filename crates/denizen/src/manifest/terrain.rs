//! The table `[terrain]`.

use denizen_core::Result;
use denizen_core::internal::{WORLD_LIMIT, did_you_mean};
use denizen_import::HeightFile;

use super::{Item, Reader};

const KEYS: [&str; 8] = ["file", "spacing", "heights", "corner", "hole", "flip", "columns", "byte_order"];
const NEEDED: [&str; 3] = ["file", "spacing", "heights"];

impl Reader<'_> {
    pub(super) fn terrain(&self, item: &Item<'_>) -> Result<HeightFile> {
        let wanted = "a table, with `file`, `spacing` and `heights`";
        let table = item.get_ref().as_table().ok_or_else(|| self.wrong("terrain", item, wanted))?;
        let mut file = HeightFile::default();
        for (key, value) in table {
            let name: &str = key.get_ref();
            match name {
                "file" => file.path = self.path(name, value)?,
                "spacing" => file.spacing = self.number(name, value, 0.1, 1000.0)? as f32,
                "heights" => {
                    file.heights =
                        self.lengths(name, value, "the heights of black and of white, such as [0, 600]")?;
                    if file.heights[0] > file.heights[1] {
                        return Err(self.wrong(name, value, "given with the lower first"));
                    }
                }
                "corner" => file.corner = Some(self.lengths(name, value, "an X and a Z, such as [0, 0]")?),
                "hole" => file.hole = Some(self.number(name, value, 0.0, u16::MAX.into())? as u16),
                "flip" => file.is_flipped = self.flag(name, value)?,
                "columns" => file.columns = Some(self.whole(name, value, 1_000_000)?),
                "byte_order" => match value.get_ref().as_str() {
                    Some(order @ ("little" | "big")) => file.is_big_endian = order == "big",
                    _ => return Err(self.wrong(name, value, "little or big, in quotes")),
                },
                _ => return Err(self.at(key.span().start, did_you_mean("key", name, KEYS))),
            }
        }
        let has = |needed: &&str| table.keys().any(|key| key.get_ref() == needed);
        if NEEDED.iter().all(has) { Ok(file) } else { Err(self.wrong("terrain", item, wanted)) }
    }

    fn lengths(&self, key: &str, value: &Item<'_>, wanted: &str) -> Result<[f32; 2]> {
        let length = |item| self.number(key, item, (-WORLD_LIMIT).into(), WORLD_LIMIT.into());
        match value.get_ref().as_array().map(|items| &items[..]) {
            Some([first, second]) => Ok([length(first)? as f32, length(second)? as f32]),
            _ => Err(self.wrong(key, value, wanted)),
        }
    }
}
