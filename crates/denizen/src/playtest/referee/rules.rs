//! The rules of a fight. Each says what has been wrong, once it has been so for long enough to notice.

use denizen_core::internal::peek::Peek;
use denizen_core::{Locomotion, PathOptions, PathStatus, Someone};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::record::{Record, lasts};
use super::{Fault, Moment};
use crate::console::names::called;

/// Seconds after a blow for which its victim is under fire.
const UNDER_FIRE: f64 = 2.5;

impl Moment<'_> {
    pub fn is_free(&self) -> bool {
        Peek(self.world).is_free(self.npc)
    }

    fn can_move(&self) -> bool {
        let means = Peek(self.world).means(self.npc);
        means.locomotion != Locomotion::Fixed && means.speed > 0.05
    }

    fn is_armed(&self, record: &Record) -> bool {
        Peek(self.world).means(self.npc).is_armed || record.has_hurt_anyone
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.world.has_clear_line(from.into(), to.into()).unwrap_or(false)
    }

    fn enemy(&self, record: &Record) -> Option<Someone<'_>> {
        self.world.someone(record.enemy?).ok().filter(Someone::is_alive)
    }

    pub fn is_in_water(&self, point: Vec3) -> bool {
        Peek(self.world).space().site().is_in_water(point)
    }

    /// How far it has to go to someone, if it can get there at all.
    fn way_to(&self, other: Someone<'_>) -> Option<f32> {
        let (peek, [here, there]) =
            (Peek(self.world), [self.npc.position(), other.position()].map(Vec3::from));
        let is_wet = |share: f32| self.is_in_water(there + Vec3::Y * other.height() * share);
        let is_open = || self.world.trace(self.npc.eyes(), other.eyes()).is_ok_and(|hit| hit.is_none());
        match peek.means(self.npc).locomotion {
            Locomotion::Fly => (!is_wet(0.9) && is_open()).then(|| here.distance(there)),
            Locomotion::Swim => (is_wet(0.5) && is_open()).then(|| here.distance(there)),
            _ => {
                let navigator = peek.navigator_of(self.npc).with(&PathOptions::new().partial(false)).ok()?;
                let path = navigator.path(here.into(), there.into()).ok()?;
                let short = Vec3::from(path.points.last()?.position) - there;
                let gets_there =
                    short.xz().length() < self.npc.radius() + other.radius() && short.y.abs() < 0.6;
                (path.status == PathStatus::Complete && gets_there).then_some(path.length)
            }
        }
    }
}

pub fn idle_under_fire(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    if !moment.is_free() || !moment.can_move() || moment.npc.casting().is_some() {
        record.unanswered = (moment.now, 0);
    }
    let (since, blows) = record.unanswered;
    let holds = blows >= 3 && moment.now - since >= 4.0 && moment.now - record.hurt_at <= UNDER_FIRE;
    holds.then(|| Fault::since(since, format!("it was hurt {blows} times, and neither moved nor attacked")))
}

pub fn never_closes(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let (now, speed) = (moment.now, Peek(moment.world).means(moment.npc).speed);
    let enemy = moment.enemy(record)?;
    if moment.is_clear(moment.npc.eyes().into(), enemy.eyes().into()) {
        record.line_open_at = now;
    }
    // While others are at its enemy it may be waiting its turn, and if that is idle it shows under fire.
    let is_excused = now - record.attacked_at < 1.0
        || now - record.line_open_at > 2.0
        || record.enemy_speed > speed * 0.9
        || moment.beset.get(&enemy.id()).is_some_and(|time| now - time < 3.0)
        || !(moment.is_free() && moment.can_move() && moment.is_armed(record))
        // A follower's place is by its leader.
        || moment.npc.leader().is_some_and(|leader| moment.world.someone(leader).is_ok_and(|leader| leader.is_player()))
        // One that fights by script alone need not care whom it is said to hate.
        || (enemy.kind().is_some() && !Peek(moment.world).means(moment.npc).is_armed);
    let (shortest, since, measured) = &mut record.closing;
    if is_excused {
        (*shortest, *since) = (f32::INFINITY, now);
    } else if now - *measured >= 1.0 {
        *measured = now;
        match moment.way_to(enemy) {
            Some(way) if way > *shortest - 0.5 => {}
            way => (*shortest, *since) = (way.unwrap_or(f32::INFINITY), now),
        }
    }
    (now - *since >= 8.0).then(|| {
        let pace = record.enemy_speed;
        let reason = format!(
            "it made no attack on {}, and got no nearer than {shortest:.1} m, though it goes at {speed:.1} m/s and they at {pace:.1}",
            called(moment.world, enemy.id())
        );
        Fault::since(*since, reason)
    })
}

