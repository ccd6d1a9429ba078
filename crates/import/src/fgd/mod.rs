//! Entity definitions for level editors. They offer only what the loader reads.

mod class;
mod goals;
mod kinds;
mod logic;
mod own;
mod ports;
mod text;

use std::sync::LazyLock;

use denizen_core::Problem;
use denizen_core::internal::{Frame, Hull, KindOutline, LevelData, QUAKE};

use crate::Game;
use crate::entity::Bestiary;

/// A level editor. Each reads its own dialect of FGD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Editor {
    /// Source's Hammer, with inputs and outputs. `srctools` reads this too.
    #[default]
    Hammer,
    /// J.A.C.K. Outputs are keys.
    Jack,
    /// TrenchBroom. Outputs are keys, and there is a game configuration.
    TrenchBroom,
}

/// A project's entity definitions, for one [`Editor`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fgd {
    /// The definitions, in ASCII.
    pub text: String,
    /// For TrenchBroom, `GameConfig.cfg`. It expects the definitions beside it, as `denizen.fgd`.
    pub game_config: Option<String>,
    /// What was left out, and why.
    pub problems: Vec<Problem>,
}

/// One of a project's kinds.
pub struct Offer<'a> {
    pub kind: KindOutline<'a>,
    pub is_stock: bool,
    /// From the project's folder, with `/` between the parts.
    pub model: Option<String>,
}

/// The sort of map that the definitions are for.
#[derive(Clone, Copy)]
struct Audience {
    editor: Editor,
    game: Game,
    frame: Frame,
}

impl Audience {
    fn new(level: &LevelData, editor: Editor) -> Self {
        // A level made of meshes says nothing of a map's scale.
        let is_map = level.frame.to_world([0.0, 0.0, 1.0])[1] > 0.0;
        let frame = if is_map { level.frame } else { QUAKE };
        let game = match editor {
            Editor::Hammer => Game::Source,
            _ if level.usual_body == Bestiary::quake(frame.metres_per_unit()).usual_body() => Game::Quake,
            _ => Game::GoldSrc,
        };
        Self { editor, game, frame }
    }

    /// In whole units, round an origin that is `raised` above the feet.
    fn bounds(self, hull: Hull, raised: i32) -> [[i32; 3]; 2] {
        let [half, height] = [hull.radius, hull.height]
            .map(|length| (length / self.frame.metres_per_unit()).round().clamp(1.0, 1e6) as i32);
        [[-half, -half, -raised], [half, half, height - raised]]
    }
}

/// The keys that editors offer on a `denizen_*` class. `None` for a spawn, whose keys depend on its kind.
pub(crate) fn keys_of_own_class(name: &str) -> Option<&'static [String]> {
    static OWN: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
        let classes = own::classes(Audience { editor: Editor::Hammer, game: Game::Source, frame: QUAKE });
        let ours = classes.into_iter().filter(|class| class.name.starts_with("denizen_"));
        ours.map(|class| (class.name, class.keys.into_iter().map(|key| key.name).collect())).collect()
    });
    OWN.iter().find(|(class, _)| class == name).map(|(_, keys)| &keys[..])
}

pub fn write(level: &LevelData, offers: &[Offer<'_>], editor: Editor) -> Fgd {
    let (audience, mut problems) = (Audience::new(level, editor), Vec::new());
    let mut classes = own::classes(audience);
    classes.extend(logic::classes(audience));
    for class in &mut classes {
        ports::add(class);
    }
    classes.extend(kinds::classes(offers, audience, &mut problems));
    let game_config = (editor == Editor::TrenchBroom).then(|| include_str!("GameConfig.cfg").to_owned());
    Fgd { text: text::write(&classes, audience), game_config, problems }
}
