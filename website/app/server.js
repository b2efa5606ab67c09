// The shell's end of the worker that answers requests.

// Only a name, so that addresses can be resolved. Nothing is ever sent to it.
export const ORIGIN = "http://localhost";
const waiting = new Map();
let worker;
let count = 0;

export function start(options, failed) {
  worker = new Worker(new URL("server-worker.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => failed(message || "its files could not be fetched");
  worker.onmessage = ({ data }) => {
    if (data.failure) return failed(data.failure);
    waiting.get(data.id)(data);
    waiting.delete(data.id);
  };
  worker.postMessage({ options });
}

// As `fetch`, but a redirect is not followed.
export async function request(url, { method = "GET", headers = {}, body } = {}) {
  const encoded = new Response(body);
  if (body) headers = { ...headers, "Content-Type": encoded.headers.get("Content-Type") };
  const bytes = await encoded.arrayBuffer();
  const answer = await new Promise((resolve) => {
    waiting.set(++count, resolve);
    const named = Object.fromEntries(new Headers(headers));
    worker.postMessage({ id: count, method, url: url.pathname + url.search, headers: named, bytes }, [bytes]);
  });
  return new Response(answer.status === 204 ? null : answer.body, answer);
}
