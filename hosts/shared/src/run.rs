//! A world with its project and its inspector, which every step and reload must keep in line.

use denizen::{Host, Problem, Project, Recorder, Result, Seed, World};

pub struct Run {
    pub world: World,
    project: Project,
    /// After a write has failed, why.
    recorder: Option<Result<Recorder>>,
    #[cfg(feature = "inspector")]
    inspector: Option<denizen::Inspector>,
}

/// What an advance came to.
pub struct Frame {
    /// Its length, as the inspector has paused or hurried it.
    pub seconds: f32,
    pub ticks: u32,
}

impl Run {
    pub fn new(project: Project, seed: Seed) -> Result<Self> {
        Ok(Self {
            world: project.world(seed)?,
            project,
            recorder: None,
            #[cfg(feature = "inspector")]
            inspector: None,
        })
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Runs one tick, even if the inspector has paused.
    pub fn step(&mut self, rules: Option<&mut impl Host>) {
        match rules {
            Some(rules) => self.world.step_with(rules),
            None => self.world.step(),
        }
        self.record();
        self.inspect();
    }

    pub fn advance(&mut self, seconds: f32, rules: Option<&mut impl Host>) -> Result<Frame> {
        #[cfg(feature = "inspector")]
        let seconds = match &mut self.inspector {
            // A pause must not hide a bad time from the world, which refuses it.
            Some(inspector) if (0.0..=f32::MAX).contains(&seconds) => inspector.pace(seconds),
            _ => seconds,
        };
        let ticks = match rules {
            Some(rules) => self.world.advance_with(seconds, rules)?,
            None => self.world.advance(seconds)?,
        };
        self.record();
        self.inspect();
        Ok(Frame { seconds, ticks })
    }

    pub fn start_recording(&mut self, path: &str) -> Result<()> {
        self.stop_recording()?;
        self.recorder = Some(Ok(Recorder::create(path, &mut self.world)?));
        Ok(())
    }

    pub fn stop_recording(&mut self) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder?.finish(&mut self.world))
    }

    fn record(&mut self) {
        if let Some(Ok(recorder)) = &mut self.recorder
            && let Err(error) = recorder.follow(&mut self.world)
        {
            self.recorder = Some(Err(error));
        }
    }

    pub fn reload(&mut self, project: Project) -> Result<Vec<Problem>> {
        let problems = project.reload(&mut self.world)?;
        #[cfg(feature = "inspector")]
        if let Some(inspector) = &mut self.inspector {
            inspector.set_project(&project);
            inspector.show_problems(&problems);
        }
        self.project = project;
        Ok(problems)
    }
}

#[cfg(feature = "inspector")]
impl Run {
    /// Gives its address, or `None` in a build without the feature.
    pub fn attach_inspector(&mut self, port: u16) -> Result<Option<&str>> {
        // The old one may hold the port.
        self.detach_inspector();
        let inspector = denizen::Inspector::builder().port(port).attach(&self.project)?;
        Ok(Some(self.inspector.insert(inspector).url()))
    }

    pub fn detach_inspector(&mut self) {
        self.inspector = None;
    }

    /// Whether a page might take the world back to its past at the end of a step.
    pub fn is_inspected(&self) -> bool {
        self.inspector.is_some()
    }

    fn inspect(&mut self) {
        if let Some(inspector) = &mut self.inspector {
            inspector.follow(&mut self.world);
        }
    }
}

#[cfg(not(feature = "inspector"))]
impl Run {
    pub fn attach_inspector(&mut self, _port: u16) -> Result<Option<&str>> {
        Ok(None)
    }

    pub fn detach_inspector(&mut self) {}

    pub fn is_inspected(&self) -> bool {
        false
    }

    fn inspect(&mut self) {}
}
