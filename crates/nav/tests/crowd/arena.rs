//! A crowd on a floor with some walls.

use std::sync::Arc;

use denizen_nav::bake::{Scenery, bake};
use denizen_nav::crowd::{Agent, Body, Crowd, Goal, Status, Travel};
use denizen_nav::mesh::BodySize;
use denizen_nav::path::Limits;
use denizen_nav::space::{Site, Space};
use denizen_nav::{Material, Shape, Workers};
use glam::Vec3;

pub const TICK: f32 = 1.0 / 30.0;

pub struct Arena {
    pub crowd: Crowd,
    pub space: Space,
    pub body: Body,
    pub workers: Workers,
}

/// A wall across the arena at x = 0, with a doorway `width` wide and `depth` deep.
pub fn doorway(width: f32, depth: f32) -> Vec<[f32; 4]> {
    vec![[-depth / 2.0, -25.0, depth / 2.0, -width / 2.0], [-depth / 2.0, width / 2.0, depth / 2.0, 25.0]]
}

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

impl Arena {
    /// Each wall is its least x and z, then its greatest.
    pub fn new(walls: &[[f32; 4]], radius: f32, acceleration: f32) -> Self {
        let mut shapes = vec![Shape::block([-25.0, -1.0, -25.0], [25.0, 0.0, 25.0], Material::Solid)];
        shapes
            .extend(walls.iter().map(|w| Shape::block([w[0], 0.0, w[1]], [w[2], 3.0, w[3]], Material::Sky)));
        let (site, workers) = (Arc::new(Site::new(&shapes, None, &[], Vec::new())), Workers::new(1));
        let scenery = Scenery { shapes: &shapes, collision: &site.collision, areas: &[], seeds: &[] };
        let plan = bake(scenery, BodySize::new(radius, 1.8, 0.45), &workers, &|_, _| ()).unwrap();
        let mut space = Space::new(site.clone());
        space.add_mesh(site.fit(plan, &workers).unwrap().0).unwrap();
        let body =
            Body { radius, height: 1.8, acceleration, travel: Travel::Walk, host_driven: false, mesh: 0 };
        Self { crowd: Crowd::default(), space, body, workers }
    }

    pub fn place(&mut self, position: Vec3, travel: Travel) -> usize {
        let slot = self.crowd.agents().len();
        self.crowd.insert(slot, Body { travel, ..self.body }, position, &self.space);
        slot
    }

    pub fn send(&mut self, from: Vec3, point: Vec3, within: f32) -> usize {
        let slot = self.place(from, Travel::Walk);
        self.crowd.go(slot, Goal { point, within, speed: 3.5 }, Limits::default());
        slot
    }

    pub fn step(&mut self) {
        self.crowd.plan(&self.space, &self.workers, 50_000, TICK);
        self.crowd.advance(&mut self.space, &self.workers, TICK);
    }

    /// Runs until nobody is on the move. Returns the seconds taken and the least gap seen, in diameters.
    pub fn settle(&mut self, limit: f32) -> (f32, f32) {
        let (mut seconds, mut least) = (0.0, f32::INFINITY);
        let busy = |agent: &Agent| matches!(agent.status(), Status::Planning | Status::Moving);
        while seconds < limit && self.crowd.agents().iter().any(busy) {
            self.step();
            seconds += TICK;
            least = least.min(self.gaps().fold(f32::INFINITY, f32::min));
        }
        (seconds, least)
    }

    /// Between every two bodies, in diameters.
    pub fn gaps(&self) -> impl Iterator<Item = f32> + '_ {
        let agents = self.crowd.agents();
        let pairs =
            agents.iter().enumerate().flat_map(move |(index, a)| agents[..index].iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| a.position().distance(b.position()) / (self.body.radius * 2.0))
    }

    pub fn count(&self, status: Status) -> usize {
        self.crowd.agents().iter().filter(|agent| agent.status() == status).count()
    }
}
