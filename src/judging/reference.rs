//! The reference solution, which supplies the right answers.

use super::drivers::{self, Driver};
use super::helper::blame;
use super::{Engine, Failure, Lazy, Trial, batch, force};
use crate::blob::Blob;
use crate::build::Profile;
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Place, Result};
use crate::kit::{Limits, MOST_OUTPUT_KIB, Problem, SourceSet, Test};

pub struct Reference<'a> {
    engine: &'a Engine<'a>,
    problem: &'a Problem,
    sources: &'a SourceSet,
    driver: Lazy<'a, Box<dyn Driver + 'a>>,
}

impl<'a> Reference<'a> {
    pub(super) fn new(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        sources: &'a SourceSet,
    ) -> Self {
        let build =
            move || drivers::build(engine, problem, sources, Profile::Optimised)?.in_kit(sources);
        Self { engine, problem, sources, driver: Lazy::new(Box::new(build)) }
    }

    /// Whether its language is installed here.
    pub(super) fn can_run(&self) -> bool {
        self.engine.lacks_tools(self.problem, self.sources).is_none()
    }

    pub(super) fn build(&self) -> Result<()> {
        force(&self.driver).map(drop)
    }

    /// Its answer to each input, up to and including its first failure.
    pub fn answers(&self, inputs: &[&Blob]) -> Result<Vec<Result<Blob, Diagnostic>>> {
        let driver = &**force(&self.driver)?;
        let limits = self.engine.limits_for(self.problem, self.sources)?;
        // `verify` holds it to the limit. Here a slow machine must not become an error in the kit.
        let limits = Limits { time_ms: (3 * limits.time_ms).max(1000), ..limits };
        let limits = limits.with_room_for(MOST_OUTPUT_KIB);
        let mut replies = batch::trusted_replies(driver, inputs, limits)?.unwrap_or_default();
        while replies.len() < inputs.len() && replies.last().is_none_or(Result::is_ok) {
            replies.push(match driver.run(inputs[replies.len()], limits, Cancel::never())?.reply {
                Ok(answer) => Ok(answer.kept_in(self.engine.cache().scratch())?),
                failure => failure,
            });
        }
        let explained = replies.into_iter().zip(inputs).map(|(reply, input)| {
            reply.map_err(|failure| {
                if let Failure::Unbuilt { text, .. } = &failure {
                    let message = format!("these tests do not compile with the reference:\n{text}");
                    let group = Test::from_input(input).map(|test| test.group);
                    let mut groups = self.problem.groups.iter();
                    let group = groups.find(|one| Some(&one.name) == group.as_ref());
                    return Diagnostic::new(message)
                        .maybe_at(group.map(|one| Place::file(&one.label)));
                }
                let input = self.problem.notation().show_input(input).brief();
                let who = format!("for {input}, the reference");
                blame(self.sources.label(), &who, &failure, limits)
                    .help("fix the reference, or rule this input out with [input] or `require`")
            })
        });
        Ok(explained.collect())
    }

    /// Pairs legal inputs with their answers.
    pub fn trials(&self, inputs: Vec<Blob>) -> Result<Vec<Trial>> {
        let answers = self.answers(&Vec::from_iter(&inputs))?;
        let pairs = inputs.into_iter().zip(answers);
        pairs.map(|(input, answer)| Ok(Trial::new(input, answer?))).collect()
    }
}
