//! Wavefront `.obj`: vertices and faces only. Material libraries are never opened.

use denizen_core::Result;
use denizen_core::internal::{Frame, LevelData, Material, Shape};
use glam::{DVec3, Vec3};

use crate::report::{Report, excerpt};
use crate::{Facts, HUMAN, MAX_TRIANGLES, file, in_world, malformed, outside_world, too_many};

/// Cutting a concave polygon into triangles is slow for very many corners.
const MAX_CORNERS: usize = 1024;

/// Statements that say nothing about where surfaces are.
const IGNORED: &str = "vt vn vp o g s l p mg mtllib usemtl maplib usemap lod bevel c_interp d_interp \
    shadow_obj trace_obj";

/// Statements that end in a name, which may be a Windows path.
const NAMING: &str = "o g mtllib usemtl maplib usemap shadow_obj trace_obj";

#[derive(Default)]
struct Mesh {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    faces: usize,
}

pub fn load(text: &str, frame: Frame, report: &Report) -> Result<(LevelData, Facts)> {
    let mut mesh = Mesh::default();
    let mut statement = String::new();
    let mut last_line = 1;
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((written, line)) = lines.next() {
        last_line = line;
        let written = written.split('#').next().unwrap_or_default().trim_end();
        statement.push_str(written);
        if written.ends_with('\\') && !ends_in_path(&statement, lines.peek().map(|&(next, _)| next)) {
            statement.pop();
            statement.push(' ');
            continue;
        }
        let mut words = statement.split_whitespace();
        match words.next() {
            None => Ok(()),
            Some("v" | "V") => mesh.add_vertex(words, frame),
            Some("f" | "F") => mesh.add_face(words),
            Some(word) if is_among(IGNORED, word) => Ok(()),
            Some(word) if mesh.vertices.is_empty() => {
                let found = file::recognise(text.as_bytes()).filter(|name| !name.contains(".obj"));
                let cause =
                    found.map_or(format!("no statement `{}`", excerpt(word)), |name| format!("it is {name}"));
                Err(malformed(format!("not an .obj file: {cause}")))
            }
            Some(word) => {
                report.warn(Some(line), format!("the statement `{}` is not read", excerpt(word)));
                Ok(())
            }
        }
        .map_err(|error| error.at_line(line))?;
        statement.clear();
    }
    if !statement.is_empty() {
        return Err(malformed("the file is cut short after a `\\`").at_line(last_line));
    }
    if mesh.faces == 0 {
        return Err(malformed("the file has no faces; it may be cut short").at_line(last_line));
    }
    if !text.ends_with('\n') {
        // The format has no end mark, so this is the only sign of a cut inside a number.
        report.note(Some(last_line), "the last line has no line ending; the file may be cut short");
    }

    let Mesh { vertices, triangles, faces } = mesh;
    let facts = Facts { format: "obj", faces, triangles: triangles.len(), ..Facts::default() };
    let shapes = vec![Shape { vertices, triangles, convex: false, material: Material::Solid }];
    let file = report.file().to_owned();
    Ok((LevelData::new(file, frame, HUMAN, shapes, Vec::new()), facts))
}

fn is_among(keywords: &str, word: &str) -> bool {
    keywords.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A final backslash joins two lines, unless it ends a name and the next line can stand alone.
fn ends_in_path(statement: &str, next: Option<&str>) -> bool {
    let stands_alone = |word: &str| word.starts_with('#') || is_among("v f", word) || is_among(IGNORED, word);
    next.unwrap_or_default().split_whitespace().next().is_none_or(stands_alone)
        && !statement.ends_with(" \\")
        && statement.split_whitespace().next().is_some_and(|keyword| is_among(NAMING, keyword))
}

impl Mesh {
    fn add_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>, frame: Frame) -> Result<()> {
        let mut coordinate = || {
            let word =
                words.next().ok_or_else(|| malformed("a vertex is cut short: it needs three numbers"))?;
            let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
            number.ok_or_else(|| malformed(format!("expected a finite number, found `{}`", excerpt(word))))
        };
        let vertex = frame.to_world([coordinate()?, coordinate()?, coordinate()?]);
        if !in_world(vertex) {
            return Err(outside_world("the vertex"));
        }
        self.vertices.push(vertex);
        Ok(())
    }

    fn add_face<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Result<()> {
        let corners: Vec<u32> =
            words.take(MAX_CORNERS + 1).map(|word| self.corner(word)).collect::<Result<_>>()?;
        match corners[..] {
            [] | [_] | [_, _] => return Err(malformed("a face is cut short: it needs three corners")),
            [a, b, c] => self.triangles.push([a, b, c]),
            _ if corners.len() > MAX_CORNERS => return Err(too_many(MAX_CORNERS, "corners in one face")),
            _ => self.add_polygon(&corners),
        }
        self.faces += 1;
        if self.triangles.len() > MAX_TRIANGLES { Err(too_many(MAX_TRIANGLES, "triangles")) } else { Ok(()) }
    }

    /// Indices count from 1, or back from the latest vertex when negative.
    fn corner(&self, word: &str) -> Result<u32> {
        let count = self.vertices.len() as i64;
        match word.split('/').next().unwrap_or_default().parse::<i64>() {
            Ok(index) if (1..=count).contains(&index) => Ok(index as u32 - 1),
            Ok(index) if (-count..0).contains(&index) => Ok((count + index) as u32),
            Ok(index) => Err(malformed(format!("a face names vertex {index}, but {count} come before it"))),
            Err(_) => Err(malformed(format!("expected a vertex number, found `{}`", excerpt(word)))),
        }
    }

    fn add_polygon(&mut self, corners: &[u32]) {
        let point = |index: u32| Vec3::from(self.vertices[index as usize]).as_dvec3();
        let facing = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a));
        let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
        let normal: DVec3 = fan.clone().map(facing).sum();
        let folds_back = fan.clone().any(|triangle| facing(triangle).dot(normal) < 0.0);
        let Some(normal) = normal.try_normalize().filter(|_| folds_back) else {
            return self.triangles.extend(fan);
        };

        let (across, along) = normal.any_orthonormal_pair();
        let outline = corners.iter().map(|&corner| [point(corner).dot(across), point(corner).dot(along)]);
        let mut ears: Vec<usize> = Vec::new();
        earcut::Earcut::new().earcut(outline, &[], &mut ears);
        self.triangles.extend(ears.as_chunks::<3>().0.iter().map(|ear| {
            let [a, b, c] = ear.map(|index| corners[index]);
            if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
        }));
    }
}
