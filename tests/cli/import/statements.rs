//! Statements, their samples and their pictures.

use super::*;

fn with_latex(source: &str) -> Package {
    let package = Package::new("constants: {most: 500}");
    std::fs::remove_dir_all(package.path("../p/statement")).unwrap();
    package.file("problem_statement/problem.tex", source);
    package
}

#[test]
fn latex_becomes_readable_markdown() {
    let package = with_latex(
        r#"\problemname{Caf\'e \& Co}
\newcommand{\range}[2][1]{#1 \le n \le #2}
\illustration{0.3}{cup}{By \href{https://example.org/a%20b}{Zo\"e}}
It's ``hot''---50\% off, % not this
see Figure~\ref{fig:map}. \textbf{Don't} {\em spill }it: print \texttt{a\_b--c} or \verb|%{|.\\
Is $a_i * b_{i+1} < \frac{n+1}{2} \cdot 10^{-9}$?\footnote{Or $\sqrt{x}$.}
\begin{Input}
  \begin{itemize}
    \item $\range{\constant{most}}$
    \item Then:
      \begin{enumerate} \item one \item two \end{enumerate}
  \end{itemize}
\end{Input}
\input{more}
\[ \sum_{i=1}^{n} \max(a_i, 0) \]
\begin{verbatim}
 a % b
\end{verbatim}
\begin{tabular}{|l|l|} \hline
  \multicolumn{2}{c}{Both} \\ \hline
  $|s|$ & 2 \\
\end{tabular}
\begin{figure}[h] \centering \includegraphics[width=3cm]{cup.png}
  \caption{The map}\label{fig:map} \end{figure}
"#,
    );
    package
        .file("problem_statement/more.tex", r"\section*{Output} A *star*.")
        .file("problem_statement/cup.png", "png");
    let imported = package.import();
    assert!(!column(&imported["warnings"], "message").contains("LaTeX"), "{imported}");
    assert_eq!(package.read("problems/p/pictures/cup.png"), "png");
    assert_eq!(
        package.read("problems/p/statement.md"),
        r#"# Café & Co

![Picture](pictures/cup.png)

By [Zoë](<https://example.org/a%20b>)

It's “hot”—50% off, see Figure 1. **Don't** *spill* it: print `a_b--c` or `%{`.\
Is a_i * b_(i+1) < (n+1)/2 · 10⁻⁹? (Or √x.)

## Input

- 1 ≤ n ≤ 500
- Then:

  1. one
  2. two

## Output

A \*star\*.

> Σ_(i=1)ⁿ max(a_i, 0)

```text
 a % b
```

| Both |  |
| --- | --- |
| \|s\| | 2 |

![Picture](pictures/cup.png)

Figure 1: The map
"#
    );
}

#[test]
fn latex_that_is_unknown_or_endless_is_named() {
    for (source, said) in [
        (
            r"A \sparkle{big} one \begin{tikzpicture}\draw;\end{tikzpicture}",
            r"not converted: \sparkle and tikzpicture",
        ),
        (r"\input{../../private}", r"not converted: \input{../../private}"),
        (r"\def\a{\a\a} \a", "cut short"),
        (r"\input{problem}", "cut short"),
        (&"{".repeat(5000), "cut short"),
        (r"$ \frac{é \begin{tabular} \item \verb", "Imported"),
    ] {
        let package = with_latex(source);
        package.write("../private.tex", "mine");
        package.run("import ../p --time-limit 1").exits(0).says(said);
        assert!(!package.read("problems/p/statement.md").contains("mine"));
    }
}

#[test]
fn markdown_stays_as_it_is_with_its_samples_where_it_asks() {
    let package = Package::new("name: {sv: Eko, en: Echo}\nconstants: {most: 1e9}");
    package.file(
        "statement/problem.en.md",
        "Up to ${{most}}$ {{x}} ![](a.svg)\n\n{{nextsample}}\n\nMore.\n",
    );
    package
        .file("statement/problem.sv.md", "")
        .file("statement/a.svg", "<svg/>")
        .file("statement/unused.png", "");
    package.file("attachments/tool.py", "tool").cases("sample", "1 2");
    package.file("data/sample/1.out", "```").file("data/sample/2.in", "");
    let imported = package.import();
    assert_eq!(column(&imported["left_behind"], "path"), "statement/problem.sv.md");
    assert_eq!(
        imported["attachments"],
        serde_json::json!(["problems/p/a.svg", "problems/p/attachments/tool.py"])
    );
    assert_eq!(
        package.read("problems/p/statement.md"),
        "# Echo\n\nUp to $1e9$ {{x}} ![](a.svg)\n\n\
         ## Sample 1\n\nInput:\n\n```text\n1\n```\n\nOutput:\n\n````text\n```\n````\n\nMore.\n\n\
         ## Sample 2\n\nInput:\n\n```text\n```\n\nOutput:\n\n```text\n2\n```\n"
    );
    package.run("show p").exits(0).says("Sample 2");
    package.run("export ../handout").exits(0);
    assert_eq!(package.read("../handout/problems/p/a.svg"), "<svg/>");
    assert_eq!(package.read("../handout/problems/p/attachments/tool.py"), "tool");
}

#[test]
fn a_pdf_is_copied_and_pointed_to() {
    let package = Package::new("");
    std::fs::remove_dir_all(package.path("../p/statement")).unwrap();
    package.file("problem.pdf", b"%PDF\xff");
    package.run("import ../p --time-limit 1").exits(0).says("beside it statement.pdf");
    assert_eq!(std::fs::read(package.path("problems/p/statement.pdf")).unwrap(), b"%PDF\xff");
    assert!(package.read("problems/p/statement.md").contains("(statement.pdf)"));
}

#[test]
fn notes_that_latex_hides_stay_hidden() {
    let package = with_latex("Before. \\iffalse Use a heap \\ifx a b \\fi here. \\fi After.");
    package.import();
    let statement = package.read("problems/p/statement.md");
    assert!(statement.contains("Before. After.") && !statement.contains("here"), "{statement}");
}

#[test]
fn a_link_to_a_file_that_is_not_there_is_named() {
    let package = with_latex(r"\includegraphics{map} \illustration{1}{cup}{} \url{https://a.test}");
    package.file("problem_statement/cup.png", "png");
    package.run("import ../p --time-limit 1").exits(0).says("statement links to map, which");

    let package = Package::new("");
    package.file("statement/a b.png", "png").file("attachments/tool.py", "").file(
        "statement/problem.en.md",
        "![](./a%20b.png) ![](gone.png) <img src=\"lost.svg\"> [tool](attachments/tool.py)\n\
         [top](#input) [web](https://a.test/x.png) `![](code.png)` $a[i](x)$\n",
    );
    package
        .run("import ../p --time-limit 1")
        .exits(0)
        .says("links to gone.png and lost.svg, which");
    assert_eq!(package.read("problems/p/a b.png"), "png");
}

#[test]
fn a_statement_that_is_not_utf8_is_read_and_named() {
    let package = with_latex("");
    package.file("problem_statement/problem.tex", b"Walk $1\\frac12$ km to the caf\xe9 and back.");
    package
        .run("import ../p --time-limit 1")
        .exits(0)
        .says("problem.tex:1: this file is not valid UTF-8");
    assert!(package.read("problems/p/statement.md").contains("Walk 1 1/2 km to the café"));
}

#[test]
fn spaces_in_code_reach_the_reader() {
    let package = with_latex(r"Print \texttt{a~~b}.");
    package.import();
    let shown = package.run("show p");
    assert!(shown.stdout.contains("a  b"), "{shown}");
}
