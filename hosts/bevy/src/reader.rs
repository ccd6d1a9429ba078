//! One of Bevy's asset sources, as the files of a project.

use std::io;
use std::path::Path;

use bevy_asset::AssetServer;
use bevy_asset::io::{AssetSourceId, ErasedAssetReader};
use bevy_tasks::block_on;
use bevy_tasks::futures_lite::StreamExt;
use denizen::Files;

/// It waits for each file, so it must be used off the main thread.
pub(crate) struct SourceFiles {
    pub server: AssetServer,
    pub source: AssetSourceId<'static>,
}

impl SourceFiles {
    fn reader(&self) -> io::Result<&dyn ErasedAssetReader> {
        Ok(self.server.get_source(self.source.clone()).map_err(io::Error::other)?.reader())
    }
}

impl Files for SourceFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        block_on(async {
            let mut file = self.reader()?.read(Path::new(path)).await.map_err(io::Error::other)?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).await.map(|_| bytes)
        })
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        block_on(async {
            let paths = self.reader().ok()?.read_directory(Path::new(folder)).await.ok()?;
            Some(paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect().await)
        })
    }
}
