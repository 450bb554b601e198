export class Outdated extends Error {}

export async function request(path, method = "GET", body = undefined) {
  const options = body ? { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Start anchortrans review again.");
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: `The server failed (${response.status}).` }));
  throw response.status === 409 ? new Outdated(error) : new Error(error);
}
