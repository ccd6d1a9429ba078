//! Compiles Recast, Detour, DetourCrowd and our shims from the source that `recastnavigation-sys` bundles.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

const SHIMS: [&str; 2] = ["src/detour/shim.cpp", "src/recast/shim.cpp"];

fn main() -> Result<(), Box<dyn Error>> {
    SHIMS.iter().for_each(|shim| println!("cargo::rerun-if-changed={shim}"));
    let source = bundled_source()?;
    let mut build = cc::Build::new();
    // The same optimisation in every profile, so that Detour is never timed with its assertions on.
    build.cpp(true).opt_level(2).debug(false).warnings(false).define("NDEBUG", None);
    build.define("RC_DISABLE_ASSERTS", None).files(SHIMS);
    for library in ["Recast", "Detour", "DetourCrowd"] {
        let entries = std::fs::read_dir(source.join(library).join("Source"))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        files.sort();
        build.include(source.join(library).join("Include")).files(files);
    }
    Ok(build.try_compile("detour")?)
}

fn bundled_source() -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new(std::env::var("CARGO")?).args(["metadata", "--format-version=1"]).output()?;
    if !output.status.success() {
        return Err(format!("cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "recastnavigation-sys")
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or("cargo metadata does not list recastnavigation-sys")?;
    Ok(Path::new(manifest).with_file_name("recastnavigation"))
}
