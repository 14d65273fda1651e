// The quiz. The server marks each answer, so the page never knows one beforehand.

/** @import { Context, Mark, Question, QuizAttempt } from "../types.js" */
import * as api from "../api.js";
import { fill, h, uniqueId } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../parts/icons.js";
import { failure, warnings } from "../parts/notices.js";
import { prose } from "../parts/prose.js";

/** @param {Context} context */
export async function quizView(context) {
  const { state, signal } = context;
  const { questions } = await api.quiz(context);
  const asked = JSON.stringify(questions);
  const element = h("div", { class: "column stack" });
  const [best, score] = [h("p", { class: "muted" }), h("div", { class: "score", role: "status" })];
  /** Answers are marked in turn, so that the last request holds them all. */
  let marking = Promise.resolve();

  function begin() {
    if (state.quiz?.asked !== asked)
      state.quiz = { asked, picks: questions.map(() => null), marks: questions.map(() => null) };
    const attempt = state.quiz;
    const forms = questions.map((one, index) =>
      question(one, index, attempt, () => {
        const marked = marking.then(() => mark(attempt, index));
        marking = marked.catch(() => {});
        return marked;
      }),
    );
    fill(element, best, forms, score);
    fill(score, progress(attempt, again));
  }

  /** Only an answer that has been marked counts. @param {QuizAttempt} attempt @param {number} index */
  async function mark(attempt, index) {
    const { picks, marks } = attempt;
    const answers = picks.map((pick, other) => (other === index || marks[other] ? pick : null));
    const answer = await api.markQuiz(context, answers);
    marks[index] = answer.marks[index];
    if (!marks[index]) throw api.Refusal.saying("the quiz has changed", "reload the page");
    fill(score, warnings(answer.warnings), progress(attempt, again));
    if (answer.score) await state.refresh(signal);
  }

  function again() {
    state.quiz = null;
    begin();
    element.querySelector("input")?.focus();
  }

  function showBest() {
    const kept = state.problem.standing.quiz;
    fill(
      best,
      `${counted(questions.length, "question")}. `,
      kept
        ? `Your best score is ${kept.right} of ${kept.questions}.`
        : "Your score is kept once you have answered them all.",
    );
  }

  state.watch(() => [state.problem], showBest, signal);
  begin();
  return element;
}

/** @param {QuizAttempt} attempt @param {() => void} again */
function progress({ picks, marks }, again) {
  const answered = marks.filter(Boolean).length;
  const right = marks.filter((mark, index) => mark?.answer === picks[index]).length;
  return h(
    "div",
    { class: "card row spread" },
    answered === marks.length
      ? [
          h("h2", {}, `You got ${right} of ${marks.length} right`),
          h("button", { onclick: again }, "Try again"),
        ]
      : `${answered} of ${marks.length} answered${answered ? `, ${right} right` : ""}`,
  );
}

/**
 * @param {Question} question @param {number} index @param {QuizAttempt} attempt
 * @param {() => Promise<void>} mark
 */
function question({ ask_html, choices_html }, index, { picks, marks }, mark) {
  const [id, place] = [uniqueId(), `Question ${index + 1} of ${marks.length}`];
  const labels = choices_html.map((html, choice) => {
    const input = h("input", {
      type: "radio",
      name: id,
      required: true,
      checked: picks[index] === choice,
      onchange: () => (picks[index] = choice),
    });
    return h("label", { class: "choice" }, input, prose(html));
  });
  const choices = h("fieldset", { "aria-labelledby": id }, labels);
  const button = h("button", {}, "Check my answer");
  const feedback = h("div", { class: "stack", tabindex: -1 });

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (choices.disabled) return;
    choices.disabled = true;
    try {
      await mark();
      show(marks[index]);
    } catch (error) {
      choices.disabled = false;
      fill(feedback, failure(error));
    }
    feedback.focus();
  }

  /** @param {Mark | null} marked */
  function show(marked) {
    const choice = picks[index];
    if (!marked || choice === null) return;
    const { answer, why_html, choice_why_html } = marked;
    choices.disabled = button.hidden = true;
    labels[answer].classList.add("good");
    labels[answer].append(h("span", { class: "tag" }, icon("tick"), "Right answer"));
    if (choice !== answer) {
      labels[choice].classList.add("bad");
      labels[choice].append(h("span", { class: "tag" }, icon("cross"), "Your answer"));
    }
    fill(
      feedback,
      h("p", {}, h("strong", {}, choice === answer ? "Right." : "Not quite.")),
      choice_why_html && prose(choice_why_html),
      prose(why_html),
    );
  }

  show(marks[index]);
  return h(
    "form",
    { class: "card stack question", "aria-label": place, onsubmit: submit },
    h("h2", { class: "label" }, place),
    h("div", { id, class: "ask" }, prose(ask_html)),
    choices,
    button,
    feedback,
  );
}
