//! Where bots die on the map as it is just now, from matches that a thread plays flat out.

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use anyhow::Result;
use bankshot_analysis::simulate::Simulation;
use bankshot_content::{ContentKind, Id, Mode, SourceFile, Sources, TICKS_PER_SECOND};
use bankshot_gfx::{Color, Shape};
use bankshot_link::BackgroundWorker;
use bankshot_rules::{Frame, SettingChange, Settings};
use bankshot_ui::{Ui, tr};
use glam::Vec2;
use n0_future::time::{Instant, sleep};

use super::viewport::Viewport;
use crate::model::MapEditor;

const MAP_ID: &str = "heat-map";
/// It stops at either of these.
const MAX_DEATHS: usize = 600;
const MAX_TICKS: u32 = 10 * 60 * TICKS_PER_SECOND;
/// It waits this long after a change, since more may follow.
const REST_SECONDS: f32 = 0.4;
/// In a browser it shares the window's thread, which it gives back this often.
const TURN: Duration = Duration::from_millis(10);
const BLOT_RADIUS: f32 = 1.1;

#[derive(Default)]
pub(super) struct HeatMap {
    /// The text and the mode that it is about.
    subject: Option<(Arc<str>, Id<Mode>)>,
    rested_seconds: f32,
    /// The thread stops when this is dropped.
    simulation: Option<flume::Receiver<Vec2>>,
    deaths: Vec<Vec2>,
}

impl HeatMap {
    pub(super) fn update(&mut self, seconds: f32, editor: &MapEditor, mode: Id<Mode>) {
        let document = editor.document();
        let subject = Some((document.text().clone(), mode));
        if self.subject != subject {
            *self = Self { subject, ..Self::default() };
        }
        self.rested_seconds += seconds;
        let is_playable = editor.problem_count() == 0;
        if self.simulation.is_none() && self.rested_seconds > REST_SECONDS && is_playable {
            let (deaths, receiver) = flume::bounded(MAX_DEATHS);
            let (sources, text) = (document.content().sources.clone(), document.text().clone());
            let run = async move || {
                if let Err(error) = simulate(sources, &text, mode, &deaths).await {
                    tracing::warn!("cannot make a heat map: {error:#}");
                }
            };
            // With no thread, the sender is dropped, and the map is shown to have no deaths.
            drop(BackgroundWorker::start("heat map", run));
            self.simulation = Some(receiver);
        }
        let news = self.simulation.iter().flat_map(flume::Receiver::try_iter);
        self.deaths.extend(news.take(MAX_DEATHS - self.deaths.len()));
    }

    /// How far it has got, in words.
    pub(super) fn status(&self) -> String {
        match &self.simulation {
            None => tr!("editor-heat-waiting"),
            Some(running) if !running.is_disconnected() => {
                tr!("editor-heat-running", count = self.deaths.len())
            }
            Some(_) => tr!("editor-heat-done", count = self.deaths.len()),
        }
    }

    /// Blots add up, from dark red through yellow to white.
    pub(super) fn draw(&self, ui: &mut Ui<'_>, view: &Viewport, map_size: Vec2) {
        let blots_deep =
            self.deaths.len() as f32 * BLOT_RADIUS.powi(2) / map_size.element_product();
        let color = Color::hex(0xff5a1e).times((0.22 / blots_deep.max(0.01)).min(0.5));
        let radius = BLOT_RADIUS * view.scale() * ui.scale();
        for &death in &self.deaths {
            let center = ui.to_pixel(view.point(death));
            ui.canvas().draw(
                Shape::circle(center, 0.2 * radius)
                    .fill(color)
                    .additive()
                    .glow(1.3 * radius, color),
            );
        }
    }
}

async fn simulate(
    mut sources: Sources,
    text: &str,
    mode: Id<Mode>,
    deaths: &flume::Sender<Vec2>,
) -> Result<()> {
    sources.lay(SourceFile::new(ContentKind::Map, MAP_ID, text))?;
    let content = bankshot_rules::load(sources)?;
    let (mut settings, map) = (Settings::new(&content), content.maps.find(MAP_ID)?);
    for change in [SettingChange::Mode(mode), SettingChange::Map(map.into())] {
        settings.set(change, &content);
    }
    let [fewest, most] = content.maps[map].players;
    let bots = vec![settings.skill; (fewest + most).div_ceil(2).max(2)];
    let simulation = Simulation { content, settings, bots };

    let (mut ticks, mut count) = (0, 0);
    let mut alive = Vec::new();
    let mut turn_began = Instant::now();
    let mut watch = async |frame: &Frame| {
        if turn_began.elapsed() > TURN {
            sleep(Duration::from_millis(1)).await;
            turn_began = Instant::now();
        }
        for orb in frame.orbs.iter().filter(|orb| !orb.is_alive() && alive.contains(&orb.player)) {
            count += 1;
            _ = deaths.try_send(orb.position);
        }
        alive = frame.orbs.iter().filter(|orb| orb.is_alive()).map(|orb| orb.player).collect();
        ticks += 1;
        let is_done = count >= MAX_DEATHS || ticks >= MAX_TICKS || deaths.is_disconnected();
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    for seed in 0.. {
        if simulation.play_until(seed, &mut watch).await?.is_none() {
            break;
        }
    }
    Ok(())
}
