//! Set-up files for grading in CI.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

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
    /// A git URL, or a folder that holds `judge`'s source.
    pub install_from: &'a str,
    pub rev: Option<&'a str>,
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

/// The Rust version that the files pin. Building `judge` needs a newer one than solutions do.
pub fn pinned_rust(local: &str) -> &str {
    if version_numbers(local) < version_numbers(OLDEST_RUST) { OLDEST_RUST } else { local }
}

/// Writes the file, and returns what the user should know about it.
pub fn write(kit: &Kit, setup: &Setup, path: &Path) -> Result<Vec<Diagnostic>> {
    let refuse = |message: &str, help: &str| Err(Diagnostic::new(message).help(help).into());
    if files::exists(path) {
        let message = format!("{} already exists", path.display());
        return refuse(&message, "remove it, or choose another place with `--out`");
    }
    let Setup { service, install_from, .. } = *setup;
    let rust = pinned_rust(setup.rust);
    let is_url = install_from.contains("://");
    let bundles_source = service == Service::Gradescope && !is_url;
    let source = match (is_url, setup.rev) {
        (true, rev) => {
            let url = word("--install-from", install_from)?;
            let rev = rev.map(|rev| word("--rev", rev)).transpose()?;
            let rev = rev.map(|rev| format!(" --rev {rev}")).unwrap_or_default();
            format!("--git {url}{rev} --version ={VERSION} judge")
        }
        (false, Some(_)) => {
            let help = "write the URL in full, as in https://host/path.git";
            return refuse("`--rev` goes with a git URL", help);
        }
        (false, None) if bundles_source => {
            check_source(Path::new(install_from))?;
            "--path \"$source/judge\"".to_owned()
        }
        (false, None) => {
            check_source(&kit.path(install_from))?;
            if Path::new(install_from).is_absolute() || install_from.contains("..") {
                let message = "a workflow can install only from a folder inside its own repository";
                return refuse(message, "give a git URL, or a path within the kit");
            }
            format!("--path {}", word("--install-from", install_from)?)
        }
    };
    let scope = match setup.assignment {
        Some(name) if is_plain_name(name) => format!("--assignment {name}"),
        Some(name) => {
            let help = "name the assignment with letters, digits, - and _";
            return refuse(&format!("`{name}` cannot go in a script"), help);
        }
        None => "--all".to_owned(),
    };
    let sandbox = if setup.allow_unsandboxed { "" } else { " --require-sandbox" };
    let key = crate::digest::Digest::of(&source).to_string();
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
        ("@SOURCE@", &source),
        ("@SCOPE@", &scope),
        ("@SANDBOX@", sandbox),
        ("@DEADLINE@", &setup.deadline.to_string()),
        ("@VISIBILITY@", setup.hidden_visibility),
        ("@KEY@", &key[..12]),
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
            autograder(kit, setup, &scripts, bundles_source.then(|| Path::new(install_from)))
                .writing(path)?
        }
    };
    files::DraftFile::of(path, &bytes)?.create()?;
    let warnings = [
        (rust != setup.rust).then(|| {
            Diagnostic::new(format!("this pins Rust {rust}, because your Rust {} cannot build judge", setup.rust))
                .help("solutions will be compiled with it too; `rustup update` gives you a version that you can use in both places")
        }),
        (!others.is_empty()).then(|| {
            let names = crate::words::listed(others.iter().map(|language| &language.name), "or");
            Diagnostic::new(format!("this does not install {names}; a solution gets no score if its language is missing"))
                .help("add its installation to the file, or leave it out of `languages` in each problem.toml")
        }),
        (is_url && setup.rev.is_none()).then(|| {
            Diagnostic::new(format!("the installation will fail once that repository moves past version {VERSION}")).help("pin a commit or tag with `--rev`")
        }),
        (service != Service::Gradescope && !kit.path(super::MANIFEST).exists()).then(|| {
            Diagnostic::new("this kit is not a handout, and students can read everything in their own repository").help("run this in a folder that `judge export` wrote")
        }),
    ];
    Ok(warnings.into_iter().flatten().collect())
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

fn check_source(dir: &Path) -> Result<()> {
    let text = std::fs::read_to_string(dir.join("Cargo.toml")).unwrap_or_default();
    let manifest: toml::Table = text.parse().unwrap_or_default();
    let field = |key: &str| manifest.get("package")?.get(key)?.as_str();
    if (field("name"), field("version")) == (Some("judge"), Some(VERSION))
        && dir.join("Cargo.lock").exists()
    {
        return Ok(());
    }
    let message = format!("{} does not hold the source of judge {VERSION}", dir.display());
    Err(Diagnostic::new(message).help("give `--install-from` a checkout of this version, or a git URL such as https://host/judge.git").into())
}

fn autograder(
    kit: &Kit,
    setup: &Setup,
    scripts: &[(&str, String)],
    source: Option<&Path>,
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
    if let Some(source) = source {
        // Cargo wants every target that the manifest names, and the problems are built in.
        let tops = ["Cargo.toml", "Cargo.lock", "README.md", "src", "benches", "problems", "cases"];
        for label in tops.into_iter().flat_map(|top| files::walk(source, top)) {
            add(&format!("judge/{label}"), 0o644, &std::fs::read(source.join(&label))?)?;
        }
    }
    Ok(archive.finish()?.into_inner())
}
