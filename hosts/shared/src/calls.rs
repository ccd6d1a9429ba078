//! The table of calls, with those that need a recorder. `tests/functions.rs` makes each host's functions from this.

use std::sync::LazyLock;

use denizen::{Result, Value};
use denizen_calls::{Call, Given, invalid, table};

use crate::Run;

/// In order of name.
pub fn calls() -> &'static [Call] {
    static CALLS: LazyLock<Vec<Call>> = LazyLock::new(|| {
        let mut all = table! { false;
            /// Starts to write a recording to a file, and ends any earlier one.
            start_recording(path: Path) -> Nothing;
            /// Ends the recording. It fails if any of that could not be written.
            stop_recording() -> Nothing;
        };
        all.extend(denizen_calls::calls());
        all.sort_by_key(|call| call.name);
        all
    });
    &CALLS
}

impl Run {
    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        match name {
            "start_recording" => {
                self.start_recording(Given(arguments).at(0).text()?).map(|()| Value::Nothing)
            }
            "stop_recording" => self.stop_recording().map(|()| Value::Nothing),
            _ => {
                let found = calls().binary_search_by_key(&name, |call| call.name);
                calls()[found.map_err(|_| invalid(format!("there is no call `{name}`")))?]
                    .run(&mut self.world, arguments)
            }
        }
    }
}
