//! Reads and writes the bytecode that Luau's compiler gives us. No other bytecode is ever loaded.

/// The one version of the format that this module knows, and then of its type information.
const VERSIONS: [u8; 2] = [9, 3];

pub mod op {
    pub const MOVE: u8 = 6;
    pub const GET_GLOBAL: u8 = 7;
    pub const SET_GLOBAL: u8 = 8;
    pub const SET_UPVALUE: u8 = 10;
    pub const GET_IMPORT: u8 = 12;
    pub const NEW_CLOSURE: u8 = 19;
    pub const CALL: u8 = 21;
    pub const POWER: u8 = 38;
    pub const SHARED_CLOSURE: u8 = 64;
    pub const LONG_JUMP: u8 = 67;
    pub const CAPTURE: u8 = 70;
    pub const BEGIN_FOR_IN: u8 = 76;

    /// Whether a word of data follows the instruction.
    pub fn is_long(op: u8) -> bool {
        matches!(op, 7 | 8 | 12 | 15 | 16 | 20 | 27..=32 | 53 | 55 | 58 | 60 | 66 | 74 | 75 | 77..=80 | 83..=88 | 90)
    }
}

pub struct Chunk {
    pub strings: Vec<Vec<u8>>,
    /// Each comes after those nested in it.
    pub functions: Vec<Function>,
    main: u32,
}

pub struct Function {
    pub registers: u8,
    signature: Vec<u8>,
    pub code: Vec<u32>,
    /// One for each word of code.
    pub lines: Vec<u32>,
    pub constants: Vec<Constant>,
    pub children: Vec<u32>,
    pub first_line: u32,
    name: u32,
    /// Strings, counted from 1.
    pub upvalue_names: Vec<u32>,
}

pub enum Constant {
    /// Counted from 1.
    String(u32),
    Closure(u32),
    Other(Vec<u8>),
}

const STRING_TAG: u8 = 3;
const CLOSURE_TAG: u8 = 6;

impl Chunk {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut input = Input(bytes);
        (input.take(2)? == VERSIONS).then_some(())?;
        let strings = input.list(|input| input.sized().map(<[u8]>::to_vec))?;
        let has_userdata_types = input.byte()? != 0;
        (!has_userdata_types).then_some(())?;
        let chunk = Self { strings, functions: input.list(Function::read)?, main: input.number()? };
        input.0.is_empty().then_some(chunk)
    }

    pub fn write(&self) -> Vec<u8> {
        let mut output = Output(VERSIONS.to_vec());
        output.list(&self.strings, |output, string| output.list(string, |output, &byte| output.0.push(byte)));
        output.0.push(0);
        output.list(&self.functions, |output, function| function.write(output));
        output.number(self.main);
        output.0
    }

    pub fn string(&self, number: u32) -> Option<String> {
        Some(String::from_utf8_lossy(self.strings.get(number.checked_sub(1)? as usize)?).into_owned())
    }
}

impl Function {
    /// The place and the four bytes of each instruction, opcode first.
    pub fn instructions(&self) -> impl Iterator<Item = (usize, [u8; 4])> {
        let fetch = |at: usize| Some((at, self.code.get(at)?.to_le_bytes()));
        std::iter::successors(fetch(0), move |&(at, [op, ..])| fetch(at + 1 + usize::from(op::is_long(op))))
    }

    fn read(input: &mut Input<'_>) -> Option<Self> {
        let (registers, signature) = (input.byte()?, input.take(4)?.to_vec());
        let _types = input.sized()?;
        let code = input.list(Input::word)?;
        let (constants, children) = (input.list(Constant::read)?, input.list(Input::number)?);
        let (first_line, name) = (input.number()?, input.number()?);
        let lines = read_lines(input, code.len())?;
        let mut upvalue_names = Vec::new();
        if input.byte()? != 0 {
            let _locals = input
                .list(|input| Some((input.number()?, input.number()?, input.number()?, input.byte()?)))?;
            upvalue_names = input.list(Input::number)?;
        }
        Some(Self { registers, signature, code, lines, constants, children, first_line, name, upvalue_names })
    }

    /// Types and the names of locals are left out, since nothing reads them at run time.
    fn write(&self, output: &mut Output) {
        output.0.push(self.registers);
        output.0.extend(&self.signature);
        output.number(0);
        output.list(&self.code, |output, word| output.0.extend(word.to_le_bytes()));
        output.list(&self.constants, |output, constant| constant.write(output));
        output.list(&self.children, |output, &child| output.number(child));
        output.number(self.first_line);
        output.number(self.name);
        // Each word is a span of its own, so every offset within a span is 0.
        output.0.extend([1, 0]);
        output.0.extend(self.lines.iter().map(|_| 0));
        let mut previous = 0;
        for &line in &self.lines {
            output.0.extend(line.wrapping_sub(std::mem::replace(&mut previous, line)).to_le_bytes());
        }
        output.0.push(0);
    }
}

/// Lines are stored as running sums: a byte for each word, on top of a base for each span of words.
fn read_lines(input: &mut Input<'_>, words: usize) -> Option<Vec<u32>> {
    (input.byte()? != 0).then_some(())?;
    let (span_bits, steps) = (input.byte()?, input.take(words)?);
    let (mut lines, mut base, mut offset) = (Vec::new(), 0u32, 0u8);
    for span in steps.chunks(1usize.checked_shl(span_bits.into())?) {
        base = base.wrapping_add(input.word()?);
        for &step in span {
            offset = offset.wrapping_add(step);
            lines.push(base.wrapping_add(offset.into()));
        }
    }
    Some(lines)
}

impl Constant {
    fn read(input: &mut Input<'_>) -> Option<Self> {
        let start = input.0;
        match input.byte()? {
            STRING_TAG => return input.number().map(Self::String),
            CLOSURE_TAG => return input.number().map(Self::Closure),
            // Nil, a boolean, a number, an import and a vector.
            0 => {}
            1 => _ = input.take(1)?,
            2 => _ = input.take(8)?,
            4 => _ = input.take(4)?,
            7 => _ = input.take(16)?,
            // A table's keys, without values and with them.
            5 => _ = input.list(Input::number)?,
            8 => _ = input.list(|input| Some((input.number()?, input.word()?)))?,
            _ => return None,
        }
        Some(Self::Other(start[..start.len() - input.0.len()].to_vec()))
    }

    fn write(&self, output: &mut Output) {
        let (tag, number) = match self {
            Self::String(number) => (STRING_TAG, number),
            Self::Closure(number) => (CLOSURE_TAG, number),
            Self::Other(bytes) => return output.0.extend(bytes),
        };
        output.0.push(tag);
        output.number(*number);
    }
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u32> {
        self.take(4)?.try_into().ok().map(u32::from_le_bytes)
    }

    /// Seven bits to a byte, lowest first.
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.byte()?;
            number |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return Some(number);
            }
        }
        None
    }

    fn sized(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }
}

struct Output(Vec<u8>);

impl Output {
    fn number(&mut self, mut number: u32) {
        while number >= 128 {
            self.0.push(number as u8 | 128);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn list<T>(&mut self, items: &[T], item: impl Fn(&mut Self, &T)) {
        self.number(items.len() as u32);
        items.iter().for_each(|each| item(self, each));
    }
}
