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
 * @typedef {{name: string, type: string, is_integer: boolean, range: [number, number] | null}} Param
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
 * @property {{lesson: boolean, quiz: boolean, bench: boolean, trace: boolean}} has
 * @property {boolean} lesson_spoils
 * @property {Link[]} related
 * @property {TracePlan | null} trace
 * @property {{names: string[], most_radius: number} | null} map
 */

/**
 * What each view of a problem is given.
 * @typedef {object} Context
 * @property {string} slug
 * @property {Problem} problem
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the reader leaves the view.
 * @property {() => Promise<void>} refresh Reads `problem` again.
 */

/**
 * @typedef {object} Judgement
 * @property {string | null} fingerprint
 * @property {string} verdict
 * @property {string} words
 * @property {{id: string, verdict: string, words: string}[]} cases
 * @property {string | null} pitfall
 * @property {string[] | null} failing_input
 * @property {string} report_html
 * @property {Diagnostic[]} warnings
 */

/**
 * @typedef {{name: string, title: string, blocks: Block[]}} Approach
 * @typedef {{kind: "text", html: string} | {kind: "code", files: Code[]}
 *   | {kind: "related", problems: Link[]} | {kind: "approaches", approaches: Approach[]}} Block
 * @typedef {{ask_html: string, choices_html: string[]}} Question
 * @typedef {{answer: number, why_html: string, choice_why_html: string | null}} Mark
 */

/**
 * @typedef {{size: number, work: number | null, time_ms: number, memory_kib: number}} Point
 * @typedef {{name: string, growth: number | null, sizes: Point[],
 *   stopped: {size: number, verdict: string} | null}} Series
 * @typedef {{size_means: string, fitted_to: "work" | "time", solvers: Series[],
 *   conclusions: string[]}} Bench
 */

/**
 * @typedef {object} Scenery
 * @property {Square | null} size The rows and columns, unless the board is the endless plane.
 * @property {string} symbol
 * @property {string} piece
 * @property {Square[]} targets
 * @property {Square[]} walls
 * @property {[Square, string][]} labels
 */

/**
 * @typedef {object} Trace
 * @property {{path: Square[], answer: unknown}} trace
 * @property {string} answer_text Cut short if it is long.
 * @property {Scenery} board
 * @property {Code} code
 * @property {{line: number, says: string}[]} steps
 * @property {number[]} events Six numbers to an event: its kind, step, group, level and square.
 */

/**
 * @typedef {{field: string | null, message: string}} Invalid
 * @typedef {{at: Square, expected: string, actual: string | null, verdict: string | null,
 *   message: string | null}} Answer
 * @typedef {{ranges: [Square, Square], squares: Answer[]}} Plane
 */

export {};
