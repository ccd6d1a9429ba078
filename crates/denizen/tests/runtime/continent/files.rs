//! Height maps as they are exported.

use super::*;

const SETTINGS: &str = "spacing = 2\nheights = [0, 100]\n";

fn png_of(
    land: &Land,
    colour: png::ColorType,
    depth: png::BitDepth,
    pixel: impl Fn([u8; 2]) -> Vec<u8>,
) -> Vec<u8> {
    let (mut bytes, pixels) =
        (Vec::new(), Vec::from_iter(land.samples.iter().flat_map(|sample| pixel(sample.to_be_bytes()))));
    let mut encoder = png::Encoder::new(&mut bytes, land.side, land.side);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn folder_with(name: &str, bytes: &[u8], settings: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::write(
        folder.path().join("denizen.toml"),
        format!("[terrain]\nfile = '{name}'\n{SETTINGS}{settings}"),
    )
    .unwrap();
    folder
}

fn load(name: &str, bytes: &[u8], settings: &str) -> Result<Project> {
    Project::load(folder_with(name, bytes, settings).path())
}

#[test]
fn each_way_of_saving_a_height_map_gives_the_same_ground() {
    use png::{BitDepth::Sixteen, ColorType::*};
    let land = Land::hills(17, 2.0);
    let raw = |order: fn(u16) -> [u8; 2]| Vec::from_iter(land.samples.iter().copied().flat_map(order));
    let files = [
        ("a.png", png_of(&land, Grayscale, Sixteen, |grey| grey.into()), ""),
        ("a.PNG", png_of(&land, GrayscaleAlpha, Sixteen, |grey| [grey, [255; 2]].concat()), ""),
        ("a.png", png_of(&land, Rgb, Sixteen, |grey| grey.repeat(3)), ""),
        ("a.png", png_of(&land, Rgba, Sixteen, |red| [red, [0; 2], [0; 2], [255; 2]].concat()), ""),
        ("a.r16", raw(u16::to_le_bytes), ""),
        ("a.raw", raw(u16::to_be_bytes), "byte_order = 'big'\ncolumns = 17"),
        ("a.raw", raw(u16::to_le_bytes).rchunks(34).flatten().copied().collect(), "flip = true"),
    ];
    for (name, bytes, settings) in files {
        let project = load(name, &bytes, settings).unwrap();
        assert_eq!(project.problems(), []);
        assert!(
            project.level().triangles().eq(land.level().build().unwrap().triangles()),
            "{name} {settings}"
        );
    }
}

#[test]
fn a_terrains_settings_read_the_same_however_they_are_saved() {
    let land = Land::hills(17, 2.0);
    let raw = Vec::from_iter(land.samples.iter().flat_map(|sample| sample.to_le_bytes()));
    let folder = folder_with("a.r16", &raw, "");
    let manifest = folder.path().join("denizen.toml");
    let marked = format!("\u{feff}{}", std::fs::read_to_string(&manifest).unwrap().replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
    for bytes in [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        std::fs::write(&manifest, bytes).unwrap();
        let project = Project::load(folder.path()).unwrap();
        assert_eq!(project.problems(), []);
        assert!(project.level().triangles().eq(land.level().build().unwrap().triangles()));
    }
}

#[test]
fn a_png_that_claims_too_many_samples_is_refused_by_its_header() {
    for (side, words) in [(20_000, "134217728 samples"), (10_000, "cut short")] {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
        drop(writer);
        let error = load("a.png", &bytes, "").unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_height_map_that_is_wrong_says_why() {
    use png::{BitDepth::*, ColorType::*};
    let land = Land::hills(17, 2.0);
    let (grey, big) = (
        png_of(&land, Grayscale, Sixteen, |grey| grey.into()),
        Vec::from_iter(land.samples.iter().flat_map(|sample| sample.to_be_bytes())),
    );
    let files = [
        ("a.png", grey[..grey.len() / 2].to_vec(), "cut short"),
        ("a.png", Vec::new(), "empty"),
        ("a.png", png_of(&land, Rgb, Eight, |[high, low]| vec![high, low, 7]), "in colour"),
        ("a.r16", big.clone(), "byte_order"),
        ("a.r16", big[..500].to_vec(), "`columns`"),
        ("a.tif", big, "not a height map"),
    ];
    for (name, bytes, words) in files {
        let error = load(name, &bytes, "").unwrap_err();
        assert!(error.message().contains(words) && error.file().unwrap().ends_with(name), "{error}");
    }
    let error = load("a.png", &grey, "spaceing = 1").unwrap_err();
    assert!(error.message().contains("`spacing`") && error.line() == Some(5), "{error}");
    let terraced = load("a.png", &png_of(&land, Grayscale, Eight, |[high, _]| vec![high]), "").unwrap();
    assert!(terraced.problems()[0].message.contains("8 bits"));
}

#[test]
fn a_baked_terrain_starts_with_no_bake_and_runs_as_its_source_does() {
    let land = Land::hills(129, 2.0);
    let folder = folder_with(
        "a.r16",
        &Vec::from_iter(land.samples.iter().flat_map(|sample| sample.to_le_bytes())),
        "",
    );
    let people = |builder: ProjectBuilder| {
        let herd = (0..20)
            .map(|number| SpawnEntry::new(Spawn::of("deer").at([number as f32 * 9.0 - 90.0, 45.0, 3.0])));
        builder.kind(walker("deer", 0.6, 1.4).wander(30.0)).spawns(herd)
    };
    let (source, file) =
        (people(Project::open(folder.path()).unwrap()).build().unwrap(), folder.path().join("a.baked"));
    source.write_baked(&file).unwrap();
    std::fs::remove_file(folder.path().join("a.r16")).unwrap();
    let baked = people(Project::open(&file).unwrap()).on_progress(|_, _| panic!("it baked")).build().unwrap();
    let [first, second] = [source, baked].map(|project| {
        let mut run = Run::of(&project);
        run.pass(20.0);
        assert!(run.npcs().filter(|deer| (deer.position()[2] - 3.0).abs() > 1.0).count() > 10);
        run.state_hash()
    });
    assert_eq!(first, second);
}
