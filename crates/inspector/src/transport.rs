//! Pause, step and speed.

/// In a frame, so that a long `run` shows its progress and can be paused.
const MOST_STEPS: u64 = 10;
/// Seconds of the past that are played in a frame.
const LONGEST_FRAME: f32 = 1.0;

#[derive(Debug)]
pub struct Transport {
    pub is_paused: bool,
    pub speed: f32,
    /// Ticks that are to run whether or not it is paused.
    pub steps: u64,
    /// Ticks of the past that are due to be played.
    owed: f32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, steps: 0, owed: 0.0 }
    }
}

impl Transport {
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.steps, self.owed) = (is_paused, 0, 0.0);
    }

    /// The seconds that are to pass in a frame of this length.
    pub fn pace(&mut self, frame_time: f32, tick_rate: u32) -> f32 {
        let steps = self.steps.min(MOST_STEPS).min(tick_rate.into());
        self.steps -= steps;
        match steps {
            0 if self.is_paused => 0.0,
            0 => frame_time * self.speed,
            steps => steps as f32 / tick_rate as f32,
        }
    }

    /// Lets a frame pass in the past.
    pub fn play(&mut self, frame_time: f32, tick_rate: u32) {
        let seconds = self.pace(frame_time, tick_rate);
        self.owed += if seconds > 0.0 { seconds.min(LONGEST_FRAME) * tick_rate as f32 } else { 0.0 };
    }

    pub fn take_due(&mut self) -> u64 {
        // The allowance keeps a step of exactly one tick from rounding down to none.
        let due = (self.owed + 1e-3).floor();
        self.owed -= due;
        due as u64
    }
}
