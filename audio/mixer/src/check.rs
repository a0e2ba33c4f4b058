//! Finds what is wrong with sounds and music before anyone has to hear it.

use bankshot_content::{
    CatalogEntry, Content, GraphSource, MusicPiece, Problem, Sound, SourceFile, Sources,
};

use crate::clip::ClipSource;
use crate::cue::MAX_LEVELED_SOUNDS;
use crate::graph::{Graph, GraphError, Randomness, Variables};
use crate::music::{ParsedPiece, PatternNote};
use crate::problems::{check_stable, locate};
use crate::{Synth, SynthSpec, frames, on_own_thread};

/// Graphs, variants and layers in all, beyond the shipped ones.
const MAX_GRAPHS: usize = 512;
/// How long one check may spend rendering, by the graphs' own estimates. A sound that this leaves
/// untried is still silenced by the mixer if it turns out unstable.
const TRIAL_BUDGET_NS: u64 = 200_000_000;
/// How many values of one variable, and how many builds in all, are spent on finding branches.
const MAX_STEPS_TRIED: f32 = 20.0;
const MAX_BRANCH_BUILDS: usize = 1024;

/// The first problem in each graph of each sound and piece.
pub fn check(content: &Content) -> Vec<Problem> {
    // The tests cover what is shipped, so an ordinary start has nothing to do here.
    let is_new = |file: &SourceFile| !Sources::is_shipped(file);
    let mut subjects = ClipSource::all(content);
    subjects.retain(|subject| is_new(subject.file(content)));
    let mut problems = check_levels(content, is_new);
    problems.extend(check_graphs(content, &subjects));
    problems
}

/// The same for one sound or piece.
pub fn check_one(content: &Content, subject: ClipSource) -> Vec<Problem> {
    let mut problems = check_levels(content, |file| file == subject.file(content));
    problems.extend(check_graphs(content, &[subject]));
    problems
}

fn check_graphs(content: &Content, subjects: &[ClipSource]) -> Vec<Problem> {
    if subjects.is_empty() {
        return Vec::new();
    }
    let problems = |budget_ns| {
        let builds_left = MAX_BRANCH_BUILDS;
        let mut checker = GraphChecker { budget_ns, builds_left, graphs: 0, problems: Vec::new() };
        for subject in subjects {
            match *subject {
                ClipSource::Sound(sound) => checker.sound(&content.sounds[sound]),
                ClipSource::Piece(piece) => checker.piece(&content.music[piece]),
            }
        }
        checker.problems
    };
    on_own_thread(|| problems(TRIAL_BUDGET_NS)).unwrap_or_else(|_| problems(0))
}

/// The `level` of each sound and each mix state.
fn check_levels(content: &Content, is_new: impl Fn(&SourceFile) -> bool) -> Vec<Problem> {
    let sounds = content.sounds.iter().filter_map(|(_, it)| Some((&it.file, it.level.as_ref()?)));
    let mut levels: Vec<_> = sounds.collect();
    let mut problems = Vec::new();
    if levels.len() > MAX_LEVELED_SOUNDS {
        // The shipped ones come first, so that the file that is blamed can be changed.
        levels.sort_by_key(|(file, _)| is_new(file));
        let (file, level) = levels[MAX_LEVELED_SOUNDS];
        let message = format!("more than {MAX_LEVELED_SOUNDS} sounds have a `level`");
        problems.push(Problem::at(file, level.span.clone(), message, "remove it from some"));
        levels.truncate(MAX_LEVELED_SOUNDS);
    }
    let mix = &content.mix;
    levels.extend(mix.states.iter().filter_map(|it| Some((&mix.file, it.level.as_ref()?))));
    for (file, level) in levels.into_iter().filter(|(file, _)| is_new(file)) {
        let compiled = Graph::parse(&level.text).and_then(|graph| graph.level());
        problems.extend(compiled.err().map(|error| locate(file, level, error)));
    }
    problems
}

struct GraphChecker {
    budget_ns: u64,
    builds_left: usize,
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
            let outcome = outcome.and_then(|()| self.branches(graph, |it| spec(it, false)));
            self.problems.extend(outcome.err().map(|error| locate(file, graph, error)));
        }
    }

    /// An `if` leaves its other branches unread, so each variable also takes the values between its
    /// ends.
    fn branches<'a>(
        &mut self,
        graph: &GraphSource,
        spec: impl Fn(Variables) -> SynthSpec<'a>,
    ) -> Result<(), GraphError> {
        let uses = Graph::parse(&graph.text)?.uses();
        if !uses.has_branches {
            return Ok(());
        }
        for variable in uses.variables() {
            let steps = (variable.max() / variable.step()).round().min(MAX_STEPS_TRIED);
            for step in 1..=steps as u32 {
                let Some(left) = self.builds_left.checked_sub(1) else { return Ok(()) };
                self.builds_left = left;
                let value = variable.max() * step as f32 / steps;
                let variables = Variables::default().with_rounded(variable, value);
                spec(variables).build(Randomness::seeded(step.into())).map_err(|error| {
                    let (name, value) = (variable.name(), variables.get(variable));
                    GraphError {
                        message: format!("{}, with `{name}` at {value}", error.message),
                        ..error
                    }
                })?;
            }
        }
        Ok(())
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
