//! Writes small compiled Source models, and archives of them.

pub const BONES: usize = 408;
pub const ANIMATION: usize = BONES + 2 * 216;
pub const SEQUENCES: usize = ANIMATION + 100;
/// Where the tracks start, which take up the rest of the fixed part.
pub const TRACKS: usize = SEQUENCES + 2 * 212;
pub const TRACK_BYTES: usize = 48;

#[derive(Clone)]
pub struct Mdl(pub Vec<u8>);

pub fn ints(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Mdl {
    /// A root 3 units up that turns left on the second of three frames, and a hand that reaches from 2 to 4.
    /// It has a `walk` that speeds up over 8 units, and a declaration of `wave`.
    pub fn walker() -> Self {
        let mut file = Self(vec![0; TRACKS + TRACK_BYTES]);
        file.put(0, b"IDST\x30");
        file.put(88, &floats(&[4.0]));
        file.put(104, &floats(&[-1.0, -1.0, 0.0, 1.0, 1.0, 5.0]));
        file.put(156, &ints(&[2, BONES as i32]));
        file.put(180, &ints(&[1, ANIMATION as i32, 2, SEQUENCES as i32]));
        for (bone, name, parent, height) in [(BONES, "root", -1, 3.0), (BONES + 216, "hand", 0, 0.0)] {
            file.name(bone, 0, name);
            file.put(bone + 4, &ints(&[parent]));
            file.put(bone + 32, &floats(&[0.0, 0.0, height, 0.0, 0.0, 0.0, 1.0]));
            file.put(bone + 72, &floats(&[1.0, 1.0, 1.0, 0.0, 0.0, std::f32::consts::FRAC_PI_2]));
        }
        file.put(ANIMATION + 8, &floats(&[10.0]));
        file.put(ANIMATION + 16, &ints(&[3, 1]));
        let speeds = floats(&[0.0, 16.0, 0.0, 1.0, 0.0, 0.0, 8.0, 0.0, 0.0]);
        file.append(ANIMATION, 24, &[ints(&[2, 0]), speeds].concat());
        file.put(ANIMATION + 56, &ints(&[(TRACKS - ANIMATION) as i32]));
        file.put(TRACKS, &shorts(&[0x0800, 16, 0, 0, 6, 0x0302, 0, 1]));
        file.put(TRACKS + 16, &shorts(&[0x0401, 0, 6, 0, 0, 0x0303, 2, 3, 4]));

        file.name(SEQUENCES, 4, "walk");
        file.name(SEQUENCES, 8, "ACT_WALK");
        file.put(SEQUENCES + 12, &ints(&[1, 0, 3, 2]));
        let events = file.append(SEQUENCES, 28, &[0; 160]);
        file.put(events, &[floats(&[0.5]), ints(&[1004, 0]), b"a.wav".to_vec()].concat());
        file.put(events + 80, &[floats(&[1.0]), ints(&[0, 1024])].concat());
        file.name(events + 80, 76, "AE_STEP");
        file.append(SEQUENCES, 60, &shorts(&[0]));
        file.put(SEQUENCES + 68, &ints(&[1, 1]));
        file.name(SEQUENCES + 212, 4, "wave");
        file.put(SEQUENCES + 212 + 12, &ints(&[0x800]));

        file.put(240, &ints(&[1]));
        let attachment = file.append(0, 244, &[0; 92]);
        file.name(attachment, 0, "tip");
        file.put(attachment + 8, &ints(&[1]));
        file.put(attachment + 24, &floats(&[1.0]));
        file.put(232, &ints(&[1]));
        let part = file.append(0, 236, &ints(&[0, 2, 0, 0]));
        file.name(part, 0, "gun");
        file
    }

    pub fn with_clip(mut self, name: &str) -> Self {
        self.name(SEQUENCES, 4, name);
        self
    }

    pub fn including(mut self, names: &[&str]) -> Self {
        self.put(336, &ints(&[names.len() as i32]));
        let table = self.append(0, 340, &vec![0; names.len() * 8]);
        for (nth, name) in names.iter().enumerate() {
            self.name(table + nth * 8, 4, name);
        }
        self
    }

    /// Moves the tracks to an `.ani` of this name, and returns that too.
    pub fn with_blocks(mut self, name: &str) -> (Self, Vec<u8>) {
        let blocks = [b"IDAG", &self.0[TRACKS..TRACKS + TRACK_BYTES]].concat();
        self.put(TRACKS, &[0; TRACK_BYTES]);
        self.name(0, 348, name);
        self.put(352, &ints(&[2]));
        self.append(0, 356, &ints(&[0, 0, 4, blocks.len() as i32]));
        self.put(ANIMATION + 52, &ints(&[1, 0]));
        (self, blocks)
    }

    pub fn put(&mut self, at: usize, bytes: &[u8]) {
        self.0[at..at + bytes.len()].copy_from_slice(bytes);
    }

    /// Adds data at the end, and points a record's field to it.
    pub fn append(&mut self, record: usize, field: usize, bytes: &[u8]) -> usize {
        let start = self.0.len();
        self.0.extend(bytes);
        self.put(record + field, &ints(&[(start - record) as i32]));
        self.put(76, &ints(&[self.0.len() as i32]));
        start
    }

    pub fn name(&mut self, record: usize, field: usize, text: &str) {
        self.append(record, field, format!("{text}\0").as_bytes());
    }
}

/// The listing, and part 0 if `is_split`. Each file is in `models`, and its first bytes are in the listing.
pub fn vpk(version: i32, is_split: bool, files: &[(&str, &[u8])]) -> (Vec<u8>, Vec<u8>) {
    let (mut listing, mut data) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let ((stem, ending), (head, rest)) = (name.split_once('.').unwrap(), bytes.split_at(5));
        listing.extend(format!("{ending}\0models\0{stem}\0").bytes());
        listing.extend(shorts(&[0, 0, 5, if is_split { 0 } else { 0x7FFF }]));
        listing.extend(ints(&[data.len() as i32, rest.len() as i32]));
        listing.extend([&[0xFF, 0xFF], head, &[0, 0]].concat());
        data.extend(rest);
    }
    listing.push(0);
    let mut file = ints(&[0x55AA_1234, version, listing.len() as i32]);
    file.resize(if version == 2 { 28 } else { 12 }, 0);
    file.extend(listing);
    if !is_split {
        file.append(&mut data);
    }
    (file, data)
}
