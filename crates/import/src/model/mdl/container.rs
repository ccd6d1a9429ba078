//! Opens an `.mdl` file, telling GoldSrc's from the others that share the extension.

use std::path::Path;

use denizen_core::Result;

use crate::bytes::Record;
use crate::model::MAX_MDL_BYTES;
use crate::{file, malformed};

pub const MODEL: &[u8] = b"IDST";
pub const SEQUENCE_GROUP: &[u8] = b"IDSQ";
pub const VERSION: i32 = 10;

pub fn open(path: &Path, magic: &[u8]) -> Result<Vec<u8>> {
    let checked =
        file::read_bytes(path, MAX_MDL_BYTES).and_then(|bytes| check(&bytes, magic).map(|()| bytes));
    checked.map_err(|error| error.in_file(path.display()))
}

pub fn check(bytes: &[u8], magic: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Err(malformed("the file is empty"));
    }
    if !bytes.iter().zip(magic).all(|(byte, wanted)| byte == wanted) {
        let found = match bytes.get(..4).unwrap_or_default() {
            b"IDSQ" => "a model's sequence group; name the file without the number",
            b"IDST" => "a whole model, where a sequence group is expected",
            b"IDPO" => "a Quake model, which has no bones",
            b"MDLX" => "a Warcraft III model",
            _ => file::recognise(bytes).unwrap_or("in some other format"),
        };
        return Err(malformed(format!("not a GoldSrc or Source model: it is {found}")));
    }
    let header = Record::new(bytes);
    let cut_short = |_| malformed("the file is cut short inside its header");
    match header.int(4).map_err(cut_short)? {
        VERSION => {}
        version => {
            return Err(malformed(format!(
                "this is version {version}; only GoldSrc's {VERSION} and Source's 44 to 49 are read"
            )));
        }
    }
    let length = header.size(72).map_err(cut_short)?;
    if bytes.len() < length {
        return Err(malformed(format!("the file is cut short: it has {} of {length} bytes", bytes.len())));
    }
    Ok(())
}
