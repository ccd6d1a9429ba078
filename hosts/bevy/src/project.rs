//! Projects as assets, and the watch on their files.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy_app::{App, First};
use bevy_asset::io::file::FileAssetReader;
use bevy_asset::io::{AssetSourceId, Reader};
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetPath, AssetPlugin, AssetServer, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_tasks::AsyncComputeTaskPool;
use bevy_time::{Real, Time};
use denizen::{Error, Project, ProjectBuilder, Watcher};

use crate::events::log_problems;
use crate::reader::SourceFiles;

const POLL_PERIOD: Duration = Duration::from_millis(500);

pub(crate) type Configure =
    Arc<dyn Fn(&Path, ProjectBuilder) -> denizen::Result<ProjectBuilder> + Send + Sync>;

/// A [`Project`] as an asset. Load a folder's `denizen.toml` or a level file, or add one that was built in code.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ProjectAsset(pub(crate) Arc<Project>);

impl From<Project> for ProjectAsset {
    fn from(project: Project) -> Self {
        Self(Arc::new(project))
    }
}

impl Deref for ProjectAsset {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

/// By asset path. Bevy's own watcher knows only the files that an asset read through it, so it would miss a new
/// script. A project that failed to load is watched too, so that mending it brings it in. One that is loading now
/// has no entry, so two loads never race.
#[derive(Resource, Clone, Default)]
struct Watchers(Arc<Mutex<BTreeMap<PathBuf, Watcher>>>);

impl Watchers {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Watcher>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(TypePath)]
struct ProjectLoader {
    root: PathBuf,
    server: AssetServer,
    configure: Configure,
    watchers: Option<Watchers>,
}

/// It claims no extension, since `.toml` and `.gltf` are not ours. Bevy picks it by the type of the handle.
impl AssetLoader for ProjectLoader {
    type Asset = ProjectAsset;
    type Settings = ();
    type Error = Error;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ProjectAsset, Error> {
        let (path, configure) = (context.path().path().to_owned(), self.configure.clone());
        let (file, watchers) = (self.root.join(&path), self.watchers.clone());
        let source = context.path().source().clone_owned();
        let is_on_disk = source == AssetSourceId::Default && file.exists();
        let files = SourceFiles { server: self.server.clone(), source };
        // A bake can take seconds, which would hold up every other asset on an I/O thread.
        let build = async move {
            let build =
                |file: &Path| Project::open(file).and_then(|builder| configure(&path, builder)?.build());
            if !is_on_disk {
                let scheme = files.source.as_str().unwrap_or("assets").to_owned();
                return denizen::with_files(&scheme, files, || {
                    build(format!("{scheme}://{}", path.display()).as_ref())
                });
            }
            let watch = watchers.map(|watchers| {
                watchers.lock().remove(&path);
                (watchers, Watcher::new(&file))
            });
            let built = build(&file);
            if let Some((watchers, watcher)) = watch {
                watchers.lock().insert(path, watcher);
            }
            built
        };
        let project = AsyncComputeTaskPool::get().spawn(build).await?;
        log_problems(project.problems());
        Ok(project.into())
    }
}

pub(crate) fn add_loader(app: &mut App, configure: Configure, hot_reload: Option<bool>) {
    let (Some(plugin), Some(server)) =
        (app.get_added_plugins::<AssetPlugin>().pop(), app.world().get_resource::<AssetServer>())
    else {
        return;
    };
    let root = FileAssetReader::get_base_path().join(&plugin.file_path);
    let server = server.clone();
    let watchers = hot_reload.unwrap_or(server.watching_for_changes()).then(Watchers::default);
    if let Some(watchers) = &watchers {
        app.insert_resource(watchers.clone()).add_systems(First, reload_what_changed);
    }
    app.init_asset::<ProjectAsset>().register_asset_loader(ProjectLoader {
        root,
        server,
        configure,
        watchers,
    });
}

fn reload_what_changed(
    watchers: Res<Watchers>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
    mut due: Local<Duration>,
) {
    if time.elapsed() < *due {
        return;
    }
    *due = time.elapsed() + POLL_PERIOD;
    let mut changed = Vec::new();
    watchers.lock().retain(|path, watcher| {
        let is_in_use = server.get_path_id(AssetPath::from_path(path)).is_some();
        if is_in_use && watcher.has_changed() {
            changed.push(path.clone());
        }
        is_in_use
    });
    // With the lock let go, since a single-threaded Bevy may begin the load at once.
    changed.into_iter().for_each(|path| server.reload(path));
}
