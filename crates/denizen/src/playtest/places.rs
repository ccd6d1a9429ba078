//! Finds the places that a bot wants: cover, perches, doorways and room to run.

use denizen_core::internal::peek::Peek;
use denizen_core::{
    FixtureState, Navigator, Npc, PathOptions, PathStatus, PositionSearch, PositionTest, Result, Seed,
    Someone, World,
};
use glam::{Vec3, Vec3Swizzles};

use super::tactic::pick;

/// How many random points are tried for a doorway or a perch.
const TRIES: usize = 300;

pub struct Places<'a> {
    pub world: &'a World,
    pub player: Someone<'a>,
    pub npc: Npc<'a>,
    pub seed: Seed,
}

impl Places<'_> {
    fn navigator(&self) -> Navigator<'_> {
        self.world.navigator()
    }

    fn best(&self, from: [f32; 3], search: PositionSearch) -> Result<Option<Vec3>> {
        let search = search.require(PositionTest::Reachable);
        Ok(self.navigator().best_position(from, &search)?.map(Vec3::from))
    }

    fn can_shoot_from(&self, feet: Vec3) -> bool {
        let eyes = feet + Vec3::from(self.player.eyes()) - Vec3::from(self.player.position());
        self.world.trace(eyes.into(), self.npc.eyes()).is_ok_and(|wall| wall.is_none())
    }

    fn around(&self, centre: [f32; 3], distance: f32) -> Result<Vec<Vec3>> {
        let centre = self.navigator().nearest_point(centre)?.unwrap_or(centre);
        let navigator = Peek(self.world).player_navigator()?;
        Ok(navigator.random_points(centre, distance, self.seed)?.take(TRIES).map(Vec3::from).collect())
    }

    /// A place with a shot at the NPC, as near to this far from it as there is.
    pub fn facing(&self, distance: f32) -> Result<Option<Vec3>> {
        let there = Vec3::from(self.npc.position());
        let is_free = |point: &Vec3| {
            let room = self.player.radius() + 0.5;
            self.world.npcs().all(|npc| point.distance(npc.position().into()) > npc.radius() + room)
        };
        let mut points = self.around(self.npc.position(), distance * 1.5)?;
        // To the nearest few metres, so that the seed has a say.
        points.sort_by_key(|point| ((point.distance(there) - distance).abs() / 3.0) as u32);
        Ok(points.into_iter().find(|point| self.can_shoot_from(*point) && is_free(point)))
    }

    pub fn away(&self) -> Result<Option<Vec3>> {
        let (here, there) = (Vec3::from(self.player.position()), Vec3::from(self.npc.position()));
        let away = (here - there).normalize_or_zero();
        let merit =
            |point: &Vec3| point.distance(there) + (*point - here).normalize_or_zero().dot(away) * 8.0;
        let points = self
            .navigator()
            .random_points(here.into(), 25.0, self.seed)?
            .take(12)
            .map(Vec3::from)
            .collect::<Vec<_>>();
        Ok(points.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b))))
    }

    /// Somewhere to take a follower, which may be down a drop or over a gap.
    pub fn outing(&self) -> Result<Option<Vec3>> {
        let here = Vec3::from(self.player.position());
        Ok(self
            .around(here.into(), 45.0)?
            .into_iter()
            .take(4)
            .max_by_key(|point| point.distance(here).to_bits()))
    }

    /// A place to hide, and one beside it to shoot from.
    pub fn cover(&self) -> Result<Option<[Vec3; 2]>> {
        let near = |radius: f32| PositionSearch::within(radius).prefer(PositionTest::Reachable, 1.0);
        let hidden = near(14.0).require(PositionTest::HiddenFrom(self.npc.eyes()));
        let Some(hidden) = self.best(self.player.position(), hidden)? else { return Ok(None) };
        let open = self.best(hidden.into(), near(5.0).require(PositionTest::Sees(self.npc.eyes())))?;
        Ok(open.map(|open| [hidden, open]))
    }

    /// Somewhere that a player can get to and shoot from, and that the NPC may have no way to.
    pub fn perch(&self) -> Result<Option<Vec3>> {
        let (peek, there) = (Peek(self.world), Vec3::from(self.npc.position()));
        let decks = peek
            .gates()
            .filter(|&(fixture, _)| matches!(self.world.fixture(fixture), Ok(FixtureState::Platform { .. })));
        let decks =
            decks.filter_map(|(_, gate)| peek.space().deck(gate)).filter(|deck| deck.distance(there) < 20.0);
        let mut points: Vec<Vec3> = decks.filter(|&deck| self.can_shoot_from(deck)).collect();
        let walker = peek.navigator_of(self.npc).with(&PathOptions::new().partial(false))?;
        let floors = self.around(self.player.position(), 25.0)?;
        for point in floors.into_iter().filter(|point| point.distance(there) < 20.0) {
            let afloat = self.afloat_over(point);
            let is_cut_off = || {
                walker.path(there.into(), point.into()).is_ok_and(|path| {
                    let end = path.points.last().map(|end| Vec3::from(end.position));
                    path.status != PathStatus::Complete || end.is_some_and(|end| end.distance(point) > 1.0)
                })
            };
            let point = afloat.unwrap_or(point);
            if points.len() < 8 && self.can_shoot_from(point) && (afloat.is_some() || is_cut_off()) {
                points.push(point);
            }
        }
        Ok(pick(&points, self.seed))
    }

    /// Where one treads water, over a bed that is too deep to stand on.
    fn afloat_over(&self, bed: Vec3) -> Option<Vec3> {
        let chin = Vec3::Y * self.player.height() * 0.78;
        let depths = (0..200).map(|step| bed + Vec3::Y * 0.1 * step as f32);
        depths.take_while(|&feet| Peek(self.world).space().site().is_in_water(feet + chin)).last()
    }

    /// The middle of the nearest gap that one body fills.
    pub fn doorway(&self) -> Result<Option<Vec3>> {
        let widest = self.player.radius() * 5.5;
        let middle_of_gap = |point: Vec3| {
            let waist = point + Vec3::Y * self.player.height() * 0.5;
            let wall = |way: Vec3| {
                self.world.trace(waist.into(), (waist + way * widest).into()).ok()?.map(Vec3::from)
            };
            [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)].into_iter().find_map(|(across, along)| {
                let (left, right) = (wall(across)?, wall(-across)?);
                let is_gap = left.distance(right) < widest && wall(along).or(wall(-along)).is_none();
                is_gap.then(|| left.midpoint(right).with_y(point.y))
            })
        };
        let there = Vec3::from(self.npc.position());
        let gaps = self.around(self.player.position(), 16.0)?.into_iter().filter_map(middle_of_gap);
        Ok(gaps
            .filter(|gap| gap.distance(there) > 3.0)
            .min_by_key(|gap| gap.xz().distance(there.xz()).to_bits()))
    }
}
