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

// WebKit's `new Response(form)` fails on a form with a file in it.
function multipart(form) {
  const boundary = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const file = typeof value === "string" ? "" : `; filename=${quoted(value.name)}`;
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, "\r\n"];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

// As `fetch`, but a body is always a FormData, and a redirect is not followed.
export async function request(url, { method = "GET", headers = {}, body } = {}) {
  const encoded = body ? multipart(body) : new Blob();
  if (body) headers = { ...headers, "Content-Type": encoded.type };
  const bytes = await encoded.arrayBuffer();
  const answer = await new Promise((resolve) => {
    waiting.set(++count, resolve);
    const named = Object.fromEntries(new Headers(headers));
    worker.postMessage({ id: count, method, url: url.pathname + url.search, headers: named, bytes }, [bytes]);
  });
  return new Response(answer.status === 204 ? null : answer.body, answer);
}
