//! Finds what is wrong with sounds and music before anyone has to hear it.

use bankshot_content::{Content, Entry, Graph, Piece, Problem, Sound, SourceFile, Sources};

use crate::graph::{Dice, GraphError, Span, Variables};
use crate::music::{Score, Stroke};
use crate::take::is_stable;
use crate::{Recipe, SAMPLE_RATE_HZ, StereoFrame, Take, frames, on_own_thread};

/// Graphs, variants and layers in all, beyond the shipped ones.
const MAX_GRAPHS: usize = 512;
/// How long one check may spend rendering, by the graphs' own estimates. A sound that this leaves
/// untried is still silenced by the mixer if it turns out unstable.
const TRIAL_BUDGET_NS: u64 = 200_000_000;

/// The first problem in each graph of each sound and piece.
pub fn check(content: &Content) -> Vec<Problem> {
    // The tests cover what is shipped, so an ordinary start has nothing to do here.
    let shipped = Sources::shipped();
    let is_new =
        |file: &SourceFile| shipped.get(file.kind, &file.id).is_none_or(|it| it.text != file.text);
    let sounds: Vec<_> = content.sounds.iter().filter(|(_, it)| is_new(&it.file)).collect();
    let pieces: Vec<_> = content.music.iter().filter(|(_, it)| is_new(&it.file)).collect();
    if sounds.is_empty() && pieces.is_empty() {
        return Vec::new();
    }
    let problems = |budget_ns| {
        let mut trials = Trials { budget_ns, graphs: 0, problems: Vec::new() };
        sounds.iter().for_each(|(_, sound)| trials.sound(sound));
        pieces.iter().for_each(|(_, piece)| trials.piece(piece));
        trials.problems
    };
    on_own_thread(|| problems(TRIAL_BUDGET_NS)).unwrap_or_else(|_| problems(0))
}

/// `error`, which is about the text of `graph`, as a problem in its file.
pub(crate) fn locate(file: &SourceFile, graph: &Graph, error: GraphError) -> Problem {
    Problem::at(file, graph.locate(error.span.range(), &file.text), error.message, error.help)
}

struct Trials {
    budget_ns: u64,
    graphs: usize,
    problems: Vec<Problem>,
}

impl Trials {
    fn sound(&mut self, sound: &Entry<Sound>) {
        for graph in &sound.graphs {
            self.graph(&sound.file, graph, |variables, _| {
                Recipe::of_sound(sound, &graph.text, variables)
            });
        }
    }

    fn piece(&mut self, piece: &Entry<Piece>) {
        let score = match Score::new(piece, 0) {
            Ok(score) => score,
            Err(problem) => return self.problems.push(problem),
        };
        for part in &score.parts {
            let strokes = || part.pattern.strokes.iter();
            let rank = |stroke: &&Stroke| (stroke.pitch, stroke.ticks);
            if let Some(ends) = strokes().min_by_key(rank).zip(strokes().max_by_key(rank)) {
                self.graph(&piece.file, &part.layer.graph, |mood, is_high| {
                    score.recipe(part, if is_high { ends.1 } else { ends.0 }, mood)
                });
            }
            if let (Some(formula), Some(text)) = (&part.formula, &part.layer.level) {
                let outcome = at_extremes(|mood, dice, _| formula.number(mood, dice).map(drop));
                self.problems.extend(outcome.err().map(|error| locate(&piece.file, text, error)));
            }
        }
    }

    fn graph<'a>(
        &mut self,
        file: &SourceFile,
        graph: &Graph,
        recipe: impl Fn(Variables, bool) -> Recipe<'a>,
    ) {
        self.graphs += 1;
        if self.graphs == MAX_GRAPHS + 1 {
            let message = format!("the sounds and music have more than {MAX_GRAPHS} graphs in all");
            let fix = "use fewer variants and layers";
            self.problems.push(Problem::at(file, graph.span.clone(), message, fix));
        }
        if self.graphs <= MAX_GRAPHS {
            let outcome = at_extremes(|variables, dice, is_high| {
                try_rendering(recipe(variables, is_high).build(dice)?, graph, &mut self.budget_ns)
            });
            self.problems.extend(outcome.err().map(|error| locate(file, graph, error)));
        }
    }
}

/// Makes `attempt` with the variables, and the random numbers, at either end of their ranges. It
/// is told whether the variables are high.
fn at_extremes(
    mut attempt: impl FnMut(Variables, Dice, bool) -> Result<(), GraphError>,
) -> Result<(), GraphError> {
    let extremes = [
        (false, Dice::Lowest, ""),
        (false, Dice::Highest, ", with random numbers at their highest"),
        (true, Dice::Lowest, ", with variables at their highest"),
        (true, Dice::Highest, ", with variables and random numbers at their highest"),
    ];
    for (is_high, dice, circumstance) in extremes {
        let variables = if is_high { Variables::highest() } else { Variables::default() };
        attempt(variables, dice, is_high)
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
    stable(&take.render(), graph)
}

/// Whether what `graph` has rendered stays within bounds.
pub(crate) fn stable(rendered: &[StereoFrame], graph: &Graph) -> Result<(), GraphError> {
    let Some(frame) = rendered.iter().position(|frame| !frame.iter().copied().all(is_stable))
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
