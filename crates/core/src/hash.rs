//! Hashes that are the same on every platform.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// Of a value's serialised bytes.
pub(crate) fn hash_of(value: &impl Serialize) -> u128 {
    struct Hasher(Xxh3);
    impl std::io::Write for Hasher {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.update(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    // Neither the writer nor any of our types can fail.
    postcard::to_io(value, Hasher(Xxh3::new())).map_or(0, |hasher| hasher.0.digest128())
}
