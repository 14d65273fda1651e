//! Accepts any order that works. `expected` is used only to tell whether there is one.

/// How many courses a message lists before it cuts the list short.
const MOST_LISTED: usize = 8;

pub fn check(
    num_courses: i32,
    prerequisites: Vec<Vec<i32>>,
    expected: Vec<i32>,
    actual: Vec<i32>,
) -> Result<(), String> {
    let count = num_courses as usize;
    match (expected.is_empty(), actual.is_empty()) {
        (true, true) => return Ok(()),
        (true, false) => return Err(why_impossible(count, &prerequisites)),
        (false, true) => {
            return Err(
                "an empty list says that no order exists, but there is no cycle here".into()
            );
        }
        (false, false) => {}
    }
    let places = places(count, &actual)?;
    let place = |course: i32| places[course as usize];
    let broken: Vec<_> =
        prerequisites.iter().filter(|pair| place(pair[0]) < place(pair[1])).collect();
    let Some(first) = broken.iter().min_by_key(|pair| place(pair[0])) else {
        return Ok(());
    };
    let (course, needed) = (first[0], first[1]);
    let mut message = format!(
        "course {course} (at index {}) needs course {needed}, which comes later (at index {})",
        place(course),
        place(needed)
    );
    if broken.len() == prerequisites.len() {
        message += "; your order would work backwards, and [a, b] means that b comes first";
    } else if broken.len() > 1 {
        message += &format!("; {} of the {} pairs are broken", broken.len(), prerequisites.len());
    }
    Err(message)
}

/// The index of each course in `order`, if that holds every course once and nothing else.
fn places(count: usize, order: &[i32]) -> Result<Vec<usize>, String> {
    let mut places = vec![None; count];
    for (index, &course) in order.iter().enumerate() {
        let Some(place) = usize::try_from(course).ok().and_then(|at| places.get_mut(at)) else {
            let last = count - 1;
            return Err(format!(
                "{course} (at index {index}) is not a course: they run from 0 to {last}"
            ));
        };
        if let Some(earlier) = place.replace(index) {
            return Err(format!(
                "course {course} is taken twice, at indices {earlier} and {index}"
            ));
        }
    }
    let missing: Vec<usize> = (0..count).filter(|&course| places[course].is_none()).collect();
    let subject = match missing[..] {
        [] => return Ok(places.into_iter().flatten().collect()),
        [course] => format!("course {course} is"),
        _ => format!("{} courses ({}) are", missing.len(), listed(&missing, ", ")),
    };
    Err(format!("{subject} missing: the order must hold every course, even one in no pair"))
}

fn why_impossible(count: usize, prerequisites: &[Vec<i32>]) -> String {
    let verdict = "no order exists, so the answer is an empty list";
    match cycle(count, prerequisites) {
        Some(cycle) => format!("{verdict}: course {}", listed(&cycle, " needs ")),
        None => verdict.into(),
    }
}

/// Courses of which each needs the next, and the last is the first again.
fn cycle(count: usize, prerequisites: &[Vec<i32>]) -> Option<Vec<usize>> {
    let mut needs = vec![Vec::new(); count];
    for pair in prerequisites.iter().rev() {
        needs[pair[0] as usize].push(pair[1] as usize);
    }
    // Each pair is removed as it is followed, so a finished course is a dead end from then on.
    let mut on_path = vec![false; count];
    for start in 0..count {
        let mut path = vec![start];
        while let Some(&course) = path.last() {
            on_path[course] = true;
            match needs[course].pop() {
                Some(needed) if on_path[needed] => {
                    path.push(needed);
                    return Some(path.into_iter().skip_while(|&other| other != needed).collect());
                }
                Some(needed) => path.push(needed),
                None => {
                    on_path[course] = false;
                    path.pop();
                }
            }
        }
    }
    None
}

fn listed(courses: &[usize], between: &str) -> String {
    let mut words: Vec<String> = courses.iter().map(usize::to_string).collect();
    if words.len() > MOST_LISTED {
        words.splice(MOST_LISTED - 2..words.len() - 1, ["...".to_string()]);
    }
    words.join(between)
}
