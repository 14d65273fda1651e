//! The names that Canvas and Moodle give to the files in a download.

use super::listing::Upload;
use crate::kit::files;
use crate::words::is_number;

#[derive(Default)]
pub(super) struct Owner<'a> {
    pub name: &'a str,
    pub number: Option<&'a str>,
    /// The file's own name, if this is a file.
    pub file: Option<&'a str>,
    pub upload: Upload,
    /// Whether it is text or a link that was typed into the site.
    pub is_typed: bool,
}

/// The student who owns a top-level file or folder.
pub(super) fn owner(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let plain = match (is_folder, files::stem(top, "zip")) {
        (true, _) => Some(Owner { name: top, ..Owner::default() }),
        (false, stem) => stem.map(|name| Owner { name, file: Some(top), ..Owner::default() }),
    };
    downloaded(top, is_folder).or(plain)
}

/// Reads a Canvas or Moodle name. Students choose how these names end, so if both patterns match, the
/// one that starts earlier wins.
pub(super) fn downloaded(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let from_canvas = anonymous(top).or_else(|| canvas(top));
    let from_canvas =
        from_canvas.filter(|owner| !is_folder && !owner.name.contains("_assignsubmission"));
    from_canvas.or_else(|| moodle(top, is_folder))
}

/// `Full Name_123_assignsubmission_file_`, as a folder or in front of the file's name. A team has its
/// own name and number there, and the default team has no number.
pub(super) fn moodle(top: &str, is_folder: bool) -> Option<Owner<'_>> {
    let (who, rest) = top.split_once("_assignsubmission_")?;
    let numbered = who.rsplit_once('_').filter(|(_, number)| is_number(number));
    Some(Owner {
        name: numbered.map_or(who, |(name, _)| name),
        number: numbered.map(|(_, number)| number),
        file: (!is_folder).then(|| rest.split_once('_').map_or(rest, |(_, file)| file)),
        upload: Upload::default(),
        is_typed: rest.starts_with("onlinetext"),
    })
}

/// `lastfirst_123_456_file.rs`, with `LATE` after the name for a late submission.
fn canvas(top: &str) -> Option<Owner<'_>> {
    top.match_indices('_').find_map(|(at, _)| {
        let name = &top[..at];
        let (number, rest) =
            top[at + 1..].split_once('_').filter(|(number, _)| is_number(number))?;
        let late = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
        let owner = attachment(rest, late.is_some())?;
        Some(Owner { name: late.unwrap_or(name), number: Some(number), ..owner })
    })
}

/// `anon_kQ3xZ_456_file.rs`, with `LATE` in front.
fn anonymous(top: &str) -> Option<Owner<'_>> {
    let late = top.strip_prefix("LATE_");
    let top = late.unwrap_or(top);
    let (id, rest) = top.strip_prefix("anon_")?.split_once('_').filter(|(id, _)| id.len() == 5)?;
    Some(Owner { name: &top[.."anon_".len() + id.len()], ..attachment(rest, late.is_some())? })
}

/// What follows the student in a name from Canvas.
fn attachment(rest: &str, is_late: bool) -> Option<Owner<'_>> {
    let is_typed = ["text.html", "link.html"].contains(&rest);
    let (id, file) = if is_typed { ("0", rest) } else { rest.split_once('_')? };
    let upload = Upload { id: id.parse().ok().filter(|_| is_number(id))?, is_late };
    Some(Owner { file: Some(file), upload, is_typed, ..Owner::default() })
}

/// The stem, and then what is left as each suffix for a repeated name is taken off. Browsers add
/// ` (1)`. Canvas adds `-1`, and in the end a UUID, even to a name that has a suffix already.
pub(super) fn unnumbered(stem: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(stem), |stem| without_a_uuid(stem).or(without_a_number(stem)))
}

fn without_a_uuid(stem: &str) -> Option<&str> {
    [12, 4, 4, 4, 8].into_iter().try_fold(stem, |stem, length| {
        let (rest, part) = stem.rsplit_once('-')?;
        (part.len() == length && part.chars().all(|c| c.is_ascii_hexdigit())).then_some(rest)
    })
}

fn without_a_number(stem: &str) -> Option<&str> {
    let numbered = stem.trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit());
    numbered.strip_suffix(['-', '(']).filter(|_| numbered.len() < stem.len()).map(str::trim_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_name_gives_its_student_file_and_lateness() {
        for (top, read) in [
            ("leeann_101_9001_p.rs", "leeann 101 p.rs"),
            ("leeann_LATE_101_9001_a_1_2_p.rs", "leeann 101 a_1_2_p.rs late"),
            ("anon_kQ3xZ_9001_p.rs", "anon_kQ3xZ - p.rs"),
            ("LATE_anon_12345_9001_p.rs", "anon_12345 - p.rs late"),
            ("leeann_LATE_101_link.html", "leeann 101 link.html late"),
            ("Team 2_7_assignsubmission_file_p.rs", "Team 2 7 p.rs"),
            ("Default group_assignsubmission_file_p.rs", "Default group - p.rs"),
        ] {
            let Owner { name, number, file, upload, .. } = owner(top, false).unwrap();
            let late = if upload.is_late { " late" } else { "" };
            assert_eq!(format!("{name} {} {}{late}", number.unwrap_or("-"), file.unwrap()), read);
        }
    }

    #[test]
    fn suffixes_come_off_one_at_a_time() {
        let stems = unnumbered("day-1 (2)-7-3f2b8c1e-0a4d-4b6e-9c7f-123456789012").skip(1);
        assert_eq!(Vec::from_iter(stems), ["day-1 (2)-7", "day-1 (2)", "day-1", "day"]);
    }
}
