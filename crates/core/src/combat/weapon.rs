//! What a kind hurts others with.

use std::sync::Arc;

use glam::Vec3;

use crate::error::Result;
use crate::value::{builder_methods, finite, within};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Delivery {
    Melee { reach: f32 },
    Hitscan { range: f32 },
    Projectile { speed: f32 },
    Grenade { fuse: f32 },
    Blast,
    Blade { ends: [String; 2] },
}

/// One way of doing harm. An animation event of its name uses it, and so does [`Me::attack`](crate::Me::attack).
///
/// ```
/// use denizen::{Attack, Clip, Kind, Weapon};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// let spitter = Kind::new("spitter")
///     .extends("monster")
///     .weapon("spit", Weapon::projectile(20.0).damage(8.0))
///     .clip(Clip::new("range_attack1", 1.0).event(0.4, "spit"))
///     .attack("range1", Attack::new().from(3.0).to(15.0).cooldown(2.0));
/// # denizen::Project::builder(level).kind(spitter).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub(crate) delivery: Delivery,
    pub(crate) damage: [f32; 3],
    pub(crate) damage_type: Option<Arc<str>>,
    pub(crate) is_continuous: bool,
    pub(crate) push: [f32; 3],
    pub(crate) punch: [f32; 2],
    pub(crate) radius: f32,
    pub(crate) offset: Option<[f32; 3]>,
    pub(crate) muzzle: Option<Arc<str>>,
    pub(crate) spread: f32,
    pub(crate) pellets: u32,
    pub(crate) water_speed: Option<f32>,
    pub(crate) lifetime: f32,
    pub(crate) sticks: bool,
    pub(crate) friendly_fire: bool,
    pub(crate) noise: f32,
    pub(crate) ammo: Option<Arc<str>>,
    pub(crate) model: Option<Arc<str>>,
    pub(crate) sound: Option<Arc<str>>,
    pub(crate) hit_sound: Option<Arc<str>>,
    pub(crate) miss_sound: Option<Arc<str>>,
    pub(crate) effect: Option<Arc<str>>,
    pub(crate) decal: Option<Arc<str>>,
    pub(crate) on_touch: Option<Arc<str>>,
}

fn text(value: &str) -> Option<Arc<str>> {
    Some(value.into())
}

impl Weapon {
    fn new(delivery: Delivery, damage_type: &str, noise: f32) -> Self {
        Self {
            delivery,
            damage: [10.0; 3],
            damage_type: text(damage_type).filter(|name| !name.is_empty()),
            is_continuous: false,
            push: [0.0; 3],
            punch: [0.0; 2],
            radius: 0.0,
            offset: None,
            spread: 0.0,
            pellets: 1,
            water_speed: None,
            lifetime: 10.0,
            sticks: false,
            friendly_fire: false,
            noise,
            muzzle: None,
            ammo: None,
            model: None,
            sound: None,
            hit_sound: None,
            miss_sound: None,
            effect: None,
            decal: None,
            on_touch: None,
        }
    }

    /// Hurts its enemy, if they are ahead and within reach. Otherwise it hurts the first foe in its sweep, unless
    /// its user goes by threat.
    pub fn melee(reach: f32) -> Self {
        Self::new(Delivery::Melee { reach }, "slash", 0.0)
    }

    /// Cuts whatever the line between two attachment points touches, once in each swing. See [`Attack::blade`].
    pub fn blade(base: &str, tip: &str) -> Self {
        Self::new(Delivery::Blade { ends: [base, tip].map(str::to_owned) }, "slash", 0.0)
    }

    /// Hits at once along a line to the enemy's chest.
    pub fn hitscan(range: f32) -> Self {
        Self::new(Delivery::Hitscan { range }, "bullet", 9.75)
    }

    /// Flies straight towards the enemy's eyes, at this many metres per second.
    pub fn projectile(speed: f32) -> Self {
        Self::new(Delivery::Projectile { speed }, "", 0.0)
    }

    /// Is lobbed at the enemy's feet, bounces, warns of danger, and bursts after `fuse` seconds.
    pub fn grenade(fuse: f32, radius: f32) -> Self {
        Self { radius, ..Self::new(Delivery::Grenade { fuse }, "blast", 0.0) }
    }

    /// Hurts everyone else in the open round the NPC, less with distance.
    pub fn blast(radius: f32) -> Self {
        Self { radius, ..Self::new(Delivery::Blast, "blast", 0.0) }
    }

