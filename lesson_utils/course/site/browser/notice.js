// The one line of news under the bar.
export const part = (name) => document.getElementById(`course-${name}`);

/** Show a message, with a button for any action. Returns a function that takes it down again. */
export function notify(message, label, action) {
  const withdraw = () => (part("notice").hidden ||= part("message").textContent === message);
  part("notice").hidden = false;
  part("message").textContent = message;
  part("dismiss").onclick = withdraw;
  const onclick = reportingErrors(() => {
    withdraw();
    return action();
  });
  Object.assign(part("action"), { hidden: !label, textContent: label, onclick });
  return withdraw;
}

/** Wrap an event handler, so that the learner is told if it fails. */
export function reportingErrors(handler) {
  return async (event) => {
    try {
      await handler(event);
    } catch (error) {
      console.error(error);
      notify(`That did not work. ${error.message ?? error}`);
    }
  };
}
