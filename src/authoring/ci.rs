//! Set-up files for grading in CI.

mod source;

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

pub use self::source::Checksum;
use self::source::Source;
use super::bundle::version_numbers;
use super::scaffold::is_plain_name;
use crate::error::{Context, Diagnostic, Result};
use crate::kit::languages::{LANGUAGES_FILE, Language};
use crate::kit::{Kit, Linter, Problem, files, is_own_group};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Service {
    /// A workflow for a student's repository
    Github,
    /// A pipeline for a student's repository
    Gitlab,
    /// The autograder zip, which holds the hidden cases
    Gradescope,
}

impl Service {
    /// What goes in front of a command in its file.
    fn line_start(self) -> &'static str {
        match self {
            Service::Github => "      - run: ",
            Service::Gitlab => "    - ",
            Service::Gradescope => "",
        }
    }

    /// The lines of its file that install `judge`.
    fn install(self, source: &Source) -> String {
        let (root, indent) = match self {
            Service::Github => ("$HOME/.cargo", 10),
            Service::Gitlab => (".judge-tools", 8),
            Service::Gradescope => ("$source/tools", 0),
        };
        source.commands(root).lines().map(|line| format!("{:indent$}{line}\n", "")).collect()
    }

    pub fn usual_file(self) -> &'static str {
        match self {
            Service::Github => ".github/workflows/judge.yml",
            Service::Gitlab => ".gitlab-ci.yml",
            Service::Gradescope => "autograder.zip",
        }
    }
}

pub struct Setup<'a> {
    pub service: Service,
    /// A binary or its URL, a git URL, or a folder that holds `judge`'s source.
    pub install_from: &'a str,
    pub rev: Option<&'a str>,
    pub sha256: Option<&'a Checksum>,
    /// The version that compiles solutions on this machine.
    pub rust: &'a str,
    pub assignment: Option<&'a str>,
    pub slugs: &'a [String],
    pub problems: &'a [Problem],
    pub allow_unsandboxed: bool,
    /// These two are for Gradescope.
    pub deadline: u32,
    pub hidden_visibility: &'a str,
}

pub struct Written<'a> {
    /// The Rust version that the file pins.
    pub rust: &'a str,
    pub warnings: Vec<Diagnostic>,
}

pub fn write<'a>(kit: &Kit, setup: &Setup<'a>, path: &Path) -> Result<Written<'a>> {
    if files::exists(path) {
        let message = format!("{} already exists", path.display());
        return refuse(message, "remove it, or choose another place with `--out`");
    }
    let service = setup.service;
    let source = Source::of(kit, setup)?;
    // Building `judge` needs a newer Rust than solutions do.
    let is_too_old =
        source.is_compiled_there() && version_numbers(setup.rust) < version_numbers(OLDEST_RUST);
    let rust = if is_too_old { OLDEST_RUST } else { setup.rust };
    let install = service.install(&source);
    let scope = match setup.assignment {
        Some(name) if is_plain_name(name) => format!("--assignment {name}"),
        Some(name) => {
            let help = "name the assignment with letters, digits, - and _";
            return refuse(format!("`{name}` cannot go in a script"), help);
        }
        None => "--all".to_owned(),
    };
    let sandbox = if setup.allow_unsandboxed { "" } else { " --require-sandbox" };
    let key = crate::digest::Digest::of(&install).to_string();
    let needed = needed_languages(setup.problems);
    let (installable, others): (Vec<&Language>, Vec<_>) =
        needed.iter().partition(|language| !language.apt.is_empty());
    let installs = installs(service, &installable)?;
    let mut verified = String::new();
    for language in &installable {
        verified += &format!(" --language {}", word("the language", &language.id)?);
    }
    let values = [
        ("@INSTALLS@\n", installs.as_str()),
        ("@COMPONENTS@\n", &components(service, setup.problems)),
        ("@LANGUAGES@", &verified),
        ("@VERSION@", VERSION),
        ("@RUST@", word("the Rust version", rust)?),
        ("@SCOPE@", &scope),
        ("@SANDBOX@", sandbox),
        ("@DEADLINE@", &setup.deadline.to_string()),
        ("@VISIBILITY@", setup.hidden_visibility),
        ("@KEY@", &key[..12]),
        // Last, since a URL may hold one of the names above.
        ("@JUDGE@\n", &install),
    ];
    let fill = |template: &str| {
        values.iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, value))
    };
    let bytes = match service {
        Service::Github => fill(include_str!("templates/github.yml")).into_bytes(),
        Service::Gitlab => fill(include_str!("templates/gitlab.yml")).into_bytes(),
        Service::Gradescope => {
            let scripts = [
                ("setup.sh", fill(include_str!("templates/setup.sh"))),
                ("run_autograder", fill(include_str!("templates/run_autograder.sh"))),
            ];
            autograder(kit, setup, &scripts, &source).writing(path)?
        }
    };
    files::DraftFile::of(path, &bytes)?.create()?;
    let warnings = [
        is_too_old.then(|| {
            Diagnostic::new(format!("this pins Rust {rust}, because your Rust {} cannot build judge", setup.rust))
                .help("solutions will be compiled with it too; `rustup update` gives you a version that you can use in both places")
        }),
        (!others.is_empty()).then(|| {
            let names = crate::words::listed(others.iter().map(|language| &language.name), "or");
            Diagnostic::new(format!("this does not install {names}; a solution gets no score if its language is missing"))
                .help("add its installation to the file, or leave it out of `languages` in each problem.toml")
        }),
        source.warning(),
        (service != Service::Gradescope && !kit.path(super::MANIFEST).exists()).then(|| {
            Diagnostic::new("this kit is not a handout, and students can read everything in their own repository").help("run this in a folder that `judge export` wrote")
        }),
    ];
    Ok(Written { rust, warnings: warnings.into_iter().flatten().collect() })
}

