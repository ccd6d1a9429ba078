//! The table of targets, each with what was measured in this run.

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

struct Row {
    name: &'static str,
    measured: f64,
    target: Target,
    /// The first of its conditions that failed. The figure then counts for nothing.
    proviso: Option<String>,
}

impl Row {
    fn is_met(&self) -> bool {
        self.proviso.is_none()
            && match self.target {
                Target::AtLeast(least) => self.measured >= least,
                Target::AtMost(most) => self.measured <= most,
            }
    }
}

#[derive(Default)]
pub struct Targets(Vec<Row>);

impl Targets {
    /// Each proviso is whether it holds, and what to say if it does not.
    pub fn add(&mut self, name: &'static str, measured: f64, target: Target, provisos: &[(bool, &str)]) {
        let proviso = provisos.iter().find(|(holds, _)| !holds).map(|(_, words)| (*words).to_owned());
        self.0.push(Row { name, measured, target, proviso });
    }

    pub fn print(&self) {
        if !self.0.is_empty() {
            say!("\n{:62}{:>10}{:>15}", "Targets", "measured", "target");
        }
        for row in &self.0 {
            let target = match row.target {
                Target::AtLeast(least) => format!("at least {least}"),
                Target::AtMost(most) => format!("at most {most}"),
            };
            let verdict = if row.is_met() { "met" } else { "MISSED" };
            let cause = row.proviso.as_ref().map(|words| format!(": {words}")).unwrap_or_default();
            say!("{:62}{:10.2}{target:>15}  {verdict}{cause}", row.name, row.measured);
        }
    }

    pub fn json(&self) -> Value {
        let row = |row: &Row| {
            let (Target::AtLeast(target) | Target::AtMost(target)) = row.target;
            json!({ "name": row.name, "measured": row.measured, "target": target, "met": row.is_met(), "unmet_proviso": row.proviso })
        };
        json!({ "rows": self.0.iter().map(row).collect::<Vec<_>>() })
    }
}
