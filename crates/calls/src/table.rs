//! The table of calls, and reading their arguments.

use denizen_core::internal::{INPUTS, Signature};
use denizen_core::{Error, ErrorKind, Id, Result, Value, World};

/// What an argument or an answer is, so that each host can give it a type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Nothing,
    Someone,
    /// Someone, or nobody.
    Anyone,
    Flag,
    Number,
    Yaw,
    /// A time that needs 64 bits.
    Time,
    Whole,
    Text,
    /// Of a file.
    Path,
    Point,
    PointOrNothing,
    /// The number of a spot, an item, a fixture or a spawn point. It travels as an `Id`, which has all 64 bits.
    Handle,
    /// A variable's value.
    Value,
    /// Records and lists whose keys are ours, so that a `yaw` in one is known to be a yaw.
    Description,
}

#[derive(Clone, Copy)]
pub enum Action {
    Input(&'static Signature),
    Own(fn(&mut World, Given<'_>) -> Result<Value>),
    /// Whoever lists it carries it out, since it needs more than a world.
    Listers,
}

#[derive(Clone)]
pub struct Call {
    pub name: &'static str,
    pub doc: &'static [&'static str],
    pub parameters: Vec<(&'static str, Sort)>,
    pub answer: Sort,
    pub is_query: bool,
    pub action: Action,
}

/// Each line is a signature, with the body that answers it.
#[macro_export]
macro_rules! table {
    ($is_query:literal; $(
        $(#[doc = $doc:literal])*
        $name:ident($($parameter:ident: $sort:ident),*) -> $answer:ident $(= $body:expr)?;
    )*) => {
        vec![$($crate::Call {
            name: stringify!($name),
            doc: &[$($doc),*],
            parameters: vec![$((stringify!($parameter), $crate::Sort::$sort)),*],
            answer: $crate::Sort::$answer,
            is_query: $is_query,
            action: [$($crate::Action::Own($body),)? $crate::Action::Listers][0],
        }),*]
    };
}

/// `None` unless plain values can stand for all that it takes, and it answers nothing.
fn plain(input: &'static Signature) -> Option<Call> {
    let sort = |name: &str, written: &str| {
        Some(match &*written.replace(' ', "") {
            "Id" => Sort::Someone,
            "Option<Id>" => Sort::Anyone,
            "bool" => Sort::Flag,
            "f32" if name == "yaw" => Sort::Yaw,
            "f32" => Sort::Number,
            "f64" => Sort::Time,
            "u16" | "u32" => Sort::Whole,
            "&str" | "Relationship" | "Difficulty" => Sort::Text,
            "[f32;3]" => Sort::Point,
            "Option<[f32;3]>" => Sort::PointOrNothing,
            "Value" | "implInto<Value>" => Sort::Value,
            _ => return None,
        })
    };
    let typed = input.parameters.iter().zip(input.types);
    let parameters =
        typed.map(|(&(name, _), written)| Some((name, sort(name, written)?))).collect::<Option<_>>()?;
    let (name, doc, action) = (input.name, input.doc, Action::Input(input));
    matches!(&*input.answer.replace(' ', ""), "" | "Result<()>").then_some(Call {
        name,
        doc,
        parameters,
        answer: Sort::Nothing,
        is_query: false,
        action,
    })
}

pub fn calls() -> Vec<Call> {
    let mut all = [crate::inputs::all(), crate::queries::all()].concat();
    all.extend(INPUTS.iter().filter_map(plain));
    all
}

impl Call {
    pub fn run(&self, world: &mut World, arguments: &[Value]) -> Result<Value> {
        match self.action {
            Action::Input(input) => input.call(world, arguments).map(|()| Value::Nothing),
            Action::Own(body) => body(world, Given(arguments)),
            Action::Listers => Err(invalid(format!("`{}` is no call on a world", self.name))),
        }
    }
}

pub fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

/// A call's arguments.
#[derive(Clone, Copy)]
pub struct Given<'a>(pub &'a [Value]);

impl<'a> Given<'a> {
    pub fn at(self, index: usize) -> Item<'a> {
        Item { what: "an argument", value: self.0.get(index).unwrap_or(&Value::Nothing) }
    }

    /// Most calls are about someone, who comes first.
    pub fn id(self) -> Result<Id> {
        self.at(0).id()
    }
}

/// An argument, or a part of one.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    what: &'a str,
    pub value: &'a Value,
}

impl<'a> Item<'a> {
    fn wanted<T>(self, found: Option<T>, sort: &str) -> Result<T> {
        found.ok_or_else(|| invalid(format!("{} must be {sort}, not `{}`", self.what, self.value)))
    }

    pub fn handle(self) -> Result<u64> {
        let whole = self.value.as_number().filter(|number| number.fract() == 0.0 && *number >= 0.0);
        let found = self.value.as_id().map(Id::to_number).or(whole.map(|number| number as u64));
        self.wanted(found, "an id or a whole number")
    }

    pub fn whole<T: TryFrom<u64>>(self) -> Result<T> {
        self.wanted(self.handle()?.try_into().ok(), "smaller")
    }

    pub fn id(self) -> Result<Id> {
        self.handle().map(Id::from_number)
    }

    pub fn anyone(self) -> Result<Option<Id>> {
        self.given().map(Self::id).transpose()
    }

    pub fn given(self) -> Option<Self> {
        (*self.value != Value::Nothing).then_some(self)
    }

    pub fn time(self) -> Result<f64> {
        self.wanted(self.value.as_number(), "a number")
    }

    pub fn number(self) -> Result<f32> {
        self.time().map(|number| number as f32)
    }

    pub fn flag(self) -> Result<bool> {
        self.wanted(if let Value::Flag(flag) = self.value { Some(*flag) } else { None }, "true or false")
    }

    pub fn text(self) -> Result<&'a str> {
        self.wanted(self.value.as_text(), "text")
    }

    pub fn point(self) -> Result<[f32; 3]> {
        self.wanted(self.value.as_point(), "a point")
    }

    /// Nothing stands for an empty list.
    pub fn each<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.wanted(self.value.as_list().or(self.given().is_none().then_some(&[])), "a list")?;
        items.iter().map(|value| read(Self { value, ..self })).collect()
    }

    pub fn field(self, name: &'a str) -> Self {
        Self { what: name, value: self.value.field(name).unwrap_or(&Value::Nothing) }
    }

    /// Goes through a record's fields, in order of name.
    pub fn fold<T>(self, first: T, add: impl Fn(T, &'a str, Self) -> Result<T>) -> Result<T> {
        let fields = self
            .wanted(if let Value::Record(fields) = self.value { Some(fields) } else { None }, "a record")?;
        fields.iter().try_fold(first, |built, (what, value)| add(built, what, Self { what, value }))
    }

    /// For a field that its record does not take.
    pub fn unknown<T>(self, keys: &str) -> Result<T> {
        // That is a script's word for it.
        if self.what == "facing" && keys.split(' ').any(|key| key == "yaw") {
            return Err(Error::new(ErrorKind::UnknownName, "no key `facing`; did you mean `yaw`?"));
        }
        Err(denizen_core::internal::did_you_mean("key", self.what, keys.split(' ')))
    }
}

pub fn handle(number: u64) -> Value {
    Id::from_number(number).into()
}
