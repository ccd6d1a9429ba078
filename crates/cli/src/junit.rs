//! Test results as JUnit XML, with a suite for each file.

use denizen::TestResult;

pub fn document(results: &[TestResult]) -> String {
    let suites: String = results.chunk_by(|a, b| a.file == b.file).map(suite).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{suites}</testsuites>\n",
        counts(results)
    )
}

fn counts(results: &[TestResult]) -> String {
    let failures = || results.iter().filter_map(|result| result.failure.as_ref());
    let errors = failures().filter(|failure| failure.is_mistake).count();
    format!(r#"tests="{}" failures="{}" errors="{errors}""#, results.len(), failures().count() - errors)
}

fn suite(results: &[TestResult]) -> String {
    let (name, cases) = (escaped(&results[0].file), results.iter().map(case).collect::<String>());
    format!("  <testsuite name=\"{name}\" {}>\n{cases}  </testsuite>\n", counts(results))
}

fn case(result: &TestResult) -> String {
    let (name, file, line) = (escaped(&result.name), escaped(&result.file), result.line);
    let class =
        escaped(&std::path::Path::new(&result.file).file_stem().unwrap_or_default().to_string_lossy());
    let start = format!(r#"    <testcase name="{name}" classname="{class}" file="{file}" line="{line}""#);
    let Some(failure) = &result.failure else { return start + "/>\n" };
    let tag = if failure.is_mistake { "error" } else { "failure" };
    let message = escaped(&format!("{} (seed {})", failure.error, failure.seed.0));
    let account = failure.to_string().lines().map(escaped).collect::<Vec<_>>().join("\n");
    format!("{start}>\n      <{tag} message=\"{message}\">{account}</{tag}>\n    </testcase>\n")
}

/// Fit for an attribute or for text. What XML cannot hold at all is spelt out.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\t' | '\n' | '\r' => format!("&#{};", u32::from(letter)),
        _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
            letter.escape_unicode().to_string()
        }
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
