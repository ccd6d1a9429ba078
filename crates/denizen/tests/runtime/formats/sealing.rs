//! Opens our files and seals them again, as one who edits them would.

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// The signature and the format's number.
const TITLE: usize = 16;
const HEAD: usize = TITLE + 16;
/// Of a recording's block.
pub const LABEL: usize = 17;

/// The MessagePack in a save, a taken NPC or a baked level.
pub fn unseal(file: &[u8]) -> Vec<u8> {
    lz4_flex::decompress_size_prepended(&file[HEAD..]).unwrap()
}

pub fn seal(signature: &[u8; 12], contents: &[u8]) -> Vec<u8> {
    head(signature, &lz4_flex::compress_prepend_size(contents))
}

fn head(signature: &[u8; 12], body: &[u8]) -> Vec<u8> {
    [&signature[..], &1_u32.to_le_bytes(), &xxh3_128(body).to_le_bytes(), body].concat()
}

/// Each block of a recording, as its label and then its MessagePack.
pub fn unseal_blocks(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut blocks) = (&file[HEAD..], Vec::new());
    while let Some((length, _)) = rest.split_first_chunk() {
        let body;
        (body, rest) = rest[16..].split_at(u64::from_le_bytes(*length) as usize);
        blocks.push([&body[..LABEL], &lz4_flex::decompress_size_prepended(&body[LABEL..]).unwrap()].concat());
    }
    blocks
}

pub fn seal_blocks(blocks: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut file = head(b"DENIZEN TAPE", &[]);
    for block in blocks {
        let (label, contents) = block.as_ref().split_at(block.as_ref().len().min(LABEL));
        let body = [label, &lz4_flex::compress_prepend_size(contents)].concat();
        file.extend([(body.len() as u64).to_le_bytes(), xxh3_64(&body).to_le_bytes()].as_flattened());
        file.extend(body);
    }
    file
}
