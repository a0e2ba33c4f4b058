//! Finds what is wrong with sounds and music before anyone has to hear it.

use bankshot_content::{
    CatalogEntry, Content, GraphSource, MusicPiece, Problem, Sound, SourceFile, Sources,
};

use crate::graph::{GraphError, Randomness, Variables};
use crate::music::{ParsedPiece, PatternNote};
use crate::problems::{check_stable, locate};
use crate::{Synth, SynthSpec, frames, on_own_thread};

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
        |file: &SourceFile| shipped.get(file.kind, &file.id).is_none_or(|it| !it.reads_like(file));
    let sounds: Vec<_> = content.sounds.iter().filter(|(_, it)| is_new(&it.file)).collect();
    let pieces: Vec<_> = content.music.iter().filter(|(_, it)| is_new(&it.file)).collect();
    if sounds.is_empty() && pieces.is_empty() {
        return Vec::new();
    }
    let problems = |budget_ns| {
        let mut checker = GraphChecker { budget_ns, graphs: 0, problems: Vec::new() };
        for (_, sound) in &sounds {
            checker.sound(sound);
        }
        for (_, piece) in &pieces {
            checker.piece(piece);
        }
        checker.problems
    };
    on_own_thread(|| problems(TRIAL_BUDGET_NS)).unwrap_or_else(|_| problems(0))
}

struct GraphChecker {
    budget_ns: u64,
    graphs: usize,
    problems: Vec<Problem>,
}

impl GraphChecker {
    fn sound(&mut self, sound: &CatalogEntry<Sound>) {
        for graph in &sound.graphs {
            self.graph(&sound.file, graph, |variables, _| {
                SynthSpec::of_sound(sound, &graph.text, variables)
            });
        }
    }

    fn piece(&mut self, piece: &CatalogEntry<MusicPiece>) {
        let score = match ParsedPiece::new(piece, 0) {
            Ok(score) => score,
            Err(problem) => return self.problems.push(problem),
        };
        for part in &score.parts {
            let notes = || part.pattern.notes.iter();
            let rank = |note: &&PatternNote| (note.pitch, note.ticks);
            if let Some(ends) = notes().min_by_key(rank).zip(notes().max_by_key(rank)) {
                self.graph(&piece.file, &part.layer.graph, |mood, is_high| {
                    score.spec(part, if is_high { ends.1 } else { ends.0 }, mood)
                });
            }
            if let (Some(formula), Some(text)) = (&part.formula, &part.layer.level) {
                let outcome = at_extremes(|mood, random, _| formula.number(mood, random).map(drop));
                self.problems.extend(outcome.err().map(|error| locate(&piece.file, text, error)));
            }
        }
    }

    fn graph<'a>(
        &mut self,
        file: &SourceFile,
        graph: &GraphSource,
        spec: impl Fn(Variables, bool) -> SynthSpec<'a>,
    ) {
        self.graphs += 1;
        if self.graphs == MAX_GRAPHS + 1 {
            let message = format!("the sounds and music have more than {MAX_GRAPHS} graphs in all");
            let fix = "use fewer variants and layers";
            self.problems.push(Problem::at(file, graph.span.clone(), message, fix));
        }
        if self.graphs <= MAX_GRAPHS {
            let outcome = at_extremes(|variables, random, is_high| {
                let synth = spec(variables, is_high).build(random)?;
                try_rendering(synth, graph, &mut self.budget_ns)
            });
            self.problems.extend(outcome.err().map(|error| locate(file, graph, error)));
        }
    }
}

/// Makes `attempt` with the variables, and the random numbers, at either end of their ranges. It
/// is told whether the variables are high.
fn at_extremes(
    mut attempt: impl FnMut(Variables, Randomness, bool) -> Result<(), GraphError>,
) -> Result<(), GraphError> {
    let extremes = [
        (false, Randomness::Lowest, ""),
        (false, Randomness::Highest, ", with random numbers at their highest"),
        (true, Randomness::Lowest, ", with variables at their highest"),
        (true, Randomness::Highest, ", with variables and random numbers at their highest"),
    ];
    for (is_high, random, circumstance) in extremes {
        let variables = if is_high { Variables::highest() } else { Variables::default() };
        attempt(variables, random, is_high)
            .map_err(|error| GraphError { message: error.message + circumstance, ..error })?;
    }
    Ok(())
}

fn try_rendering(synth: Synth, graph: &GraphSource, budget_ns: &mut u64) -> Result<(), GraphError> {
    /// Storing and scanning a frame, which even an empty graph costs.
    const OVERHEAD_NS: u64 = 10;
    let estimate_ns = frames(synth.length_s) * (u64::from(synth.patch.cost.work) + OVERHEAD_NS);
    let Some(left_ns) = budget_ns.checked_sub(estimate_ns) else { return Ok(()) };
    *budget_ns = left_ns;
    check_stable(&synth.render(), graph)
}
