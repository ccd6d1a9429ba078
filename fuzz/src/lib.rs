//! What the fuzz targets do with their bytes. A refusal is fine; a panic, a hang or a huge allocation is not.

pub mod readers;
pub mod stored;
pub mod wire;

/// An HTTP head, and then a browser's side of a socket.
pub fn request(data: &[u8]) -> usize {
    denizen_inspector::internal::read_visit(data, readers::folder_with(&[("a b.glb", b"glTF")]).path())
}
