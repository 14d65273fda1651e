use std::path::PathBuf;

use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum Command {
    /// Make a kit of problems to practise on
    Init {
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Show the track, and what you have solved
    List,
    /// Write a starter for a problem
    Start {
        #[command(flatten)]
        topic: Topic,
        /// Begin again; your solution is kept under backups/
        #[arg(long)]
        reset: bool,
        /// For a problem that takes several languages
        #[arg(long, value_name = "NAME")]
        language: Option<String>,
    },
    /// Read a problem's statement
    Show(Topic),
    /// Reveal one more hint
    Hint {
        #[command(flatten)]
        topic: Topic,
        /// Show the hints up to this one
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
        number: Option<u16>,
    },
    /// Judge a solution at every save
    Watch(Topic),
    /// Measure how a solution's work grows, beside every approach
    Bench {
        #[command(flatten)]
        topic: Topic,
        /// Use this file or folder in place of the one in solutions/
        #[arg(long, value_name = "FILE")]
        solution: Option<PathBuf>,
    },
    /// Read how a problem is solved
    Lesson(Lesson),
    /// Answer questions about a problem
    Quiz(Quiz),
    /// Play a search, level by level
    Trace(Trace),
    /// Serve the lessons and the visualiser to your browser
    Serve {
        /// 0 takes any free port
        #[arg(long, value_name = "N", default_value_t = 7878)]
        port: u16,
    },
    /// Print a script that lets a shell complete judge's commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Topic {
    /// The problem's slug, or part of it [default: the one that you are working on]
    pub problem: Option<String>,
}

#[derive(Args)]
pub struct Lesson {
    #[command(flatten)]
    pub(super) topic: Topic,
    /// Show the code in this language, where the lesson has it
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// Do not ask before spoiling a problem that you have not solved
    #[arg(long, short)]
    pub yes: bool,
}

#[derive(Args)]
pub struct Quiz {
    #[command(flatten)]
    pub(super) topic: Topic,
    /// Mark these answers in place of asking: a letter for each question, with commas between
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    pub answers: Vec<String>,
}

#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    pub(super) topic: Topic,
    /// The input, as `run` takes it [default: the problem's first preset]
    #[arg(value_name = "NAME=VALUE", allow_negative_numbers = true)]
    pub values: Vec<String>,
    /// The approach or pitfall to play [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    pub approach: Option<String>,
}
