//! Dead ends that crowd round the start and the target. Scattered ones almost never get in the way.

type Code = [u8; 4];

pub fn generate(rng: &mut Rng, size: usize) -> (Vec<String>, String) {
    let target = if size < 30 { wander(rng, [0; 4], 1 + size / 5) } else { any_code(rng) };
    let mut deadends = Vec::new();
    for (centre, other) in [([0; 4], target), (target, [0; 4])] {
        let open_percent = *rng.pick(&[0, 30, 60, 100]);
        for wheel in 0..4 {
            for notches in [1, 9] {
                let next = turn(centre, wheel, notches);
                // Blocking the turns that lead the right way forces a detour.
                let helps = distance(next, other) < distance(centre, other);
                if !rng.chance(open_percent) && (helps || rng.chance(60)) {
                    deadends.push(next);
                }
            }
        }
    }
    for _ in 0..rng.between(1, 1 + size * size / 21) {
        let centre = *rng.pick(&[[0; 4], target]);
        let turns = rng.between(4, 12);
        let code = if rng.chance(50) { wander(rng, centre, turns) } else { any_code(rng) };
        deadends.push(code);
    }
    deadends.retain(|&code| code != target && code != [0; 4]);
    if rng.chance(4) {
        deadends.push([0; 4]);
    }
    rng.shuffle(&mut deadends);
    (deadends.into_iter().map(text).collect(), text(target))
}

fn any_code(rng: &mut Rng) -> Code {
    [0; 4].map(|_| rng.between(0, 9))
}

fn turn(mut code: Code, wheel: usize, notches: u8) -> Code {
    code[wheel] = (code[wheel] + notches) % 10;
    code
}

fn wander(rng: &mut Rng, from: Code, turns: usize) -> Code {
    (0..turns).fold(from, |code, _| turn(code, rng.between(0, 3), *rng.pick(&[1, 9])))
}

fn distance(a: Code, b: Code) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b).min(10 - a.abs_diff(b))).sum()
}

fn text(code: Code) -> String {
    code.into_iter().map(|digit| char::from(b'0' + digit)).collect()
}