    /// The health that it takes: 10 by default.
    #[must_use]
    pub fn damage(self, damage: f32) -> Self {
        self.damage_by_difficulty([damage; 3])
    }

    builder_methods! {
        /// The health that it takes when the world is easy, normal and hard.
        damage_by_difficulty(damage: [f32; 3]) { damage = damage }
        /// Makes a blade's damage a rate, for each second that it touches.
        per_second() { is_continuous = true }
        /// Its type of damage, which kinds can resist.
        damage_type(value: &str) { damage_type = text(value) }
        /// The velocity that it gives its victim: forwards, up and right, as the blow goes.
        push(value: [f32; 3]) { push = value }
        /// The degrees of pitch and yaw by which it jolts a player's view.
        punch(value: [f32; 2]) { punch = value }
        /// Makes a projectile burst, and hurt everyone within this distance.
        radius(value: f32) { radius = value }
        /// Where a shot starts: forwards, up and right from the feet. The eyes by default.
        offset(value: [f32; 3]) { offset = Some(value) }
        /// The attachment point that a shot starts from, in place of the offset.
        muzzle(value: &str) { muzzle = text(value) }
        /// The most degrees by which a shot strays on each axis.
        spread(value: f32) { spread = value }
        /// How many shots go at once.
        pellets(value: u32) { pellets = value }
        /// A projectile's speed while it is under water.
        water_speed(value: f32) { water_speed = Some(value) }
        /// The seconds for which a projectile lasts: 10 by default.
        lifetime(value: f32) { lifetime = value }
        /// Whether a projectile stays in the wall that it hits.
        sticks(value: bool) { sticks = value }
        /// Whether a stray shot or a burst hurts its user's friends, and its user. Squad mates are always spared.
        friendly_fire(value: bool) { friendly_fire = value }
        /// How far NPCs hear it as combat: 9.75 m for a hitscan, and otherwise 0.
        noise(value: f32) { noise = value }
        /// The variable that counts its rounds. It never fires at 0, and a `reload` event refills it.
        ammo(value: &str) { ammo = text(value) }
        /// What the host shows for a projectile.
        model(value: &str) { model = text(value) }
        /// The sound of using it.
        sound(value: &str) { sound = text(value) }
        /// The sound of its hitting someone.
        hit_sound(value: &str) { hit_sound = text(value) }
        /// The sound of its hitting a wall, or of a melee blow's hitting nobody.
        miss_sound(value: &str) { miss_sound = text(value) }
        /// The effect where it hits a wall or bursts.
        effect(value: &str) { effect = text(value) }
        /// The mark that it leaves on a wall.
        decal(value: &str) { decal = text(value) }
        /// The handler that is called when it touches anything, with `position`, and `target` unless that is a wall.
        on_touch(value: &str) { on_touch = text(value) }
    }

    pub(super) fn check(&self, name: &str) -> Result<()> {
        let what = |field: &str| format!("the {field} of the weapon `{name}`");
        let (field, size) = match self.delivery {
            Delivery::Melee { reach } => ("reach in metres", reach),
            Delivery::Hitscan { range } => ("range in metres", range),
            Delivery::Projectile { speed } => ("speed in metres a second", speed),
            Delivery::Grenade { fuse } => ("fuse", fuse),
            Delivery::Blast | Delivery::Blade { .. } => ("", 1.0),
        };
        let ranges = [
            (field, size, 0.01, 2000.0),
            ("radius in metres", self.radius, 0.0, 500.0),
            ("spread", self.spread, 0.0, 45.0),
            ("pellets", self.pellets as f32, 1.0, 64.0),
            ("speed in water, in metres a second,", self.water_speed.unwrap_or(1.0), 0.01, 2000.0),
            ("lifetime", self.lifetime, 0.01, 3600.0),
            ("noise in metres", self.noise, 0.0, 1000.0),
            ("push in metres a second", Vec3::from(self.push).length(), 0.0, 500.0),
            ("offset in metres", Vec3::from(self.offset.unwrap_or_default()).length(), 0.0, 100.0),
        ];
        let damages = self.damage.map(|damage| ("damage", damage, 0.0, 1e9));
        self.punch.iter().try_for_each(|&angle| finite(&what("punch"), angle).map(drop))?;
        ranges
            .into_iter()
            .chain(damages)
            .try_for_each(|(field, value, least, most)| within(&what(field), value, least, most).map(drop))
    }
}
