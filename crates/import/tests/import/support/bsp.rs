//! Compiles boxes into small `.bsp` files.

pub const QUAKE: [u8; 4] = [29, 0, 0, 0];
pub const GOLDSRC: [u8; 4] = [30, 0, 0, 0];
pub const BSP2: [u8; 4] = *b"BSP2";

pub const SOLID: i32 = -2;
pub const WATER: i32 = -3;
pub const LAVA: i32 = -5;
pub const SKY: i32 = -6;
/// Is left out of all but the clipping hull.
pub const CLIP: i32 = -8;

pub const PLANES: usize = 1;
pub const NODES: usize = 5;

/// Its lowest and highest corners, and its contents.
pub type Block = ([i32; 3], [i32; 3], i32);

pub const FLOOR: Block = ([-256, -256, -16], [256, 256, 0], SOLID);

pub struct Compiled {
    version: [u8; 4],
    pub lumps: [Vec<u8>; 15],
}

impl Compiled {
    /// The first model is the world, which is open for 256 units above its boxes.
    pub fn new(version: [u8; 4], entities: &[String], models: &[&[Block]]) -> Self {
        let mut file = Self { version, lumps: Default::default() };
        file.lumps[0] = format!("{{\n\"classname\" \"worldspawn\"\n}}\n{}\0", entities.concat()).into();
        // Leaf N has the contents -1 - N, so one number stands for a leaf in both trees.
        for leaf in 0..6_i32 {
            file.lumps[10].extend((-1 - leaf).to_le_bytes());
            file.lumps[10].extend(vec![0; if version == BSP2 { 40 } else { 24 }]);
        }
        let (below, above) = if version == GOLDSRC { (18, 18) } else { (24, 32) };
        for (index, blocks) in models.iter().enumerate() {
            let drawn: Vec<Block> = blocks.iter().copied().filter(|block| block.2 != CLIP).collect();
            let blockers = blocks.iter().filter(|block| [SOLID, SKY, CLIP].contains(&block.2));
            let grown = blockers.map(|&([a, b, c], [x, y, z], _)| {
                ([a - 16, b - 16, c - above], [x + 16, y + 16, z + below], SOLID)
            });
            let (root, hull) = (file.tree(NODES, &drawn), file.tree(9, &grown.collect::<Vec<_>>()));
            let low = [0, 1, 2].map(|axis| blocks.iter().map(|block| block.0[axis]).min().unwrap());
            let mut high = [0, 1, 2].map(|axis| blocks.iter().map(|block| block.1[axis]).max().unwrap());
            high[2] += if index == 0 { 256 } else { 0 };
            file.lumps[14]
                .extend([low, high, [0; 3]].concat().into_iter().flat_map(|at| (at as f32).to_le_bytes()));
            file.lumps[14].extend([root, hull, hull, hull, 0, 0, 0].into_iter().flat_map(i32::to_le_bytes));
        }
        file
    }

    /// Six nodes for each box, every one of which leads on to the later boxes.
    fn tree(&mut self, lump: usize, blocks: &[Block]) -> i32 {
        let wide = self.version == BSP2;
        let size = [[8, 12], [24, 44]][usize::from(lump == NODES)][usize::from(wide)];
        let mut outside = -1;
        for &(low, high, contents) in blocks.iter().rev() {
            let mut inside = contents;
            for (axis, (sign, corner)) in (0..3).flat_map(|axis| [(axis, (-1, low)), (axis, (1, high))]) {
                let mut node = ((self.lumps[PLANES].len() / 20) as i32).to_le_bytes().to_vec();
                let mut plane = [0, 0, 0, sign * corner[axis], 0];
                plane[axis] = sign;
                self.lumps[PLANES].extend(plane.into_iter().flat_map(|part| (part as f32).to_le_bytes()));
                for child in [outside, inside] {
                    node.extend(&child.to_le_bytes()[..if wide { 4 } else { 2 }]);
                }
                node.resize(size, 0);
                inside = (self.lumps[lump].len() / size) as i32;
                self.lumps[lump].extend(node);
            }
            outside = inside;
        }
        outside
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut header, mut start) = (self.version.to_vec(), 124);
        for lump in &self.lumps {
            header.extend([start, lump.len() as u32].into_iter().flat_map(u32::to_le_bytes));
            start += lump.len() as u32;
        }
        [header, self.lumps.concat()].concat()
    }
}
