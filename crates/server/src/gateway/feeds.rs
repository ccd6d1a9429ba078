//! Each player's feed: what has changed in their view since this connection was last told.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use denizen::Frame;
use serde::Serialize;

use crate::ids::Gid;
use crate::zone::{Figure, Look, Sight};

/// A feed that no zone has sent for this long is forgotten, and would begin again whole.
const MEMORY: Duration = Duration::from_secs(30);

/// Lengths are in hundredths of a metre or finer, and yaws in whole degrees.
#[derive(Clone)]
struct Told {
    id: Gid,
    position: [f32; 3],
    yaw: i16,
    health: f32,
    look: Arc<Look>,
}

struct Feed {
    hop: u32,
    updated: Instant,
    /// In order of id.
    figures: Vec<Told>,
}

#[derive(Default)]
pub struct Feeds {
    by_player: BTreeMap<Gid, Feed>,
    swept: Option<Instant>,
}

#[derive(Serialize)]
struct Message<'a> {
    r#type: &'static str,
    feeds: Vec<Update<'a>>,
}

#[derive(Serialize)]
struct Update<'a> {
    player: Gid,
    tick: u64,
    whole: bool,
    figures: Vec<Change<'a>>,
    left: Vec<Gid>,
}

#[derive(Serialize)]
struct Change<'a> {
    id: Gid,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<f32>,
    #[serde(flatten)]
    look: Option<ShownLook<'a>>,
}

#[derive(Serialize)]
struct ShownLook<'a> {
    kind: Option<&'a str>,
    name: Option<&'a str>,
    key: u64,
    faction: &'a str,
    state: Option<&'a str>,
    clip: Option<&'a str>,
    full_health: f32,
    radius: f32,
    height: f32,
}

fn rounded(length: f32, frame: Frame) -> f32 {
    let steps = if frame.metres_per_unit() < 0.1 { 10.0 } else { 100.0 };
    (length * steps).round() / steps + 0.0
}

impl Told {
    fn of(figure: &Figure, frame: Frame) -> Self {
        let position = frame.to_editor(figure.position).map(|length| rounded(length, frame));
        Self {
            id: figure.id,
            position,
            yaw: figure.yaw.round() as i16,
            health: figure.health,
            look: figure.look.clone(),
        }
    }

    fn since(&self, old: Option<&Self>, frame: Frame) -> Option<Change<'_>> {
        let (look, length) = (&*self.look, |metres: f32| rounded(metres / frame.metres_per_unit(), frame));
        let is_alike = |old: &Self| Arc::ptr_eq(&old.look, &self.look) || old.look == self.look;
        let change = Change {
            id: self.id,
            position: old.is_none_or(|old| old.position != self.position).then_some(self.position),
            yaw: old.is_none_or(|old| old.yaw != self.yaw).then_some(self.yaw),
            health: old.is_none_or(|old| old.health != self.health).then_some(self.health),
            look: (!old.is_some_and(is_alike)).then(|| ShownLook {
                kind: look.kind.as_deref(),
                name: look.name.as_deref(),
                key: look.key,
                faction: &look.faction,
                state: look.state.as_deref(),
                clip: look.clip.as_deref(),
                full_health: look.full_health,
                radius: length(look.radius),
                height: length(look.height),
            }),
        };
        (change.position.is_some()
            || change.yaw.is_some()
            || change.health.is_some()
            || change.look.is_some())
        .then_some(change)
    }
}

impl Feeds {
    /// The message, if anything has changed.
    pub fn update(&mut self, sight: &Sight, frame: Frame) -> Option<String> {
        let now = Instant::now();
        if self.swept.is_none_or(|swept| now - swept > MEMORY) {
            self.by_player.retain(|_, feed| now - feed.updated < MEMORY);
            self.swept = Some(now);
        }
        let (all, mut feeds): (Vec<Told>, _) =
            (sight.figures.iter().map(|figure| Told::of(figure, frame)).collect(), Vec::new());
        for &(player, hop, ref indices) in &sight.views {
            let old = self.by_player.get(&player);
            // The zone that they have left may be heard from after the one that they have entered.
            if old.is_some_and(|old| old.hop > hop) {
                continue;
            }
            let mut update = Update {
                player,
                tick: sight.tick,
                whole: old.is_none(),
                figures: Vec::new(),
                left: Vec::new(),
            };
            let seen = || indices.iter().filter_map(|&index| all.get(index as usize));
            let mut earlier = old.into_iter().flat_map(|old| &old.figures).peekable();
            for told in seen() {
                while let Some(gone) = earlier.next_if(|old| old.id < told.id) {
                    update.left.push(gone.id);
                }
                update.figures.extend(told.since(earlier.next_if(|old| old.id == told.id), frame));
            }
            update.left.extend(earlier.map(|old| old.id));
            self.by_player.insert(player, Feed { hop, updated: now, figures: seen().cloned().collect() });
            if update.whole || !update.figures.is_empty() || !update.left.is_empty() {
                feeds.push(update);
            }
        }
        if feeds.is_empty() {
            return None;
        }
        serde_json::to_string(&Message { r#type: "feeds", feeds }).ok()
    }
}
