//! The places that an NPC can go to.

use denizen_nav::crowd::Travel;
use glam::Vec3;

use super::Me;
use crate::movement::{Medium, Navigator, is_hidden};
use crate::roster::Located;

impl<'a> Me<'a> {
    /// Whether no part of it shows to someone, where it believes them to be.
    pub(crate) fn is_hidden_from(&self, target: Located) -> bool {
        let eye_height = target.id.and_then(|id| self.other(id)).unwrap_or(self.body()).eye_height();
        let size = [self.body().radius(), self.body().height()];
        let eye = target.position + Vec3::Y * eye_height;
        is_hidden(self.world.space, &mut Default::default(), eye, self.agent().position(), size)
    }

    /// Its navigator, for its size as that is now, and for the air or the water if it does not walk.
    pub(crate) fn navigator_for_places(&self) -> Navigator<'a> {
        let (body, eye_height) = (self.agent().body(), self.body().eye_height());
        let afloat = match body.travel {
            Travel::Fly => Some(Medium::Air),
            Travel::Swim => Some(Medium::Water),
            Travel::Walk | Travel::Fixed => None,
        };
        Navigator { size: [body.radius, body.height], eye_height, afloat, ..self.navigator() }
    }
}
