//! Reads the fields of a binary file, checking every range.

use denizen_core::Result;
use glam::Vec3;

use crate::malformed;

/// Far above any limit of the engine's own.
const MAX_RECORDS: usize = 65_536;
const LONGEST_NAME: usize = 512;

/// A file, seen from the start of one of its records.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    file: &'a [u8],
    start: usize,
}

impl<'a> Record<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, start: 0 }
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self { start: self.start.saturating_add(bytes), ..self }
    }

    /// A place before the file's start comes out too large for anything.
    pub fn offset(self, bytes: i32) -> Self {
        Self { start: self.start.checked_add_signed(bytes as isize).unwrap_or(usize::MAX), ..self }
    }

    /// What a field points to, counting from this record's start.
    pub fn follow(self, at: usize) -> Result<Self> {
        Ok(self.offset(self.int(at)?))
    }

    pub fn bytes<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        let start = self.start.saturating_add(at);
        let found = self.file.get(start..).and_then(<[u8]>::first_chunk).copied();
        found
            .ok_or_else(|| malformed(format!("the file is damaged: it refers to byte {start}, past its end")))
    }

    pub fn short(self, at: usize) -> Result<u16> {
        self.bytes(at).map(u16::from_le_bytes)
    }

    pub fn int(self, at: usize) -> Result<i32> {
        self.bytes(at).map(i32::from_le_bytes)
    }

    /// A count, index or offset. A negative one comes out too large for anything.
    pub fn size(self, at: usize) -> Result<usize> {
        self.bytes(at).map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    pub fn float(self, at: usize) -> Result<f32> {
        self.bytes(at).map(f32::from_le_bytes)
    }

    pub fn vector(self, at: usize) -> Result<Vec3> {
        Ok(Vec3::new(self.float(at)?, self.float(at + 4)?, self.float(at + 8)?))
    }

    /// Up to the first NUL.
    pub fn text<const N: usize>(self, at: usize) -> Result<String> {
        let field = self.bytes::<N>(at)?;
        Ok(crate::text::characters(field.split(|&byte| byte == 0).next().unwrap_or_default()).0.into_owned())
    }

    /// The text that a field points to, which ends in a NUL. An offset of zero is no text.
    pub fn name(self, at: usize) -> Result<String> {
        if self.int(at)? == 0 {
            return Ok(String::new());
        }
        let rest = self.file.get(self.follow(at)?.start..).unwrap_or_default();
        let length = rest.iter().take(LONGEST_NAME + 1).position(|&byte| byte == 0).ok_or_else(|| {
            malformed(format!(
                "the file is damaged: a name is past its end, or longer than {LONGEST_NAME} bytes"
            ))
        })?;
        Ok(crate::text::characters(&rest[..length]).0.into_owned())
    }

    /// The records whose count and offset are in these two fields.
    pub fn table(self, [count, offset]: [usize; 2], record_bytes: usize, things: &str) -> Result<Vec<Self>> {
        self.records(self.size(count)?, self.size(offset)?, record_bytes, things)
    }

    /// As `table`, where the offset counts from this record's start.
    pub fn own_table(
        self,
        [count, offset]: [usize; 2],
        record_bytes: usize,
        things: &str,
    ) -> Result<Vec<Self>> {
        self.records(self.size(count)?, self.follow(offset)?.start, record_bytes, things)
    }

    fn records(self, count: usize, start: usize, record_bytes: usize, things: &str) -> Result<Vec<Self>> {
        if count > 0 && count.saturating_mul(record_bytes).saturating_add(start) > self.file.len() {
            return Err(malformed(format!("the file is damaged: its {count} {things} run past its end")));
        }
        if count > MAX_RECORDS {
            return Err(crate::too_many(MAX_RECORDS, things));
        }
        Ok((0..count).map(|index| Self { start: start + index * record_bytes, ..self }).collect())
    }
}
