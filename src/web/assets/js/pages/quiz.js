// The quiz. The server marks each answer, so the page never knows one beforehand.

/** @import { Context, Mark, Question, Score } from "../types.js" */
import * as api from "../api.js";
import { fill, h, uniqueId } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../parts/icons.js";
import { failure, warnings } from "../parts/notices.js";
import { prose } from "../parts/prose.js";

/** @param {Context} context */
export async function quizView(context) {
  const { questions } = await api.quiz(context);
  const element = h("div", { class: "column stack" });

  function begin() {
    /** @type {(number | null)[]} */
    const answers = questions.map(() => null);
    const ending = h("div", { class: "stack", role: "status" });
    const best = context.problem.standing.quiz;
    const forms = questions.map((one, index) =>
      question(one, `Question ${index + 1} of ${questions.length}`, async (choice) => {
        answers[index] = choice;
        const answer = await api.markQuiz(context, answers);
        if (answer.score) await context.refresh();
        fill(ending, warnings(answer.warnings), answer.score && result(answer.score, again));
        return answer.marks[index];
      }),
    );
    fill(
      element,
      h(
        "p",
        { class: "muted" },
        `${counted(questions.length, "question")}. `,
        best
          ? `Your best score is ${best.right} of ${best.questions}.`
          : "Your score is kept once you have answered them all.",
      ),
      forms,
      ending,
    );
  }

  function again() {
    begin();
    element.querySelector("input")?.focus();
  }

  begin();
  return element;
}

/** @param {Score} score @param {() => void} again */
function result({ right, questions }, again) {
  return h(
    "div",
    { class: "card row spread" },
    h("h2", {}, `You got ${right} of ${questions} right`),
    h("button", { onclick: again }, "Try again"),
  );
}

/** @param {Question} question @param {string} place @param {(choice: number) => Promise<Mark | null>} mark */
function question({ ask_html, choices_html }, place, mark) {
  const id = uniqueId();
  const inputs = choices_html.map(() => h("input", { type: "radio", name: id, required: true }));
  const labels = choices_html.map((html, index) =>
    h("label", { class: "choice" }, inputs[index], prose(html)),
  );
  const choices = h("fieldset", { "aria-labelledby": id }, labels);
  const button = h("button", {}, "Check my answer");
  const feedback = h("div", { class: "stack", tabindex: -1 });

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const choice = inputs.findIndex((input) => input.checked);
    try {
      const marked = await mark(choice);
      if (!marked) throw api.Refusal.saying("the quiz has changed", "reload the page");
      show(choice, marked);
    } catch (error) {
      fill(feedback, failure(error));
    }
  }

  /** @param {number} choice @param {Mark} marked */
  function show(choice, { answer, why_html, choice_why_html }) {
    if (choices.disabled) return;
    const isRight = choice === answer;
    choices.disabled = button.hidden = true;
    labels[answer].classList.add("good");
    labels[answer].append(h("span", { class: "tag" }, icon("tick"), "Right answer"));
    if (!isRight) {
      labels[choice].classList.add("bad");
      labels[choice].append(h("span", { class: "tag" }, icon("cross"), "Your answer"));
    }
    fill(
      feedback,
      h("p", {}, h("strong", {}, isRight ? "Right." : "Not quite.")),
      choice_why_html && prose(choice_why_html),
      prose(why_html),
    );
    feedback.focus();
  }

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