pub fn cannot_land(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let misses = record.misses;
    let reason = match misses {
        _ if moment.now - record.attacked_at > 3.0 || moment.enemy(record).is_none() => return None,
        // The last of them may yet land.
        _ if misses.swings > 5 => format!("{} swings in a row hurt nobody", misses.swings - 1),
        _ if misses.blocked >= 5 => {
            format!("{} attacks in a row put shots into something short of its enemy", misses.blocked)
        }
        _ if misses.others > 15 => format!("{} attacks in a row hurt nobody", misses.others - 1),
        _ => return None,
    };
    Some(Fault::since(misses.since, reason))
}

pub fn blind(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let (peek, npc) = (Peek(moment.world), moment.npc);
    let (eyes, (sine, cosine)) = (Vec3::from(npc.eyes()), libm::sincosf(npc.yaw().to_radians()));
    let ignored = |player: Someone<'_>| {
        let lookout = peek.lookout(npc, player).filter(|_| player.is_alive())?;
        let (head, feet) = (Vec3::from(player.eyes()), Vec3::from(player.position()));
        let ahead = (head - eyes).xz().normalize_or_zero().dot(Vec2::new(cosine, -sine));
        // A line that only grazes an edge is no plain view.
        let is_plain = |part: Vec3| {
            moment.is_in_water(part) == moment.is_in_water(eyes)
                && [-0.1, 0.1].into_iter().all(|up| moment.is_clear(eyes, part + Vec3::Y * up))
        };
        let is_in_view = head.distance(eyes) < lookout.range * 0.98
            && ahead > lookout.cosine + 0.02
            && [head, feet.midpoint(head)].into_iter().any(is_plain);
        is_in_view.then_some((head.distance(eyes), lookout.delay))
    };
    let players = peek.players().filter(|_| record.enemy.is_none() && moment.is_free());
    let seen = players.filter_map(|player| ignored(moment.world.someone(player).ok()?)).next();
    let (distance, delay) = seen.unwrap_or_default();
    let since = lasts(&mut record.blind_since, seen.is_some(), 2.0 + f64::from(delay), moment.now)?;
    Some(Fault::since(since, format!("a player was in plain view {distance:.1} m off, and it took no enemy")))
}

pub fn dithering(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let measures = [
        (&record.enemy_changes, 5, 4.0, "changed its enemy"),
        (&record.state_changes, 8, 4.0, "changed its state"),
        (&record.schedule_changes, 12, 3.0, "changed its schedule"),
        (&record.reversals, 6, 4.0, "turned back"),
    ];
    measures.into_iter().find_map(|(changes, count, seconds, what)| {
        let since = changes.began(count, seconds, moment.now)?;
        Some(Fault::since(since, format!("it {what} {count} times within {seconds} s")))
    })
}

pub fn false_cover(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let npc = moment.npc;
    let enemy = moment.enemy(record);
    // An enemy who has moved may have come round it fairly.
    record.hides_from.take_if(|then| enemy.is_some_and(|enemy| then.distance(enemy.position().into()) > 0.3));
    let shown = record.hides_from.and(enemy).and_then(|enemy| {
        let (eye, feet) = (Vec3::from(enemy.eyes()), Vec3::from(npc.position()));
        let is_on_its_way = npc.goal().is_some() || Vec3::from(npc.velocity()).length() > 0.3;
        if is_on_its_way {
            return None;
        }
        let side = (feet - eye).cross(Vec3::Y).normalize_or_zero() * npc.radius() * 0.85;
        let [head, chest] = [0.9, 0.7].map(|share| feet + Vec3::Y * npc.height() * share);
        let parts =
            [("head", head), ("chest", chest), ("shoulder", chest + side), ("shoulder", chest - side)];
        parts.into_iter().find(|(_, part)| moment.is_clear(eye, *part)).map(|(name, _)| name)
    });
    let since = lasts(&mut record.exposed_since, shown.is_some(), 0.9, moment.now)?;
    Some(Fault::since(since, format!("it took cover with its {} in its enemy's view", shown?)))
}

pub fn safe_spot(record: &mut Record, moment: &Moment<'_>) -> Option<Fault> {
    let is_armed = moment.is_armed(record);
    let sniping = record.sniping.as_mut().filter(|_| moment.now - record.hurt_at <= UNDER_FIRE)?;
    let gap = record.position.distance(sniping.from);
    let is_answered = moment.hurt.get(&sniping.player).is_some_and(|&time| time > sniping.since);
    if is_answered || gap < sniping.gap - 1.0 || !moment.is_free() || !is_armed {
        (sniping.since, sniping.blows, sniping.gap) = (moment.now, 0, gap.min(sniping.gap));
    }
    (sniping.blows >= 8 && moment.now - sniping.since >= 12.0).then(|| Fault {
        since: sniping.since,
        position: Some(sniping.from),
        reason: format!(
            "from here a player hurt it {} times, from {gap:.0} m, and was not hurt",
            sniping.blows
        ),
    })
}
