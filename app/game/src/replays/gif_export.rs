//! Saves a stretch of a replay as a GIF: filmed between the window's frames, and then encoded on a
//! thread of its own.

use std::{
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use bankshot_content::file_name;
use bankshot_errors::Translate;
use bankshot_gfx::{
    Canvas, Screenshot,
    animation::{self, FRAMES_PER_SECOND},
};
use bankshot_link::BackgroundWorker;
use bankshot_scene::PictureOptions;
use bankshot_setup::WebPage;
use bankshot_storage::{StoreError, files};
use bankshot_window::OffscreenRenderer;
use flume::Receiver;
use glam::{Vec2, vec2};
use web_time::Instant;

use super::replay_scene::{ReplayScene, SECOND};

/// As it is watched. Every picture is held until the palette is chosen, which takes 184 MB at most.
pub(super) const MAX_SECONDS: u16 = 10;
const SIZE: Vec2 = vec2(640.0, 360.0);
/// How long filming may hold up each of the window's frames.
const TURN: Duration = Duration::from_millis(50);

/// Where clips go: to a file, or in a browser to a download of that name.
#[derive(Clone)]
pub(super) struct ClipDestination {
    /// The path, without its extension.
    pub(super) stem: PathBuf,
    pub(super) page: Option<&'static dyn WebPage>,
}

pub(super) struct GifExport {
    scene: ReplayScene,
    times: Range<f64>,
    speed: f64,
    destination: ClipDestination,
    pictures: Vec<Screenshot>,
    /// There once it is all filmed.
    outcome: Option<Receiver<anyhow::Result<PathBuf>>>,
}

impl GifExport {
    /// It shows what `shown` does. Its file is named after `to` and where in the match it starts.
    pub(super) fn begin(
        shown: &ReplayScene,
        times: Range<f64>,
        speed: f64,
        to: &ClipDestination,
    ) -> Self {
        // Shake moves every pixel, which a GIF pays for with a whole picture in each frame.
        let options = PictureOptions { shake: 0.0, interface_scale: 1.0, ..shown.options };
        let seconds = ((times.start - shown.replay().start()) / SECOND) as u32;
        let mut name = to.stem.as_os_str().to_owned();
        name.push(format!("-{}m{:02}s", seconds / 60, seconds % 60));
        let scene = shown.copy_at(times.start, options);
        let destination = ClipDestination { stem: name.into(), page: to.page };
        Self { scene, times, speed, destination, pictures: Vec::new(), outcome: None }
    }

    /// How much has been filmed, from 0 to 1, until it all has.
    pub(super) fn progress(&self) -> Option<f32> {
        let Range { start, end } = self.times;
        let share = (self.scene.time() - start) / (end - start);
        self.outcome.is_none().then_some(share as f32)
    }

    /// Where it was saved, or why it was not.
    pub(super) fn outcome(&self) -> Option<Result<PathBuf, String>> {
        Some(self.outcome.as_ref()?.try_recv().ok()?.map_err(|error| error.translate()))
    }

    pub(super) fn capture_frames(&mut self, canvas: &mut Canvas, render: OffscreenRenderer<'_>) {
        let began = Instant::now();
        while self.outcome.is_none() && began.elapsed() < TURN {
            let (view, _) = self.scene.advance(self.speed / f64::from(FRAMES_PER_SECOND));
            canvas.begin(SIZE, 1.0);
            self.scene.draw(canvas, &view);
            self.pictures.push(render(canvas));
            let is_full = self.pictures.len() >= usize::from(MAX_SECONDS * FRAMES_PER_SECOND);
            if is_full || self.scene.time() >= self.times.end || self.scene.is_at_end() {
                self.encode();
            }
        }
    }

    fn encode(&mut self) {
        let pictures = std::mem::take(&mut self.pictures);
        let destination = self.destination.clone();
        let (sender, outcome) = flume::bounded(1);
        let failure = sender.clone();
        let encode = async move || _ = sender.send(save(&pictures, &destination));
        if let Err(error) = BackgroundWorker::start("clip", encode) {
            failure.send(Err(error.into())).ok();
        }
        self.outcome = Some(outcome);
    }
}

/// An earlier clip of the same moment stays.
fn save(pictures: &[Screenshot], to: &ClipDestination) -> anyhow::Result<PathBuf> {
    let bytes = animation::gif(pictures)?;
    let (folder, stem) = (to.stem.parent().unwrap_or(Path::new("")), file_name(&to.stem));
    if let Some(page) = to.page {
        let name = format!("{stem}.gif");
        page.download(&name, &bytes);
        return Ok(name.into());
    }
    let failed = |cause| StoreError::Unwritable { path: folder.join(format!("{stem}.gif")), cause };
    Ok(files::save_new(folder, &stem, "gif", &bytes).map_err(failed)?)
}
