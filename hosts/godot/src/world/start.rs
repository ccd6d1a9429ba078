//! Starting a world, reloading it, and taking in the nodes that belong to it.

use denizen::{Project, Seed};
use denizen_hosts_shared::Run;
use godot::classes::node::InternalMode;
use godot::classes::{Engine, EngineDebugger, Os};
use godot::prelude::*;

use super::{DenizenWorld, living};
use crate::convert::strings;
use crate::failure::{Code, Failure, Result, code_of, reported, warn_of};
use crate::nodes::scene::DenizenScene;
use crate::nodes::spot::DenizenSpot;
use crate::nodes::{MEMBERS, home_of};
use crate::project::files::{Resources, Watch};
use crate::{editor, project};

#[godot_api(secondary)]
impl DenizenWorld {
    /// Builds its project, bakes its navmeshes and takes in its nodes. It must be in the tree.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> Code {
        code_of(Self::try_start(this))
    }

    /// Reads its files, colliders and scene nodes again, and runs on. What matches by name continues.
    /// If that fails, the old version runs on.
    #[func(gd_self)]
    fn reload(this: Gd<Self>) -> Code {
        code_of(Self::try_reload(this))
    }

    /// What was skipped, guessed or stood in for when its project was built.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        reported(self.run()).map(|run| strings(run.project().problems())).unwrap_or_default()
    }

    /// The names of the kinds that can be spawned.
    #[func]
    fn get_kinds(&self) -> PackedStringArray {
        reported(self.run()).map(|run| strings(run.project().kinds())).unwrap_or_default()
    }
}

impl DenizenWorld {
    /// Only once, however many nodes ask, so that a mistake is reported once.
    pub(super) fn autostart(this: &Gd<Self>) {
        let is_due = !editor::is_editing()
            && this.bind().autostart
            && !this.bind().has_tried_to_start
            && this.is_inside_tree();
        if is_due {
            reported(Self::try_start(this.clone()).map_err(|failure| failure.of(this)));
        }
    }

    /// For a node that has entered the tree. A child is ready before its world, which then starts early, so that the
    /// child's `_ready` finds it running.
    pub fn welcome(mut this: Gd<Self>, node: &Gd<Node3D>) {
        if this.bind().is_running() {
            let nodes = std::slice::from_ref(node);
            this.bind_mut().admit(nodes);
            this.bind_mut().add_points(nodes);
        } else {
            Self::autostart(&this);
        }
    }

    fn try_start(mut this: Gd<Self>) -> Result<()> {
        if this.bind().is_running() {
            return Err(Failure::new(Code::ERR_ALREADY_IN_USE, "the world has already started"));
        }
        let nodes = Self::nodes(&this)?;
        this.bind_mut().has_tried_to_start = true;
        let project = Self::project(&this, &nodes)?;
        let mut node = this.bind_mut();
        let mut run = Run::new(project, Seed(node.random_seed.cast_unsigned()))?;
        node.add_pools(&mut run.world)?;
        node.run = Some(run);
        node.find_scenes(&nodes);
        node.admit(&nodes);
        node.survey_scenery();
        node.add_points(&nodes);
        drop(node);
        report_to_debugger(&this);
        Ok(())
    }

    pub(super) fn try_reload(mut this: Gd<Self>) -> Result<()> {
        this.bind().run()?;
        let nodes = Self::nodes(&this)?;
        let project = Self::project(&this, &nodes)?;
        let mut node = this.bind_mut();
        warn_of(&node.run_mut()?.reload(project)?);
        node.find_scenes(&nodes);
        node.restart_observers();
        node.survey_scenery();
        drop(node);
        this.emit_signal("reloaded", &[]);
        Ok(())
    }

    /// Those in the tree that belong to it, in the tree's order.
    pub(super) fn nodes(this: &Gd<Self>) -> Result<Vec<Gd<Node3D>>> {
        if !this.is_inside_tree() {
            return Err(Failure::new(Code::ERR_UNCONFIGURED, "the world is not in the tree"));
        }
        let members = this.get_tree().get_nodes_in_group(MEMBERS);
        let members = members.iter_shared().filter_map(|node| node.try_cast().ok());
        Ok(members.filter(|node| home_of(node).as_ref() == Some(this)).collect())
    }

    fn project(this: &Gd<Self>, nodes: &[Gd<Node3D>]) -> Result<Project> {
        let other = this.bind().share_project_with.as_ref().map(living).transpose()?;
        let Some(other) = other else {
            return this.clone().bind_mut().build(nodes);
        };
        Self::autostart(&other);
        let project = other.bind().run.as_ref().map(|run| run.project().clone());
        project.ok_or_else(|| {
            Failure::new(Code::ERR_UNCONFIGURED, "the world that it shares with has not started")
        })
    }

    fn build(&mut self, nodes: &[Gd<Node3D>]) -> Result<Project> {
        let resources = Resources::default();
        let level = project::level_of(self, &self.scenery.loose)?;
        let built = resources.lend(|| Ok(project::open(self, level, nodes)?.build()?));
        if self.hot_reload && Os::singleton().has_feature("editor") {
            self.watch = Some(Watch::new(resources, &self.project_path));
        }
        built.inspect(|project| warn_of(project.problems()))
    }

    /// One that failed to start tries again, so that mending the mistake is enough.
    pub(super) fn watch_files(this: &mut Gd<Self>, seconds: f32) {
        const PERIOD: f32 = 0.5;
        let mut node = this.bind_mut();
        node.unwatched = if node.unwatched >= PERIOD { 0.0 } else { node.unwatched + seconds };
        if node.unwatched == 0.0 && node.hot_reload && node.watch.as_mut().is_some_and(Watch::has_changed) {
            let renew = if node.is_running() { Self::try_reload } else { Self::try_start };
            drop(node);
            reported(renew(this.clone()));
        }
    }

    fn find_scenes(&mut self, nodes: &[Gd<Node3D>]) {
        let Some(run) = &self.run else { return };
        self.scenes.clear();
        for scene in those_of::<DenizenScene>(nodes) {
            let mut free = run.world.entities().filter(|entity| !self.scenes.contains_key(&entity.id()));
            let found = free.find(|entity| scene.bind().is(entity)).map(|entity| entity.id());
            drop(free);
            self.scenes.extend(found.map(|entity| (entity, scene)));
        }
    }

    /// Takes in NPCs, actors and spots. A node that is refused is reported, and the rest come in.
    /// It must come before the scenery is surveyed, which leaves out the bodies that carry them.
    pub(super) fn admit(&mut self, nodes: &[Gd<Node3D>]) {
        for node in nodes {
            reported(self.enrol(node).map_err(|failure| failure.of(node)));
        }
        those_of::<DenizenSpot>(nodes).into_iter().for_each(|spot| self.scenery.add_spot(spot));
    }
}

pub(super) fn those_of<T: Inherits<Node3D>>(nodes: &[Gd<Node3D>]) -> Vec<Gd<T>> {
    nodes.iter().filter_map(|node| node.clone().try_cast().ok()).collect()
}

/// One reporter serves all worlds.
fn report_to_debugger(world: &Gd<DenizenWorld>) {
    const MARK: &str = "denizen_reporter";
    let mut engine = Engine::singleton();
    if EngineDebugger::singleton().is_active() && !engine.has_meta(MARK) {
        engine.set_meta(MARK, &true.to_variant());
        if let Some((mut root, reporter)) =
            world.get_tree().get_root().zip(editor::instance_of("reporter.gd"))
        {
            root.call_deferred("add_child", vslice![reporter, false, InternalMode::BACK]);
        }
    }
}
