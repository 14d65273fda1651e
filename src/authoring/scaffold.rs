//! Makes a new problem.

use std::fs;
use std::path::Path;

use super::case_text::quoted;
use crate::error::{Diagnostic, Result};
use crate::inputs::simplest;
use crate::kit::languages::Languages;
use crate::kit::starter::Wanted;
use crate::kit::types::TYPES_FILE;
use crate::kit::{Kit, Package, Signature, arguments, files, title_of};
use crate::values::domain::Domain;
use crate::values::{Family, Field, Type, Value, Variant};

const FIRST_GROUP: &str = "examples.toml";

pub struct Scaffold {
    pub files: Vec<String>,
    pub first_step: String,
    /// Arguments for `judge case add`. Absent where cases are tests.
    pub example: Option<String>,
}

pub fn is_plain_name(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

pub fn create(root: &Path, slug: &str, signature: &Signature) -> Result<Scaffold> {
    let bounds_line = |name, ty| Some(format!("# {name} = {}\n", sample_bounds(ty)?));
    let bounds: String = signature
        .params
        .iter()
        .filter_map(|param| bounds_line(&param.name, &param.typed.ty))
        .collect();
    let input = sample(&signature.input);
    let title = title_of(slug);
    let problem_toml = format!(
        include_str!("templates/problem.toml"),
        title = quoted(&title),
        signature = quoted(&signature.to_string()),
        bounds = bounds
    );
    let cases_toml = format!(
        include_str!("templates/examples.toml"),
        slug = slug,
        input = arguments::to_toml(signature, &input),
        expected = sample(&signature.answer().ty).to_toml()
    );
    let statement =
        format!(include_str!("templates/statement.md"), title = title, signature = signature);
    let reference = format!(
        "// A correct solution. It supplies and checks the answers of the cases.\n\n{}",
        signature.starter()
    );
    let mut own = vec![
        ("problem.toml", problem_toml),
        ("statement.md", statement),
        ("reference.rs", reference),
    ];
    own.extend(signature.types.source.iter().map(|file| (TYPES_FILE, file.text.clone())));
    Ok(Scaffold {
        files: write(root, slug, own, cases_toml)?,
        first_step:
            "Write the solution in reference.rs, and the bounds under [input] in problem.toml."
                .into(),
        example: Some(arguments::for_shell(signature, &input).unwrap_or_default()),
    })
}

/// A working stack, under a name made from the slug, for the author to change.
pub fn create_class(root: &Path, slug: &str) -> Result<Scaffold> {
    let title = title_of(slug);
    let words: String = title.chars().filter(char::is_ascii_alphanumeric).collect();
    let name = match words.trim_start_matches(|c: char| !c.is_ascii_uppercase()) {
        "" | "Self" | "Vec" => "Stack",
        name => name,
    };
    let problem_toml =
        format!(include_str!("templates/class/problem.toml"), title = quoted(&title), name = name);
    let statement =
        format!(include_str!("templates/class/statement.md"), title = title, name = name);
    let own = vec![
        ("problem.toml", problem_toml),
        ("statement.md", statement),
        ("reference.rs", format!(include_str!("templates/class/reference.txt"), name = name)),
    ];
    let cases_toml = format!(include_str!("templates/class/examples.toml"), slug = slug);
    Ok(Scaffold {
        files: write(root, slug, own, cases_toml)?,
        first_step:
            "Put your own `methods` and [input] in problem.toml, and write them in reference.rs."
                .into(),
        example: Some(r#"'calls=[["new"], ["push", 3], ["pop"]]'"#.into()),
    })
}

/// The class that a starter asks for, with a reference that is still to be written.
pub fn create_class_from(root: &Path, slug: &str, wanted: &Wanted) -> Result<Scaffold> {
    let Wanted::Class { name, methods } = wanted else { return create_class(root, slug) };
    let title = title_of(slug);
    let settings = wanted.settings().join("\n");
    let methods =
        methods.iter().map(|method| format!("    pub {method} {{\n        todo!()\n    }}\n"));
    let own = vec![
        ("problem.toml", format!("format = 1\ntitle = {}\n{settings}\n", quoted(&title))),
        (
            "statement.md",
            format!(include_str!("templates/class/statement.md"), title = title, name = name),
        ),
        (
            "reference.rs",
            format!(
                "pub struct {name} {{}}\n\nimpl {name} {{\n{}}}\n",
                Vec::from_iter(methods).join("\n")
            ),
        ),
    ];
    Ok(Scaffold {
        files: write(root, slug, own, "format = 1\n".to_owned())?,
        first_step: "Write the type in reference.rs, and the bounds under [input] in problem.toml."
            .into(),
        example: Some(r#"'calls=[["new", ...], ["METHOD", ...]]'"#.into()),
    })
}

/// `language` is that of the reference. The default is Rust.
pub fn create_stdio(root: &Path, slug: &str, language: Option<&str>) -> Result<Scaffold> {
    let languages = Languages::of_kit(root)?;
    let title = title_of(slug);
    let language = language.map_or(Ok(languages.rust()), |name| languages.named(name))?;
    let reference = format!("reference.{}", language.extension());
    let problem_toml =
        format!(include_str!("templates/stdio/problem.toml"), title = quoted(&title));
    let own = vec![
        ("problem.toml", problem_toml),
        ("statement.md", format!(include_str!("templates/stdio/statement.md"), title = title)),
        (reference.as_str(), language.starter.clone()),
    ];
    let cases_toml = format!(include_str!("templates/stdio/examples.toml"), slug = slug);
    Ok(Scaffold {
        files: write(root, slug, own, cases_toml)?,
        first_step: format!("Write the solution in {reference}."),
        example: Some("'input=1 2'".into()),
    })
}

pub fn create_tests(root: &Path, slug: &str) -> Result<Scaffold> {
    let title = title_of(slug);
    let name = Some(Package::name_for(slug, None)).filter(|name| Package::may_be_called(name));
    let name = name.unwrap_or_else(|| "solution".to_owned());
    let problem_toml =
        format!(include_str!("templates/tests/problem.toml"), title = quoted(&title), name = name);
    let double = |body| format!("pub fn double(x: i32) -> i32 {{\n    {body}\n}}\n");
    let own = vec![
        ("problem.toml", problem_toml),
        ("statement.md", format!(include_str!("templates/tests/statement.md"), title = title)),
        ("reference.rs", double("2 * x")),
        ("starter.rs", double("todo!(\"double {x}\")")),
    ];
    let tests = format!(include_str!("templates/tests/examples.rs.txt"), name = name);
    Ok(Scaffold {
        files: write_with(root, slug, own, ("examples.rs", tests))?,
        first_step:
            "Write the solution in reference.rs, and what students start from in starter.rs.".into(),
        example: None,
    })
}

fn write(
    root: &Path,
    slug: &str,
    own: Vec<(&str, String)>,
    examples: String,
) -> Result<Vec<String>> {
    write_with(root, slug, own, (FIRST_GROUP, examples))
}

/// Writes the problem's own files and its first group, and returns their paths.
fn write_with(
    root: &Path,
    slug: &str,
    own: Vec<(&str, String)>,
    (first_group, examples): (&str, String),
) -> Result<Vec<String>> {
    let refuse = |message: String, help: &str| Err(Diagnostic::new(message).help(help).into());
    if !is_plain_name(slug) {
        let help = "use letters, digits and -, as in two-sum";
        return refuse(format!("`{slug}` cannot be a slug"), help);
    }
    let _lock = files::lock(root);
    let kit = Kit::open(root)?;
    let problem = format!("problems/{}", kit.slug_named(slug).unwrap_or(slug));
    let cases = format!("cases/{slug}");
    let group = format!("{cases}/{first_group}");
    // If an earlier `judge new` was killed between its two folders, only this file exists.
    let has_cases = kit.entries(&cases).is_ok_and(|names| names == [first_group])
        && files::holds(&kit.path(&group), &examples);
    let mut needed = [&problem].into_iter().chain((!has_cases).then_some(&cases));
    if let Some(taken) = needed.find(|label| files::exists(&kit.path(label))) {
        let help = "choose another slug; `judge new` never overwrites";
        return refuse(format!("{taken} already exists"), help);
    }
    if !has_cases {
        create_folder(&kit.path(&cases), &[(first_group, examples)])?;
    }
    // The problem's folder comes last, so a failure leaves no problem that is half made.
    create_folder(&kit.path(&problem), &own).inspect_err(|_| {
        let _ = fs::remove_file(kit.path(&group)).and_then(|()| fs::remove_dir(kit.path(&cases)));
    })?;
    Ok(own.iter().map(|(name, _)| format!("{problem}/{name}")).chain([group]).collect())
}

fn create_folder(path: &Path, texts: &[(&str, String)]) -> Result<()> {
    let draft = files::DraftFolder::new(path)?;
    for (name, text) in texts {
        draft.add_bytes(name, text.as_bytes())?;
    }
    draft.finish()
}

fn sample(ty: &Type) -> Value {
    match ty {
        Type::Int(_) => Value::Int(1),
        Type::Float(_) => Value::Float(1.5),
        Type::Bool => Value::Bool(true),
        Type::Char => Value::Char('a'),
        Type::Str => Value::Str("abc".into()),
        Type::Keyed(keyed) => keyed.with(vec![sample(&keyed.item)]),
        Type::Calls(_) | Type::Named(_) => simplest(&Domain::unbounded(ty)).unwrap_or(Value::None),
        Type::Option(inner) => sample(inner),
        Type::Tuple(fields) => Value::List(fields.iter().map(sample).collect()),
        Type::Array(item, len) => Value::List(vec![sample(item); (*len).min(16)]),
        Type::List(item) => Value::List(vec![sample(item); 2]),
        Type::LinkedList => Value::List([1, 2, 3].map(Value::Int).into()),
        Type::Tree => Value::List(vec![Value::Int(1), Value::None, Value::Int(2)]),
    }
}

fn sample_bounds(ty: &Type) -> Option<String> {
    let item = |ty| sample_bounds(ty).map(|bounds| format!("item = {bounds}"));
    let keys = match ty {
        Type::Int(int) => vec![format!("range = [{}, 100]", int.min().max(-100))],
        Type::Float(_) => vec!["range = [-100.0, 100.0]".into()],
        Type::Bool => return None,
        Type::Char => vec!["chars = \"a-z\"".into()],
        Type::Str => vec!["len = [1, 100]".into(), "chars = \"a-z\"".into()],
        Type::Option(inner) => return sample_bounds(inner),
        Type::Tuple(fields) => vec![bounds_in_order(fields.iter())?],
        Type::Keyed(keyed) if keyed.is_map => {
            let parts = ["key", "value"].into_iter().zip(keyed.entry_types()?);
            let parts =
                parts.filter_map(|(key, ty)| Some(format!("{key} = {}", sample_bounds(ty)?)));
            ["len = [0, 100]".to_owned()].into_iter().chain(parts).collect()
        }
        Type::Keyed(keyed) => {
            ["len = [0, 100]".to_owned()].into_iter().chain(item(&keyed.item)).collect()
        }
        Type::Named(definition) if definition.is_recursive => vec!["len = [1, 100]".into()],
        Type::Named(definition) => {
            let keys = definition.variants().iter().filter_map(|variant| variant_bounds(variant));
            Some(Vec::from_iter(keys)).filter(|keys| !keys.is_empty())?
        }
        Type::Array(inner, _) => vec![item(inner)?],
        _ => ["len = [1, 100]".to_owned()]
            .into_iter()
            .chain(item(ty.item().unwrap_or(&Type::NODE_VALUE)))
            .collect(),
    };
    Some(format!("{{ {} }}", keys.join(", ")))
}

fn bounds_in_order<'t>(types: impl Iterator<Item = &'t Type>) -> Option<String> {
    let fields = Vec::from_iter(types.map(|field| sample_bounds(field).unwrap_or("{}".into())));
    (!fields.is_empty()).then(|| format!("fields = [{}]", fields.join(", ")))
}

fn variant_bounds(variant: &Variant) -> Option<String> {
    let name = &variant.name;
    if variant.is_wrapper() {
        return Some(format!("variants.{name} = {}", sample_bounds(&variant.fields[0].ty)?));
    }
    let fields = if variant.has_named_fields() {
        let bound = |field: &Field| Some(format!("{} = {}", field.name, sample_bounds(&field.ty)?));
        let bounds = Vec::from_iter(variant.fields.iter().filter_map(bound));
        (!bounds.is_empty()).then(|| format!("fields = {{ {} }}", bounds.join(", ")))?
    } else {
        bounds_in_order(variant.fields.iter().map(|field| &field.ty))?
    };
    Some(if variant.family == Family::Struct {
        fields
    } else {
        format!("variants.{name}.{fields}")
    })
}
