//! A class of entity and its keys, in no editor's dialect.

#[derive(Clone, Default)]
pub struct Class {
    pub name: String,
    pub help: String,
    /// Its box, from its origin. One with none is made of brushes.
    pub bounds: Option<[[i32; 3]; 2]>,
    pub colour: Option<[u8; 3]>,
    pub model: Option<String>,
    pub keys: Vec<Key>,
    pub inputs: Vec<String>,
    pub outputs: Vec<&'static str>,
}

#[derive(Clone)]
pub struct Key {
    pub name: String,
    pub label: String,
    pub sort: Sort,
    /// Empty for none.
    pub default: String,
    pub help: String,
}

#[derive(Clone)]
pub enum Sort {
    Text,
    Number,
    Vector,
    Angles,
    /// The entity's own name.
    Name,
    /// Another's.
    Target,
    /// Each a value and its label.
    Choices(Vec<(String, String)>),
    /// Each a bit, its label, and whether it starts set.
    Flags(Vec<(u32, &'static str, bool)>),
}

impl Class {
    pub fn solid(name: &str, help: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        Self {
            name: name.to_owned(),
            help: help.to_owned(),
            keys: keys.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn point(name: &str, help: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        Self { bounds: Some([[-8; 3], [8; 3]]), ..Self::solid(name, help, keys) }
    }

    pub fn with(mut self, keys: impl IntoIterator<Item = Key>) -> Self {
        self.keys.extend(keys);
        self
    }

    pub fn sized(self, bounds: [[i32; 3]; 2], colour: [u8; 3]) -> Self {
        Self { bounds: Some(bounds), colour: Some(colour), ..self }
    }

    /// Keys are read in any case.
    pub fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.name.eq_ignore_ascii_case(name))
    }
}

impl Key {
    pub fn new(name: &str, label: &str, sort: Sort) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            sort,
            default: String::new(),
            help: String::new(),
        }
    }

    pub fn or(self, default: impl ToString) -> Self {
        Self { default: default.to_string(), ..self }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }
}

pub fn text(name: &str, label: &str) -> Key {
    Key::new(name, label, Sort::Text)
}

pub fn number(name: &str, label: &str) -> Key {
    Key::new(name, label, Sort::Number)
}

pub fn target(name: &str, label: &str) -> Key {
    Key::new(name, label, Sort::Target)
}

pub fn name() -> Key {
    Key::new("targetname", "Name", Sort::Name)
}

pub fn angles() -> Key {
    Key::new("angles", "Pitch, yaw and roll", Sort::Angles).or("0 0 0").help("Only the yaw counts.")
}

/// The first is the default.
pub fn choices<V: ToString>(name: &str, label: &str, choices: &[(V, &str)]) -> Key {
    let choices: Vec<_> =
        choices.iter().map(|(value, label)| (value.to_string(), (*label).to_owned())).collect();
    let default = choices.first().map(|first| first.0.clone()).unwrap_or_default();
    Key::new(name, label, Sort::Choices(choices)).or(default)
}

pub fn switch(name: &str, label: &str) -> Key {
    choices(name, label, &[(0, "No"), (1, "Yes")])
}

pub fn flags(flags: &[(u32, &'static str)]) -> Key {
    Key::new("spawnflags", "", Sort::Flags(flags.iter().map(|&(bit, label)| (bit, label, false)).collect()))
}

/// `Stem01` to `Stem16`.
pub fn numbered(stem: &'static str, make: fn(&str, &str) -> Key) -> impl Iterator<Item = Key> {
    (1..=16).map(move |number| make(&format!("{stem}{number:02}"), &format!("{stem} {number}")))
}
