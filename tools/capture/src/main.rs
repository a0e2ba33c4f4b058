//! Films a seeded match, as `cargo xtask capture` does for the README.
//!
//! The real actors and a real client play on a stepped clock, and the game's renderer draws what
//! that client saw. So the film is the same, and as smooth, on a machine of any speed.

mod recording;

use std::{fs, path::PathBuf, process};

use anyhow::{Context, Result, ensure};
use bankshot_gfx::{
    Canvas, Quality, Renderer, Screenshot,
    animation::{self, FRAMES_PER_SECOND},
};
use bankshot_scene::{ColorVision, PictureOptions, Scene};
use clap::Parser;
use glam::Vec2;

use self::recording::{MatchOptions, RecordedFrame};

/// How long after a kill a still is taken, when its burst is at its fullest.
const STILL_DELAY: usize = 6;

#[derive(Parser)]
struct Args {
    /// A .gif of the liveliest seconds, or a .png of one moment in them
    #[arg(default_value = "docs/images/match.gif")]
    output: PathBuf,
    #[command(flatten)]
    match_options: MatchOptions,
    /// The length of the film
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=30))]
    seconds: u16,
    #[arg(long, default_value_t = 640, value_parser = clap::value_parser!(u16).range(16..=4096))]
    width: u16,
    #[arg(long, default_value_t = 360, value_parser = clap::value_parser!(u16).range(16..=4096))]
    height: u16,
    #[arg(long, default_value_t = Quality::Medium)]
    quality: Quality,
    #[arg(long, default_value_t = ColorVision::Typical)]
    color_vision: ColorVision,
    #[arg(long, default_value_t = 1.0)]
    interface_scale: f32,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let extension = args.output.extension().unwrap_or_default();
    let is_still = extension == "png";
    ensure!(is_still || extension == "gif", "{} must end in .gif or .png", args.output.display());
    let recording = args.match_options.play()?;
    let conf = miniquad::conf::Conf { window_width: 16, window_height: 16, ..Default::default() };
    // The window is there only for its graphics context, and miniquad never hands control back.
    miniquad::start(conf, move || match render_and_save(&args, &recording, is_still) {
        Ok(()) => process::exit(0),
        Err(error) => {
            eprintln!("error: {error:#}");
            process::exit(1)
        }
    });
    Ok(())
}

fn render_and_save(args: &Args, recording: &[RecordedFrame], is_still: bool) -> Result<()> {
    let mut cut = recording::liveliest(recording, usize::from(args.seconds * FRAMES_PER_SECOND));
    if is_still {
        let kill = cut.clone().max_by_key(|&index| recording[index].interest()).unwrap_or(0);
        cut.start = (kill + STILL_DELAY).min(recording.len() - 1);
        cut.end = cut.start + 1;
    }

    let mut renderer = Renderer::new()?;
    renderer.set_detail(args.quality.into());
    let mut canvas = Canvas::new();
    let mut scene = Scene::default();
    let mut pictures = Vec::new();
    let interface_scale = args.interface_scale;
    // Shake moves every pixel, which a GIF pays for with a whole picture in each frame.
    scene.set_options(PictureOptions { shake: 0.0, interface_scale, ..Default::default() });
    for (index, RecordedFrame { view, events }) in recording[..cut.end].iter().enumerate() {
        let view = args.color_vision.recolor(view.clone());
        scene.update(&view, events, f32::from(FRAMES_PER_SECOND).recip());
        if cut.contains(&index) {
            canvas.begin(Vec2::from([args.width, args.height].map(f32::from)), 1.0);
            scene.draw(&mut canvas, &view);
            pictures.push(renderer.screenshot(&mut canvas));
        }
    }

    let bytes = if is_still { png(&pictures[0])? } else { animation::gif(&pictures)? };
    let path = args.output.display();
    fs::write(&args.output, &bytes).with_context(|| format!("cannot write {path}"))?;
    let shots = recording[cut].iter().map(|frame| frame.view.shots.len()).max().unwrap_or(0);
    let frames = pictures.len();
    let kilobytes = bytes.len() / 1000;
    println!("{path}: {frames} frames, up to {shots} shots in flight, {kilobytes} kB");
    Ok(())
}

fn png(picture: &Screenshot) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&picture.rgba)?;
    Ok(bytes)
}
