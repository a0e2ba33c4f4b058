//! Finds what is wrong with sound files before anyone has to hear it.

use std::thread;

use bankshot_content::{Content, Entry, Graph, Kind, Problem, Sound, Sources};

use crate::graph::{Dice, GraphError, Span, Variables};
use crate::take::is_stable;
use crate::{SAMPLE_RATE_HZ, Take, frames};

/// Graphs and variants in all, beyond the shipped ones.
const MAX_GRAPHS: usize = 512;
/// How long one check may spend rendering, by the graphs' own estimates. A sound that this leaves
/// untried is still silenced by the mixer if it turns out unstable.
const TRIAL_BUDGET_NS: u64 = 500_000_000;

/// The first problem in each graph of each sound.
pub fn check(content: &Content) -> Vec<Problem> {
    // The tests cover the shipped sounds, so an ordinary start has nothing to do here.
    let shipped = Sources::shipped();
    let is_shipped = |sound: &Entry<Sound>| {
        shipped.get(Kind::Sound, sound.id()).is_some_and(|file| file.text == sound.file.text)
    };
    let sounds = content.sounds.iter().map(|(_, sound)| sound);
    let sounds: Vec<_> = sounds.filter(|sound| !is_shipped(sound)).collect();
    if sounds.is_empty() {
        return Vec::new();
    }

    // Rendering changes how its thread rounds floats, and the caller's may run the rules.
    thread::scope(|scope| {
        match thread::Builder::new().spawn_scoped(scope, || problems(&sounds, TRIAL_BUDGET_NS)) {
            Ok(trials) => trials.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => problems(&sounds, 0),
        }
    })
}

fn problems(sounds: &[&Entry<Sound>], mut budget_ns: u64) -> Vec<Problem> {
    let mut graphs =
        sounds.iter().flat_map(|&sound| sound.graphs.iter().map(move |graph| (sound, graph)));
    let mut problems = Vec::new();
    for (sound, graph) in graphs.by_ref().take(MAX_GRAPHS) {
        if let Err(error) = try_extremes(sound, graph, &mut budget_ns) {
            let span = graph.locate(error.span.range(), &sound.file.text);
            problems.push(Problem::at(&sound.file, span, error.message, error.help));
        }
    }
    if let Some((sound, graph)) = graphs.next() {
        let message = format!("the sounds have more than {MAX_GRAPHS} graphs in all");
        problems.push(Problem::at(&sound.file, graph.span.clone(), message, "use fewer variants"));
    }
    problems
}

/// Builds the graph with its variables, and its random numbers, at either end of their ranges.
fn try_extremes(sound: &Sound, graph: &Graph, budget_ns: &mut u64) -> Result<(), GraphError> {
    let extremes = [
        (Variables::default(), Dice::Lowest, ""),
        (Variables::default(), Dice::Highest, ", with random numbers at their highest"),
        (Variables::highest(), Dice::Lowest, ", with variables at their highest"),
        (
            Variables::highest(),
            Dice::Highest,
            ", with variables and random numbers at their highest",
        ),
    ];
    for (variables, dice, circumstance) in extremes {
        Take::new(sound, &graph.text, variables, dice)
            .and_then(|take| try_rendering(take, graph, budget_ns))
            .map_err(|error| GraphError { message: error.message + circumstance, ..error })?;
    }
    Ok(())
}

fn try_rendering(take: Take, graph: &Graph, budget_ns: &mut u64) -> Result<(), GraphError> {
    /// Storing and scanning a frame, which even an empty graph costs.
    const OVERHEAD_NS: u64 = 10;
    let estimate_ns = frames(take.length_s) * (u64::from(take.patch.cost.work) + OVERHEAD_NS);
    let Some(left_ns) = budget_ns.checked_sub(estimate_ns) else { return Ok(()) };
    *budget_ns = left_ns;

    let Some(frame) = take.render().iter().position(|frame| !frame.iter().copied().all(is_stable))
    else {
        return Ok(());
    };
    let time_s = frame as f32 / SAMPLE_RATE_HZ as f32;
    Err(GraphError::new(
        Span { start: 0, end: graph.text.trim_end().len() },
        format!("the graph runs away or gives NaN after {time_s:.3} s"),
        "keep swept cutoffs from 1 to 20000 Hz, and the gain of a feedback loop under 1",
    ))
}
