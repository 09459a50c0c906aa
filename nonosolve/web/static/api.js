// Talking to the service. Addresses are relative, so the page also works behind a path prefix.

/** A message of the service, without the name that a request has by default. */
export function inOwnWords(text) {
  return (text ?? "").replace(/^request: /, "");
}

/** The response to a request, or an Error whose message is fit to show, with the refusal's `kind`. */
export async function send(path, body, signal) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  try {
    response = await fetch(path, { ...post, signal });
  } catch {
    throw new Error("The service does not answer. Is nonosolve serve still running?");
  }
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    const message = inOwnWords(refusal.cause) || `The service answered with status ${response.status}.`;
    throw Object.assign(new Error(message), { kind: refusal.kind });
  }
  return response;
}

export async function ask(command, body, signal) {
  return (await send(`v1/${command}`, body, signal)).json();
}

/** A line of questions in which only the newest counts. */
export class Latest {
  #controller = new AbortController();

  /** Hang up on the question under way, which also stops its search on the server. */
  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** Run `question(signal)`. Neither callback fires once the question has been superseded. */
  async run(question, onAnswer, onError) {
    this.cancel();
    const { signal } = this.#controller;
    try {
      const answer = await question(signal);
      if (!signal.aborted) onAnswer(answer);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }
}
