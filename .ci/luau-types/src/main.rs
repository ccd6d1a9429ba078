//! `luau-types DEFINITIONS FILE...` fails if Luau's checker finds an error in any file.

use std::error::Error;
use std::fs::read_to_string;
use std::process::ExitCode;

use luau_analyze::Checker;

/// The checker reads one file at a time, so what another returns has no type.
const REQUIRE: &str = "declare require: (path: string) -> any";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(paths.next().ok_or("name the definitions")?)?)?;
    checker.add_definitions_with_name(REQUIRE, "require")?;
    let mut code = ExitCode::SUCCESS;
    for path in paths {
        for error in checker.check(&read_to_string(&path)?)?.errors() {
            println!("{path}:{}: {}", error.line + 1, error.message);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