fn refuse<T>(message: impl Into<String>, help: &str) -> Result<T> {
    Err(Diagnostic::new(message).help(help).into())
}

/// The languages other than Rust that solutions, references or checkers may use.
fn needed_languages(problems: &[Problem]) -> Vec<&Language> {
    let mut needed: Vec<&Language> = Vec::new();
    for problem in problems {
        let own = problem.reference.iter().chain(problem.notation().checker());
        let own = own.filter_map(|sources| problem.language_of(sources).ok());
        for language in problem.takes.iter().chain(own) {
            if !language.is_rust() && !needed.contains(&&**language) {
                needed.push(language);
            }
        }
    }
    needed
}

/// The line that installs clippy and rustfmt, as far as the problems need them.
fn components(service: Service, problems: &[Problem]) -> String {
    let is_needed = |linter: &Linter| problems.iter().any(|one| one.linters().contains(linter));
    let names: Vec<&str> = Linter::ALL.into_iter().filter(is_needed).map(Linter::name).collect();
    match names.is_empty() {
        true => String::new(),
        false => format!("{}rustup component add {}\n", service.line_start(), names.join(" ")),
    }
}

/// The lines that install each language where it is missing.
fn installs(service: Service, languages: &[&Language]) -> Result<String> {
    let start = service.line_start();
    let sudo = if service == Service::Github { "sudo " } else { "" };
    let line = |language: &&Language| {
        let tool = language.compiler.first().or(language.runtime.first());
        let tool = tool.map(|path| word("the program", path.rsplit('/').next().unwrap_or(path)));
        let unless =
            tool.transpose()?.map(|tool| format!("command -v {tool} || ")).unwrap_or_default();
        let packages = language.apt.join(" ");
        Ok(format!(
            "{start}{unless}({sudo}apt-get update && {sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y {packages})\n"
        ))
    };
    languages.iter().map(line).collect()
}

/// Refuses a value with characters that are special in YAML or in a shell.
fn word<'a>(what: &str, value: &'a str) -> Result<&'a str> {
    if value.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
        && !value.ends_with(':')
        && value.chars().all(|c| c.is_ascii_alphanumeric() || ":/._@~+-%".contains(c))
    {
        return Ok(value);
    }
    Err(Diagnostic::new(format!("{what} `{value}` cannot go in a script"))
        .help("use only letters, digits and : / . _ @ ~ + - %")
        .into())
}

fn autograder(
    kit: &Kit,
    setup: &Setup,
    scripts: &[(&str, String)],
    source: &Source,
) -> std::io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, mode, bytes: &[u8]| {
        archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(bytes)
    };
    scripts.iter().try_for_each(|(name, text)| add(name, 0o755, text.as_bytes()))?;
    let labels = setup.slugs.iter().flat_map(|slug| kit.files_with_cases(slug));
    if let Some(name) = setup.assignment {
        let text = super::export::assignment_text(setup.slugs);
        add(&format!("kit/assignments/{name}.toml"), 0o644, text.as_bytes())?;
    }
    for label in labels.chain(files::walk(kit.root(), LANGUAGES_FILE)) {
        let group = label.strip_prefix("cases/").and_then(|below| below.split('/').nth(1));
        if !group.is_some_and(|group| is_own_group(files::stem(group, "toml").unwrap_or(group))) {
            add(&format!("kit/{label}"), 0o644, &std::fs::read(kit.path(&label))?)?;
        }
    }
    source.zip(|name, bytes| add(name, 0o644, bytes))?;
    Ok(archive.finish()?.into_inner())
}
