//! `denizen path`.

use denizen::{PathOptions, PathStatus, Result};
use serde_json::json;

use crate::json::{number, point};
use crate::picture::Picture;
use crate::words::spelled;
use crate::{Report, arguments, loading, outputs};

pub fn path(arguments: &arguments::Path) -> Result<Report> {
    let project = loading::load(&arguments.source, |builder| builder)?;
    outputs::check(&project, &[], &[("--picture", &arguments.picture)])?;
    let (world, frame) = (project.world(Default::default())?, project.level().frame());
    let navigator =
        arguments.kind.as_deref().map_or(Ok(world.navigator()), |kind| world.navigator_for(kind))?;
    let navigator = navigator.with(&options(arguments, frame.metres_per_unit()))?;
    let path = navigator.path(frame.to_world(arguments.from), frame.to_world(arguments.to))?;
    if let Some(file) = &arguments.picture {
        let mut picture =
            Picture::new(&navigator, &[arguments.from, arguments.to].map(|end| frame.to_world(end)));
        picture.draw_trail(
            &path.points.iter().map(|point| point.position).collect::<Vec<_>>(),
            Some(0),
            true,
        );
        picture.save(file)?;
    }
    let status = path.status.name();
    let length = number(path.length / frame.metres_per_unit());
    let reason = path.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    let mut lines = vec![if path.status == PathStatus::None {
        format!("no path{reason}")
    } else {
        format!("{status} path, {length:.1} long{reason}")
    }];
    lines.extend(path.points.iter().map(|step| {
        let link = step.link.map(|link| format!("  then {}", link.name())).unwrap_or_default();
        format!("  {}{link}", spelled(frame, step.position))
    }));
    let links = path
        .points
        .iter()
        .enumerate()
        .filter_map(|(index, step)| Some(json!({ "from_point": index, "link": step.link?.name() })));
    let points: Vec<_> = path.points.iter().map(|step| point(frame, step.position)).collect();
    let json = json!({ "status": status, "length": length, "points": points, "links": links.collect::<Vec<_>>(), "reason": path.reason });
    Ok(Report { lines, json })
}

fn options(arguments: &arguments::Path, metres_per_unit: f32) -> PathOptions {
    type Setter = fn(PathOptions, f32) -> PathOptions;
    let lengths: [(Option<f64>, Setter); 5] = [
        (arguments.max_climb, PathOptions::max_climb),
        (arguments.max_drop, PathOptions::max_drop),
        (arguments.max_jump, PathOptions::max_jump),
        (arguments.step_height, PathOptions::step_height),
        (arguments.max_distance, PathOptions::max_distance),
    ];
    let mut options = PathOptions::new();
    for area in &arguments.avoid {
        options = options.avoid(area);
    }
    for (length, set) in lengths {
        if let Some(length) = length {
            options = set(options, length as f32 * metres_per_unit);
        }
    }
    if arguments.partial {
        options = options.partial(true);
    }
    if arguments.shortest {
        options = options.shortest(true);
    }
    options
}
