// How a page reaches hitdice, and its own address. The site has a file of its own in this one's place.

export const request = (url, options) => fetch(url, options);
export const address = () => new URL(location.href);
export const go = (url) => location.assign(url);
export const remember = (url, isStep) => history[isStep ? "pushState" : "replaceState"](null, "", url);

// Calls `seen` with the view now, and whenever it changes. Returns a function that stops it.
export function watch(url, seen, lost) {
  const source = new EventSource(url);
  source.onmessage = ({ data }) => seen(data);
  source.onerror = lost;
  return () => source.close();
}
