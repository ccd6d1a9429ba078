//! Walks the tree of nodes, sorting it into entities and fixed geometry.

use denizen_core::Result;
use denizen_core::internal::{Frame, Material, Shape};
use glam::DAffine3;

use super::accessor::Source;
use super::mesh::{Budget, Mesh};
use super::schema::{Document, Node, item};
use super::{transform, within};
use crate::entity::{Entity, Keys, classes, slips};
use crate::report::{Report, excerpt};
use crate::{Facts, MAX_ENTITIES, malformed, too_many};

const MAX_SHAPES: usize = 1_000_000;

const MATERIALS: [(&str, Option<Material>); 6] = [
    ("solid", Some(Material::Solid)),
    ("clip", Some(Material::Clip)),
    ("sky", Some(Material::Sky)),
    ("water", Some(Material::Water)),
    ("hazard", Some(Material::Hazard)),
    ("none", None),
];

pub struct Scene<'a> {
    pub shapes: Vec<Shape>,
    pub entities: Vec<Entity<'a>>,
    pub facts: Facts,
    source: &'a Source<'a>,
    frame: Frame,
    report: &'a Report,
    budget: Budget,
    shape_count: usize,
}

/// What a node passes on to its children.
#[derive(Clone, Copy)]
struct Inherited {
    transform: DAffine3,
    /// The entity that its meshes belong to, if they are not the level's.
    owner: Option<usize>,
    /// `None` leaves its meshes out.
    material: Option<Material>,
}

impl<'a> Scene<'a> {
    pub fn read(source: &'a Source, frame: Frame, report: &'a Report) -> Result<Self> {
        let mut scene = Self {
            shapes: Vec::new(),
            entities: Vec::new(),
            facts: Facts { format: "glTF", ..Facts::default() },
            source,
            frame,
            report,
            budget: Budget::default(),
            shape_count: 0,
        };
        let nodes = &source.document.nodes;
        let mut visited = vec![false; nodes.len()];
        let top = Inherited { transform: DAffine3::IDENTITY, owner: None, material: Some(Material::Solid) };
        // A stack of our own, since a deep tree would overflow the thread's.
        let mut pending = vec![(top, roots(source.document, report)?.into_iter())];
        while let Some((parent, siblings)) = pending.last_mut() {
            let Some(index) = siblings.next() else {
                pending.pop();
                continue;
            };
            let node = item(nodes, index, "node")?;
            let label = match &node.name {
                Some(name) => format!("node `{}`", excerpt(name)),
                None => format!("node {index}"),
            };
            if std::mem::replace(&mut visited[index], true) {
                return Err(malformed(format!("{label} has two parents or is its own ancestor")));
            }
            let inherited = scene.visit(node, &label, *parent).map_err(|error| within(&label, &error))?;
            pending.push((inherited, node.children.clone().into_iter()));
        }
        Ok(scene)
    }

    fn visit(&mut self, node: &Node, label: &str, parent: Inherited) -> Result<Inherited> {
        let mut own = Inherited { transform: parent.transform * transform::of_node(node), ..parent };
        let keys = node.keys();
        for doubt in slips::in_extras(&keys) {
            self.report.warn(None, format!("{label} {doubt}"));
        }
        let material = self.stated_material(&keys, label);
        if keys.get("classname").is_some() {
            self.add_entity(node, keys, &mut own)?;
        } else if keys.get("targetname").is_some() {
            self.report
                .warn(None, format!("{label} has a `targetname` but no `classname`, so it is no entity"));
        }
        own.material = material.unwrap_or(own.material);
        if let Some(mesh) = node.mesh {
            self.add_mesh(node, mesh, label, own)?;
        }
        Ok(own)
    }

    fn stated_material(&self, keys: &Keys, label: &str) -> Option<Option<Material>> {
        let word = keys.get("denizen_material")?;
        let known = MATERIALS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        if known.is_none() {
            let (word, names) = (excerpt(word), MATERIALS.map(|(name, _)| name).join(", "));
            let flaw =
                format!("has `denizen_material` \"{word}\", which is ignored: expected one of {names}");
            self.report.warn(None, format!("{label} {flaw}"));
        }
        known.map(|&(_, material)| material)
    }

