//! LaTeX's names for characters.

/// With a space on each side in a formula.
const OPERATORS: &str = "le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ \
    approx ≈ equiv ≡ sim ∼ cdot · times × div ÷ pm ± mp ∓ oplus ⊕ otimes ⊗ circ ∘ ast * in ∈ notin ∉ \
    subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ setminus ∖ land ∧ wedge ∧ lor ∨ vee ∨ mid | \
    nmid ∤ to → rightarrow → longrightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ \
    implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ mapsto ↦ bmod mod mod mod perp ⊥ parallel ∥";

const SYMBOLS: &str = "ldots … dots … dotsc … dotsb … textellipsis … cdots ⋯ vdots ⋮ infty ∞ sum Σ \
    prod Π int ∫ forall ∀ exists ∃ neg ¬ lnot ¬ emptyset ∅ varnothing ∅ lfloor ⌊ rfloor ⌋ lceil ⌈ \
    rceil ⌉ langle ⟨ rangle ⟩ lvert | rvert | vert | | ‖ lbrace { rbrace } prime ′ angle ∠ ell ℓ \
    triangle △ uparrow ↑ downarrow ↓ bullet • star ⋆ degree ° textdegree ° colon : alpha α beta β \
    gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν \
    xi ξ pi π rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ \
    Lambda Λ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω backslash \\ textbackslash \\ textasciitilde ~ \
    textasciicircum ^ textunderscore _ textless < textgreater > textbar | textquotesingle ' \
    textquotedbl \" textendash – textemdash — euro € pounds £ copyright © S § LaTeX LaTeX TeX TeX \
    ss ß aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł i i j j { { } } $ $ % % & & # # _ _";

const FUNCTIONS: &str = "min max log lg ln exp gcd sin cos tan arcsin arccos arctan det deg lim";

/// Each accent's command, its combining character, and the letters that have a form of their own.
const ACCENTS: [(&str, char, &str); 11] = [
    ("'", '\u{301}', "aáeéiíoóuúyýcćnńsśzźAÁEÉIÍOÓUÚ"),
    ("`", '\u{300}', "aàeèiìoòuùAÀEÈ"),
    ("^", '\u{302}', "aâeêiîoôuû"),
    ("\"", '\u{308}', "aäeëiïoöuüyÿAÄOÖUÜ"),
    ("~", '\u{303}', "aãnñoõNÑ"),
    ("=", '\u{304}', "aāeēiīoōuū"),
    (".", '\u{307}', "zżeė"),
    ("c", '\u{327}', "cçsşCÇ"),
    ("v", '\u{30c}', "cčeěrřsšzžCČSŠZŽ"),
    ("r", '\u{30a}', "aåuůAÅ"),
    ("H", '\u{30b}', "oőuű"),
];

fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    let mut words = table.split_whitespace();
    std::iter::from_fn(|| words.next().zip(words.next()))
        .find(|(key, _)| *key == name)
        .map(|(_, symbol)| symbol)
}

pub fn operator(name: &str) -> Option<&'static str> {
    look_up(OPERATORS, name)
}

pub fn symbol(name: &str) -> Option<&'static str> {
    look_up(SYMBOLS, name).or_else(|| operator(name))
}

pub(super) fn is_function(name: &str) -> bool {
    FUNCTIONS.split(' ').any(|known| known == name)
}

pub(super) fn is_accent(name: &str) -> bool {
    ACCENTS.iter().any(|(known, ..)| *known == name)
}

pub(super) fn accented(name: &str, letter: &str) -> String {
    let Some((_, mark, pairs)) = ACCENTS.iter().find(|(known, ..)| *known == name) else {
        return letter.to_owned();
    };
    match letter {
        "" => name.to_owned(),
        _ => swapped(pairs, letter).unwrap_or_else(|| format!("{letter}{mark}")),
    }
}

pub fn raised(text: &str) -> Option<String> {
    swapped("0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹-⁻+⁺nⁿ∘°′′", text)
}

pub(super) fn double_struck(text: &str) -> Option<String> {
    swapped("NℕZℤQℚRℝCℂ", text)
}

/// `text` with each character replaced by the one after it in `pairs`, if they all have one.
fn swapped(pairs: &str, text: &str) -> Option<String> {
    let swap = |c| pairs.chars().zip(pairs.chars().skip(1)).step_by(2).find(|(from, _)| *from == c);
    text.chars().map(|c| Some(swap(c)?.1)).collect()
}
