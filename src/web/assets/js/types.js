// The shapes of the server's JSON. A key that ends in `html` holds safe markup; the rest is text.

/**
 * @typedef {{file: string | null, line: number | null, message: string, help: string | null}} Diagnostic
 * @typedef {{warnings: Diagnostic[]}} Warned
 * @typedef {{compile_error_html: string}} CompileError
 * @typedef {{slug: string, title: string}} Link
 * @typedef {{right: number, questions: number}} Score
 * @typedef {{total: number, seen_html: string[]}} Hints
 * @typedef {{file: string, language: string, lines_html: string[], modules?: Code[]}} Code
 * @typedef {[number, number]} Square `[x, y]` on the plane or `[row, column]` on a grid.
 */

/**
 * @typedef {object} Standing
 * @property {string} slug
 * @property {string} title
 * @property {"not-started" | "attempted" | "solved"} status
 * @property {string | null} difficulty
 * @property {number} hints_seen
 * @property {Score | null} quiz
 */

/**
 * @typedef {{name: string, title: string, is_pitfall: boolean, about: string | null}} Solver
 * @typedef {{name: string, type: string, is_integer: boolean, is_text: boolean,
 *   range: [number, number] | null}} Param
 * @typedef {{solvers: Solver[], params: Param[], presets: string[][]}} TracePlan
 */

/**
 * @typedef {object} Problem
 * @property {Standing} standing
 * @property {string[]} tags
 * @property {string | null} source
 * @property {string | null} credit
 * @property {string | null} license
 * @property {string | null} signature Null if a solution is not one function.
 * @property {number} time_ms
 * @property {number} memory_mib
 * @property {string[]} forbid
 * @property {string[]} style The tools that mark it.
 * @property {string | null} statement_html
 * @property {Hints} hints
 * @property {string} solution The path of the learner's file.
 * @property {boolean} is_starter Whether that file is still what `start` wrote.
 * @property {boolean} is_rust
 * @property {{id: string, name: string, solution: string}[]} languages
 * @property {Param[]} fields What an input is made of. A tests problem has none.
 * @property {string | null} wanted What a solution must be, where there is no signature.
 * @property {Code | null} types The problem's own types.
 * @property {{lesson: boolean, quiz: boolean, bench: boolean, trace: boolean}} has
 * @property {Link[]} related
 * @property {TracePlan | null} trace
 * @property {{names: string[], most_radius: number} | null} map
 */

/**
 * What changes while a page is open.
 * @typedef {object} Disk
 * @property {string} version Of the solution, the problem and its cases.
 * @property {string | null} fingerprint Of the solution, if there is one.
 * @property {Standing | null} standing
 * @property {boolean} lesson_spoils
 * @property {boolean} code_spoils
 * @property {Standing | null} next
 * @property {string | null} judgement_id
 */

/**
 * What each view of a problem is given.
 * @typedef {object} Context
 * @property {string} slug
 * @property {import("./state.js").ProblemState} state
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the reader leaves the view.
 */

/**
 * @typedef {object} Judgement
 * @property {string} version
 * @property {boolean} has_every_case False while only the first failure is known.
 * @property {boolean} is_final
 * @property {boolean} can_explain
 * @property {string | null} failing_case
 * @property {string} verdict
 * @property {string} words
 * @property {{id: string, verdict: string, words: string}[]} cases
 * @property {string | null} pitfall
 * @property {string[] | null} failing_input
 * @property {string} report_html
 * @property {Diagnostic[]} warnings
 */

/**
 * @typedef {"press" | "save" | "visit"} Cause
 * @typedef {{line_html: string, edit_html: string | null, is_edit_shown?: boolean}} Explanation
 * @typedef {{asked: string, picks: (number | null)[], marks: (Mark | null)[]}} QuizAttempt
 * @typedef {{name: string, title: string, blocks: Block[]}} Approach
 * @typedef {{kind: "text", html: string} | {kind: "code", files: Code[]}
 *   | {kind: "related", problems: Link[]} | {kind: "approaches", approaches: Approach[]}} Block
 * @typedef {{ask_html: string, choices_html: string[]}} Question
 * @typedef {{answer: number, why_html: string, choice_why_html: string | null}} Mark
 */

/**
 * @typedef {{size: number, work: number | null, time_ms: number, memory_kib: number}} Point
 * @typedef {{name: string, title: string, growth: number | null, sizes: Point[],
 *   stopped: {size: number, verdict: string} | null}} Series
 * @typedef {{size_means: string, fitted_to: "work" | "time", solvers: Series[],
 *   conclusions: string[]}} Bench
 * @typedef {{bench: Bench, method: string}} Measured
 */

/**
 * @typedef {object} Scenery
 * @property {Square | null} size The rows and columns, unless the board is the endless plane.
 * @property {string} symbol
 * @property {string} piece
 * @property {Square[]} targets
 * @property {Square[]} walls
 * @property {[Square, string][]} labels
 * @property {string} walls_are
 * @property {string} labels_are
 * @property {number} first The number that a route gives its start.
 */

/**
 * @typedef {object} Trace
 * @property {{path: Square[], answer: unknown}} trace
 * @property {string} answer_text Cut short if it is long.
 * @property {Scenery} board
 * @property {Code} code
 * @property {{line: number, says: string}[]} steps
 * @property {number[]} events Six numbers to an event: its kind, step, group, level and square.
 * @property {number[]} distances For each event, the steps from its search's start to its square.
 * @property {"level" | "round"} stage What to call a level.
 * @property {[number, Square, string][]} new_labels Each holds once that many events have happened.
 * @property {[number, string, number][]} counts
 */

/**
 * @typedef {[number, number, string | null]} Labelled A square, and what is kept with it.
 * @typedef {{text: string, is_cut: boolean, square: Labelled | null, squares: Labelled[] | null,
 *   grid: string[][] | null, trees: (string | null)[][]}} Seen A value, and what it may be drawn as.
 * @typedef {object} Step
 * @property {string} event
 * @property {number} file
 * @property {number} line
 * @property {string} function
 * @property {number} depth
 * @property {number | null} caller The step that the calling function is at.
 * @property {string | null} returned
 * @property {[string, number, boolean][]} variables A name, its place in `seen`, and whether it is new.
 */

/**
 * @typedef {object} Replay
 * @property {string[] | null} input Null if it is too large for a form.
 * @property {string | null} case
 * @property {string} verdict
 * @property {string} words
 * @property {string | null} message
 * @property {string | null} expected
 * @property {string | null} actual
 * @property {boolean} varies
 * @property {boolean} is_truncated
 * @property {string | null} repeats_html
 * @property {Code[]} files
 * @property {Scenery | null} board
 * @property {Step[]} steps
 * @property {Seen[]} seen
 */

/**
 * @typedef {{field: string | null, message: string}} Invalid
 * @typedef {{at: Square, expected: string, actual: string | null, verdict: string | null,
 *   words: string | null, message: string | null}} Answer
 * @typedef {{centre: Square, ranges: [Square, Square], squares: Answer[]}} Plane
 */

export {};