    fn add_entity(&mut self, node: &Node, keys: Keys, own: &mut Inherited) -> Result<()> {
        if self.entities.len() == MAX_ENTITIES {
            return Err(too_many(MAX_ENTITIES, "entities"));
        }
        let mut entity = Entity::new(keys, None, self.frame, self.report);
        if entity.name.is_empty() {
            entity.name = node.name.clone().unwrap_or_default();
        }
        entity.position = own.transform.translation.as_vec3();
        entity.origin = Some(entity.position);
        entity.yaw = transform::yaw(&own.transform);

        let class = entity.class.as_str();
        if classes::is_own_volume(class) || class.starts_with("trigger_") {
            (own.owner, own.material) = (Some(self.entities.len()), Some(Material::Solid));
        } else if class.starts_with("func_") && classes::own_counterpart(class).is_none() {
            // It may turn out to be something that breaks or moves.
            own.owner = Some(self.entities.len());
        } else if classes::is_point(class) {
            // Its mesh only shows the author what stands there.
            own.material = None;
        }
        if let Some(ours) = classes::own_counterpart(class) {
            entity.warn(&format!("works only in a .map file; use `{ours}`"));
        }
        self.facts.count_entity(class);
        self.entities.push(entity);
        Ok(())
    }

    fn add_mesh(&mut self, node: &Node, index: usize, label: &str, own: Inherited) -> Result<()> {
        let mesh = Mesh::read(self.source, index, &mut self.budget)?;
        let triangles = mesh.triangle_count();
        let usable = self.usable(mesh, node, label, own);
        for (nth, instance) in transform::of_instances(self.source, node)?.enumerate() {
            // Reading paid for the first.
            if nth > 0 {
                self.budget.spend(triangles)?;
            }
            self.facts.triangles += triangles;
            let Some((mesh, convex, material)) = &usable else { continue };
            let shape = mesh.place(own.transform * instance?, self.frame, *convex, *material)?;
            own.owner.map_or(&mut self.shapes, |owner| &mut self.entities[owner].shapes).push(shape);
            self.shape_count += 1;
            if self.shape_count > MAX_SHAPES {
                return Err(too_many(MAX_SHAPES, "placed meshes"));
            }
        }
        Ok(())
    }

    /// The mesh to place, whether it is convex, and its material.
    fn usable(&self, mesh: Mesh, node: &Node, label: &str, own: Inherited) -> Option<(Mesh, bool, Material)> {
        let material = own.material.filter(|_| mesh.triangle_count() > 0)?;
        if node.skin.is_some() {
            self.report.note(None, format!("{label} is skinned, so its mesh is not part of the level"));
            return None;
        }
        let is_area = own.owner.is_some_and(|owner| self.entities[owner].class == "denizen_area");
        let needs_inside = is_area || !material.stops_bodies();
        // Fixed solids stay hollow, because authors build rooms inside closed meshes.
        let convex = (needs_inside || own.owner.is_some()) && mesh.is_convex();
        if convex || !needs_inside {
            return Some((mesh, convex, material));
        }
        let boxed = mesh.boxed();
        let outcome =
            if boxed.is_some() { "the box round it is used" } else { "it is flat, and is left out" };
        self.report.warn(None, format!("{label} needs a closed convex mesh; {outcome}"));
        boxed.map(|mesh| (mesh, true, material))
    }
}

fn roots(document: &Document, report: &Report) -> Result<Vec<usize>> {
    if document.scenes.is_empty() {
        let mut is_root = vec![true; document.nodes.len()];
        for &child in document.nodes.iter().flat_map(|node| &node.children) {
            item(&document.nodes, child, "node")?;
            is_root[child] = false;
        }
        return Ok((0..is_root.len()).filter(|&index| is_root[index]).collect());
    }
    let index = document.scene.unwrap_or(0);
    if document.scenes.len() > 1 {
        report
            .note(None, format!("the file has {} scenes; only scene {index} is read", document.scenes.len()));
    }
    Ok(item(&document.scenes, index, "scene")?.nodes.clone())
}
